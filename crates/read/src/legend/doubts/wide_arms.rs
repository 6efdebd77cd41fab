//! A wide arm settles only what nothing speaks against. The same holds for the option `layers`, which
//! makes floor of all that it leaves out.

use std::collections::HashMap;

use dungeon_blueprint::placed::{GateWants, Placed};

use super::list::Doubts;
use super::reading::{ReadMark, Reading};
use crate::diagnostic::doubt::Allowance;
use crate::diagnostic::phrases::{is_slip, quoted};
use crate::legend::matching::{Subject, Width};
use crate::legend::meaning::Meaning;
use crate::legend::resolve::resolve;
use crate::legend::unmatched::Unmatched;
use crate::marks::mark::{Role, may_be_a_tile_id};
use crate::settings::expression::Term;
use crate::settings::legend::{Arm, Pattern, Written};

/// What the legend and the level hold against a mark's arm.
struct Evidence<'a> {
    reading: Reading<'a>,
    /// Each word of a harmful arm, with that arm.
    harmful_words: Vec<(&'a str, &'a Arm)>,
    /// A layer or a tileset that a harmful arm names and the level lacks.
    absent: Option<String>,
    /// For each tile that is a wall or a hazard somewhere, the name of such a layer.
    harmful_tiles: HashMap<(&'a str, i64), &'a str>,
    /// For each layer of each part, the first arm that takes a mark from it, and whether another does.
    arms_of_layer: HashMap<(usize, usize), (Option<usize>, bool)>,
}

pub(super) fn find<'a>(reading: Reading<'a>, doubts: &mut Doubts<'a>, offers: &mut Unmatched) {
    let marks = [reading.marks(), reading.left_out_marks()].concat();
    let evidence = Evidence::new(reading, &marks);
    for of_one_part in marks.chunk_by(|a, b| std::ptr::eq(a.marked, b.marked)) {
        let mut lacking = Vec::new();
        for read in
            of_one_part.iter().filter(|read| !read.meaning.wall && read.mark.role != Role::Faulty)
        {
            let subject = reading.subject(read);
            let width = read.meaning.arm.map(|arm| reading.matcher.width(arm, &subject));
            if let Some((arm, why)) = evidence.worse_arm(read, &subject, width) {
                report(read, arm, None, &why, doubts);
            } else if let Some(why) = evidence.against(read, &subject, width) {
                doubts.mark(read, None, &why);
                lacking.push(read.index);
            }
        }
        offers.add(of_one_part[0].marked, &lacking, true);
    }
}

/// Whether a level could pass too easily without the marks of an arm that hinders nobody.
pub(super) fn is_owed(reading: Reading<'_>, arm: &Arm) -> bool {
    let counts_items = || {
        let mut placed = reading.draft.blueprint.mechanics.placed.iter();
        !reading.settings.collect.is_unset()
            || placed.any(|placed| matches!(placed.mechanic, Placed::Gate(_, GateWants::All)))
    };
    arm.meanings.mechanics.iter().any(|written| match written {
        Written::Item(..) => counts_items(),
        _ => matches!(written, Written::Required),
    })
}

/// Doubts a mark that may have been meant for an arm which it has not taken.
pub(super) fn report<'a>(
    read: &ReadMark<'a>,
    arm: &Arm,
    allowance: Option<Allowance>,
    why: &str,
    doubts: &mut Doubts<'a>,
) {
    if arm.hinders() {
        doubts.mark(read, allowance, why);
    } else {
        doubts.whole(
            read,
            allowance,
            format!("the level may be won without {}, {why}", read.name()),
        );
    }
}

/// The tileset and the id of a tile. Tiled's CSV export tells no tileset.
fn tile_of<'a>(read: &ReadMark<'a>) -> Option<(&'a str, i64)> {
    let conventions = read.marked.layer_of(read.mark).conventions;
    let exported = read.mark.number.filter(|_| conventions.has_cells && conventions.empty_is_floor);
    let tile = read.mark.tile.as_ref().map(|(tileset, id)| (tileset.as_str(), i64::from(*id)));
    tile.or(exported.map(|id| ("", id)))
}

fn layer_name<'a>(read: &ReadMark<'a>) -> &'a str {
    read.marked.layer_of(read.mark).names.first().map_or("", String::as_str)
}

