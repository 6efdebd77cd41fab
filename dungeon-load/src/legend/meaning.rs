//! What an arm means for one mark.

use crate::diagnostic::Diagnostic;
use crate::mark::{Mark, Property};
use crate::settings::legend::{Amount, Arm, Meanings};
use crate::words::{choices, quoted};

/// What one mark does to a room.
#[derive(Clone, Default, PartialEq)]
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
    /// The arm that gives it, or `None` if it is built in.
    pub arm: Option<usize>,
}

impl Meaning {
    /// Whether it changes how a level is played.
    pub fn matters(&self) -> bool {
        Self { tag: None, arm: None, ..self.clone() } != Self::default()
    }

    /// Whether some of it holds only in the room under an object's centre.
    pub fn needs_its_spot(&self) -> bool {
        self.effect != 0 || self.loot != 0 || self.start
    }

    /// Whether it is meant to stop a player.
    pub fn blocks(&self) -> bool {
        self.wall
    }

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

pub fn resolve(arm: &Arm, rank: usize, mark: Option<&Mark>) -> Result<Meaning, Diagnostic> {
    let Meanings { wall, open, start, exit, .. } = arm.meanings;
    let number = |amount: &Option<Amount>| {
        amount
            .as_ref()
            .map(|amount| number(amount, mark))
            .transpose()
            .map_err(|message| arm.site.mistake(message))
    };
    let tag = number(&arm.meanings.tag)?.map(|tag| {
        u8::try_from(tag).map(|tag| (rank as u32, tag)).map_err(|_| arm.site.mistake(bad_tag(tag)))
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
        arm: Some(rank),
    })
}

fn number(amount: &Amount, mark: Option<&Mark>) -> Result<i64, String> {
    let subject = || match mark.map(|mark| mark.words.first()) {
        None => "an empty room".to_owned(),
        Some(None) => mark
            .and_then(|mark| mark.number)
            .map_or("this mark".to_owned(), |number| format!("the mark `{number}`")),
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
            Some(Property { value, .. }) => {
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
                    .map(|property| property.name.clone())
                    .collect();
                Err(format!(
                    "{} has no property {}: set it in the editor, or put `if has({name:?})` on this arm and say in another what such a mark does without it\nnote: {}. A Tiled class's default counts only if its project is found",
                    subject(),
                    quoted(name),
                    choices(name, &known, "properties on it"),
                ))
            }
        },
    }
}

pub fn bad_tag(tag: i64) -> String {
    format!("tag {tag} is outside 0..=255: use a tag in that range")
}
