//! A solved level, as games read it.

pub(crate) mod column;
pub(crate) mod moves;
pub(crate) mod packed;
pub(crate) mod route;
pub(crate) mod views;

use core::fmt;

use crate::picture::svg::Svg;
use crate::room::RoomWord;
use crate::rules::Pos;
use column::Column;
use route::Route;
use views::{Exits, Haul, Loot, Needs};

/// A level that is known to be winnable, with its least health and a route.
///
/// It is small and `Copy`: it borrows its data from the executable (`level!`), from a
/// [`Solution`](crate::Solution) or from a `LevelBuf`.
///
/// `Display` draws it as text. `#` is a wall, `.` a room with no effect, `S` the start and `E` an
/// exit. An arrow shows where the route leaves a room, and `*` that it leaves in several
/// directions. The picture is for people, and its layout may change.
///
/// ```
/// # use dungeon_core::{Level, Rules, WALL, solve};
/// const HALL: Level = solve(&[[-2, 0, 3], [-5, WALL, -4]], Rules::new()).as_level();
/// assert_eq!(HALL.to_string(), "\
/// 2×3, min_hp 4
/// S-2>   .>   3v
///  -5    #  E-4
/// route: right 2, down 1");
/// ```
#[derive(Clone, Copy)]
pub struct Level<'a> {
    pub(crate) name: &'a str,
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) start: Pos,
    pub(crate) min_hp: u32,
    pub(crate) max_hp: u32,
    pub(crate) rooms: Column<'a>,
    pub(crate) moves: &'a [u8],
    pub(crate) needs: Option<Column<'a>>,
    pub(crate) haul: Option<Haul<'a>>,
}

impl<'a> Level<'a> {
    /// The least starting health that reaches an exit alive.
    #[must_use]
    #[inline]
    pub const fn min_hp(&self) -> u32 {
        self.min_hp
    }

    /// The cap on health that the level was solved under; `u32::MAX` if none was set.
    #[must_use]
    #[inline]
    pub const fn max_hp(&self) -> u32 {
        self.max_hp
    }

    /// The number of rows.
    #[must_use]
    #[inline]
    pub const fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[must_use]
    #[inline]
    pub const fn cols(&self) -> usize {
        self.cols
    }

    /// The editor's name for the level, else its file's stem, else `""`.
    #[must_use]
    #[inline]
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The first room of every route.
    #[must_use]
    #[inline]
    pub const fn start(&self) -> Pos {
        self.start
    }

    /// Whether the room is an exit.
    #[must_use]
    #[inline]
    pub const fn is_exit(&self, at: Pos) -> bool {
        self.room(at).is_exit()
    }

    /// What entering the room adds to health, or `None` for a wall or a place outside the level.
    #[must_use]
    #[inline]
    pub const fn effect(&self, at: Pos) -> Option<i32> {
        let room = self.room(at);
        if room.is_wall() { None } else { Some(room.effect() as i32) }
    }

    /// What to draw in the room: the legend's `tag(n)`, else its character in a map if that is
    /// ASCII, else 0. Walls have tags too. Outside the level it is 0.
    #[must_use]
    #[inline]
    pub const fn tag(&self, at: Pos) -> u8 {
        self.room(at).tag()
    }

    /// Every room's need, if the level keeps them.
    ///
    /// The functions always keep them, and the macros with `keep_needs = true`. With four-way
    /// moves and one-time potions there are none, since a need depends on what was drunk.
    #[must_use]
    #[inline]
    pub const fn needs(&self) -> Option<Needs<'a>> {
        match self.needs {
            Some(needs) => Some(Needs { rows: self.rows, cols: self.cols, needs }),
            None => None,
        }
    }

    /// The level's loot and the route that collects the most, if it was given any.
    #[must_use]
    #[inline]
    pub const fn loot(&self) -> Option<Loot<'a>> {
        match self.haul {
            Some(haul) => Some(Loot { level: *self, haul }),
            None => None,
        }
    }

    /// The exits, in reading order.
    #[inline]
    pub fn exits(&self) -> Exits<'a> {
        Exits { level: *self, next: 0 }
    }

    /// A route that wins from [`min_hp`](Self::min_hp), from the start to an exit.
    ///
    /// It is the same on every machine. Which of several best routes is given may change between
    /// versions, and under future options steps may not be adjacent.
    ///
    /// ```
    /// # use dungeon_core::{Level, Rules, solve};
    /// const HALL: Level = solve(&[[-2, 5, -4]], Rules::new()).as_level();
    /// let steps: Vec<_> = HALL.route().map(|step| (step.at, step.hp)).collect();
    /// assert_eq!(steps, [((0, 0), 1), ((0, 1), 6), ((0, 2), 2)]);
    /// ```
    #[inline]
    pub fn route(&self) -> Route<'a> {
        Route::new(*self, self.moves, self.min_hp)
    }

    /// The level as an SVG picture, written by `Display`.
    ///
    /// ```
    /// # use dungeon_core::{Level, Rules, solve};
    /// const HALL: Level = solve(&[[-2, 5, -4]], Rules::new()).as_level();
    /// assert!(HALL.svg().to_string().starts_with("<svg"));
    /// ```
    #[must_use]
    #[inline]
    pub fn svg(&self) -> Svg<'a> {
        Svg(*self)
    }

    /// Everything outside the level is wall.
    #[inline]
    pub(crate) const fn room(&self, at: Pos) -> RoomWord {
        RoomWord(self.rooms.at(at, (self.rows, self.cols), RoomWord::WALL))
    }

    /// Every place, in reading order.
    #[inline]
    pub(crate) fn places(&self) -> impl Iterator<Item = Pos> + Clone + use<> {
        let cols = self.cols;
        (0..self.rows * cols).map(move |i| (i / cols, i % cols))
    }
}

impl fmt::Debug for Level<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level")
            .field("name", &self.name)
            .field("rows", &self.rows)
            .field("cols", &self.cols)
            .field("start", &self.start)
            .field("min_hp", &self.min_hp)
            .finish_non_exhaustive()
    }
}
