//! The parts of a level that have types of their own.

use core::fmt;
use core::iter::FusedIterator;

use super::Level;
use super::column::Column;
use super::route::Route;
use crate::right_down::NO_NEED;
use crate::rules::Pos;

/// Every room's need, from [`Level::needs`].
#[derive(Clone, Copy)]
pub struct Needs<'a> {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) needs: Column<'a>,
}

impl Needs<'_> {
    /// The least health before entering the room with which an exit can be reached. `None` where
    /// no health is enough, in a wall, and outside the level.
    #[must_use]
    #[inline]
    pub const fn get(&self, at: Pos) -> Option<u32> {
        match self.needs.at(at, (self.rows, self.cols), NO_NEED) {
            NO_NEED => None,
            need => Some(need),
        }
    }
}

impl fmt::Debug for Needs<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Needs")
            .field("rows", &self.rows)
            .field("cols", &self.cols)
            .finish_non_exhaustive()
    }
}

/// What a level stores about its loot.
#[derive(Clone, Copy)]
pub(crate) struct Haul<'a> {
    pub amounts: Column<'a>,
    pub moves: &'a [u8],
    pub total: u64,
    pub hp: u32,
}

/// A level's loot, and the most of it that one route can collect, from [`Level::loot`].
#[derive(Clone, Copy)]
pub struct Loot<'a> {
    pub(super) level: Level<'a>,
    pub(super) haul: Haul<'a>,
}

impl<'a> Loot<'a> {
    /// The greatest total over the routes that survive from [`hp`](Self::hp).
    #[must_use]
    #[inline]
    pub const fn total(&self) -> u64 {
        self.haul.total
    }

    /// The starting health for which the total is greatest: `loot_hp`, else the level's `min_hp`.
    #[must_use]
    #[inline]
    pub const fn hp(&self) -> u32 {
        self.haul.hp
    }

    /// The loot in one room; 0 outside the level.
    #[must_use]
    #[inline]
    pub const fn at(&self, at: Pos) -> u32 {
        self.haul.amounts.at(at, (self.level.rows, self.level.cols), 0)
    }

    /// A route that collects [`total`](Self::total), played from [`hp`](Self::hp).
    #[inline]
    pub fn route(&self) -> Route<'a> {
        Route::new(self.level, self.haul.moves, self.haul.hp)
    }
}

impl fmt::Debug for Loot<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loot")
            .field("total", &self.total())
            .field("hp", &self.hp())
            .finish_non_exhaustive()
    }
}

/// A level's exits in reading order, from [`Level::exits`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Exits<'a> {
    pub(super) level: Level<'a>,
    pub(super) next: usize,
}

impl Iterator for Exits<'_> {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        let Level { rows, cols, .. } = self.level;
        while self.next < rows * cols {
            let at = (self.next / cols, self.next % cols);
            self.next += 1;
            if self.level.is_exit(at) {
                return Some(at);
            }
        }
        None
    }
}

impl FusedIterator for Exits<'_> {}
