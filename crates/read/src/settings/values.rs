//! The values that options take.

use std::ops::RangeInclusive;

use dungeon_level::{Check, Pos};

use crate::diagnostic::site::{Given, Site};
use crate::files::paths::PathRef;

pub type Names = Vec<Given<String>>;

/// Where the levels are.
#[derive(Clone)]
pub enum Source {
    /// Numbers in the settings.
    Rows(Rows),
    /// A drawing in the settings.
    Map(String),
    /// The levels of one file.
    File(PathRef),
    /// The levels of each file.
    Files(Vec<PathRef>),
    /// One level from all the files.
    Stack(Vec<PathRef>),
    /// One level, of which the levels of the files are parts.
    World(Vec<PathRef>),
    /// One level, in which the levels of the files are played one after another.
    Campaign(Vec<PathRef>),
}

/// A grid of numbers in the settings. Its rows may be ragged.
#[derive(Clone, Default)]
pub struct Rows {
    /// The numbers.
    pub numbers: Vec<Vec<i32>>,
    /// The digits of the numbers that fit no `i32` beside `WALL`. Their rooms hold 0.
    pub huge: Vec<(Pos, String)>,
    /// The site of each row, and those of its cells if it was read token by token.
    pub sites: Vec<(Site, Vec<Site>)>,
}

impl Rows {
    pub fn site_of(&self, (row, col): Pos) -> Site {
        let (site, cells) = &self.sites[row];
        cells.get(col).copied().unwrap_or(site.cell(col))
    }
}

/// What `deny` lists.
#[derive(Clone, Copy, PartialEq)]
pub enum Denial {
    /// A check of each level.
    Layout(Check),
    /// A check of their order.
    EasierThanPrevious,
    /// Every warning.
    Warnings,
}

/// The word for each thing that `deny` can list.
pub const CHECKS: &[(&str, Denial)] = &[
    ("unreachable_rooms", Denial::Layout(Check::UnreachableRooms)),
    ("unreachable_items", Denial::Layout(Check::UnreachableItems)),
    ("dead_ends", Denial::Layout(Check::DeadEnds)),
    ("soft_locks", Denial::Layout(Check::SoftLocks)),
    ("bypassed_locks", Denial::Layout(Check::BypassedLocks)),
    ("easier_than_previous", Denial::EasierThanPrevious),
    ("warnings", Denial::Warnings),
];

impl Denial {
    /// The word that `deny` has for it.
    pub fn word(self) -> &'static str {
        CHECKS.iter().find(|check| check.1 == self).map_or("", |check| check.0)
    }
}

/// The value of an option that may have an arm for each level.
#[derive(Clone)]
pub struct PerLevel<T>(pub Vec<LevelArm<T>>);

#[derive(Clone)]
pub struct LevelArm<T> {
    /// The levels that it is for. None stands for all that no other arm names.
    pub names: Names,
    pub value: T,
}

impl<T> PerLevel<T> {
    /// The arm for a level: one with its own name, or else one with its file's stem, or else `_`.
    pub fn arm(&self, level: &str, stem: Option<&str>) -> Option<&LevelArm<T>> {
        let find = |fits: &dyn Fn(&str) -> bool| {
            self.0.iter().find(|arm| arm.names.iter().any(|name| fits(&name.value)))
        };
        find(&|name| is_called(level, name))
            .or(find(&|name| Some(name) == stem))
            .or(self.0.last().filter(|arm| arm.names.is_empty()))
    }

    /// The names in all the arms.
    pub fn names(&self) -> Vec<&Given<String>> {
        self.0.iter().flat_map(|arm| &arm.names).collect()
    }
}

/// Whether `name` stands for the level `full_name`. Both `World/Gate` and `Gate` do for
/// `World/Gate`.
pub fn is_called(full_name: &str, name: &str) -> bool {
    full_name.strip_suffix(name).is_some_and(|world| world.is_empty() || world.ends_with('/'))
}

/// What `expect_hp` or `expect_margin` asks of one level.
#[derive(Clone)]
pub struct Expected {
    pub range: RangeInclusive<i128>,
    /// The range as messages show it.
    pub spelling: String,
    pub site: Site,
}

impl Expected {
    /// The least and the most health that pass.
    pub fn ends(&self) -> (u32, u32) {
        let clamp = |end: &i128| (*end).clamp(0, u32::MAX.into()) as u32;
        // A range that lies below 0 must not come to hold 0.
        (clamp(self.range.start()).max((*self.range.end() < 0).into()), clamp(self.range.end()))
    }

    /// For a `min_hp` outside the range, that fact in words, and whether to make the level "easier" or "harder".
    pub fn miss(&self, hp: u32) -> (String, &'static str) {
        let fix = if i128::from(hp) > *self.range.end() { "easier" } else { "harder" };
        (format!("`min_hp` is {hp}, but `expect_hp` is {}", self.spelling), fix)
    }
}

/// The point of an object that tells which room it is in.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Anchor {
    #[default]
    Centre,
    Feet,
}

/// What must be picked up before a level is won.
#[derive(Clone)]
pub enum Collect {
    All,
    Named(Names),
}
