//! Slips in the legend or the wiring that make a level fail. An edit to the map would only hide them.

use std::collections::HashSet;

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::name::{Name, Word};
use dungeon_blueprint::placed::{GateWants, Mechanics, Placed};
use dungeon_level::Pos;
use dungeon_read::diagnostic::phrases::quoted;
use dungeon_read::legend::draft::Draft;
use dungeon_read::legend::given::{given, near_name};
use dungeon_read::legend::meaning::Meaning;
use dungeon_read::marks::mark::{Mark, Role};
use dungeon_read::settings::Settings;
use dungeon_read::settings::legend::{Legend, Written, WrittenName, name_of, property_of};
use dungeon_solve::diagnose::has_a_way;

const UNWIRED: &str = "nothing in the level is wired to this gate: in the editor, point its lever or \
                       its button at it";

/// What is wrong, and how to mend it.
pub struct Slip {
    pub help: String,
    /// What stops the player, where the solvers' words would mislead. They cannot tell a switch that the
    /// level lacks from an item.
    pub cause: Option<String>,
}

impl Slip {
    fn new(help: String) -> Self {
        Self { help, cause: None }
    }
}

/// What a level gives, and what its player carries.
fn available(mechanics: &Mechanics) -> HashSet<Name> {
    let mut names = given(mechanics);
    names.extend(mechanics.carried.iter().map(|(name, _)| name.clone()));
    names
}

fn is_wanted(mechanics: &Mechanics, name: &Name) -> bool {
    mechanics.collected.contains(name)
        || mechanics.placed.iter().any(|placement| placement.mechanic.wanted() == Some(name))
}

/// The names that the legend spells out for what it gives, flips or leads to.
fn written_names(legend: &Legend) -> HashSet<Name> {
    let mut names = HashSet::new();
    for written in legend.arms.iter().flat_map(|arm| arm.meanings.named()) {
        let is_wanting = written.is_lock() || matches!(written, Written::Resist(..));
        if !is_wanting && let Some(WrittenName::Fixed(word)) = name_of(written) {
            names.insert(Name::Word(word.clone()));
        }
    }
    names
}

/// The slip that keeps the lock in this room shut: its switch was pasted twice, nothing is wired to it, or
/// its name is wrong.
pub fn of_lock(draft: &Draft, legend: &Legend, at: Pos) -> Option<Slip> {
    let mechanics = &draft.blueprint.mechanics;
    let names = available(mechanics);
    let mut here = mechanics.placed.iter().filter(|placement| placement.rooms.contains(&at));
    here.find_map(|placement| {
        let name = placement.mechanic.wanted()?;
        let switch = Placed::Switch(name.clone());
        match &placement.mechanic {
            _ if names.contains(name) => {
                let is_its_switch = |meaning: &Meaning, _| meaning.mechanics.contains(&switch);
                pasted_twice(draft, &is_its_switch, "one step flips the switch twice")
                    .map(Slip::new)
            }
            Placed::Door(Name::Object(_), _) => lost_reference(draft, legend, at).map(Slip::new),
            Placed::Gate(Name::Object(_), _) => {
                Some(Slip::new(lost_reference(draft, legend, at).unwrap_or(UNWIRED.to_owned())))
            }
            Placed::Door(Name::Word(word), _)
            | Placed::Gate(Name::Word(word), GateWants::Any | GateWants::Count(_)) => {
                let lock = format!("the {} at {at:?}", placement.mechanic.word());
                wrong_name(word, &lock, &names, legend)
            }
            _ => None,
        }
    })
}

fn called(mark: &Mark) -> String {
    mark.names().first().map_or("object".to_owned(), |name| quoted(name))
}

/// Help for a mark that `matters` and lies on a copy of itself, which an editor does not show.
pub fn pasted_twice(
    draft: &Draft,
    matters: &dyn Fn(&Meaning, Pos) -> bool,
    result: &str,
) -> Option<String> {
    let mut seen = HashSet::new();
    let mut help = None;
    draft.each_mark(&mut |mark, meaning, rooms| {
        // Copies of decoration, and of what is `joined`, count once.
        let adds_up = mark.role != Role::Decoration && !meaning.joined;
        if let Some(&at) = rooms.first().filter(|&&at| adds_up && matters(meaning, at))
            && !seen.insert((at, mark.names(), meaning.effect, meaning.mechanics.clone()))
        {
            help.get_or_insert(format!(
                "the {} at {at:?} lies on a copy of itself, so {result}: if it was pasted twice, \
                 delete one",
                called(mark)
            ));
        }
    });
    help
}

