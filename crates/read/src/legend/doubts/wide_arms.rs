//! A wide arm settles only what nothing speaks against. The same holds for the option `layers`, which
//! makes floor of all that it leaves out.

use std::collections::{HashMap, HashSet};

use dungeon_blueprint::placed::{GateWants, Placed};
use dungeon_blueprint::sorting::sort;

use super::list::Doubts;
use super::reading::{ReadMark, Reading};
use crate::diagnostic::doubt::Allowance;
use crate::diagnostic::phrases::quoted;
use crate::legend::matching::{Subject, Width};
use crate::legend::meaning::Meaning;
use crate::legend::resolve::resolve;
use crate::legend::unmatched::Unmatched;
use crate::marks::mark::{Mark, Property, Role, may_be_a_tile_id};
use crate::marks::vocabulary::nearly_is;
use crate::settings::expression::Term;
use crate::settings::legend::{Arm, Pattern, Written};

const HIDDEN: &str = "which an earlier arm takes before the one that names it: put the narrower arm first, or give the earlier one an `if`";

/// What the legend and the level hold against a mark's arm.
struct Evidence<'a> {
    reading: Reading<'a>,
    /// Each pattern of a harmful arm, with that arm.
    harmful: Vec<(&'a Pattern, &'a Arm)>,
    /// The name of a layer or a tileset that a harmful arm asks for and the level lacks.
    absent: Option<&'a String>,
    /// For each tile that is a wall or a hazard somewhere, the name of such a layer.
    harmful_tiles: HashMap<(&'a str, i64), &'a str>,
    /// The parts and layers whose objects take more than one arm.
    busy_layers: HashSet<(usize, usize)>,
}

pub(super) fn find<'a>(reading: Reading<'a>, doubts: &mut Doubts<'a>, offers: &mut Unmatched) {
    let marks = [reading.marks, reading.left_out].concat();
    let evidence = Evidence::new(reading, &marks);
    for of_one_part in marks.chunk_by(|a, b| std::ptr::eq(a.marked, b.marked)) {
        let mut lacking = Vec::new();
        for read in of_one_part.iter().filter(|read| !read.meaning.wall) {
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
        let mut placed = reading.mechanics.placed.iter();
        !reading.settings.collect.is_unset()
            || placed.any(|placed| matches!(placed.mechanic, Placed::Gate(_, GateWants::All)))
    };
    arm.meanings.mechanics.iter().any(|written| match written {
        Written::Item(..) => counts_items(),
        _ => matches!(written, Written::Required | Written::Optional),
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
        return doubts.mark(read, allowance, why);
    }
    let message = format!("the level may be won without {}, {why}", read.name());
    doubts.whole(read, allowance, message);
}

/// The tileset and the id of a tile. Tiled's CSV export tells no tileset.
fn tile_of<'a>(read: &ReadMark<'a>) -> Option<(&'a str, i64)> {
    let conventions = read.marked.layer_of(read.mark).conventions;
    let exported = read.mark.number.filter(|_| conventions.has_cells && conventions.empty_is_floor);
    let tile = read.mark.tile.as_ref().map(|(tileset, id)| (tileset.as_str(), i64::from(*id)));
    tile.or(exported.map(|id| ("", id)))
}

