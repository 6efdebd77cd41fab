//! A level's loot.

use core::fmt;

use super::route::Route;
use super::{Level, StoredLoot};
use crate::grid::pos::Pos;

impl<'a> Level<'a> {
    /// The level's loot and the route that collects the most, if it was given any.
    #[must_use]
    pub const fn loot(&self) -> Option<Loot<'a>> {
        match self.data.richest {
            Some(richest) => Some(Loot { level: *self, richest }),
            None => None,
        }
    }
}

/// A level's loot, and the most of it that one route can collect, from [`Level::loot`].
#[derive(Clone, Copy)]
pub struct Loot<'a> {
    level: Level<'a>,
    richest: StoredLoot<'a>,
}

impl<'a> Loot<'a> {
    /// The greatest total over the routes that survive from [`hp`](Self::hp).
    #[must_use]
    pub const fn total(&self) -> u64 {
        self.richest.total
    }

    /// The starting health for which the total is greatest: `loot_hp`, else the level's `min_hp`.
    #[must_use]
    pub const fn hp(&self) -> u32 {
        self.richest.hp
    }

    /// The loot in one room; 0 outside the level.
    #[must_use]
    pub const fn at(&self, at: Pos) -> u32 {
        self.richest.amounts.at(at, (self.level.data.rows, self.level.data.cols), 0)
    }

    /// A route that collects [`total`](Self::total), played from [`hp`](Self::hp).
    pub fn route(&self) -> Route<'a> {
        Route::new(self.level, self.richest.moves, self.richest.hp)
    }
}

impl fmt::Debug for Loot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loot")
            .field("total", &self.total())
            .field("hp", &self.hp())
            .finish_non_exhaustive()
    }
}
