//! Doubts about the arm that a mark has taken: one that says nothing of it, or one that it took in
//! place of another that would stand in a player's way.

use std::collections::HashSet;

use dungeon_blueprint::placed::{GateWants, Placed};

use super::list::Doubts;
use super::reading::{ReadMark, Reading};
use crate::diagnostic::doubt::Allowance;
use crate::diagnostic::phrases::{is_slip, list, quoted};
use crate::legend::matching::{Subject, Width};
use crate::legend::meaning::Meaning;
use crate::legend::resolve::resolve;
use crate::marks::HAS_EDITORS;
use crate::marks::catalog::note;
use crate::marks::mark::{Mark, Property, Role};
use crate::settings::expression::Term;
use crate::settings::legend::{Arm, Pattern, Written, property_of};

/// More words of idle arms than this are not compared with the marks.
const MOST_IDLE_WORDS: usize = 200;

/// Why a mark may have been meant for another arm.
struct Miss<'a> {
    arm: &'a Arm,
    allowance: Option<Allowance>,
    why: String,
}

/// The marks of one part of a level, and how the legend has dealt them out.
struct Deal<'a> {
    reading: Reading<'a>,
    marks: Vec<ReadMark<'a>>,
    /// For each arm, whether some mark has taken it.
    is_taken: Vec<bool>,
    /// For each layer, whether some mark on it changes how the level is played.
    has_meaning: Vec<bool>,
    /// For each arm, whether a level could pass because a mark has missed it.
    matters: Vec<bool>,
    /// The arms that matter and that no mark has taken, with each word that they name.
    idle_words: Vec<(&'a Arm, &'a str)>,
    /// The same for the layers and tilesets that they name, and that are not read.
    idle_sources: Vec<(&'a Arm, &'a Pattern)>,
    /// Each property that some mark has: alone, after that mark's word, and after its tileset.
    held: HashSet<String>,
    /// What shows that a reference may be lost, if anything does.
    lost_reference: Option<&'a str>,
}

pub(super) fn find<'a>(
    reading: Reading<'a>,
    lost_reference: Option<&'a str>,
    doubts: &mut Doubts<'_>,
) {
    // A legend of plain words has no arm to miss, and a text has no properties.
    let is_from_editor = reading.level.parts.iter().any(|part| part.marked.is_from_editor());
    if !is_from_editor && !reading.matcher.has_choices() {
        return;
    }
    for part in 0..reading.level.parts.len() {
        let deal = Deal::new(reading, part, lost_reference);
        for mark in
            deal.marks.iter().filter(|mark| !mark.meaning.wall && mark.mark.role != Role::Faulty)
        {
            let subject = reading.matcher.subject(mark.mark, &mark.marked.layers[mark.mark.layer]);
            let miss = deal.missed_arm(mark, &subject);

            match miss {
                // The arm that an unnamed mark needs settles this too, and `allow` must not hide that.
                Some(Miss { arm, allowance, why }) if arm.hinders() => {
                    doubts.mark(mark, allowance, &why);
                    if allowance.is_none() {
                        continue;
                    }
                }
                Some(Miss { allowance, why, .. }) => {
                    doubts.whole(
                        mark,
                        allowance,
                        format!("the level may be won without {}, {why}", mark.name()),
                    );
                }
                None => {}
            }
            if HAS_EDITORS
                && let Some(why) = mark
                    .arm
                    .and_then(|arm| untouched_field(mark.mark, arm))
                    .or_else(|| deal.unnamed(mark, &subject))
            {
                doubts.mark(mark, None, &why);
            }
        }
    }
}

