//! A level's rooms, one after another.

use core::iter::FusedIterator;
use core::ops::Range;

use super::Level;
use crate::grid::pos::Pos;

impl<'a> Level<'a> {
    /// Every room in reading order, walls too.
    ///
    /// ```
    /// # use dungeon::{Level, Rules, WALL, solve};
    /// const HALL: Level = solve(&[[0, WALL], [-3, 0]], Rules::new()).as_level();
    /// let walls: Vec<_> = HALL.rooms().filter(|room| room.is_wall()).map(|room| room.at).collect();
    /// assert_eq!(walls, [(0, 1)]);
    /// ```
    pub fn rooms(&self) -> Rooms<'a> {
        Rooms { level: *self, left: 0..self.data.rows * self.data.cols }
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

/// A level's rooms in reading order, from [`Level::rooms`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Rooms<'a> {
    level: Level<'a>,
    left: Range<usize>,
}

impl Iterator for Rooms<'_> {
    type Item = Room;

    fn next(&mut self) -> Option<Room> {
        let level = &self.level;
        let i = self.left.next()?;
        let at = (i / level.data.cols, i % level.data.cols);
        let loot = level.loot().map_or(0, |loot| loot.at(at));
        Some(Room {
            at,
            effect: level.effect(at),
            tag: level.tag(at),
            loot,
            is_exit: level.is_exit(at),
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }
}

impl ExactSizeIterator for Rooms<'_> {}

impl FusedIterator for Rooms<'_> {}
