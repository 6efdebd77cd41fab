//! Doubts about a mark that misses a harmful arm only by its `has(..)` or its `targeted()`, where that
//! test may not ask what the designer meant.

use super::list::Doubts;
use super::reading::{ReadMark, Reading};
use super::wide_arms::{is_owed, report};
use crate::diagnostic::doubt::Allowance;
use crate::diagnostic::phrases::{is_slip, quoted};
use crate::legend::matching::Width;
use crate::marks::mark::{Mark, Property};
use crate::settings::legend::{Arm, Pattern, property_of};

/// `lost_reference` tells what shows that a reference may be lost, if anything does.
pub(super) fn find<'a>(
    reading: Reading<'a>,
    lost_reference: Option<&str>,
    doubts: &mut Doubts<'a>,
) {
    let Reading { matcher, legend, .. } = reading;
    let is_test = |pattern: &Pattern| matches!(pattern, Pattern::Has(..) | Pattern::Targeted);
    if !legend.patterns().iter().any(|pattern| is_test(&pattern.value)) {
        return;
    }
    for read in reading.marks.iter().filter(|read| !read.meaning.wall) {
        if let Some(why) = read.arm.and_then(|arm| untouched_field(read.mark, arm)) {
            doubts.mark(read, None, &why);
        }
        let subject = reading.subject(read);
        // The arms after a narrow one were never meant for the mark.
        let last = read.meaning.arm.filter(|&taken| !matcher.width(taken, &subject).is_wide());
        let candidates = matcher.candidates(&subject).into_iter();
        for index in candidates.filter(|&index| last.is_none_or(|last| index < last)) {
            let arm = &legend.arms[index];
            let fits = |pattern: &Pattern| subject.fits(arm, pattern);
            let fits_the_rest =
                arm.patterns.iter().any(|pattern| is_test(&pattern.value) || fits(&pattern.value))
                    && arm.guards.iter().all(|guard| is_test(&guard.value) || fits(&guard.value));
            if !fits_the_rest
                || matcher.takes(index, &subject)
                || !(arm.hinders() || is_owed(reading, arm))
            {
                continue;
            }
            let is_named =
                matcher.pattern_width(index, &subject).is_some_and(|width| width < Width::Layer(0))
                    && !arm.patterns.iter().any(|pattern| is_test(&pattern.value));
            let miss = Miss { reading, read, is_named };
            // Why it is not certain that the mark should fail a test, and the word that allows that.
            let why = |test: &Pattern| match test {
                _ if fits(test) => None,
                Pattern::Targeted
                    if read.mark.id.is_some() && (is_named || !read.meaning.matters()) =>
                {
                    let why = format!("to which nothing refers, while {}", lost_reference?);
                    Some((Some(Allowance::OpenLocks), why))
                }
                Pattern::Has(name, wanted) => match read.mark.property_or_blank(name) {
                    Some(property) => Some((None, miss.odd_value(property, wanted.as_deref()?)?)),
                    None => miss
                        .lacking(name, wanted.as_deref())
                        .map(|why| (Some(Allowance::UnreadProperties), why)),
                },
                _ => None,
            };
            if let Some((allowance, why)) = arm.tests().iter().find_map(|test| why(&test.value)) {
                report(read, arm, allowance, &why, doubts);
            }
        }
    }
}

/// A mark that fails a test of an arm.
struct Miss<'a, 'b> {
    reading: Reading<'a>,
    read: &'b ReadMark<'a>,
    /// Whether the arm's pattern names the mark.
    is_named: bool,
}

impl Miss<'_, '_> {
    /// Why a property that has not the wanted value may mean it all the same.
    fn odd_value(&self, property: &Property, wanted: &str) -> Option<String> {
        let name = &property.name;
        let kind = |value: &str| (matches!(value, "true" | "false"), value.parse::<f64>().is_ok());
        let is_tested = |value: &String| {
            let test = Pattern::Has(name.clone(), Some(value.clone()));
            self.reading.legend.patterns().iter().any(|pattern| pattern.value == test)
        };
        let value = property.items.iter().find(|value| !value.is_empty() && !is_tested(value))?;
        let is_used = self.read.arm.is_some_and(|arm| arm.reads(name));
        let is_text = kind(value) == (false, false);
        let is_by_layer = self.read.arm.is_some_and(|arm| {
            arm.tests().iter().any(|test| matches!(test.value, Pattern::Layer(_)))
        });
        let is_odd = kind(value) != kind(wanted)
            || (is_text && (self.is_named || !is_by_layer || is_slip(value, wanted)));
        let fix = if property.is_coded {
            "it is an enum that is stored as a number, so name the Tiled project with `project = \"..\"`".to_owned()
        } else {
            format!("mend it, or add an arm with `has({name:?}, {value:?})`")
        };
        let [name, value, wanted] = [name, value, wanted].map(quoted);
        (is_odd && !is_used).then(|| {
            format!(
                "whose {name} is {value}, where an arm asks for {wanted} and none for this: {fix}"
            )
        })
    }

    /// Why a mark that lacks a property may have been meant to have it.
    fn lacking(&self, name: &str, wanted: Option<&str>) -> Option<String> {
        let ReadMark { mark, marked, .. } = *self.read;
        let is_optional = marked.layer_of(mark).conventions.has_optional_properties;
        let may_stand_for_it = |property: &&Property| {
            let has_the_value =
                mark.tile.is_some() && wanted.is_some_and(|value| property.holds(value));
            (self.is_named || has_the_value || is_slip(&property.name, name))
                && self.reading.is_unread(mark, property)
        };
        let unread = mark
            .properties
            .iter()
            .filter(may_stand_for_it)
            .min_by_key(|property| !is_slip(&property.name, name));
        let is_unknown = marked.is_from_editor() && !self.reading.catalog.properties.contains(name);
        let name = quoted(name);
        if self.is_named && !is_optional {
            Some(format!(
                "whose arm asks for {name}, which no such mark can have: mend the name, or remove the test"
            ))
        } else if let Some(unread) = unread {
            let unread = quoted(&unread.name);
            Some(format!(
                "which lacks the {name} that an arm asks for, and has a {unread} that none reads: mend the name, or set {name} on it"
            ))
        } else {
            let project = if is_optional {
                ". If it is a class's default, name the Tiled project with `project = \"..\"`, and see that the class is for this kind of mark"
            } else {
                ""
            };
            is_unknown.then(|| format!("for which an arm asks for {name}, a property that nothing in any level has: mend the name, or remove that arm{project}"))
        }
    }
}

/// Why a `has` without a value should not have matched: editors write `false`, `""` or 0 for a field
/// that was left alone.
fn untouched_field(mark: &Mark, arm: &Arm) -> Option<String> {
    arm.tests().into_iter().find_map(|test| {
        let Pattern::Has(name, None) = &test.value else { return None };
        let property = mark.property(name)?;
        let is_a_name =
            || arm.meanings.named().iter().any(|written| property_of(written) == Some(name));
        let value = match (property.value.as_str(), &property.items[..]) {
            ("false", _) => "false",
            ("", [_]) => "\"\"",
            ("0", _) if !arm.counts_by(name) && !is_a_name() => "0",
            _ => return None,
        };
        Some(format!(
            "which `has({name:?})` matches although its value is `{value}`, as editors write a \
             field that was left alone: say which value is meant, or put an arm with \
             `has({name:?}, {value})` first"
        ))
    })
}
