//! The beginning of a level, as data that a game can store.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// How a player enters a level of a campaign. [`Play::save`](crate::Play::save) gives one, and
/// [`Play::load`](crate::Play::load) begins there. It holds only names and numbers, so it can be stored in
/// any format, and stays good when the levels are edited or reordered.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Save {
    /// The name of the level.
    pub level: String,
    /// How many earlier levels of the campaign have that name too.
    pub namesakes: usize,
    /// The health before its start is entered.
    pub hp: u32,
    /// The items of `keep` that are held, and how many of each.
    pub items: Vec<(String, u32)>,
}

impl Save {
    /// A save at the first level of this name.
    #[must_use]
    pub fn new(level: &str, hp: u32, items: &[(&str, u32)]) -> Self {
        let items = items.iter().map(|&(item, count)| (item.into(), count)).collect();
        Self { level: level.into(), namesakes: 0, hp, items }
    }
}

/// Why a [`Save`] does not fit a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BadSave {
    /// The game has no level of this name, or too few.
    Level(String),
    /// The game does not keep this item from level to level.
    Item(String),
    /// The health is 0, or above this `max_hp`.
    Health(u32),
}

impl fmt::Display for BadSave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(name) => write!(
                f,
                "the save is at a level {name:?} that this game lacks: name one of its own"
            ),
            Self::Item(name) => write!(
                f,
                "the save holds {name:?}, which is not in this game's `keep`: take it out"
            ),
            Self::Health(max_hp) => {
                write!(f, "the save's health is out of range: give it 1 to {max_hp}")
            }
        }
    }
}

impl core::error::Error for BadSave {}
