//! Works out what an arm means for one mark.

use dungeon_blueprint::name::Name;
use dungeon_blueprint::placed::{Link, Parts, Placed};
use dungeon_blueprint::resolve::MAX_COUNT;

use super::meaning::Meaning;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::{choices, quoted};
use crate::marks::mark::{Mark, Property, Role};
use crate::settings::expression::{AMOUNTS, DIVISION_BY_ZERO, Term, Undefined};
use crate::settings::legend::{
    Amount, Arm, Destination, Meanings, Written, WrittenName, as_tag, name_of,
};

/// `rank` is the arm's index in the legend. An empty room has the default mark.
pub fn resolve(arm: &Arm, rank: usize, mark: &Mark) -> Result<Meaning, Diagnostic> {
    meaning(&arm.meanings, rank, mark).map_err(|message| arm.site.mistake(message))
}

fn meaning(written: &Meanings, rank: usize, mark: &Mark) -> Result<Meaning, String> {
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

fn number(amount: &Amount, mark: &Mark) -> Result<i64, String> {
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
fn operand(term: &Term, mark: &Mark) -> Result<i64, String> {
    let Term::Property(name) = term else {
        let fault = "is no number, so it has no `value`: give it an arm of its own";
        return mark.number.ok_or_else(|| format!("{} {fault}", subject(mark)));
    };
    let Property { value, .. } = mark.property(name).ok_or_else(|| lacks(name, mark))?;
    value.parse().map_err(|_| {
        let [name, value, subject] = [quoted(name), quoted(value), subject(mark)];
        format!("the property {name} of {subject} is {value}: make it a whole number in range")
    })
}

/// The names that a written name stands for. A list gives several, and a blank property none.
///
/// A blank property is an error unless `may_be_blank`. An item without a name is harmless, but a
/// lock without a name would be floor.
fn names(name: &WrittenName, mark: &Mark, may_be_blank: bool) -> Result<Vec<Name>, String> {
    let nameless = |why: &str| format!("{} {why}: write a name in quotes", subject(mark));
    match name {
        WrittenName::Fixed(name) => Ok(vec![Name::Word(name.clone())]),
        WrittenName::Mark => match (mark.words.first(), mark.number) {
            (Some(word), _) => Ok(vec![Name::word(word)]),
            (None, Some(number)) => Ok(vec![Name::word(&number.to_string())]),
            (None, None) => Err(nameless("has no character or word to be named by")),
        },
        WrittenName::This => match &mark.id {
            Some(id) => Ok(vec![Name::Object(id.clone())]),
            None => Err(nameless("is no object with an id, so nothing can refer to it as `this`")),
        },
        WrittenName::Property(name) => match mark.property_or_blank(name) {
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

fn count(amount: &Amount, mark: &Mark) -> Result<u32, String> {
    let count = number(amount, mark)?;
    if (1..=MAX_COUNT.into()).contains(&count) {
        Ok(count as u32)
    } else {
        Err(format!("the count {count} is outside 1..={MAX_COUNT}: use one in that range"))
    }
}

/// The links to the far ends that a jump names. The blueprint finds the rooms for names.
fn links(destination: &Destination, mark: &Mark) -> Result<Vec<Link>, String> {
    let (map, written) = match destination {
        Destination::Next => return Ok(vec![Link::Next]),
        Destination::Previous => return Ok(vec![Link::Previous]),
        Destination::Named(name) => (None, name),
        // A blank map is the jump's own.
        Destination::InMap(map, name) => {
            (Some(names(map, mark, true)?.pop().unwrap_or(Name::word(""))), name)
        }
    };
    let property =
        if let WrittenName::Property(name) = written { mark.property(name) } else { None };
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
    let link = |name| match (&map, name) {
        (_, object @ Name::Object(_)) if property.is_some() => Link::Object(object),
        (Some(map), name) => Link::InMap { map: map.to_string(), part: None, name },
        (None, name) if property.is_some() => Link::Property(name),
        (None, name) => Link::Named(name),
    };
    Ok(names(written, mark, false)?.into_iter().map(link).collect())
}

/// What one written mechanic comes to for a mark: one mechanic for each of its names or links.
fn placed(written: &Written, mark: &Mark) -> Result<Vec<Placed>, String> {
    if let Written::OneWay(way) = written {
        let fault = "is turned half way between two directions, so its `one_way` leads nowhere: \
                     turn it by quarters";
        let way = mark.turn.direction(*way).ok_or_else(|| format!("{} {fault}", subject(mark)))?;
        return Ok(vec![Placed::OneWay(way)]);
    }
    let written_parts = written.parts();
    let count = written_parts.count.map(|amount| count(amount, mark)).transpose()?;
    let effect = written_parts.effect.map(|amount| effect(amount, mark)).transpose()?;
    let with = |name: Option<&Name>, link: Option<&Link>| {
        written.with_parts(Parts { name, count: count.as_ref(), effect: effect.as_ref(), link })
    };
    Ok(if let Some(name) = written_parts.name {
        let names = names(name, mark, !written.can_hinder())?;
        names.iter().filter_map(|name| with(Some(name), None)).collect()
    } else if let Some(destination) = written_parts.link {
        links(destination, mark)?.iter().filter_map(|link| with(None, Some(link))).collect()
    } else {
        Vec::from_iter(with(None, None))
    })
}

fn effect(amount: &Amount, mark: &Mark) -> Result<i32, String> {
    let effect = number(amount, mark)?;
    effect
        .try_into()
        .map_err(|_| format!("`once({effect})` is past every limit: write a smaller number"))
}

/// How a message names a mark.
fn subject(mark: &Mark) -> String {
    match (mark.words.first(), mark.number) {
        (Some(word), _) => format!("the mark {}", quoted(word)),
        (None, Some(number)) => format!("the mark `{number}`"),
        _ if mark.role == Role::Cell && mark.tile.is_none() => "an empty room".to_owned(),
        _ => "this mark".to_owned(),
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
fn lacks(name: &str, mark: &Mark) -> String {
    let [shown, subject, way_out] = [quoted(name), subject(mark), arm_for_blank(mark, name)];
    if let Some(Property { is_blank, .. }) = mark.property_or_blank(name) {
        let fault =
            if *is_blank { "blank: set it in the editor" } else { "an empty text: fill it in" };
        return format!("the property {shown} of {subject} is {fault}, or {way_out}");
    }
    let known = mark.properties.iter().filter(|property| !property.is_blank);
    let known: Vec<String> = known.map(|property| property.name.clone()).collect();
    format!(
        "{subject} has no property {shown}: set it in the editor, or {way_out} ({}; a Tiled \
         class's default counts only if its project is found)",
        choices(name, &known, "properties on it"),
    )
}
