//! A solved level, as games read it.

mod identity;
pub mod mechanics;
pub mod packed;
pub(crate) mod rooms;
pub mod route;
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub mod stored_route;

use core::fmt;

use crate::grid::Pos;
use crate::grid::per_room::PerRoom;
use crate::grid::room::RoomWord;
use crate::grid::rules::{ExitList, Exits, RuleOptions, Rules};
use crate::mechanic::stored::MechanicTable;

/// A level that is known to be winnable, with its least health and a route.
///
/// It is small and `Copy`: it borrows its data from the executable (`level!`), from a
/// [`Solution`](crate::Solution) or from a `LevelBuf`.
///
/// `Display` draws it as text. `#` is a wall, `.` a room with no effect, `S` the start and `E` an
/// exit. An arrow shows where the route leaves a room, and `*` that it leaves in several
/// directions. A number in brackets acts once, and the letters of other mechanics are explained
/// below the map. The picture is for people, and its layout may change.
///
/// Two levels are equal when they tell the same: name, rules, rooms, mechanics, routes, needs and loot.
///
/// ```
/// # use dungeon::{Level, Rules, WALL, solve};
/// const HALL: Level = solve(&[[-2, 0, 3], [-5, WALL, -4]], Rules::new()).as_level();
/// assert_eq!(HALL.to_string(), "\
/// 2×3, min_hp 4
/// S-2>   .>   3v
///  -5    #  E-4
/// route: right 2, down 1");
/// ```
#[derive(Clone, Copy)]
pub struct Level<'a> {
    pub(crate) data: LevelData<'a>,
}

/// What a level is made of, for the crates that make levels.
#[allow(missing_docs, reason = "`dungeon` does not export it")]
#[derive(Clone, Copy)]
pub struct LevelData<'a> {
    pub name: &'a str,
    pub difficulty: Option<&'a str>,
    pub rows: usize,
    pub cols: usize,
    pub options: RuleOptions,
    pub min_hp: u32,
    pub rooms: PerRoom<'a>,
    pub table: MechanicTable<'a>,
    pub moves: &'a [u8],
    pub needs: Option<PerRoom<'a>>,
    pub richest: Option<StoredLoot<'a>>,
    pub margins: Option<Margins>,
}

/// What a level with a `start_hp` stores about it.
#[allow(missing_docs, reason = "`dungeon` does not export it")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Margins {
    pub start_hp: u32,
    pub best: u32,
    pub without_optional: Option<u32>,
}

#[allow(missing_docs, reason = "`dungeon` does not export it")]
impl<'a> LevelData<'a> {
    pub const fn of(level: Level<'a>) -> Self {
        level.data
    }

    pub const fn into_level(self) -> Level<'a> {
        Level { data: self }
    }
}

/// What a level stores about its loot.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub struct StoredLoot<'a> {
    pub amounts: PerRoom<'a>,
    pub moves: &'a [u8],
    pub total: u64,
    pub hp: u32,
}

impl<'a> Level<'a> {
    /// The least starting health that reaches an exit alive.
    #[must_use]
    pub const fn min_hp(&self) -> u32 {
        self.data.min_hp
    }

    /// The health from which the [`route`](Self::route) is played: the option `start_hp`, or else
    /// `min_hp`.
    #[must_use]
    pub const fn start_hp(&self) -> u32 {
        if let Some(margins) = self.data.margins { margins.start_hp } else { self.data.min_hp }
    }

    /// The most health that a winning walk from `start_hp` can keep above 1 at its lowest point, the
    /// start included. It is `None` without the option `start_hp`.
    #[must_use]
    pub const fn margin(&self) -> Option<u32> {
        if let Some(margins) = self.data.margins { Some(margins.best) } else { None }
    }

    /// The [`margin`](Self::margin) of a player who enters no optional room. It is `None` without
    /// `start_hp` or such rooms, and if the work limit left only bounds on it.
    #[must_use]
    pub const fn margin_without_optional(&self) -> Option<u32> {
        if let Some(margins) = self.data.margins { margins.without_optional } else { None }
    }

    /// The cap on health that the level was solved under; `u32::MAX` if none was set.
    #[must_use]
    pub const fn max_hp(&self) -> u32 {
        self.data.options.max_hp
    }

    /// The rules that the level was solved under, with its start and its exits.
    ///
    /// ```
    /// # use dungeon::{Level, Rules, solve};
    /// const HALL: Level = solve(&[[0, -2, -9]], Rules::new().exits(&[(0, 1)])).as_level();
    /// assert_eq!(solve(&[[0, -4, -9]], HALL.rules()).min_hp(), 5);
    /// ```
    pub const fn rules(&self) -> Rules<'a> {
        Rules { options: self.data.options, exits: Some(self.exit_list()) }
    }

    /// The number of rows.
    #[must_use]
    pub const fn rows(&self) -> usize {
        self.data.rows
    }

    /// The number of columns.
    #[must_use]
    pub const fn cols(&self) -> usize {
        self.data.cols
    }

    /// The editor's name for the level, else its file's stem, else `""`.
    #[must_use]
    pub const fn name(&self) -> &'a str {
        self.data.name
    }

    /// The difficulty on which it was solved, if its settings have any. It plays no part in `==`.
    #[must_use]
    pub const fn difficulty(&self) -> Option<&'a str> {
        self.data.difficulty
    }

    /// The first room of every route.
    #[must_use]
    pub const fn start(&self) -> Pos {
        self.data.options.start
    }

    /// Whether the room is an exit.
    #[must_use]
    pub const fn is_exit(&self, at: Pos) -> bool {
        self.room(at).is_exit()
    }

    /// What entering the room adds to health, or `None` for a wall or a place outside the level.
    #[must_use]
    pub const fn effect(&self, at: Pos) -> Option<i32> {
        let room = self.room(at);
        if room.is_wall() { None } else { Some(room.effect() as i32) }
    }

    /// What to draw in the room: the legend's `tag(n)`, else its character in a map if that is
    /// ASCII, else 0. Walls have tags too. Outside the level it is 0.
    #[must_use]
    pub const fn tag(&self, at: Pos) -> u8 {
        self.room(at).tag()
    }

    /// The exits, in reading order.
    pub fn exits(&self) -> Exits<'a> {
        Exits(self.exit_list())
    }

    const fn exit_list(&self) -> ExitList<'a> {
        ExitList::Marked {
            rooms: self.data.rooms,
            shape: (self.data.rows, self.data.cols),
            next: 0,
        }
    }

    /// What entering a room adds to health the first time, if nothing is resisted.
    pub(crate) fn first_effect(&self, at: Pos) -> i64 {
        let mut sum = self.room(at).effect();
        for index in self.data.table.of_room(at.0 * self.data.cols + at.1) {
            sum += self.data.table.stored(index).first_effect();
        }
        sum
    }

    /// Everything outside the level is wall.
    pub(crate) const fn room(&self, at: Pos) -> RoomWord {
        RoomWord(self.data.rooms.at(at, (self.data.rows, self.data.cols), RoomWord::WALL))
    }

    /// Every place, in reading order.
    pub(crate) fn places(&self) -> impl ExactSizeIterator<Item = Pos> + Clone + use<> {
        let cols = self.data.cols;
        (0..self.data.rows * cols).map(move |i| (i / cols, i % cols))
    }
}

impl fmt::Debug for Level<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level")
            .field("name", &self.data.name)
            .field("rows", &self.data.rows)
            .field("cols", &self.data.cols)
            .field("start", &self.data.options.start)
            .field("min_hp", &self.data.min_hp)
            .finish_non_exhaustive()
    }
}
