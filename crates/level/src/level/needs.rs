//! Every room's need.

use core::fmt;

use super::Level;
use crate::grid::per_room::PerRoom;
use crate::grid::pos::Pos;
use crate::grid::room::NO_NEED;

impl<'a> Level<'a> {
    /// Every room's need, if the level keeps them.
    ///
    /// The functions always keep them, and the macros with `keep_needs = true`. There are none
    /// where a need depends on the past: with one-time potions, `once`, items, doors or switches.
    #[must_use]
    pub const fn needs(&self) -> Option<Needs<'a>> {
        match self.data.needs {
            Some(needs) => Some(Needs { rows: self.data.rows, cols: self.data.cols, needs }),
            None => None,
        }
    }
}

/// Every room's need, from [`Level::needs`].
#[derive(Clone, Copy)]
pub struct Needs<'a> {
    rows: usize,
    cols: usize,
    needs: PerRoom<'a>,
}

impl Needs<'_> {
    /// The least health before entering the room with which an exit can be reached. `None` where
    /// no health is enough, in a wall, and outside the level.
    #[must_use]
    pub const fn get(&self, at: Pos) -> Option<u32> {
        match self.needs.at(at, (self.rows, self.cols), NO_NEED) {
            NO_NEED => None,
            need => Some(need),
        }
    }
}

impl fmt::Debug for Needs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Needs")
            .field("rows", &self.rows)
            .field("cols", &self.cols)
            .finish_non_exhaustive()
    }
}
