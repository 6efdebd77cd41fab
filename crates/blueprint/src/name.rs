//! What ties a key to its door, a lever to its gate, and a jump to its far end.

use alloc::string::String;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Deref;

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
    pub fn new(id: &str) -> Self {
        Self { id: id.into(), part: 0 }
    }
}

/// A word that a designer chose. It compares and dereferences as its lower case.
#[derive(Clone, Debug)]
pub struct Word {
    key: String,
    spelling: String,
}

impl Word {
    /// A word in whatever letter case it is written.
    pub fn new(spelling: &str) -> Self {
        Self { key: spelling.to_lowercase(), spelling: spelling.into() }
    }

    /// A word whose letter case counts, such as the name of a world's part.
    pub(super) fn exact(spelling: &str) -> Self {
        Self { key: spelling.into(), spelling: spelling.into() }
    }

    /// The word as it was written, for messages.
    pub fn spelling(&self) -> &str {
        &self.spelling
    }
}

impl Deref for Word {
    type Target = str;

    fn deref(&self) -> &str {
        &self.key
    }
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Word {}

impl Hash for Word {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl PartialOrd for Word {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Word {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

/// The name of an item, a switch or a far end. A word never equals an object.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Name {
    /// A word.
    Word(Word),
    /// The object that an editor's reference points to.
    Object(ObjectId),
}

impl Name {
    /// The name that a word stands for, in whatever letter case it is written.
    pub fn word(word: &str) -> Self {
        Self::Word(Word::new(word))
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
