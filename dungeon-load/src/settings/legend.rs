//! A legend as it was written.

use std::ops::RangeInclusive;

use dungeon_core::__private::GateWants;
use dungeon_core::Direction;

use crate::diagnostic::site::{Given, Site};

#[derive(Clone, Debug, Default)]
pub struct Legend {
    pub arms: Vec<Arm>,
}

/// It matches a mark that any of its patterns and all of its guards match.
#[derive(Clone, Debug)]
pub struct Arm {
    pub patterns: Vec<Given<Pattern>>,
    pub guards: Vec<Given<Pattern>>,
    pub meanings: Meanings,
    /// Of the meanings.
    pub site: Site,
    /// Whether it comes from an included file, which may serve other levels too.
    pub is_included: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    Word(String),
    Chars(RangeInclusive<char>),
    Numbers(RangeInclusive<i128>),
    Tileset(String, Vec<RangeInclusive<i128>>),
    Layer(String),
    /// A property, and the value that it must have.
    Has(String, Option<String>),
    /// An object to which another refers.
    Targeted,
    Empty,
    Any,
}

#[derive(Clone, Debug, Default)]
pub struct Meanings {
    pub wall: bool,
    pub open: bool,
    pub start: bool,
    pub exit: bool,
    pub effect: Option<Amount>,
    pub each: Option<Amount>,
    pub loot: Option<Amount>,
    pub tag: Option<Amount>,
    pub mechanics: Vec<Written>,
}

/// A mechanic as an arm gives it.
#[derive(Clone, Debug)]
pub enum Written {
    Once(Amount),
    Item(WrittenName, Amount),
    Door(WrittenName, Amount),
    /// The amount is for [`GateWants::Count`].
    Gate(WrittenName, GateWants, Amount),
    Switch(WrittenName),
    OneWay(Direction),
    Stairs(Destination),
    Teleport(Destination),
    Landing(WrittenName),
    Relay(WrittenName),
}

#[derive(Clone, Debug)]
pub enum WrittenName {
    /// In lower case.
    Fixed(String),
    Mark,
    Property(String),
    This,
}

#[derive(Clone, Debug)]
pub enum Destination {
    Named(WrittenName),
    Next,
    Previous,
}

#[derive(Clone, Debug)]
pub enum Amount {
    Fixed(i64),
    Value { sign: i64 },
    Property { sign: i64, name: String },
}

impl Legend {
    pub fn patterns(&self) -> Vec<&Given<Pattern>> {
        let mut patterns = Vec::new();
        for arm in &self.arms {
            patterns.extend(&arm.patterns);
            patterns.extend(&arm.guards);
        }
        patterns
    }

    /// Whether some arm could give an item of this name, which is in lower case.
    pub fn can_give(&self, wanted: &str) -> bool {
        self.can_name(wanted, |written| match written {
            Written::Item(name, _) | Written::Relay(name) => Some(name),
            _ => None,
        })
    }

    /// Whether some arm could flip a switch of this name, which is in lower case.
    pub fn can_flip(&self, wanted: &str) -> bool {
        self.can_name(wanted, |written| match written {
            Written::Switch(name) => Some(name),
            _ => None,
        })
    }

    fn can_name(&self, wanted: &str, name_of: fn(&Written) -> Option<&WrittenName>) -> bool {
        let could_be_mark = |pattern: &Given<Pattern>| match &pattern.value {
            Pattern::Word(word) => word.to_lowercase() == wanted,
            Pattern::Chars(chars) => [wanted.to_owned(), wanted.to_uppercase()]
                .iter()
                .any(|own| own.parse().is_ok_and(|c| chars.contains(&c))),
            _ => true,
        };
        self.arms.iter().any(|arm| {
            arm.meanings.mechanics.iter().filter_map(name_of).any(|name| match name {
                WrittenName::Fixed(name) => name == wanted,
                WrittenName::Mark => arm.patterns.iter().any(could_be_mark),
                WrittenName::Property(_) | WrittenName::This => true,
            })
        })
    }

    pub fn has_loot(&self) -> bool {
        self.arms.iter().any(|arm| arm.meanings.loot.is_some())
    }

    /// Puts the arms of an included legend after these. A final `_` stays final, since it would
    /// otherwise take the included walls too.
    pub fn include(&mut self, included: Self) {
        let own = self.arms.iter().position(Arm::is_catch_all).unwrap_or(self.arms.len());
        let last = self.arms.split_off(own);
        for arm in included.arms {
            if last.is_empty() || !arm.is_catch_all() {
                self.arms.push(Arm { is_included: true, ..arm });
            }
        }
        self.arms.extend(last);
    }
}

impl Arm {
    /// Whether it takes every mark that comes to it.
    pub fn is_catch_all(&self) -> bool {
        self.guards.is_empty() && self.patterns.iter().any(|pattern| pattern.value == Pattern::Any)
    }
}