/// Help for the lock in this room if its own reference is lost, or else for the mark nearest to it that
/// should give or flip what it refers to, and refers to nothing.
fn lost_reference(draft: &Draft, legend: &Legend, lock: Pos) -> Option<String> {
    let mut found = Vec::new();
    draft.each_mark(&mut |mark, meaning, rooms| {
        let (Some(arm), Some(&at)) = (meaning.arm, rooms.first()) else { return };
        let mut named = legend.arms[arm].meanings.named();
        named.retain(|written| !written.is_lock() || rooms.contains(&lock));
        for property in mark.properties.iter().filter(|property| property.is_broken) {
            if named.iter().any(|written| property_of(written) == Some(&property.name)) {
                let distance = at.0.abs_diff(lock.0) + at.1.abs_diff(lock.1);
                found.push((distance, format!(
                    "the {} of the {} at {at:?} is not set, or refers to an object that was deleted: \
                     set it anew in the editor",
                    quoted(&property.name),
                    called(mark)
                )));
            }
        }
    });
    found.into_iter().min().map(|nearest| nearest.1)
}

/// A lock's name is wrong if it is a slip away from one that the level, `carry` or an arm gives, or if no
/// arm could give it as an item.
fn wrong_name(word: &Word, lock: &str, available: &HashSet<Name>, legend: &Legend) -> Option<Slip> {
    let mut known = written_names(legend);
    known.extend(available.iter().cloned());
    let name = quoted(word.spelling());
    let is_a_switch = legend.can_flip(word) && !legend.can_give(word);
    let is_known = known.contains(&Name::word(word));
    let help = match near_name(word, &known).filter(|_| !is_known) {
        // Either of the two may be the one that is misspelt.
        Some(near) => format!(
            "nothing gives {name}, but there is a {near}: if they are the same thing, spell them \
             alike"
        ),
        None if is_a_switch => format!(
            "the legend makes {name} a switch, and this level has none: put one within reach"
        ),
        None if is_known || legend.can_give(word) => return None,
        None => format!(
            "no arm of the legend gives or flips {name}: mend the name, or give a mark the \
             meaning `item({:?})`",
            word.spelling()
        ),
    };
    let cause = format!(
        "the level cannot be won: {lock} wants the switch {name} on, and the level has none"
    );
    Some(Slip { help, cause: is_a_switch.then_some(cause) })
}

/// The slip of a lock that was drawn on a wall, if the level could be won without the walls under its locks.
pub fn walled_lock(blueprint: &Blueprint, settings: &Settings) -> Option<Slip> {
    let mut opened = blueprint.clone();
    let mut first = None;
    for placement in &blueprint.mechanics.placed {
        let is_wall = |&at: &Pos| blueprint.effect_at(at).is_none();
        if placement.mechanic.is_lock() && placement.rooms.iter().all(is_wall) {
            first.get_or_insert((placement.mechanic.word(), placement.spot));
            for &at in &placement.rooms {
                opened.effects[blueprint.index(at)?] = 0;
            }
        }
    }
    let (noun, at) = first.filter(|_| has_a_way(&opened, settings.rules()))?;
    Some(Slip::new(format!(
        "the {noun} at {at:?} lies in a wall, so it never opens: take the wall away there, or add \
         `open` to the {noun}'s arm"
    )))
}

/// Help for a level that gives an item for which it has no use, while a lock in this room lacks its own. Only
/// names from the marks count, such as a key's colour, since coins are named by the legend.
pub fn idle_key(mechanics: &Mechanics, legend: &Legend, at: Pos) -> Option<String> {
    let names = available(mechanics);
    let lacks = |mechanic: &Placed| mechanic.wanted().is_some_and(|name| !names.contains(name));
    mechanics.placed.iter().find(|lock| lock.rooms.contains(&at) && lacks(&lock.mechanic))?;
    let written = written_names(legend);
    mechanics.placed.iter().find_map(|placement| match &placement.mechanic {
        Placed::Item(name @ Name::Word(word), _)
            if !written.contains(name) && !is_wanted(mechanics, name) =>
        {
            Some(format!(
                "no lock wants the {} at {:?}: if it is meant for this one, give both one name",
                quoted(word.spelling()),
                placement.spot
            ))
        }
        _ => None,
    })
}

/// Help for an item that one level of a campaign gives for nothing and drops, while a later level lacks it.
/// `blamed` is the level with a lock that stays shut. Without one, it is health that fails.
pub fn dropped_item(whole: &Blueprint, blamed: Option<usize>) -> Option<String> {
    let kept = &whole.campaign.as_ref()?.kept;
    let stages = whole.stages();
    for (index, stage) in stages.iter().enumerate() {
        let names = available(&stage.mechanics);
        for placement in &stage.mechanics.placed {
            let is_a_lock = placement.mechanic.is_lock();
            let matters = if is_a_lock { blamed == Some(index) } else { blamed.is_none() };
            let Some(name @ Name::Word(word)) = placement.mechanic.wanted() else { continue };
            let drops_it = |earlier: &&Blueprint| {
                available(&earlier.mechanics).contains(name)
                    && !(is_a_lock && is_wanted(&earlier.mechanics, name))
            };
            if matters
                && !names.contains(name)
                && !kept.contains(name)
                && let Some(earlier) = stages[..index].iter().rfind(drops_it)
            {
                return Some(format!(
                    "the {} of {} is dropped when that level is won: if it should still count in {}, \
                     add {:?} to `keep`",
                    quoted(word.spelling()),
                    quoted(&earlier.name),
                    quoted(&stage.name),
                    word.spelling()
                ));
            }
        }
    }
    None
}
