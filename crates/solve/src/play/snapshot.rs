//! A moment of a game, for undo and checkpoints.

use alloc::boxed::Box;
use core::fmt;
use core::hash::{Hash, Hasher};

use dungeon_level::level::{Level, LevelData};

use crate::game::rulebook::Rulebook;

/// All that changes while a level is played, from [`Play::snapshot`](crate::Play::snapshot). It is a
/// few words, and a bit for each thing in the level that can be used up or flipped.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Snapshot {
    /// The [`fingerprint`] of its level.
    pub(super) level: u64,
    pub(super) place: usize,
    pub(super) hp: u32,
    pub(super) memory: Box<[u64]>,
}

/// A snapshot was taken in another level than the one that is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct OtherLevel;

impl fmt::Display for OtherLevel {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            "this snapshot is of another level, or of other rules: restore it in a game of its \
             own level",
        )
    }
}

impl core::error::Error for OtherLevel {}

/// A hash of a level's name, rules, rooms and mechanics.
#[inline]
pub(super) fn fingerprint(level: &Level<'_>, book: &Rulebook) -> u64 {
    #[allow(deprecated, reason = "it is the one hasher in `core`")]
    let mut hasher = core::hash::SipHasher::new();
    let level = LevelData::of(*level);
    (level.name, level.cols, level.options, &book.rooms, level.table.without_spellings())
        .hash(&mut hasher);
    hasher.finish()
}
