//! Works out what an arm means for one mark.

use dungeon_core::__private::{GateWants, Link, MAX_COUNT, Placed};

use super::meaning::{Meaning, Mechanic};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::{choices, quoted};
use crate::marks::mark::{Mark, Property};
use crate::settings::legend::{Amount, Arm, Destination, Meanings, Written, WrittenName};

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
    let mut all = Vec::new();
    for written in &arm.meanings.mechanics {
        mechanics(written, mark, &mut all).map_err(|message| arm.site.mistake(message))?;
    }
    Ok(Meaning {
        blocks: all.iter().any(|own| {
            matches!(own, Mechanic::Placed(Placed::Door(..) | Placed::Gate(..) | Placed::OneWay(_)))
        }),
        mechanics: all,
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
    match amount {
        Amount::Fixed(number) => Ok(*number),
        Amount::Value { sign } => mark
            .and_then(|mark| mark.number)
            .map(|number| number.saturating_mul(*sign))
            .ok_or_else(|| {
                format!(
                    "{} is no number, so it has no `value`: give it an arm of its own",
                    subject(mark)
                )
            }),
        Amount::Property { sign, name } => match mark.and_then(|mark| mark.property(name)) {
            Some(Property { value, .. }) => {
                value.parse::<i64>().map(|number| number.saturating_mul(*sign)).map_err(|_| {
                    format!(
                        "the property {} of {} is {}: make it a whole number in range",
                        quoted(name),
                        subject(mark),
                        quoted(value)
                    )
                })
            }
            None => Err(lacks(name, mark)),
        },
    }
}

pub fn bad_tag(tag: i64) -> String {
    format!("tag {tag} is outside 0..=255: use a tag in that range")
}

/// The name of the object with an id.
fn this(id: &str) -> String {
    format!("object {id}").to_lowercase()
}

fn names(
    name: &WrittenName,
    mark: Option<&Mark>,
    may_be_blank: bool,
) -> Result<Vec<String>, String> {
    match name {
        WrittenName::Fixed(name) => Ok(vec![name.clone()]),
        WrittenName::Mark => {
            let own = mark.and_then(|mark| mark.words.first().cloned().or(mark.number.map(|number| number.to_string())));
            own.map(|word| vec![word.to_lowercase()]).ok_or_else(|| format!("{} has no character or word to be named by: write a name in quotes", subject(mark)))
        }
        WrittenName::This => mark.and_then(|mark| mark.id.as_deref()).map(|id| vec![this(id)]).ok_or_else(|| {
            format!("{} is no object with an id, so nothing can refer to it as `this`: write a name in quotes", subject(mark))
        }),
        WrittenName::Property(name) => match mark.and_then(|mark| mark.properties.iter().find(|property| property.name == *name)) {
            Some(Property { is_blank: true, .. }) if may_be_blank => Ok(Vec::new()),
            Some(Property { is_coded: true, .. }) => Err(format!(
                "the property {} is an enum that is stored as a number, so its names are not known: name the Tiled project with `project = \"..\"`",
                quoted(name)
            )),
            Some(Property { targets, .. }) if !targets.is_empty() => Ok(targets.iter().map(|id| this(id)).collect()),
            Some(Property { items, .. }) if items.iter().any(|item| !item.is_empty()) => Ok(items.iter().map(|item| item.to_lowercase()).collect()),
            Some(_) if may_be_blank => Ok(Vec::new()),
            _ => Err(lacks(name, mark)),
        },
    }
}

fn mechanics(
    written: &Written,
    mark: Option<&Mark>,
    all: &mut Vec<Mechanic>,
) -> Result<(), String> {
    let count = |amount: &Amount| {
        let count = number(amount, mark)?;
        u32::try_from(count).ok().filter(|count| (1..=MAX_COUNT).contains(count)).ok_or_else(|| {
            format!("the count {count} is outside 1..={MAX_COUNT}: use one in that range")
        })
    };
    // What gives nothing is harmless, and a lock without a name would be floor.
    let each = |name: &WrittenName, may_be_blank: bool, thing: &dyn Fn(String) -> Placed| {
        names(name, mark, may_be_blank)
            .map(|names| names.into_iter().map(thing).map(Mechanic::Placed).collect::<Vec<_>>())
    };
    let jump = |destination: &Destination, is_stairs: bool| {
        let thing = |link| if is_stairs { Placed::Stairs(link) } else { Placed::Teleport(link) };
        let targets =
            |name: &str| Some(&mark?.property(name)?.targets).filter(|targets| !targets.is_empty());
        match destination {
            Destination::Next => Ok(vec![Mechanic::Placed(thing(Link::Next))]),
            Destination::Previous => Ok(vec![Mechanic::Placed(thing(Link::Previous))]),
            Destination::Named(own) => {
                match if let WrittenName::Property(name) = own { targets(name) } else { None } {
                    Some(targets) => Ok(targets
                        .iter()
                        .map(|to| Mechanic::Jump { is_stairs, to: to.clone() })
                        .collect()),
                    None => each(own, false, &|name| thing(Link::Named(name))),
                }
            }
        }
    };
    all.extend(match written {
        Written::Once(amount) => {
            let effect = number(amount, mark)?;
            vec![Mechanic::Placed(Placed::Once(effect.try_into().map_err(|_| {
                format!("`once({effect})` is past every limit: write a smaller number")
            })?))]
        }
        Written::Item(name, amount) => {
            count(amount).and_then(|count| each(name, true, &|name| Placed::Item(name, count)))?
        }
        Written::Door(name, amount) => {
            count(amount).and_then(|count| each(name, false, &|name| Placed::Door(name, count)))?
        }
        Written::Gate(name, GateWants::Count(_), amount) => count(amount).and_then(|count| {
            each(name, false, &|name| Placed::Gate(name, GateWants::Count(count)))
        })?,
        Written::Gate(name, want, _) => each(name, false, &|name| Placed::Gate(name, *want))?,
        Written::Switch(name) => each(name, false, &Placed::Switch)?,
        Written::OneWay(direction) => vec![Mechanic::Placed(Placed::OneWay(*direction))],
        Written::Stairs(destination) => jump(destination, true)?,
        Written::Teleport(destination) => jump(destination, false)?,
        Written::Landing(name) => each(name, true, &Placed::Landing)?,
        Written::Relay(name) => {
            let own = names(&WrittenName::This, mark, false)?.concat();
            names(name, mark, true)?
                .into_iter()
                .map(|name| Mechanic::Relay(own.clone(), name))
                .collect()
        }
    });
    Ok(())
}

fn subject(mark: Option<&Mark>) -> String {
    match mark.map(|mark| mark.words.first()) {
        None => "an empty room".to_owned(),
        Some(None) => mark
            .and_then(|mark| mark.number)
            .map_or("this mark".to_owned(), |number| format!("the mark `{number}`")),
        Some(Some(word)) => format!("the mark {}", quoted(word)),
    }
}

fn lacks(name: &str, mark: Option<&Mark>) -> String {
    let known: Vec<String> = mark
        .map_or(&[][..], |mark| &mark.properties)
        .iter()
        .filter(|property| !property.is_blank)
        .map(|property| property.name.clone())
        .collect();
    format!(
        "{} has no property {}: set it in the editor, or put `if has({name:?})` on this arm and say in another what such a mark does without it\nnote: {}. A Tiled class's default counts only if its project is found",
        subject(mark),
        quoted(name),
        choices(name, &known, "properties on it"),
    )
}
