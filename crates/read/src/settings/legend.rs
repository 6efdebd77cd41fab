//! A legend as it was written.

use std::ops::RangeInclusive;

use dungeon_blueprint::name::Word;
use dungeon_blueprint::placed::{GateWants, Parts, Placed};

use super::expression::{Expression, Term};
use crate::diagnostic::site::{Given, Site};

#[derive(Clone, Default)]
pub struct Legend {
    pub arms: Vec<Arm>,
}

/// It matches a mark that any of its patterns and all of its guards match.
#[derive(Clone)]
pub struct Arm {
    pub patterns: Vec<Given<Pattern>>,
    pub guards: Vec<Given<Pattern>>,
    pub meanings: Meanings,
    /// Of the meanings.
    pub site: Site,
    /// How many `include`s lie between it and the call. An included file may serve other levels too.
    pub depth: usize,
}

#[derive(Clone, PartialEq)]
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
    /// A tile with a collision shape.
    Shape,
    /// One of Tiled's texts.
    Text,
    /// An object that is no tile and no text, and has neither a class nor a name.
    Unnamed,
    Empty,
    Any,
}

#[derive(Clone, Default)]
pub struct Meanings {
    pub wall: bool,
    pub open: bool,
    pub start: bool,
    pub exit: bool,
    /// Whether touching rooms of this arm are one door, item or `once`.
    pub joined: bool,
    pub effect: Option<Amount>,
    pub each: Option<Amount>,
    /// The last amount of health as it is written.
    pub amount_text: String,
    pub loot: Option<Amount>,
    pub tag: Option<Amount>,
    pub mechanics: Vec<Written>,
    /// For each `relay`, the item that it passes on.
    pub relays: Vec<Written>,
}

/// A mechanic as an arm gives it.
pub type Written = Placed<WrittenName, Amount, Amount, Destination>;

#[derive(Clone)]
pub enum WrittenName {
    Fixed(Word),
    Mark,
    Property(String),
    This,
}

#[derive(Clone)]
pub enum Destination {
    Named(WrittenName),
    /// A map of the world, and a name within it.
    InMap(WrittenName, WrittenName),
    Next,
    Previous,
}

#[derive(Clone)]
pub enum Amount {
    Fixed(i64),
    /// An expression that reads a mark's `value` or its properties. It has no constants left.
    Formula(Expression),
}

pub fn as_tag(number: i64) -> Result<u8, String> {
    let outside = |_| format!("tag {number} is outside 0..=255: use a tag in that range");
    number.try_into().map_err(outside)
}

/// The name that ties a mechanic to others.
pub fn name_of(written: &Written) -> Option<&WrittenName> {
    match written.parts() {
        Parts { link: Some(Destination::Named(name) | Destination::InMap(_, name)), .. } => {
            Some(name)
        }
        parts => parts.name,
    }
}

/// Whether `joined` makes one mechanic of those in touching rooms.
pub fn can_be_joined<N, C, E, L>(mechanic: &Placed<N, C, E, L>) -> bool {
    use Placed::{Door, Item, Once, Optional, Required};
    matches!(mechanic, Door(..) | Item(..) | Once(_) | Required | Optional)
}

/// The property that a mechanic's name is read from.
pub fn property_of(written: &Written) -> Option<&str> {
    if let Some(WrittenName::Property(property)) = name_of(written) { Some(property) } else { None }
}

impl Meanings {
    /// Its mechanics, and what its relays pass on.
    pub fn named(&self) -> Vec<&Written> {
        self.mechanics.iter().chain(&self.relays).collect()
    }
}

impl Legend {
    /// Whether a reference that is lost can open a way, since the legend asks whether objects are
    /// referred to, or how often.
    pub fn counts_references(&self) -> bool {
        let counts = |written: &Written| {
            matches!(
                written,
                Written::Gate(
                    WrittenName::This | WrittenName::Property(_),
                    GateWants::All | GateWants::Off
                )
            )
        };
        self.patterns().iter().any(|test| test.value == Pattern::Targeted)
            || self.arms.iter().any(|arm| arm.meanings.mechanics.iter().any(counts))
    }

    /// Whether the default of a class could change which arm a mark takes, or what it means.
    pub fn asks_for_properties(&self) -> bool {
        let is_test =
            |test: &&Given<Pattern>| matches!(test.value, Pattern::Has(..) | Pattern::Targeted);
        let is_read =
            |arm: &Arm| arm.meanings.named().iter().any(|written| property_of(written).is_some());
        self.patterns().iter().any(is_test) || self.arms.iter().any(is_read)
    }

