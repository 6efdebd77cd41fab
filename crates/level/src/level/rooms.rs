//! A level's rooms, one after another.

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
