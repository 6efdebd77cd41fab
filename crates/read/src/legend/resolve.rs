//! Works out what an arm means for one mark.

use dungeon_blueprint::name::Name;
use dungeon_blueprint::placed::{Link, Parts, Placed};
use dungeon_blueprint::resolve::MAX_COUNT;

use super::meaning::Meaning;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::{choices, quoted};
use crate::marks::mark::{Mark, Property};
use crate::settings::expression::{AMOUNTS, DIVISION_BY_ZERO, Term, Undefined};
use crate::settings::legend::{
    Amount, Arm, Destination, Meanings, Written, WrittenName, as_tag, name_of,
};

/// `rank` is the arm's index in the legend. The mark is `None` for an empty room.
pub fn resolve(arm: &Arm, rank: usize, mark: Option<&Mark>) -> Result<Meaning, Diagnostic> {
    meaning(&arm.meanings, rank, mark).map_err(|message| arm.site.mistake(message))
}

fn meaning(written: &Meanings, rank: usize, mark: Option<&Mark>) -> Result<Meaning, String> {
    let Meanings { wall, open, start, exit, joined, .. } = *written;
    let number =
        |amount: &Option<Amount>| amount.as_ref().map(|amount| number(amount, mark)).transpose();
    let mut mechanics = Vec::new();
    for mechanic in &written.mechanics {
        mechanics.extend(placed(mechanic, mark)?);
    }
    let mut relays = Vec::new();
    for name in written.relays.iter().filter_map(name_of) {
        let source = names(&WrittenName::This, mark, false)?.remove(0);
        relays.extend(names(name, mark, true)?.into_iter().map(|name| (source.clone(), name)));
    }
    Ok(Meaning {
        blocks: mechanics.iter().any(Placed::blocks),
        joined,
        wall,
        open,
        start,
        exit,
        mechanics,
        relays,
        effect: number(&written.effect)?.unwrap_or(0),
        each: number(&written.each)?.unwrap_or(0),
        loot: number(&written.loot)?.unwrap_or(0),
        tag: number(&written.tag)?.map(as_tag).transpose()?.map(|tag| (rank as u32, tag)),
        arm: Some(rank),
    })
}

fn number(amount: &Amount, mark: Option<&Mark>) -> Result<i64, String> {
    let formula = match amount {
        Amount::Fixed(number) => return Ok(*number),
        Amount::Formula(formula) => formula,
    };
    match formula.evaluate(&AMOUNTS, &mut |term| operand(term, mark).ok().map(i128::from)) {
        Ok(number) => Ok(number as i64),
        Err(Undefined::Operand(index)) => operand(&formula.terms[index].value, mark),
        Err(Undefined::DivisionByZero(_)) => {
            Err(format!("for {} {DIVISION_BY_ZERO}", subject(mark)))
        }
        Err(Undefined::Overflow(_, operation)) => {
            Err(format!("for {} `{operation}` overflows: use smaller numbers", subject(mark)))
        }
    }
}

/// A mark's property, or else its `value`.
fn operand(term: &Term, mark: Option<&Mark>) -> Result<i64, String> {
    let Term::Property(name) = term else {
        let no_value = || {
            format!(
                "{} is no number, so it has no `value`: give it an arm of its own",
                subject(mark)
            )
        };
        return mark.and_then(|mark| mark.number).ok_or_else(no_value);
    };
    let Property { value, .. } =
        mark.and_then(|mark| mark.property(name)).ok_or_else(|| lacks(name, mark))?;
    value.parse().map_err(|_| {
        format!(
            "the property {} of {} is {}: make it a whole number in range",
            quoted(name),
            subject(mark),
            quoted(value)
        )
    })
}

/// The names that a written name stands for. A list gives several, and a blank property none.
///
/// A blank property is an error unless `may_be_blank`. An item without a name is harmless, but a
/// lock without a name would be floor.
fn names(name: &WrittenName, mark: Option<&Mark>, may_be_blank: bool) -> Result<Vec<Name>, String> {
    match name {
        WrittenName::Fixed(name) => Ok(vec![Name::Word(name.clone())]),
        WrittenName::Mark => {
            let called = mark.and_then(|mark| {
                mark.words.first().cloned().or(mark.number.map(|number| number.to_string()))
            });
            called.map(|word| vec![Name::word(&word)]).ok_or_else(|| {
                format!(
                    "{} has no character or word to be named by: write a name in quotes",
                    subject(mark)
                )
            })
        }
        WrittenName::This => mark
            .and_then(|mark| mark.id.clone())
            .map(|id| vec![Name::Object(id)])
            .ok_or_else(|| {
                format!(
                    "{} is no object with an id, so nothing can refer to it as `this`: write a \
                     name in quotes",
                    subject(mark)
                )
            }),
        WrittenName::Property(name) => match mark
            .and_then(|mark| mark.properties.iter().find(|property| property.name == *name))
        {
            Some(Property { is_blank: true, .. }) if may_be_blank => Ok(Vec::new()),
            Some(Property { is_coded: true, .. }) => Err(format!(
                "the property {} is an enum that is stored as a number, so its names are not \
                 known: name the Tiled project with `project = \"..\"`",
                quoted(name)
            )),
            Some(Property { targets, .. }) if !targets.is_empty() => {
                Ok(targets.iter().map(|id| Name::Object(id.clone())).collect())
            }
            Some(Property { items, .. }) if items.iter().any(|item| !item.is_empty()) => {
                Ok(items.iter().map(|item| Name::word(item)).collect())
            }
            Some(_) if may_be_blank => Ok(Vec::new()),
            _ => Err(lacks(name, mark)),
        },
    }
}

