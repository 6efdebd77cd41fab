//! What ties a key to its door, a lever to its gate, and a jump to its far end.

use alloc::string::String;
use core::fmt;

/// The identity of an object in a level editor.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId {
    /// The editor's id for it.
    pub id: String,
    /// The part of a world that it is in, from 1, if ids are unique only within a part. Else 0.
    pub part: usize,
}

impl ObjectId {
    /// The object with this id, in a level that is no part of a world yet.
    #[must_use]
    pub fn new(id: &str) -> Self {
        Self { id: id.into(), part: 0 }
    }
}

/// The name of an item, a switch or a far end. A word never equals an object.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Name {
    /// A word that a designer chose, in lower case.
    Word(String),
    /// The object that an editor's reference points to.
    Object(ObjectId),
}

impl Name {
    /// The name that a word stands for, in whatever letter case it is written.
    #[must_use]
    pub fn word(word: &str) -> Self {
        Self::Word(word.to_lowercase())
    }
}

/// This is the spelling that `Level::mechanics` and `Play::held` give.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => f.write_str(word),
            Self::Object(ObjectId { id, part: 0 }) => write!(f, "object {}", id.to_lowercase()),
            Self::Object(ObjectId { id, part }) => write!(f, "object {id} of part {part}"),
        }
    }
}
