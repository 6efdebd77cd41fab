//! Small helpers for wording messages.

use std::collections::HashMap;

use dungeon_blueprint::words::in_a_row;
use dungeon_level::{Error, ErrorKind, Limits};
use strsim::osa_distance;

pub use dungeon_blueprint::words::quoted;
pub use dungeon_level::error::message::printable as visible;

/// "1 room" or "2 rooms".
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "`a`, `b` or `c`", with `last` in place of "or".
pub fn list(names: &[String], last: &str) -> String {
    const MOST: usize = 40;
    in_a_row(names.iter().take(MOST).map(|name| quoted(name)).collect(), names.len(), last)
}

/// The names of some levels, each with its file in brackets if another has the same name.
pub fn distinct_names(levels: &[(&str, Option<&str>)]) -> Vec<String> {
    let mut counts = HashMap::<String, usize>::new();
    for (name, _) in levels {
        *counts.entry(name.to_string()).or_insert(0) += 1;
    }
    let distinct = |&(name, path): &(&str, Option<&str>)| match path {
        Some(path) if counts[name] > 1 => format!("{name} ({path})"),
        _ => name.to_owned(),
    };
    levels.iter().map(distinct).collect()
}

/// The known name that is the fewest edits away, and whether it is near enough to be a slip.
pub fn nearest<'a>(name: &str, known: &'a [String]) -> Option<(&'a str, bool)> {
    let name = letters(name);
    let distances =
        known.iter().map(|other| (osa_distance(&name, &letters(other)), other.as_str()));
    let (distance, other) = distances.min_by_key(|pair| pair.0)?;
    Some((other, distance <= name.chars().count().div_ceil(3)))
}

/// "did you mean `a`? There are `a` and `b`", or without the guess where none is near.
pub fn choices(name: &str, known: &[String], plural: &str) -> String {
    match (nearest(name, known), list(known, "and")) {
        (None, _) => format!("there are no {plural}"),
        (Some((near, true)), all) => {
            format!("did you mean {}? The {plural} are {all}", quoted(near))
        }
        (Some(_), all) => format!("the {plural} are {all}"),
    }
}

pub const ADD_LARGE: &str = "add the option `limits = large`";

/// Help for an error of `dungeon-core`, in the syntax of settings. It may be nothing.
pub fn advice(error: Error) -> String {
    let large = Limits::Large;
    let most_effect = large.max_effect() as u32;
    let fits_large = match error.kind() {
        ErrorKind::TooManyRows { rows, .. } => rows <= large.max_side(),
        ErrorKind::TooManyCols { cols, .. } => cols <= large.max_side(),
        ErrorKind::EffectOutOfRange { effect, .. } => effect.unsigned_abs() <= most_effect,
        ErrorKind::StepCostOutOfRange { step_cost, .. } => step_cost <= most_effect,
        _ => false,
    };
    match error.kind() {
        _ if fits_large => ADD_LARGE.to_owned(),
        ErrorKind::PotionsUnset { .. } => {
            "add the option `potions = refill` or `potions = once`".to_owned()
        }
        ErrorKind::WorkLimit { work_limit, .. } => {
            let raised = work_limit.max(1).saturating_mul(10);
            format!("`work_limit = {raised}` allows ten times the work")
        }
        _ => String::new(),
    }
}

/// Whether one name is probably a slip for the other: in letter case, or by a letter or two. It is
/// stricter than [`nearest`], because short words and numbered ones often differ that little on purpose.
pub fn is_slip(a: &str, b: &str) -> bool {
    // Most pairs differ in too many letters to be worth the table of edits.
    let set = |word: &str| word.bytes().fold(0_u32, |set, byte| set | 1 << (byte % 32));
    if a.len().abs_diff(b.len()) > 2 || (set(a) ^ set(b)).count_ones() > 4 {
        return false;
    }
    let (a, b) = (letters(a), letters(b));
    let without_digits = |word: &str| word.replace(|c: char| c.is_ascii_digit(), "");
    let len = a.chars().count().max(b.chars().count());
    let is_as_long = a.chars().count() == b.chars().count();
    let is_changed = is_as_long && a.chars().any(|c| a.matches(c).count() != b.matches(c).count());
    match osa_distance(&a, &b) {
        0 => true,
        _ if without_digits(&a) == without_digits(&b) => false,
        1 => len >= if is_changed { 5 } else { 4 },
        2 => len >= 9 && !is_as_long,
        _ => false,
    }
}

/// The first letters of a name, in lower case.
fn letters(name: &str) -> String {
    name.to_lowercase().chars().take(100).collect()
}
