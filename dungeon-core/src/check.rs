//! The checks of a level's layout. They look at walls and moves, not at health.

use alloc::vec;
use alloc::vec::Vec;

use crate::error::{Error, ErrorKind};
use crate::puzzle::Puzzle;
use crate::reach::{self, ENTERED};
use crate::room::RoomWord;
use crate::rules::Check;
use crate::validate;

impl Puzzle {
    /// Runs one check.
    ///
    /// # Errors
    ///
    /// When it finds a room, or does not apply to this level.
    #[inline]
    pub fn deny(&self, check: Check) -> Result<(), Error> {
        let mut flooded = self.rooms.clone();
        reach::flood(&mut flooded, self.cols, &self.terms);
        let leads_out = match check {
            Check::DeadEnds => {
                validate::dead_end_moves(self.terms.moves).map(|()| self.leads_out())?
            }
            Check::UnreachableRooms | Check::UnreachableItems => Vec::new(),
        };
        let (mut count, mut first) = (0, [None; 3]);
        for (i, &word) in self.rooms.iter().enumerate() {
            let (room, is_entered) = (RoomWord(word), flooded[i] & ENTERED != 0);
            let unreachable = !is_entered && !room.is_wall();
            let is_found = match check {
                Check::UnreachableRooms => unreachable,
                Check::UnreachableItems => {
                    unreachable
                        && (room.is_exit() || room.effect() != 0 || self.loot.get(i) > Some(&0))
                }
                Check::DeadEnds => is_entered && !leads_out[i],
            };
            if is_found && count < first.len() {
                first[count] = Some((i / self.cols, i % self.cols));
            }
            count += usize::from(is_found);
        }
        if count == 0 { Ok(()) } else { Err(Error(ErrorKind::Denied { check, count, first })) }
    }

    /// Whether some walk wins, whatever the health.
    #[must_use]
    #[inline]
    pub fn is_connected(&self) -> bool {
        let error = reach::why_unwinnable(&mut self.rooms.clone(), self.cols, &self.terms);
        matches!(error.kind(), ErrorKind::MaxHpTooLow { .. })
    }

    /// The rooms from which a right/down walk reaches an exit.
    #[inline]
    fn leads_out(&self) -> Vec<bool> {
        let mut leads_out = vec![false; self.rooms.len() + self.cols];
        for i in (0..self.rooms.len()).rev() {
            let (room, has_right) = (RoomWord(self.rooms[i]), i % self.cols + 1 < self.cols);
            leads_out[i] = !room.is_wall()
                && (room.is_exit() || (has_right && leads_out[i + 1]) || leads_out[i + self.cols]);
        }
        leads_out
    }
}
