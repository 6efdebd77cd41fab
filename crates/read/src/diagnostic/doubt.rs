//! What may have been misread.
//!
//! No level passes on a doubtful reading. A doubt about the whole is an error. A doubt about some
//! rooms is one if the verdict or `min_hp` changes when those rooms are shut.

use std::ops::Range;

use super::Diagnostic;

/// Something that may have been misread. Its words say how to tell what is meant.
#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    /// The word of `allow` that keeps the reading. There is none where an arm or an option says it.
    pub allowance: Option<Allowance>,
    pub about: About,
}

#[derive(Clone, Debug, PartialEq)]
pub enum About {
    /// The level, or all levels.
    Whole(Diagnostic),
    Rooms(DoubtedRooms),
}

/// Rooms that may be closed to a player, although they are read as open.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DoubtedRooms {
    /// What is in them, such as "`LockedDoor`".
    pub thing: String,
    /// Why it is in doubt and what to do, as in "which only `_` matches: give it an arm".
    pub why: String,
    /// Runs of rooms, counted in reading order.
    pub runs: Vec<Range<usize>>,
    /// In how many places the thing is.
    pub count: usize,
    /// For a lock or a foe, each of those runs. The worse reading puts the thing in their rooms too,
    /// and does not shut them.
    pub spreads: Vec<Spread>,
}

/// Rooms that a lock or a foe reaches into.
#[derive(Clone, Debug, PartialEq)]
pub struct Spread {
    /// A room that it holds.
    pub from: usize,
    pub run: Range<usize>,
    /// What it does to health on each visit.
    pub effect: i64,
}

/// A kind of doubt that `allow` can list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Allowance {
    CutOff,
    MissingFloors,
    MissingNames,
    Namesakes,
    NewFiles,
    NothingToCollect,
    OddLines,
    OpenLocks,
    PairedJumps,
    Seams,
    Slivers,
    ThinWalls,
    UnreadMembers,
    UnreadProperties,
    WideObjects,
    WonAtStart,
}

/// The word for each thing that `allow` can list.
pub const ALLOWANCES: &[(&str, Allowance)] = &[
    ("cut_off", Allowance::CutOff),
    ("missing_floors", Allowance::MissingFloors),
    ("missing_names", Allowance::MissingNames),
    ("namesakes", Allowance::Namesakes),
    ("new_files", Allowance::NewFiles),
    ("nothing_to_collect", Allowance::NothingToCollect),
    ("odd_lines", Allowance::OddLines),
    ("open_locks", Allowance::OpenLocks),
    ("paired_jumps", Allowance::PairedJumps),
    ("seams", Allowance::Seams),
    ("slivers", Allowance::Slivers),
    ("thin_walls", Allowance::ThinWalls),
    ("unread_members", Allowance::UnreadMembers),
    ("unread_properties", Allowance::UnreadProperties),
    ("wide_objects", Allowance::WideObjects),
    ("won_at_start", Allowance::WonAtStart),
];

impl Allowance {
    /// The word that `allow` has for it.
    pub fn word(self) -> &'static str {
        ALLOWANCES.iter().find(|entry| entry.1 == self).map_or("", |entry| entry.0)
    }
}

impl Doubt {
    /// The help that tells how to keep the reading. It is empty if `allow` cannot.
    pub fn way_out(&self) -> String {
        let condition = match self.allowance {
            None => return String::new(),
            Some(Allowance::NewFiles) => "if something else checks new files",
            Some(Allowance::MissingNames | Allowance::Namesakes) => "if it is meant as it is",
            Some(_) => "if the game plays it as it is read here",
        };
        format!("{condition}, add `allow = [{}]`", self.allowance.map_or("", Allowance::word))
    }
}

impl Diagnostic {
    /// Makes this the error of a doubt about the whole.
    #[doc(hidden)]
    pub fn into_doubt(self, allowance: Option<Allowance>) -> Doubt {
        Doubt { allowance, about: About::Whole(self) }
    }
}