impl<'a> Deal<'a> {
    fn new(reading: Reading<'a>, part: usize, lost_reference: Option<&'a str>) -> Self {
        let arms = &reading.legend.arms;
        let marks = reading.marks_of(part);
        let mut is_taken = vec![false; arms.len()];
        let marked = &reading.level.parts[part].marked;
        let mut has_meaning = vec![false; marked.layers.len()];
        let mut held = HashSet::new();
        for ReadMark { mark, meaning, .. } in &marks {
            has_meaning[mark.layer] = has_meaning[mark.layer] || meaning.matters();
            meaning.arm.into_iter().for_each(|arm| is_taken[arm] = true);
            if !HAS_EDITORS {
                continue;
            }
            for property in &mark.properties {
                held.insert(property.name.clone());
                held.extend(kinds(mark).map(|kind| format!("{kind} {}", property.name)));
            }
        }

        let mechanics = &reading.draft.blueprint.mechanics;
        let counts_items = !reading.settings.collect.is_unset()
            || mechanics
                .placed
                .iter()
                .any(|placed| matches!(placed.mechanic, Placed::Gate(_, GateWants::All)));
        let is_owed = |written: &Written| match written {
            Written::Item(..) => counts_items,
            _ => matches!(written, Written::Required),
        };
        let matters: Vec<bool> = arms
            .iter()
            .map(|arm| arm.hinders() || arm.meanings.mechanics.iter().any(is_owed))
            .collect();

        let mut idle_words = Vec::new();
        let mut idle_sources = Vec::new();
        for arm in
            (0..arms.len()).filter(|&arm| matters[arm] && !is_taken[arm]).map(|arm| &arms[arm])
        {
            for test in arm.tests() {
                let is_absent = match &test.value {
                    Pattern::Word(word) if idle_words.len() < MOST_IDLE_WORDS => {
                        idle_words.push((arm, word.as_str()));
                        false
                    }
                    Pattern::Layer(name) => {
                        marked.layers.iter().all(|layer| !layer.names.contains(name))
                    }
                    Pattern::Tileset(name, _) => marked
                        .marks
                        .iter()
                        .all(|mark| mark.tile.as_ref().is_none_or(|tile| tile.0 != *name)),
                    _ => false,
                };
                if is_absent && marked.is_from_editor() {
                    idle_sources.push((arm, &test.value));
                }
            }
        }
        Self {
            reading,
            marks,
            is_taken,
            has_meaning,
            matters,
            idle_words,
            idle_sources,
            held,
            lost_reference,
        }
    }

    /// Why a mark that is more than a plain tile has no arm that says what it is.
    fn unnamed(&self, read: &ReadMark<'_>, subject: &Subject<'_>) -> Option<String> {
        let ReadMark { mark, marked, .. } = read;
        let Some(index) = read.meaning.arm else {
            let is_tagged = mark.role == Role::Decoration && !mark.words.is_empty();
            return is_tagged.then(|| "a tile's tag that no arm names: give it an arm".to_owned());
        };
        let arm = &self.reading.legend.arms[index];
        let is_int_grid = mark.number.is_some() && mark.tile.is_none();
        let width = self.reading.matcher.width(index, subject)?;
        // A layer's class is the name of what has no other.
        let is_inherited = width == Width::Inherited;
        let (words, properties) = if is_inherited {
            mark.without_layer()
        } else {
            (&mark.words[..], &mark.properties[..])
        };
        let is_more_than_a_tile = (mark.role == Role::Object && !is_inherited)
            || is_int_grid
            || mark.has_shape
            || !words.is_empty()
            || properties.iter().any(|property| self.is_unread(property));
        let says_what_it_is = !arm.guards.is_empty()
            || arm.meanings.start
            || arm.has_operand(&Term::Value)
            || mark.properties.iter().any(|property| arm.counts_by(&property.name));
        if !marked.is_from_editor() || !is_more_than_a_tile || says_what_it_is {
            return None;
        }
        let wide = match width {
            Width::Inherited => "the class or a property of its layer",
            Width::Any => "`_`",
            Width::Tileset => "a whole `tileset(..)`",
            _ => return None,
        };
        let mut why = format!("which only {wide} matches: give it an arm");
        // An arm for a layer that holds more than decoration would hide the next door on it.
        if !self.has_meaning[mark.layer] {
            let layer = &marked.layer_of(mark).names[0];
            let on_it = self.marks.iter().filter(|other| other.mark.layer == mark.layer);
            let mut names = Vec::new();
            for word in on_it.filter_map(|other| other.mark.words.first()) {
                note(&mut names, word);
            }
            why += &format!(
                ", or add `layer({layer:?}) => 0` if nothing on that layer is ever in the way"
            );
            if names.len() > 1 {
                why += &format!(" (it holds {})", list(&names, "and"));
            }
        }
        Some(why)
    }

