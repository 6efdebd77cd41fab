//! The legend: it turns a marked level's marks into effects, walls, tags, loot, a start and exits.

mod check;
mod ends;
mod matching;
mod rooms;
mod unmatched;

use std::ops::RangeInclusive;

use crate::diagnostic::{Mistakes, Site};
use crate::draft::Draft;
use crate::read::Reading;
use crate::settings::{Given, Settings};
use crate::words::nearest;
use matching::Matcher;
use unmatched::Unmatched;

#[derive(Default)]
pub struct Legend {
    pub arms: Vec<Arm>,
}

/// It matches a mark that any of its patterns and all of its guards match.
pub struct Arm {
    pub patterns: Vec<Given<Pattern>>,
    pub guards: Vec<Given<Pattern>>,
    pub meanings: Meanings,
    /// Of the meanings.
    pub site: Site,
}

#[derive(PartialEq)]
pub enum Pattern {
    Word(String),
    Chars(RangeInclusive<char>),
    Numbers(RangeInclusive<i128>),
    Tileset(String, Vec<RangeInclusive<i128>>),
    Layer(String),
    /// A property, and the value that it must have.
    Has(String, Option<String>),
    Empty,
    Any,
}

#[derive(Default)]
pub struct Meanings {
    pub wall: bool,
    pub open: bool,
    pub start: bool,
    pub exit: bool,
    pub effect: Option<Amount>,
    pub each: Option<Amount>,
    pub loot: Option<Amount>,
    pub tag: Option<Amount>,
}

pub enum Amount {
    Fixed(i64),
    Value { sign: i64 },
    Property { sign: i64, name: String },
}

impl Legend {
    fn patterns(&self) -> Vec<&Given<Pattern>> {
        let mut patterns = Vec::new();
        for arm in &self.arms {
            patterns.extend(&arm.patterns);
            patterns.extend(&arm.guards);
        }
        patterns
    }

    pub fn has(&self, pattern: &Pattern) -> bool {
        self.patterns().iter().any(|own| own.value == *pattern)
    }

    pub fn has_loot(&self) -> bool {
        self.arms.iter().any(|arm| arm.meanings.loot.is_some())
    }

    /// Whether an arm, built in or not, names this word of a table.
    pub fn names(&self, word: &str) -> bool {
        self.spelling(word).is_some()
    }

    /// Whether a word is a slip away from one that an arm names.
    pub fn nearly_names(&self, word: &str) -> bool {
        let mut words = Vec::new();
        for pattern in self.patterns() {
            if let Pattern::Word(word) = &pattern.value {
                words.push(word.clone());
            }
        }
        nearest(word, &words).is_some_and(|(own, is_near)| is_near && own.len() > 2)
    }
}

/// A draft for each level, or `None` where it or the legend has a mistake.
pub fn apply(reading: Reading, options: &Settings, mistakes: &mut Mistakes) -> Vec<Option<Draft>> {
    let is_sound = mistakes.keep(check::check(options, reading.catalog.as_ref())).is_some();
    if !is_sound || !options.trusts(&["legend"]) {
        return Vec::new();
    }
    let (matcher, mut unmatched) = (Matcher::new(&options.legend), Unmatched::default());
    let mut later = Mistakes::default();
    let drafts = reading.levels.into_iter().map(|marked| {
        let marked = marked?;
        let rooms = later.keep(rooms::fill(&marked, &matcher, &mut unmatched))??;
        later.keep(ends::draft(marked, rooms, options))?
    });
    let drafts = drafts.collect();
    mistakes.keep(unmatched.report(options));
    mistakes.keep(later.or(()));
    drafts
}
