//! Finds the arm for a mark, and works out what it means.

use std::ops::RangeInclusive;

use super::{Amount, Arm, Legend, Meanings, Pattern};
use crate::diagnostic::Diagnostic;
use crate::marked::{Format, Layer, Mark};
use crate::settings::Given;
use crate::words::{choices, quoted};

/// The words that maps, tables and arrays know without a legend.
const BUILT_IN: [&str; 5] = ["#", "WALL", "S", "E", "."];

/// What one mark does to a room.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Meaning {
    pub wall: bool,
    pub open: bool,
    pub start: bool,
    pub exit: bool,
    pub effect: i64,
    pub each: i64,
    pub loot: i64,
    /// Its rank, and the tag. Of several tags in a room the lowest rank wins.
    pub tag: Option<(u32, u8)>,
}

impl Meaning {
    /// Whether it applies to every room that an object covers, and the word that says so.
    pub fn spread(&self) -> Option<&'static str> {
        let words = [
            (self.wall, "wall"),
            (self.open, "open"),
            (self.exit, "exit"),
            (self.tag.is_some(), "tag"),
            (self.each != 0, "each"),
        ];
        words.into_iter().find(|word| word.0).map(|word| word.1)
    }
}

pub struct Matcher<'a> {
    legend: &'a Legend,
    /// The arm with a final `_`, which the built-in arms come before.
    fallback: Option<usize>,
    /// Whether a number in a table is its own effect.
    numbers_are_effects: bool,
}

impl<'a> Matcher<'a> {
    pub fn new(legend: &'a Legend) -> Self {
        let is_any = |arm: &Arm| {
            arm.guards.is_empty()
                && arm.patterns.iter().any(|pattern| pattern.value == Pattern::Any)
        };
        // An arm for `empty` may follow the `_`, since no mark can take it.
        let is_empty =
            |arm: &Arm| arm.patterns.iter().all(|pattern| pattern.value == Pattern::Empty);
        let last = legend.arms.iter().rposition(|arm| !is_empty(arm));
        let claims_numbers = legend.patterns().iter().any(|pattern| match &pattern.value {
            Pattern::Numbers(_) | Pattern::Any => true,
            Pattern::Word(word) => word.parse::<i64>().is_ok(),
            Pattern::Chars(chars) => ('0'..='9').any(|digit| chars.contains(&digit)),
            _ => false,
        });
        Self {
            legend,
            fallback: last.filter(|&last| is_any(&legend.arms[last])),
            numbers_are_effects: !claims_numbers,
        }
    }

    /// What a mark means, or `None` if no arm matches it.
    pub fn mark(&self, mark: &Mark, layer: &Layer) -> Result<Option<Meaning>, Diagnostic> {
        let mut words: Vec<&str> = mark.words.iter().map(String::as_str).collect();
        if !layer.format.is_editor() && layer.format != Format::Map && mark.number.is_none() {
            words.iter_mut().for_each(|word| *word = self.legend.spelling(word).unwrap_or(word));
        }
        let arms = &self.legend.arms;
        let takes = |(i, arm): (usize, &Arm)| {
            // Beside IntGrid values a bare number means a tile's id only on a layer that it names.
            let names_layer =
                arm.guards.iter().any(|guard| matches!(guard.value, Pattern::Layer(_)));
            let id = mark.tile.as_ref().filter(|_| names_layer && layer.format == Format::Ldtk);
            let number = mark.number.or(id.map(|tile| tile.1.into()));
            let fits = |pattern: &Given<Pattern>| match pattern.value {
                Pattern::Any => Some(i) != self.fallback,
                _ => matches(&pattern.value, &words, number, mark, layer),
            };
            arm.patterns.iter().any(fits) && arm.guards.iter().all(fits)
        };
        let own = arms.iter().enumerate().position(takes);
        let (rank, mut meaning) =
            match (own, self.built_in(&words, mark, layer.format), self.fallback) {
                (Some(arm), ..) | (None, None, Some(arm)) => {
                    (arm, resolve(&arms[arm], arm, Some(mark))?)
                }
                (None, Some((rank, meaning)), _) => (arms.len() + rank, meaning),
                (None, None, None) => return Ok(None),
            };
        if let (Format::Map, None, [word]) = (layer.format, meaning.tag, &words[..])
            && let [ascii] = word.as_bytes()
        {
            meaning.tag = Some(((arms.len() + rank) as u32, *ascii));
        }
        Ok(Some(meaning))
    }

    fn built_in(&self, words: &[&str], mark: &Mark, format: Format) -> Option<(usize, Meaning)> {
        if let (Some(effect), Format::Table | Format::Array) = (mark.number, format) {
            return self.numbers_are_effects.then(|| (0, Meaning { effect, ..Meaning::default() }));
        }
        let rank = BUILT_IN.iter().position(|word| words == [*word] && !format.is_editor())?;
        let (wall, start, exit) =
            (matches!(words[0], "#" | "WALL"), words[0] == "S", words[0] == "E");
        Some((rank, Meaning { wall, start, exit, ..Meaning::default() }))
    }

