//! What a level tells about each of its rooms: its effect, its need and its loot.

use core::fmt;

use super::route::Route;
use super::{Level, StoredLoot};
use crate::grid::Pos;
use crate::grid::per_room::PerRoom;
use crate::grid::room::NO_NEED;

impl<'a> Level<'a> {
    /// Every room in reading order, walls too.
    ///
    /// ```
    /// # use dungeon::{Level, Rules, WALL, solve};
    /// const HALL: Level = solve(&[[0, WALL], [-3, 0]], Rules::new()).as_level();
    /// let walls: Vec<_> = HALL.rooms().filter(|room| room.is_wall()).map(|room| room.at).collect();
    /// assert_eq!(walls, [(0, 1)]);
    /// ```
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = Room> + Clone + use<'a> {
        let level = *self;
        self.places().map(move |at| Room {
            at,
            effect: level.effect(at),
            tag: level.tag(at),
            loot: level.loot().map_or(0, |loot| loot.at(at)),
            is_exit: level.is_exit(at),
        })
    }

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

    /// The level's loot and the route that collects the most, if it was given any.
    #[must_use]
    pub const fn loot(&self) -> Option<Loot<'a>> {
        match self.data.richest {
            Some(richest) => Some(Loot { level: *self, richest }),
            None => None,
        }
    }
}

/// One room of a level, from [`Level::rooms`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Room {
    /// Its place.
    pub at: Pos,
    /// What entering it adds to health, or `None` for a wall.
    pub effect: Option<i32>,
    /// What to draw in it: see [`Level::tag`].
    pub tag: u8,
    /// Its loot.
    pub loot: u32,
    /// Whether it is an exit.
    pub is_exit: bool,
}

impl Room {
    /// Whether it is a wall.
    #[must_use]
    pub const fn is_wall(&self) -> bool {
        self.effect.is_none()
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

    /// The starting health for which the total is greatest: `loot_hp`, else the level's `start_hp`
    /// or `min_hp`.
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
