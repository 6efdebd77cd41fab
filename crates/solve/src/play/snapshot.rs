//! A moment of a game, for undo and checkpoints.

use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::mechanic::stored::MechanicTable;

use crate::game::campaign::{Kept, StagedPuzzle};
use crate::game::rulebook::Rulebook;

/// All that changes while a level is played, from [`Play::snapshot`](crate::Play::snapshot). It is a
/// few words, and a bit for each thing in the level that can be used up or flipped.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Snapshot {
    /// The [`fingerprint`] of its level.
    pub(super) level: u64,
    /// In a campaign, the index of the level that is played, its first row, and the items and the health
    /// with which it was entered.
    pub(super) stage: usize,
    pub(super) top: usize,
    pub(super) kept: Kept,
    pub(super) first_hp: u32,
    pub(super) place: usize,
    pub(super) hp: u32,
    pub(super) memory: Vec<u64>,
}

impl Snapshot {
    /// The rules of a level, or of one level of a campaign, and a player who is about to enter its start.
    pub(super) fn before_start(
        puzzle: &Puzzle,
        level: u64,
        stage: usize,
        kept: Kept,
        hp: u32,
    ) -> (Rulebook, Self) {
        let (book, top) = match StagedPuzzle::of(puzzle) {
            Some(campaign) => (campaign.book(stage, &kept), campaign.top(stage)),
            None => (Rulebook::of(puzzle), 0),
        };
        let hp = hp.min(book.options.max_hp);
        let now = Self {
            level,
            stage,
            top,
            kept,
            first_hp: hp,
            place: book.start(),
            hp,
            memory: book.blank(),
        };
        (book, now)
    }
}

/// A snapshot was taken in another level than the one that is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct OtherLevel;

impl fmt::Display for OtherLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            "this snapshot is of another level, or of other rules: restore it in a game of its \
             own level",
        )
    }
}

impl core::error::Error for OtherLevel {}

/// A hash of a level's name, rules, rooms and mechanics.
pub(super) fn fingerprint(level: &Puzzle) -> u64 {
    #[allow(deprecated, reason = "it is the one hasher in `core`")]
    let mut hasher = core::hash::SipHasher::new();
    let table = MechanicTable(&level.table).without_spellings();
    (&level.name, level.cols, level.options, &level.rooms, table).hash(&mut hasher);
    hasher.finish()
}