    /// What a room with no mark means, if the legend says.
    pub fn empty(&self) -> Result<Option<Meaning>, Diagnostic> {
        let is_empty =
            |arm: &Arm| arm.patterns.iter().any(|pattern| pattern.value == Pattern::Empty);
        let arms = &self.legend.arms;
        arms.iter().position(is_empty).map(|arm| resolve(&arms[arm], arm, None)).transpose()
    }
}

impl Legend {
    /// How the legend spells a word of a table, where letter case matters only to tell two apart.
    pub(super) fn spelling<'w>(&'w self, word: &'w str) -> Option<&'w str> {
        let (lower, mut other_case) = (word.to_lowercase(), None);
        for pattern in self.patterns() {
            match &pattern.value {
                Pattern::Chars(chars) if is_among(word, chars) => return Some(word),
                Pattern::Word(own) if own == word => return Some(word),
                Pattern::Word(own) if own.to_lowercase() == lower => {
                    other_case = other_case.or(Some(own.as_str()))
                }
                _ => {}
            }
        }
        for own in BUILT_IN {
            if own == word || (other_case.is_none() && own.to_lowercase() == lower) {
                return Some(own);
            }
        }
        other_case
    }
}

fn is_among(word: &str, chars: &RangeInclusive<char>) -> bool {
    word.parse().is_ok_and(|c| chars.contains(&c))
}

fn matches(
    pattern: &Pattern,
    words: &[&str],
    number: Option<i64>,
    mark: &Mark,
    layer: &Layer,
) -> bool {
    match pattern {
        Pattern::Word(word) => words.contains(&word.as_str()),
        Pattern::Chars(chars) => words.iter().any(|word| is_among(word, chars)),
        Pattern::Numbers(numbers) => number.is_some_and(|number| numbers.contains(&number.into())),
        Pattern::Tileset(name, ids) => mark.tile.as_ref().is_some_and(|(tileset, id)| {
            tileset == name && ids.iter().any(|ids| ids.contains(&i128::from(*id)))
        }),
        Pattern::Layer(name) => layer.names.contains(name),
        Pattern::Has(name, value) => {
            mark.property(name).is_some_and(|own| value.as_ref().is_none_or(|value| value == own))
        }
        Pattern::Empty => false,
        Pattern::Any => true,
    }
}

fn resolve(arm: &Arm, rank: usize, mark: Option<&Mark>) -> Result<Meaning, Diagnostic> {
    let Meanings { wall, open, start, exit, .. } = arm.meanings;
    let number = |amount: &Option<Amount>| {
        amount
            .as_ref()
            .map(|amount| number(amount, mark))
            .transpose()
            .map_err(|message| arm.site.mistake(message))
    };
    let tag = number(&arm.meanings.tag)?.map(|tag| {
        u8::try_from(tag)
            .map(|tag| (rank as u32, tag))
            .map_err(|_| arm.site.mistake(super::check::bad_tag(tag)))
    });
    Ok(Meaning {
        wall,
        open,
        start,
        exit,
        effect: number(&arm.meanings.effect)?.unwrap_or(0),
        each: number(&arm.meanings.each)?.unwrap_or(0),
        loot: number(&arm.meanings.loot)?.unwrap_or(0),
        tag: tag.transpose()?,
    })
}

fn number(amount: &Amount, mark: Option<&Mark>) -> Result<i64, String> {
    let subject = || match mark.map(|mark| mark.words.first()) {
        None => "an empty room".to_owned(),
        Some(None) => "this mark".to_owned(),
        Some(Some(word)) => format!("the mark {}", quoted(word)),
    };
    match amount {
        Amount::Fixed(number) => Ok(*number),
        Amount::Value { sign } => mark
            .and_then(|mark| mark.number)
            .map(|number| number.saturating_mul(*sign))
            .ok_or_else(|| {
                format!(
                    "{} is no number, so it has no `value`: give it an arm of its own",
                    subject()
                )
            }),
        Amount::Property { sign, name } => match mark.and_then(|mark| mark.property(name)) {
            Some(value) => {
                value.parse::<i64>().map(|number| number.saturating_mul(*sign)).map_err(|_| {
                    format!(
                        "the property {} of {} is {}: make it a whole number in range",
                        quoted(name),
                        subject(),
                        quoted(value)
                    )
                })
            }
            None => {
                let known: Vec<String> = mark
                    .map_or(&[][..], |mark| &mark.properties)
                    .iter()
                    .map(|property| property.0.clone())
                    .collect();
                Err(format!(
                    "{} has no property {}: set it in the editor, or guard this arm with `if has({name:?})`\nnote: {}. A default that is not saved with the level does not count",
                    subject(),
                    quoted(name),
                    choices(name, &known, "properties on it"),
                ))
            }
        },
    }
}