    pub fn patterns(&self) -> Vec<&Given<Pattern>> {
        self.arms.iter().flat_map(Arm::tests).collect()
    }

    /// Whether some arm could give an item of this name, which is in lower case.
    pub fn can_give(&self, wanted: &str) -> bool {
        let gives = |written: &Written| matches!(written, Written::Item(..));
        self.can_name(wanted, &gives)
    }

    /// Whether some arm could flip a switch of this name, which is in lower case.
    pub fn can_flip(&self, wanted: &str) -> bool {
        self.can_name(wanted, &|written| matches!(written, Written::Switch(_)))
    }

    /// Whether one of the mechanics that `counts` could have this name, which is in lower case.
    pub fn can_name(&self, wanted: &str, counts: &dyn Fn(&Written) -> bool) -> bool {
        let could_be_mark = |pattern: &Given<Pattern>| match &pattern.value {
            Pattern::Word(word) => word.to_lowercase() == wanted,
            Pattern::Chars(chars) => [wanted.to_owned(), wanted.to_uppercase()]
                .iter()
                .any(|spelling| spelling.parse().is_ok_and(|c| chars.contains(&c))),
            _ => true,
        };
        self.arms.iter().any(|arm| {
            arm.meanings.named().iter().any(|written| match name_of(written) {
                Some(_) if !counts(written) => false,
                Some(WrittenName::Fixed(name)) => **name == *wanted,
                Some(WrittenName::Mark) => arm.patterns.iter().any(could_be_mark),
                Some(WrittenName::Property(_) | WrittenName::This) => true,
                None => false,
            })
        })
    }

    pub fn has_loot(&self) -> bool {
        self.arms.iter().any(|arm| arm.meanings.loot.is_some())
    }

    /// Puts the arms of an included legend after these. A final `_` stays final, since it would
    /// otherwise take the included walls too.
    pub fn include(&mut self, included: Self) {
        let catch_all = self.arms.iter().position(Arm::is_catch_all).unwrap_or(self.arms.len());
        let last = self.arms.split_off(catch_all);
        for arm in included.arms {
            if last.is_empty() || !arm.is_catch_all() {
                self.arms.push(Arm { depth: arm.depth + 1, ..arm });
            }
        }
        self.arms.extend(last);
    }
}

impl Arm {
    /// Its patterns, and then its guards.
    pub fn tests(&self) -> Vec<&Given<Pattern>> {
        self.patterns.iter().chain(&self.guards).collect()
    }

    /// Whether one of its meanings takes an amount from this property.
    pub fn counts_by(&self, property: &str) -> bool {
        self.has_operand(&Term::Property(property.to_owned()))
    }

    /// Whether it tests a property, or takes a name or an amount from it.
    pub fn reads(&self, property: &str) -> bool {
        let tests_it = |test: &Given<Pattern>| matches!(&test.value, Pattern::Has(name, _) if name == property);
        let is_named_by_it = |written: &&Written| {
            property_of(written) == Some(property)
                || matches!(written.parts().link, Some(Destination::InMap(WrittenName::Property(map), _)) if map == property)
        };
        self.patterns.iter().chain(&self.guards).any(tests_it)
            || self.meanings.named().iter().any(is_named_by_it)
            || self.counts_by(property)
    }

    /// Whether a mark that takes it may stop, hurt or divert a player.
    pub fn hinders(&self) -> bool {
        let may_hurt = |amount: &Amount| !matches!(amount, Amount::Fixed(0..));
        let hinders = |written: &Written| {
            written.can_hinder() || written.parts().effect.is_some_and(may_hurt)
        };
        let Meanings { wall, effect, each, mechanics, .. } = &self.meanings;
        *wall || effect.iter().chain(each).any(may_hurt) || mechanics.iter().any(hinders)
    }

    /// Whether one of its amounts is worked out from this operand.
    pub fn has_operand(&self, wanted: &Term) -> bool {
        let Meanings { effect, each, loot, tag, mechanics, .. } = &self.meanings;
        let reads = |amount: &Amount| match amount {
            Amount::Formula(formula) => formula.terms.iter().any(|term| term.value == *wanted),
            _ => false,
        };
        let in_mechanic =
            |written: &Written| written.parts().count.or(written.parts().effect).is_some_and(reads);
        [effect, each, loot, tag].iter().any(|amount| amount.as_ref().is_some_and(reads))
            || mechanics.iter().any(in_mechanic)
    }

    /// Whether it takes every mark that comes to it.
    pub fn is_catch_all(&self) -> bool {
        self.guards.is_empty() && self.patterns.iter().any(|pattern| pattern.value == Pattern::Any)
    }
}
