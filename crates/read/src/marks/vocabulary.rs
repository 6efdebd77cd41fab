//! The words that a legend names. In a table they tell rooms from headers.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::diagnostic::phrases::{is_slip, nearest};

/// The words that maps, tables and arrays know without a legend.
pub const BUILT_IN: [&str; 5] = ["#", "WALL", "S", "E", "."];

#[derive(Default)]
pub struct Vocabulary {
    words: Vec<String>,
    /// For each word in lower case, the indices of its spellings.
    spellings: HashMap<String, Vec<usize>>,
    /// The ranges of characters that the legend names.
    pub chars: Vec<RangeInclusive<char>>,
}

impl Vocabulary {
    pub fn add(&mut self, word: &str) {
        self.spellings.entry(word.to_lowercase()).or_default().push(self.words.len());
        self.words.push(word.to_owned());
    }

    /// The legend's or the built-in spelling of a table's word, or `None` if no arm names the word.
    /// An exact match is preferred, and otherwise letter case is ignored.
    pub fn spelling<'w>(&'w self, word: &'w str) -> Option<&'w str> {
        let lower = word.to_lowercase();
        let is_exact = self.has_word(word)
            || self.chars.iter().any(|chars| is_among(word, chars))
            || BUILT_IN.contains(&word);
        if is_exact {
            return Some(word);
        }
        let built_in = || BUILT_IN.into_iter().find(|known| known.to_lowercase() == lower);
        self.spellings
            .get(&lower)
            .map(|spellings| self.words[spellings[0]].as_str())
            .or_else(built_in)
    }

    /// Whether an arm names this word, in this letter case.
    pub fn has_word(&self, word: &str) -> bool {
        let spellings = self.spellings.get(&word.to_lowercase());
        spellings.is_some_and(|indices| indices.iter().any(|&index| self.words[index] == word))
    }

    /// Whether an arm, built in or not, names this word of a table.
    pub fn names(&self, word: &str) -> bool {
        self.spelling(word).is_some()
    }

    /// Whether an arm, built in or not, names this character of a map.
    pub fn names_symbol(&self, symbol: char) -> bool {
        let word = symbol.to_string();
        self.spelling(&word) == Some(&word)
    }

    /// Whether a word is a slip away from one that an arm names.
    pub fn nearly_names(&self, word: &str) -> bool {
        nearest(word, &self.words).is_some_and(|(near, is_near)| is_near && near.len() > 2)
    }
}

/// Whether a name is a slip away from a word, or has it among its own words, as `LockedDoor` and
/// `door 2` have `Door`.
pub fn nearly_is(name: &str, word: &str) -> bool {
    let letters: Vec<char> = name.chars().collect();
    let is_one_word = |a: &char, b: &char| {
        a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    let is_the_word = |part: &[char]| String::from_iter(part).eq_ignore_ascii_case(word);
    is_slip(name, word) || (word.len() > 2 && letters.chunk_by(is_one_word).any(is_the_word))
}

/// Whether a word is a single character of this range.
pub fn is_among(word: &str, chars: &RangeInclusive<char>) -> bool {
    word.parse().is_ok_and(|c| chars.contains(&c))
}
