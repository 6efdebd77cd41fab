//! The values that options take.

use std::ops::RangeInclusive;

use dungeon_core::{Check, Pos};

use crate::diagnostic::site::{Given, Site};
use crate::files::paths::PathRef;

pub type Names = Vec<Given<String>>;

/// Where the levels are.
#[derive(Clone, Debug)]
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
}

/// A grid of numbers in the settings. Its rows may be ragged.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// The numbers.
    pub numbers: Vec<Vec<i32>>,
    /// The digits of the numbers that fit no `i32` beside `WALL`. Their rooms hold 0.
    pub huge: Vec<(Pos, String)>,
    /// The site of each row, and those of its cells if it was read token by token.
    pub(crate) sites: Vec<(Site, Vec<Site>)>,
    /// The rows whose length is in doubt, because of a mistake that has been reported.
    pub(crate) unsure: Vec<usize>,
}

impl Rows {
    pub(crate) fn site_of(&self, (row, col): Pos) -> Site {
        let (site, cells) = &self.sites[row];
        cells.get(col).copied().unwrap_or(site.cell(col))
    }
}

/// What `deny` lists.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    ("easier_than_previous", Denial::EasierThanPrevious),
    ("warnings", Denial::Warnings),
];

impl Denial {
    /// The word that `deny` has for it.
    pub fn word(self) -> &'static str {
        CHECKS.iter().find(|own| own.1 == self).map_or("", |own| own.0)
    }
}

/// One arm of `expect_hp`.
#[derive(Clone, Debug)]
pub struct Expected {
    /// The levels that it is for. None stands for all that no other arm names.
    pub(crate) names: Names,
    pub(crate) range: RangeInclusive<i128>,
    /// The range as messages show it.
    pub(crate) spelling: String,
    pub(crate) site: Site,
}

impl Expected {
    /// For a `min_hp` outside the range, that fact in words, and whether to make the level "easier" or "harder".
    pub(crate) fn miss(&self, hp: u32) -> (String, &'static str) {
        let fix = if i128::from(hp) > *self.range.end() { "easier" } else { "harder" };
        (format!("`min_hp` is {hp}, but `expect_hp` is {}", self.spelling), fix)
    }
}

/// What parts the levels of one text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Split {
    BlankLines,
}

/// The point of an object that tells which room it is in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Anchor {
    #[default]
    Centre,
    Feet,
}

/// What must be picked up before a level is won.
#[derive(Clone, Debug)]
pub enum Collect {
    All,
    Named(Names),
}