impl<'a> Evidence<'a> {
    fn new(reading: Reading<'a>, marks: &[ReadMark<'a>]) -> Self {
        let mut harmful_tiles = HashMap::new();
        let mut objects = Vec::new();
        for read in marks.iter().filter(|read| read.arm.is_some()) {
            if let Some(tile) = tile_of(read).filter(|_| read.meaning.hinders()) {
                harmful_tiles.entry(tile).or_insert(read.layer_name());
            }
            if read.mark.role == Role::Object {
                objects.push(((read.part, read.mark.layer), read.meaning.arm));
            }
        }
        sort(&mut objects);
        let differing = objects.windows(2).filter(|two| two[0].0 == two[1].0 && two[0] != two[1]);
        let busy_layers = differing.map(|two| two[0].0).collect();
        let arms = reading.legend.arms.iter().filter(|arm| arm.hinders() || is_owed(reading, arm));
        let tests = |arm: &'a Arm| arm.tests().into_iter().map(move |test| (&test.value, arm));
        let harmful: Vec<_> = arms.flat_map(tests).collect();
        let layers = || reading.level.parts.iter().flat_map(|part| &part.marked.layers);
        let is_idle =
            |arm| !marks.iter().any(|read| read.arm.is_some_and(|taken| std::ptr::eq(taken, arm)));
        let absent = harmful.iter().find_map(|&(pattern, arm)| match pattern {
            Pattern::Layer(name) if layers().all(|layer| !layer.names.contains(name)) => {
                is_idle(arm).then_some(name)
            }
            Pattern::Tileset(name, _)
                if marks.iter().filter_map(tile_of).all(|tile| tile.0 != name) =>
            {
                is_idle(arm).then_some(name)
            }
            _ => None,
        });
        Self { reading, harmful, absent, harmful_tiles, busy_layers }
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
                Some(taken) => is_hidden(taken, (arm, other_width), read.meaning),
                None => other_width < Width::Number || other_width == Width::Inherited,
            };
            let is_worse = |other: Meaning| {
                other.is_worse_than(read.meaning)
                    || (is_owed(self.reading, arm)
                        && other
                            .mechanics
                            .iter()
                            .any(|mechanic| !read.meaning.mechanics.contains(mechanic)))
            };
            if names_it && resolve(arm, index, read.mark).map_or(arm.hinders(), is_worse) {
                let layer = quoted(read.layer_name());
                let why = match read.is_left_out {
                    true => format!(
                        "which an arm names, on a layer that `layers` leaves out: list {layer} there"
                    ),
                    false => HIDDEN.to_owned(),
                };
                return Some((arm, why));
            } else if other_width == Width::One {
                return None;
            }
        }
        if !read.is_left_out && !width?.is_wide() {
            return None;
        }
        self.harmful.iter().find_map(|&(pattern, arm)| {
            let (word, is_near) = match pattern {
                _ if subject.fits(arm, pattern) => return None,
                Pattern::Word(word) => (word, read.mark.own_words().iter().any(|name| nearly_is(name, word))),
                _ if width != Some(Width::Any) => return None,
                Pattern::Layer(name) => (name, nearly_is(read.layer_name(), name)),
                Pattern::Tileset(name, _) => (name, tile_of(read).is_some_and(|tile| tile.0 != name && nearly_is(tile.0, name))),
                _ => return None,
            };
            is_near.then(|| (arm, format!("which a harmful arm for {} nearly names: spell them alike, or give it an arm", quoted(word))))
        })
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
        let is_busy = self.busy_layers.contains(&(read.part, mark.layer));
        let is_named_object = mark.role == Role::Object && !mark.own_words().is_empty();
        let hurts_by = |property: &&Property| {
            self.harmful.iter().any(|(_, arm)| arm.counts_by(&property.name))
        };
        let is_ground =
            mark.layer == 0 && 2 * marked.layers[0].placed.len() >= marked.rows * marked.cols;
        let fact = if is_harmless && elsewhere.is_some() {
            return elsewhere;
        } else if width >= Width::Layer(0) && has_effects && mark.number.filter(is_damage).is_some()
        {
            ", although it is no tile's id: write `_ => value` if it is an effect, or"
        } else if width == Width::Number && mark.shares_number {
            ", although that number has another name on another layer:"
        } else if is_harmless && mark.has_shape {
            ", although it has a collision shape: put `shape() => wall` before that arm, or"
        } else if is_harmless && let Some(property) = mark.own_properties().iter().find(hurts_by) {
            &format!(", although other marks hurt by their {}:", quoted(&property.name))
        } else if !meaning.matters() && is_named_object && is_busy && width < Width::Tileset {
            ", on a layer that has more than decoration:"
        } else if width < Width::Inherited || !marked.is_from_editor() {
            return None;
        } else if let Some(fact) = self.notable(mark, width == Width::Inherited) {
            &{ fact }
        } else {
            let absent = self.absent.filter(|_| width == Width::Any && !is_ground)?;
            &format!(
                ", while the {} of another arm is not there: mend that name, or",
                quoted(absent)
            )
        };
        let arm = match width {
            Width::Any => "`_`",
            Width::Tileset => "a whole `tileset(..)`",
            Width::Inherited => "the class or a property of its layer or its tileset",
            Width::Layer(_) => "the arm for its layer",
            Width::Number => "a bare number",
            _ => "a range",
        };
        Some(format!("which only {arm} matches{fact} give it an arm"))
    }

    /// The words for what makes an editor's mark more than a plain tile. What it inherits does not
    /// count if its arm goes by that, since a layer's class names what has no other name.
    fn notable(&self, mark: &Mark, is_inherited: bool) -> Option<String> {
        let words = if is_inherited { mark.own_words() } else { &mark.words };
        let properties = if is_inherited { mark.own_properties() } else { &mark.properties };
        let is_int_grid = mark.number.is_some() && mark.tile.is_none();
        if (mark.role == Role::Object && !is_inherited)
            || is_int_grid
            || mark.has_shape
            || !words.is_empty()
        {
            return Some(":".to_owned());
        }
        let unread = properties.iter().find(|property| self.reading.is_unread(mark, property))?;
        Some(format!(", although no arm reads its {}:", quoted(&unread.name)))
    }
}

/// Whether a later arm says more of a mark than the earlier one that has taken it. An included arm may
/// be replaced on purpose by one as wide.
fn is_hidden(
    (taken, width): (&Arm, Width),
    (later, later_width): (&Arm, Width),
    meaning: &Meaning,
) -> bool {
    let is_repeated = later
        .patterns
        .iter()
        .all(|pattern| taken.patterns.iter().any(|known| known.value == pattern.value));
    let is_beside = taken.guards.is_empty() && taken.depth == later.depth;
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
