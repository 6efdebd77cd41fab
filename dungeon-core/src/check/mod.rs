//! The checks of a level's layout. They ignore health, and follow every other rule.

pub(crate) mod explorer;
pub(crate) mod reached;
pub(crate) mod soft_lock;

use alloc::vec;
use alloc::vec::Vec;

use crate::classic::reach::{self, ENTERED};
use crate::diagnose::obstacle::{Obstacle, Reachable};
use crate::error::validate;
use crate::error::{Error, ErrorKind};
use crate::grid::room::RoomWord;
use crate::grid::rules::{Check, Options};
use crate::level::puzzle::Puzzle;
use crate::mechanic::stored::{Kind, MechanicTable};
use crate::search::general::driver::any_walk;
use crate::search::work::{OutOfWork, Work};

/// The work that finding out what stops a player may take.
pub(crate) const EXPLAINING: u64 = 20_000_000;

impl Puzzle {
    /// Runs one check.
    ///
    /// # Errors
    ///
    /// When it finds a room, or does not apply to this level.
    #[inline]
    pub fn deny(&self, check: Check) -> Result<(), Error> {
        let work_limit = self.options.work_limit;
        let work = &mut Work(self.options.work_limit);
        let out_of_work = |OutOfWork| Error(ErrorKind::CheckWorkLimit { check, work_limit });
        let leads_out = match check {
            Check::SoftLocks => {
                let book = self.rulebook().without_health();
                let lock = soft_lock::find(&book, work)
                    .map_err(out_of_work)?
                    .and_then(|walk| walk.places.last().copied());
                return lock.map_or(Ok(()), |place| {
                    Err(Error(ErrorKind::SoftLock { at: book.pos(place) }))
                });
            }
            Check::DeadEnds if !self.has_plain_walks() => {
                return Err(Error(ErrorKind::DeadEndsInFourWay));
            }
            Check::DeadEnds => {
                validate::dead_end_moves(self.options.moves).map(|()| self.leads_out())?
            }
            Check::UnreachableRooms | Check::UnreachableItems => Vec::new(),
        };
        let entered = self.entered(work).map_err(out_of_work)?;
        let mut count = 0;
        let mut first = [None; 3];
        for (i, &word) in self.rooms.iter().enumerate() {
            let room = RoomWord(word);
            let is_entered = entered[i];
            let unreachable = !is_entered && !room.is_wall();
            let is_found = match check {
                Check::UnreachableRooms => unreachable,
                Check::UnreachableItems => {
                    unreachable
                        && (room.is_exit()
                            || room.effect() != 0
                            || self.loot.get(i) > Some(&0)
                            || self.has_thing(i))
                }
                Check::DeadEnds | Check::SoftLocks => is_entered && !leads_out[i],
            };
            if is_found && count < first.len() {
                first[count] = Some((i / self.cols, i % self.cols));
            }
            count += usize::from(is_found);
        }
        if count == 0 { Ok(()) } else { Err(Error(ErrorKind::Denied { check, count, first })) }
    }

    /// Whether `reach` can tell where walks go.
    #[inline]
    pub(crate) fn has_plain_walks(&self) -> bool {
        Options { step_cost: 0, ..self.options }.are_plain()
            && !MechanicTable(&self.table).has_mechanics()
    }

    /// The rooms that some walk enters.
    #[inline]
    pub(crate) fn entered(&self, work: &mut Work) -> Result<Vec<bool>, OutOfWork> {
        if self.has_plain_walks() {
            let mut flooded = self.rooms.clone();
            reach::flood(&mut flooded, self.cols, &self.options);
            return Ok(flooded.into_iter().map(|room| room & ENTERED != 0).collect());
        }
        let mut book = self.rulebook().without_health();
        if !book.options.has_exits && book.goals == book.blank() {
            book = book.never_ending();
        }
        reached::rooms(&book, book.start(), &soft_lock::memory_after(&book, &[book.start()]), work)
            .map_err(|_| OutOfWork)
    }

    /// Whether a room has a `once`, an item or a switch.
    #[inline]
    fn has_thing(&self, room: usize) -> bool {
        let table = MechanicTable(&self.table);
        table.of_room(room as u32).any(|i| {
            matches!(table.record(i).kind, Kind::Once | Kind::Item | Kind::Goal | Kind::Switch)
        })
    }

    /// Whether some walk is known to win, whatever the health.
    #[inline]
    pub(crate) fn is_connected(&self, work: &mut Work) -> bool {
        if self.has_plain_walks() {
            let error = reach::why_unwinnable(&mut self.rooms.clone(), self.cols, &self.options);
            return matches!(error.kind(), ErrorKind::MaxHpTooLow { .. });
        }
        let book = self.rulebook();
        matches!(
            any_walk(&book, book.start(), &soft_lock::memory_after(&book, &[book.start()]), work),
            Ok(Some(_))
        )
    }

    /// Tells walls, mechanics and a low cap apart in a level with no winning route.
    #[inline]
    pub(crate) fn why_unwinnable(&self) -> Error {
        let too_low = Error(ErrorKind::MaxHpTooLow { max_hp: self.options.max_hp });
        if self.has_plain_walks() {
            return reach::why_unwinnable(&mut self.rooms.clone(), self.cols, &self.options);
        } else if self.is_connected(&mut Work(self.options.work_limit.max(EXPLAINING))) {
            return too_low;
        }
        let book = self.rulebook().without_health();
        let memory = soft_lock::memory_after(&book, &[book.start()]);
        let reachable = Reachable::new(&book, book.start(), &memory, &mut Work(EXPLAINING));
        match reachable.obstacle() {
            Obstacle::Shut(room) => Error(ErrorKind::Shut { at: book.pos(room) }),
            Obstacle::Item(room) => Error(ErrorKind::Uncollected { at: book.pos(room) }),
            Obstacle::Walls => {
                let mark =
                    |(&room, &is_reached): (&u32, &bool)| room & !ENTERED | u32::from(is_reached);
                let mut rooms: Vec<u32> =
                    self.rooms.iter().zip(&reachable.reached).map(mark).collect();
                reach::walled_off(&mut rooms, self.cols).unwrap_or(too_low)
            }
        }
    }

    /// The rooms from which a right/down walk reaches an exit.
    #[inline]
    fn leads_out(&self) -> Vec<bool> {
        let mut leads_out = vec![false; self.rooms.len() + self.cols];
        for i in (0..self.rooms.len()).rev() {
            let room = RoomWord(self.rooms[i]);
            let has_right = i % self.cols + 1 < self.cols;
            leads_out[i] = !room.is_wall()
                && (room.is_exit() || (has_right && leads_out[i + 1]) || leads_out[i + self.cols]);
        }
        leads_out
    }
}
