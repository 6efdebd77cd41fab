//! Warnings about a `has` or a `targeted()` that sends a mark to an arm that was not meant for it.

use super::matching::Matcher;
use super::meaning::Meaning;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::quoted;
use crate::marks::level::MarkedLevel;
use crate::marks::mark::Mark;
use crate::settings::legend::{Arm, Pattern, Written};

/// Warns of the first mark that `has` matches by an untouched field, and of the first unwired lock
/// that falls to a later arm which leaves it open.
pub fn find(marked: &MarkedLevel, meanings: &[Meaning], matcher: &Matcher<'_>) -> Vec<Diagnostic> {
    let arms = matcher.arms();
    if !marked.is_from_editor() {
        return Vec::new();
    }
    let first = |doubt: &dyn Fn(&Mark, usize) -> Option<String>| {
        meanings.iter().enumerate().find_map(|(index, meaning)| {
            let message = doubt(&marked.marks[index], meaning.arm?)?;
            Some(marked.at_first(index, marked.site.mistake(message)).into_warning())
        })
    };
    let wired: Vec<usize> = (0..arms.len()).filter(|&arm| is_wired_lock(&arms[arm])).collect();
    let unwired = |mark: &Mark, own: usize| {
        let takes_its_kind = |arm: usize| {
            marked.marks.iter().zip(meanings).any(|(other, meaning)| {
                meaning.arm == Some(arm)
                    && other.words.first() == mark.words.first()
                    && (!mark.words.is_empty() || (mark.tile.is_some() && other.tile == mark.tile))
            })
        };
        let is_meant = |&arm: &usize| {
            arm < own
                && (names(&arms[arm], mark) || (is_bare_test(&arms[arm]) && takes_its_kind(arm)))
        };
        let meaning = &arms[own].meanings;
        let stays_shut = meaning.wall || meaning.mechanics.iter().any(Written::is_lock);
        (!stays_shut && !names(&arms[own], mark) && wired.iter().any(is_meant)).then(|| {
            let word = mark.words.first().map_or("this mark".to_owned(), |word| quoted(word));
            format!(
                "{word} is a lock where it is wired, and this one is not, so an arm that does not \
                 name it leaves it open: wire it, or give {word} an arm that says what it is \
                 then, such as `wall` or `0`"
            )
        })
    };
    let mut warnings = Vec::new();
    warnings.extend(first(&|mark, arm| left_alone(mark, &arms[arm])));
    warnings.extend(first(&unwired));
    warnings
}

/// The warning for a `has` without a value that matches `false`, `""` or an unused 0, which editors
/// write for a field that was left alone.
fn left_alone(mark: &Mark, arm: &Arm) -> Option<String> {
    arm.tests().into_iter().find_map(|test| {
        let Pattern::Has(name, None) = &test.value else { return None };
        let property = mark.property(name)?;
        let value = match (property.value.as_str(), &property.items[..]) {
            ("false", _) => "false",
            ("", [_]) => "\"\"",
            ("0", _)
                if !arm.counts_by(name)
                    && arm
                        .meanings
                        .mechanics
                        .iter()
                        .all(|written| written.property() != Some(name)) =>
            {
                "0"
            }
            _ => return None,
        };
        Some(format!(
            "`has({name:?})` matches this mark although its value is `{value}`, which editors \
             write for a field that was left alone: say which value is meant, or put an arm with \
             `has({name:?}, {value})` first"
        ))
    })
}

/// Whether an arm makes a wall or a lock only of `targeted()` marks, or a lock only of marks that
/// have the property which names its key.
fn is_wired_lock(arm: &Arm) -> bool {
    let is_tested = |property: &str| {
        arm.tests()
            .iter()
            .any(|test| matches!(&test.value, Pattern::Has(name, None) if name == property))
    };
    let locks = arm.meanings.mechanics.iter().filter(|written| written.is_lock());
    let blocks = arm.meanings.wall || locks.clone().next().is_some();
    (blocks && arm.asks_if_targeted()) || locks.filter_map(Written::property).any(is_tested)
}

/// Whether one of an arm's patterns names a mark by its word or its tile, whatever the guards say.
fn names(arm: &Arm, mark: &Mark) -> bool {
    arm.patterns.iter().any(|pattern| match &pattern.value {
        Pattern::Word(word) => mark.words.contains(word),
        Pattern::Tileset(name, ids) => mark.is_tile(name, ids),
        _ => false,
    })
}

/// Whether an arm names no mark, as `targeted() => gate(this)` does not.
fn is_bare_test(arm: &Arm) -> bool {
    !arm.patterns
        .iter()
        .any(|pattern| matches!(pattern.value, Pattern::Word(_) | Pattern::Tileset(..)))
}