    fn is_unread(&self, property: &Property) -> bool {
        // A property that is a class holds nothing itself. Its members are named after it.
        let is_member = |name: &String| {
            name.strip_prefix(&property.name).is_some_and(|rest| rest.starts_with('.'))
        };
        let is_read = self.reading.legend.arms.iter().any(|arm| arm.reads(&property.name));
        let has_members = || property.value.is_empty() && self.held.iter().any(is_member);
        !(property.is_blank || is_read || has_members())
    }

    /// The first arm that matters, and that the mark may have been meant for.
    fn missed_arm(&self, mark: &ReadMark<'_>, subject: &Subject<'_>) -> Option<Miss<'a>> {
        let Reading { matcher, legend, .. } = self.reading;
        let taken = mark.meaning.arm;
        for index in matcher.candidates(subject) {
            let arm = &legend.arms[index];
            let miss = match taken {
                _ if !self.matters[index] => None,
                Some(taken) if index > taken && matcher.fallback != Some(taken) => (self.is_swept(subject, taken, index) || (HAS_EDITORS && self.is_outranked(mark, subject, index))).then(|| {
                    let why = "which an earlier arm takes before the one that names it: put the narrower arm first, or give the earlier one an `if`";
                    Miss { arm, allowance: None, why: why.to_owned() }
                }),
                _ if Some(index) == taken => None,
                _ => self.failed_test(mark, subject, index),
            };
            if miss.is_some() {
                return miss;
            }
        }
        let width = matcher.width(taken?, subject).filter(|width| *width > Width::Range(1))?;
        self.misnamed(mark, width)
    }

    /// Whether a later arm would take a mark, and was plainly meant for it.
    fn is_swept(&self, subject: &Subject<'_>, taken: usize, later: usize) -> bool {
        let Reading { matcher, legend, .. } = self.reading;
        let (first, second) = (&legend.arms[taken], &legend.arms[later]);
        // An included arm may be replaced on purpose.
        if !first.guards.is_empty() || first.depth != second.depth || !matcher.takes(later, subject)
        {
            return false;
        }
        let is_repeated = second
            .patterns
            .iter()
            .all(|pattern| first.patterns.iter().any(|known| known.value == pattern.value));
        let width = matcher.width(taken, subject);
        let narrower = if second.guards.is_empty() {
            matcher.width(later, subject)
        } else {
            Some(Width::Range(1))
        };
        // An arm for a layer says that nothing on it is in the way, unless it leaves the later arm
        // nothing at all.
        let is_meant = width == Some(Width::Layer) && self.is_taken[later] && second.hinders();
        is_repeated || (narrower < width && !is_meant)
    }

    /// Whether a mark that has become floor or damage by its class is called something worse by a
    /// later arm: by its name, a property, a collision shape or its layer's class. LDtk's tags are
    /// wider than its identifiers, and do not count.
    fn is_outranked(&self, read: &ReadMark<'_>, subject: &Subject<'_>, later: usize) -> bool {
        let ReadMark { mark, meaning, marked, arm: Some(first), .. } = *read else { return false };
        let second = &self.reading.legend.arms[later];
        let fitting = |arm: &'a Arm| {
            arm.patterns
                .iter()
                .map(|pattern| &pattern.value)
                .filter(move |pattern| subject.fits(arm, pattern))
        };
        let is_class = |pattern: &Pattern| matches!(pattern, Pattern::Word(word) if mark.name.as_ref() != Some(word));
        let is_narrow = |pattern: &Pattern| match pattern {
            Pattern::Word(_) => marked.layer_of(mark).conventions.has_optional_properties,
            other => matches!(other, Pattern::Has(..) | Pattern::Targeted),
        };
        let is_plain = !meaning.start
            && !meaning.exit
            && !meaning.open
            && meaning.mechanics.iter().all(|mechanic| matches!(mechanic, Placed::Once(_)));
        let is_worse = |other: Meaning| {
            other.wall || other.blocks || other.first_effect() < meaning.first_effect()
        };
        is_plain
            && marked.is_from_editor()
            && first.guards.is_empty()
            && first.depth == second.depth
            && first
                .patterns
                .iter()
                .all(|pattern| is_class(&pattern.value) || !subject.fits(first, &pattern.value))
            && fitting(second).any(is_narrow)
            && self.reading.matcher.takes(later, subject)
            && resolve(second, later, Some(mark)).is_ok_and(is_worse)
    }

    /// Why it is not certain that a mark fails the `has` or the `targeted()` of an earlier arm.
    fn failed_test(
        &self,
        mark: &ReadMark<'_>,
        subject: &Subject<'_>,
        index: usize,
    ) -> Option<Miss<'a>> {
        let Reading { matcher, legend, .. } = self.reading;
        let arm = &legend.arms[index];
        let is_test = |pattern: &Pattern| matches!(pattern, Pattern::Has(..) | Pattern::Targeted);
        let fits = |pattern: &Pattern| subject.fits(arm, pattern);
        let is_named = matcher.width(index, subject).is_some_and(|width| width < Width::Layer)
            && !arm.patterns.iter().any(|pattern| is_test(&pattern.value));
        let is_meant_for_it =
            arm.patterns.iter().any(|pattern| is_test(&pattern.value) || fits(&pattern.value))
                && arm.guards.iter().all(|guard| is_test(&guard.value) || fits(&guard.value));
        let mut tests = arm
            .tests()
            .into_iter()
            .map(|test| &test.value)
            .filter(|test| is_meant_for_it && !fits(test));
        tests.find_map(|test| {
            let (allowance, why) = match test {
                Pattern::Targeted
                    if mark.mark.id.is_some() && (is_named || self.is_kind_of(mark, index)) =>
                {
                    (
                        Some(Allowance::OpenLocks),
                        format!("to which nothing refers, while {}", self.lost_reference?),
                    )
                }
                Pattern::Has(name, wanted) => {
                    match mark.mark.properties.iter().find(|property| property.name == *name) {
                        Some(property) if HAS_EDITORS => (
                            None,
                            self.unnamed_value(mark, property, wanted.as_deref()?, is_named)?,
                        ),
                        _ => (
                            Some(Allowance::UnreadProperties),
                            self.lacking(mark, name, wanted.as_deref(), is_named)?,
                        ),
                    }
                }
                _ => return None,
            };
            Some(Miss { arm, allowance, why })
        })
    }

    /// Whether a mark with the same word has taken an arm.
    fn is_kind_of(&self, mark: &ReadMark<'_>, arm: usize) -> bool {
        !self.is_taken[arm]
            || self.marks.iter().any(|other| {
                other.meaning.arm == Some(arm)
                    && other.mark.words.first() == mark.mark.words.first()
            })
    }

    /// Why a property that has not the wanted value may mean it all the same.
    fn unnamed_value(
        &self,
        mark: &ReadMark<'_>,
        property: &Property,
        wanted: &str,
        is_named: bool,
    ) -> Option<String> {
        let kind = |value: &str| (matches!(value, "true" | "false"), value.parse::<f64>().is_ok());
        let is_tested = |value: &String| {
            let test = Pattern::Has(property.name.clone(), Some(value.clone()));
            self.reading.legend.patterns().iter().any(|pattern| pattern.value == test)
        };
        let value = property.items.iter().find(|value| !value.is_empty() && !is_tested(value))?;
        let is_used = mark.arm.is_some_and(|arm| arm.reads(&property.name));
        let is_text = kind(value) == (false, false);
        let is_by_layer = mark.arm.is_some_and(|arm| {
            arm.tests().iter().any(|test| matches!(test.value, Pattern::Layer(_)))
        });
        let is_odd = kind(value) != kind(wanted)
            || (is_text && (is_named || !is_by_layer || is_slip(value, wanted)));
        let name = &property.name;
        let fix = if property.is_coded {
            "it is an enum that is stored as a number, so name the Tiled project with `project = \"..\"`".to_owned()
        } else {
            format!("mend it, or add an arm with `has({name:?}, {value:?})`")
        };
        (is_odd && !is_used).then(|| {
            format!(
                "whose {} is {}, where an arm asks for {} and none for this: {fix}",
                quoted(name),
                quoted(value),
                quoted(wanted)
            )
        })
    }

    /// Why a mark that lacks a property may have been meant to have it.
    fn lacking(
        &self,
        read: &ReadMark<'_>,
        name: &str,
        wanted: Option<&str>,
        is_named: bool,
    ) -> Option<String> {
        let ReadMark { mark, marked, .. } = read;
        if is_named && !marked.layers[mark.layer].conventions.has_optional_properties {
            return Some(format!(
                "whose arm asks for {}, which no such mark can have: mend the name, or remove the test",
                quoted(name)
            ));
        }
        if !HAS_EDITORS {
            return None;
        }
        let is_expected = !self.held.contains(name)
            || kinds(mark).any(|kind| self.held.contains(&format!("{kind} {name}")));
        let may_stand_for_it = |property: &&Property| {
            self.is_unread(property)
                && (is_named || (is_expected && wanted.is_none_or(|value| property.holds(value))))
        };
        let unread = mark
            .properties
            .iter()
            .filter(may_stand_for_it)
            .min_by_key(|property| !is_slip(&property.name, name))?;
        Some(format!(
            "which lacks the {0} that an arm asks for, and has a {1} that none reads: mend the name, or set {0} on it",
            quoted(name),
            quoted(&unread.name)
        ))
    }

    /// An arm that nothing takes, and that may be meant for a mark which a wide arm has taken.
    fn misnamed(&self, read: &ReadMark<'_>, width: Width) -> Option<Miss<'a>> {
        let mark = read.mark;
        for &(arm, word) in &self.idle_words {
            if mark.words.iter().any(|other| other != word && is_slip(other, word)) {
                let why = format!(
                    "while the arm for {} matches nothing: spell them alike, or give it an arm",
                    quoted(word)
                );
                return Some(Miss { arm, allowance: None, why });
            }
        }
        if HAS_EDITORS { self.misplaced(read, width) } else { None }
    }

    /// The same for an arm that names a layer or a tileset which is not there.
    fn misplaced(&self, read: &ReadMark<'_>, width: Width) -> Option<Miss<'a>> {
        let ReadMark { mark, marked, .. } = read;
        let layer = &marked.layers[mark.layer];
        let is_ground = mark.layer == 0 && 2 * layer.placed.len() >= marked.rows * marked.cols;
        let is_known = |test: Pattern| {
            self.reading.legend.patterns().iter().any(|pattern| match (&pattern.value, &test) {
                (Pattern::Tileset(known, _), Pattern::Tileset(name, _)) => known == name,
                (known, test) => known == test,
            })
        };
        self.idle_sources.iter().filter(|_| width == Width::Any).find_map(|&(arm, pattern)| {
            let (noun, absent, name, test) = match pattern {
                Pattern::Layer(absent) => ("layer", absent, &layer.names[0], Pattern::Layer(layer.names[0].clone())),
                Pattern::Tileset(absent, _) => {
                    let name = &mark.tile.as_ref()?.0;
                    ("tileset", absent, name, Pattern::Tileset(name.clone(), Vec::new()))
                }
                _ => return None,
            };
            let why = format!(
                "which only `_` matches, while the {noun} {} of another arm is not there: mend that name, or give `layer({:?})` an arm",
                quoted(absent),
                layer.names[0]
            );
            ((!is_ground || is_slip(name, absent)) && !is_known(test)).then_some(Miss { arm, allowance: None, why })
        })
    }
}

/// What other marks of the same kind share with this one: its first word, and its tileset.
fn kinds(mark: &Mark) -> impl Iterator<Item = &String> {
    mark.words.first().into_iter().chain(mark.tile.as_ref().map(|tile| &tile.0))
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