fn count(amount: &Amount, mark: Option<&Mark>) -> Result<u32, String> {
    let count = number(amount, mark)?;
    if (1..=MAX_COUNT.into()).contains(&count) {
        Ok(count as u32)
    } else {
        Err(format!("the count {count} is outside 1..={MAX_COUNT}: use one in that range"))
    }
}

/// The links to the far ends that a jump names. The blueprint finds the rooms for names.
fn links(destination: &Destination, mark: Option<&Mark>) -> Result<Vec<Link>, String> {
    let (map, written) = match destination {
        Destination::Next => return Ok(vec![Link::Next]),
        Destination::Previous => return Ok(vec![Link::Previous]),
        Destination::Named(name) => (None, name),
        // A blank map is the jump's own.
        Destination::InMap(map, name) => {
            (Some(names(map, mark, true)?.pop().unwrap_or(Name::word(""))), name)
        }
    };
    let property = if let WrittenName::Property(name) = written {
        mark.and_then(|mark| mark.property(name))
    } else {
        None
    };
    if let Some(Property { name, rooms, .. }) = property
        && !rooms.is_empty()
    {
        if map.is_some_and(|map| map != Name::word("")) {
            return Err(format!(
                "the Point {} lies in the level of {}, so it names no room of another map: leave \
                 the map blank, or refer to an entity there",
                quoted(name),
                subject(mark)
            ));
        }
        return Ok(rooms.iter().map(|&room| Link::Room(room)).collect());
    }
    let mut links = Vec::new();
    for name in names(written, mark, false)? {
        links.push(match (&map, name) {
            (_, object @ Name::Object(_)) if property.is_some() => Link::Object(object),
            (Some(map), name) => Link::InMap { map: map.to_string(), part: None, name },
            (None, name) if property.is_some() => Link::Property(name),
            (None, name) => Link::Named(name),
        });
    }
    Ok(links)
}

/// What one written mechanic comes to for a mark: one mechanic for each of its names or links.
fn placed(written: &Written, mark: Option<&Mark>) -> Result<Vec<Placed>, String> {
    if let (Written::OneWay(way), Some(turned)) = (written, mark) {
        let fault = "is turned half way between two directions, so its `one_way` leads nowhere: \
                     turn it by quarters";
        let way =
            turned.turn.direction(*way).ok_or_else(|| format!("{} {fault}", subject(mark)))?;
        return Ok(vec![Placed::OneWay(way)]);
    }
    let written_parts = written.parts();
    let count = written_parts.count.map(|amount| count(amount, mark)).transpose()?;
    let effect = written_parts.effect.map(|amount| effect(amount, mark)).transpose()?;
    let with = |name: Option<&Name>, link: Option<&Link>| {
        written.with_parts(Parts { name, count: count.as_ref(), effect: effect.as_ref(), link })
    };
    let mut all = Vec::new();
    if let Some(name) = written_parts.name {
        for name in names(name, mark, !written.can_hinder())? {
            all.extend(with(Some(&name), None));
        }
    } else if let Some(destination) = written_parts.link {
        for link in links(destination, mark)? {
            all.extend(with(None, Some(&link)));
        }
    } else {
        all.extend(with(None, None));
    }
    Ok(all)
}

fn effect(amount: &Amount, mark: Option<&Mark>) -> Result<i32, String> {
    let effect = number(amount, mark)?;
    effect
        .try_into()
        .map_err(|_| format!("`once({effect})` is past every limit: write a smaller number"))
}

/// How a message names a mark.
fn subject(mark: Option<&Mark>) -> String {
    match mark.map(|mark| mark.words.first()) {
        None => "an empty room".to_owned(),
        Some(None) => mark
            .and_then(|mark| mark.number)
            .map_or("this mark".to_owned(), |number| format!("the mark `{number}`")),
        Some(Some(word)) => format!("the mark {}", quoted(word)),
    }
}

/// How to say in the legend what a mark does whose property is missing, or is an empty text.
pub fn arm_for_blank(mark: &Mark, name: &str) -> String {
    if mark.property(name).is_some() {
        format!(
            "put an arm with `if has({name:?}, \"\")` before its arm, and say there what such a \
             mark does"
        )
    } else {
        format!("put `if has({name:?})` on its arm and say in another what it does without one")
    }
}

/// The message for a mark that lacks a property which its arm reads.
fn lacks(name: &str, mark: Option<&Mark>) -> String {
    if let Some(holder) = mark
        && holder.properties.iter().any(|property| property.name == name)
    {
        let way_out = match holder.property(name) {
            Some(_) => format!("is an empty text: fill it in, or {}", arm_for_blank(holder, name)),
            None => format!(
                "is blank: set it in the editor, or put `if has({name:?})` on this arm and say in another what such a mark does without it"
            ),
        };
        return format!("the property {} of {} {way_out}", quoted(name), subject(mark));
    }
    let known: Vec<String> = mark
        .map_or(&[][..], |mark| &mark.properties)
        .iter()
        .filter(|property| !property.is_blank)
        .map(|property| property.name.clone())
        .collect();
    format!(
        "{} has no property {}: set it in the editor, or put `if has({name:?})` on this arm and \
         say in another what such a mark does without it ({}; a Tiled class's default \
         counts only if its project is found)",
        subject(mark),
        quoted(name),
        choices(name, &known, "properties on it"),
    )
}