impl<'a> Evidence<'a> {
    fn new(reading: Reading<'a>, marks: &[ReadMark<'a>]) -> Self {
        let mut harmful_tiles = HashMap::new();
        let mut arms_of_layer = HashMap::new();
        for read in marks.iter().filter(|read| read.arm.is_some()) {
            if let Some(tile) = tile_of(read).filter(|_| read.meaning.hinders()) {
                harmful_tiles.entry(tile).or_insert(layer_name(read));
            }
            if read.mark.role == Role::Object {
                let arms = arms_of_layer
                    .entry((read.part, read.mark.layer))
                    .or_insert((read.meaning.arm, false));
                arms.1 |= arms.0 != read.meaning.arm;
            }
        }
        let has_layer = |name| {
            let parts = reading.level.parts.iter();
            parts.flat_map(|part| &part.marked.layers).any(|layer| layer.names.contains(name))
        };
        let has_tileset = |name| marks.iter().filter_map(tile_of).any(|tile| tile.0 == name);
        let mut harmful_words = Vec::new();
        let mut absent = None;
        for (index, arm) in reading.legend.arms.iter().enumerate() {
            let is_idle = || marks.iter().all(|read| read.meaning.arm != Some(index));
            for test in arm.tests().into_iter().filter(|_| arm.hinders() || is_owed(reading, arm)) {
                match &test.value {
                    Pattern::Word(word) => harmful_words.push((word.as_str(), arm)),
                    Pattern::Layer(name) if !has_layer(name) && is_idle() => {
                        absent = Some(format!("layer {}", quoted(name)))
                    }
                    Pattern::Tileset(name, _) if !has_tileset(name) && is_idle() => {
                        absent = Some(format!("tileset {}", quoted(name)))
                    }
                    _ => {}
                }
            }
        }
        Self { reading, harmful_words, absent, harmful_tiles, arms_of_layer }
    }

    /// An arm that is worse for the player than the mark's own, and that names it or nearly does.
    fn worse_arm(
        &self,
        read: &ReadMark<'a>,
        subject: &Subject<'_>,
        width: Option<Width>,
    ) -> Option<(&'a Arm, String)> {
        let Reading { matcher, legend, .. } = self.reading;
        let taken = read.meaning.arm;
        let later = matcher.candidates(subject).into_iter().filter(|&index| Some(index) > taken);
        for index in later.filter(|&index| matcher.takes(index, subject)) {
            let arm = &legend.arms[index];
            let other_width = matcher.width(index, subject);
            let names_it = match read.arm.zip(width) {
                Some((own, width)) => is_hidden((own, width), (arm, other_width), read.meaning),
                None => other_width < Width::Number || other_width == Width::Inherited,
            };
            let is_worse = |other: Meaning| {
                other.is_worse_than(read.meaning)
                    || (is_owed(self.reading, arm)
                        && !other
                            .mechanics
                            .iter()
                            .all(|mechanic| read.meaning.mechanics.contains(mechanic)))
            };
            if names_it && resolve(arm, index, Some(read.mark)).map_or(arm.hinders(), is_worse) {
                let why = if read.is_left_out {
                    format!(
                        "which an arm names, on a layer that `layers` leaves out: list {} there",
                        quoted(layer_name(read))
                    )
                } else {
                    "which an earlier arm takes before the one that names it: put the narrower arm first, or give the earlier one an `if`".to_owned()
                };
                return Some((arm, why));
            } else if other_width == Width::One {
                return None;
            }
        }
        let words = read
            .mark
            .own_words()
            .iter()
            .filter(|_| read.is_left_out || width.is_some_and(Width::is_wide));
        let (word, arm) = words
            .filter(|own| !self.harmful_words.iter().any(|(word, _)| word == own))
            .find_map(|own| self.harmful_words.iter().find(|(word, _)| is_slip(own, word)))?;
        Some((
            arm,
            format!(
                "which is nearly the {} of a harmful arm: spell them alike, or give it an arm",
                quoted(word)
            ),
        ))
    }

    /// What else speaks against the wide arm of a mark, or against leaving it out.
    fn against(
        &self,
        read: &ReadMark<'a>,
        subject: &Subject<'_>,
        width: Option<Width>,
    ) -> Option<String> {
        let ReadMark { mark, marked, meaning, .. } = *read;
        let matcher = self.reading.matcher;
        let elsewhere = tile_of(read).and_then(|tile| self.harmful_tiles.get(&tile)).map(|layer| {
            format!(
                "a tile that blocks or hurts on the layer {}: move it there, or give it an arm",
                quoted(layer)
            )
        });
        let Some((arm, width)) = read.arm.zip(width) else {
            let names_it = |&index: &usize| {
                matcher.takes(index, subject) && !matcher.width(index, subject).is_wide()
            };
            return match mark.role {
                _ if read.is_left_out => {
                    elsewhere.filter(|_| !matcher.candidates(subject).iter().any(names_it))
                }
                Role::Decoration if !mark.words.is_empty() => {
                    Some("a tile's tag that no arm names: give it an arm".to_owned())
                }
                _ => None,
            };
        };
        let reads_it = arm.has_operand(&Term::Value)
            || mark.properties.iter().any(|property| arm.counts_by(&property.name));
        if !width.is_wide() || reads_it || meaning.start {
            return None;
        }
        let is_harmless = !meaning.hinders();
        let is_damage =
            |number: &i64| !may_be_a_tile_id(*number) && *number < meaning.first_effect();
        let has_effects = marked.layer_of(mark).conventions.numbers_are_effects;
        let is_among_others =
            self.arms_of_layer.get(&(read.part, mark.layer)).is_some_and(|arms| arms.1);
        let fact = if is_harmless && elsewhere.is_some() {
            return elsewhere;
        } else if width >= Width::Layer(0) && has_effects && mark.number.filter(is_damage).is_some()
        {
            "although it is no tile's id: write `_ => value` if it is an effect, or"
        } else if width == Width::Number && mark.shares_number {
            "although that number has another name on another layer:"
        } else if is_harmless && mark.has_shape {
            "although it has a collision shape: put `shape() => wall` before that arm, or"
        } else if is_harmless
            && is_among_others
            && mark.role == Role::Object
            && !mark.own_words().is_empty()
            && !meaning.matters()
            && width < Width::Tileset
        {
            "on a layer that has more than decoration:"
        } else if width >= Width::Inherited
            && marked.is_from_editor()
            && self.is_notable(read, width)
        {
            return Some(format!("which only {} matches: give it an arm", describe(width)));
        } else {
            let absent = self
                .absent
                .as_ref()
                .filter(|_| width == Width::Any && self.may_be_misplaced(read))?;
            return Some(format!(
                "which only `_` matches, while the {absent} of another arm is not there: mend that name, or give it an arm"
            ));
        };
        Some(format!("which only {} matches, {fact} give it an arm", describe(width)))
    }

    /// Whether an editor's mark is more than a plain tile. A layer's class names what has no other name.
    fn is_notable(&self, read: &ReadMark<'_>, width: Width) -> bool {
        let mark = read.mark;
        let is_inherited = width == Width::Inherited;
        let words = if is_inherited { mark.own_words() } else { &mark.words };
        let properties = if is_inherited { mark.own_properties() } else { &mark.properties };
        let is_int_grid = mark.number.is_some() && mark.tile.is_none();
        (mark.role == Role::Object && !is_inherited)
            || is_int_grid
            || mark.has_shape
            || !words.is_empty()
            || properties.iter().any(|property| self.reading.is_unread(mark, property))
    }

    /// Whether an editor's mark is neither the ground, nor of a layer or a tileset that an arm knows.
    fn may_be_misplaced(&self, read: &ReadMark<'_>) -> bool {
        let ReadMark { mark, marked, .. } = *read;
        let layer = marked.layer_of(mark);
        let is_known = |pattern: &Pattern| match pattern {
            Pattern::Layer(name) => layer.names.contains(name),
            Pattern::Tileset(name, _) => mark.tile.as_ref().is_some_and(|tile| tile.0 == *name),
            _ => false,
        };
        let is_near = |pattern: &Pattern| match pattern {
            Pattern::Layer(name) => is_slip(name, layer_name(read)),
            Pattern::Tileset(name, _) => tile_of(read).is_some_and(|tile| is_slip(name, tile.0)),
            _ => false,
        };
        let patterns = self.reading.legend.patterns();
        let is_ground = mark.layer == 0 && 2 * layer.placed.len() >= marked.rows * marked.cols;
        marked.is_from_editor()
            && !patterns.iter().any(|pattern| is_known(&pattern.value))
            && (!is_ground || patterns.iter().any(|pattern| is_near(&pattern.value)))
    }
}

/// Whether a later arm says more of a mark than the earlier one that has taken it. An included arm may
/// be replaced on purpose by one as wide.
fn is_hidden(
    (own, width): (&Arm, Width),
    (later, later_width): (&Arm, Width),
    meaning: &Meaning,
) -> bool {
    let is_repeated = later
        .patterns
        .iter()
        .all(|pattern| own.patterns.iter().any(|known| known.value == pattern.value));
    let is_beside = own.guards.is_empty() && own.depth == later.depth;
    // A class that is a door or a player may well be solid too.
    let is_plain = !(meaning.start || meaning.exit || meaning.open)
        && meaning.mechanics.iter().all(|mechanic| matches!(mechanic, Placed::Once(_)));
    match width {
        _ if is_repeated && is_beside => true,
        Width::Class if !is_plain => false,
        Width::Class if is_beside => later_width <= width,
        _ => later_width < width,
    }
}

fn describe(width: Width) -> &'static str {
    match width {
        Width::Any => "`_`",
        Width::Tileset => "a whole `tileset(..)`",
        Width::Inherited => "the class or a property of its layer or its tileset",
        Width::Layer(_) => "the arm for its layer",
        Width::Number => "a bare number",
        _ => "a range",
    }
}
