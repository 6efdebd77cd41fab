//! A macro call as plain data.

use std::ops::RangeInclusive;

use dungeon_core::{Check, Limits, Moves, Pos, Potions};

use crate::diagnostic::Site;
use crate::legend::Legend;
use crate::marked::Format;

#[derive(Clone, Copy, PartialEq)]
pub enum Macro {
    Dungeon,
    Level,
    Levels,
}

pub struct Request {
    pub called: Macro,
    /// `None` if it is missing or could not be parsed.
    pub source: Option<Given<Source>>,
    pub options: Settings,
}

/// A value, and where the call gives it.
#[derive(Clone, Copy, Debug)]
pub struct Given<T> {
    pub value: T,
    pub site: Site,
}

pub type Names = Vec<Given<String>>;

pub enum Source {
    Rows(Rows),
    Map(String),
    /// A level from each file, or several from a project.
    Files(Names),
    /// One level from all the files.
    Stack(Names),
}

/// A number for each room. The rows of a literal may be ragged.
#[derive(Clone, Default)]
pub struct Numbers {
    pub rows: Vec<Vec<i32>>,
    /// The digits of the numbers that fit no `i32` beside `WALL`. Their rooms hold 0.
    pub huge: Vec<(Pos, String)>,
}

/// A grid written in the call.
#[derive(Clone, Default)]
pub struct Rows {
    pub grid: Numbers,
    pub sites: Vec<Site>,
    /// The rows whose length is in doubt, because of a mistake that has been reported.
    pub unsure: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Denial {
    Layout(Check),
    EasierThanPrevious,
}

/// The healths that `expect_hp` allows, and how the call spells them.
pub struct Expected {
    pub range: RangeInclusive<i128>,
    pub spelling: String,
}

#[derive(Default)]
pub struct Settings {
    pub moves: Option<Given<Moves>>,
    pub potions: Option<Given<Potions>>,
    pub start: Option<Given<Pos>>,
    pub exits: Option<Given<Vec<Given<Pos>>>>,
    pub max_hp: Option<Given<u32>>,
    pub limits: Limits,
    pub work_limit: Option<Given<u64>>,
    pub expect_hp: Option<Given<Expected>>,
    pub deny: Vec<Given<Denial>>,
    pub loot: Option<Given<Rows>>,
    pub loot_hp: Option<Given<u32>>,
    pub keep_needs: bool,

    pub legend: Legend,
    pub format: Option<Format>,
    pub layers: Option<Names>,
    pub level: Option<Given<String>>,
    pub except: Names,
    pub skip_rows: Option<usize>,
    pub skip_cols: Option<usize>,

    /// Every option in the call, with the site of its name.
    pub given: Vec<Given<&'static str>>,
    /// The options with a mistake that has been reported. Nothing may be concluded from them.
    pub unread: Vec<&'static str>,
}

impl Settings {
    pub fn site_of(&self, option: &str) -> Option<Site> {
        self.given.iter().find(|given| given.value == option).map(|given| given.site)
    }

    /// Whether none of these options has a mistake.
    pub fn trusts(&self, options: &[&str]) -> bool {
        !options.iter().any(|option| self.unread.contains(option))
    }

    /// The moves given, or else the default.
    pub fn moves(&self) -> Moves {
        self.moves.map(|moves| moves.value).unwrap_or_default()
    }

    pub fn is_four_way(&self) -> bool {
        self.moves() == Moves::FourWay
    }

    /// Whether `layers` lets a layer with one of these names be read.
    pub fn reads_layer(&self, names: &[String]) -> bool {
        self.layers.as_ref().is_none_or(|only| only.iter().any(|name| names.contains(&name.value)))
    }
}
