//! What happens on a walk through a level. The walk is played, so all that is told is what a game would see.

use std::collections::{BTreeMap, HashSet};

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::grid::direction::DIRECTIONS;
use dungeon_level::picture::text::spelling;
use dungeon_level::{Level, Mechanic, Pos, Way};
use dungeon_read::diagnostic::in_parts::in_parts;
use dungeon_solve::diagnose::story::list;
use dungeon_solve::{Event, Play};

use crate::names::ThingNames;

/// More gates than this are only counted.
const GATES_LISTED: usize = 4;

#[derive(Default)]
pub struct Story {
    pub lines: Vec<Line>,
    /// The step from which the gates of a room are all open, or not. For a room without gates it is its switch.
    pub turns: Vec<(usize, Pos, bool)>,
}

/// One line of a playthrough.
pub struct Line {
    /// The index on the walk of the room after which it is told.
    pub step: usize,
    pub words: String,
    /// What the player then holds, if that is known.
    pub held: Option<String>,
}

/// What happens on the route, up to about so many steps and lines.
pub fn of_route(
    level: Level<'_>,
    names: &ThingNames,
    most_steps: usize,
    most_lines: usize,
) -> Story {
    let hp = level.start_hp();
    let mut narrator = Narrator { tells_health: true, knows_items: true, ..Narrator::default() };
    let mut play = Play::new(level, hp);
    let has_health = hp > 1 || level.route().take(most_steps).any(|step| step.hp > 1);
    let health = if has_health { format!(" with {hp} health") } else { String::new() };
    narrator.tell(&play, names, &format!("start at {:?}{health}", level.start()));
    narrator.tell_step(&play, names, 0);
    let route = level.route().take(most_steps).enumerate().skip(1);
    for (index, step) in route.filter(|step| step.1.way != Way::Teleport) {
        if narrator.story.lines.len() >= most_lines || play.follow(step).is_err() {
            break;
        }
        narrator.tell_step(&play, names, index);
    }
    let end = level.route().last().map_or(level.start(), |step| step.at);
    let goal = if level.is_exit(end) { "reach the exit" } else { "win" };
    let skip = if play.is_won() { "" } else { "go on along the route, and " };
    narrator.tell(&play, names, &format!("{skip}{goal} at {end:?}"));
    narrator.story
}

/// What happens on the walk of an error, without regard to health. It is `None` if that cannot be played.
pub fn of_walk(level: Level<'_>, names: &ThingNames, walk: &[Pos]) -> Option<Story> {
    let mut uncapped = Puzzle::of_level(level);
    uncapped.options.max_hp = u32::MAX;
    let mut play = Play::new(uncapped.with_route(&[], 1), u32::MAX);
    // A walk may begin in a later level of a campaign. The route leads there, but perhaps with other items.
    let mut narrator =
        Narrator { knows_items: *walk.first()? == level.start(), ..Narrator::default() };
    let mut route = level.route().outline();
    while play.at() != walk[0] {
        play.follow(route.next()?).ok()?;
    }
    narrator.tell_step(&play, names, 0);
    for (index, &to) in walk.iter().enumerate() {
        // The player is there already after a teleport, and after winning a level of a campaign.
        if play.at() != to {
            let direction = DIRECTIONS.into_iter().find(|way| way.beside(play.at()) == to);
            direction.and_then(|way| play.step(way).ok()).or_else(|| play.take_stairs().ok())?;
            narrator.tell_step(&play, names, index);
        }
    }
    Some(narrator.story)
}

/// Follows a game in progress, and writes its story.
#[derive(Default)]
struct Narrator {
    tells_health: bool,
    knows_items: bool,
    step: usize,
    /// `Play::is_on` looks through the whole level, which is too slow for each gate on each step.
    switches_on: HashSet<String>,
    /// The rooms with gates or switches, and how each stands once that is known.
    signals: BTreeMap<Pos, Option<bool>>,
    story: Story,
}

impl Narrator {
    fn tell(&mut self, play: &Play<'_>, names: &ThingNames, words: &str) {
        let item = |(item, count)| Some(format!("{count} {}", spelling(&play.level(), item)?));
        let held =
            self.knows_items.then(|| Vec::from_iter(play.held().filter_map(item)).join(", "));
        self.story.lines.push(Line { step: self.step, words: in_parts(words, &names.parts), held });
    }

    /// Tells what the last step did. Step 0 comes first.
    fn tell_step(&mut self, play: &Play<'_>, names: &ThingNames, step: usize) {
        let level = play.level();
        self.step = step;
        if step == 0 {
            let has_signal = |&at: &Pos| {
                level.mechanics(at).any(|it| is_gate(it) || matches!(it, Mechanic::Switch { .. }))
            };
            self.signals =
                level.rooms().map(|room| room.at).filter(has_signal).map(|at| (at, None)).collect();
        }
        let changes_health =
            |event: &Event<'_>| matches!(event, Event::Hurt { .. } | Event::Healed { .. });
        let mut left = play.events().filter(changes_health).count();
        let may_turn = step == 0 || play.events().count() > left;
        for event in play.events() {
            match event {
                Event::Flipped { switch, is_on: false, .. } => _ = self.switches_on.remove(switch),
                Event::Flipped { switch, .. } => _ = self.switches_on.insert(switch.to_owned()),
                Event::Jumped { from, to, .. } if leaves_a_level(level, from, to) => {
                    self.switches_on.clear()
                }
                _ if changes_health(&event) && !self.tells_health => continue,
                _ => left -= usize::from(changes_health(&event)),
            }
            let is_last = changes_health(&event) && left == 0;
            let health =
                if is_last { format!(", which leaves {}", play.hp()) } else { String::new() };
            self.tell(play, names, &(told(level, names, event) + &health));
        }
        if may_turn {
            self.tell_signals(play, names);
        }
    }

    /// Notes each gate and switch that has changed, and tells of the gates.
    fn tell_signals(&mut self, play: &Play<'_>, names: &ThingNames) {
        let stage = play.part().filter(|part| part.checkpoint.is_some());
        let is_played = |at| stage.is_none_or(|part| part.room(at).is_some());
        let mut gates = [Vec::new(), Vec::new()];
        for (&at, known) in self.signals.iter_mut().filter(|signal| is_played(*signal.0)) {
            let has_gate = play.level().mechanics(at).any(is_gate);
            let is_on = play.level().mechanics(at).try_fold(true, |all, mechanic| match mechanic {
                Mechanic::Gate { name, count, .. } => {
                    let is_enough = |held: (&str, u64)| held.0 == name && held.1 >= count.into();
                    self.knows_items.then(|| all && play.held().any(is_enough))
                }
                Mechanic::SwitchGate { name, on, .. } => {
                    Some(all && self.switches_on.contains(name) == on)
                }
                Mechanic::Switch { name, .. } if !has_gate => {
                    Some(all && self.switches_on.contains(name))
                }
                _ => Some(all),
            });
            let Some(is_on) = is_on.filter(|&is_on| Some(is_on) != *known) else { continue };
            self.story.turns.push((self.step, at, is_on));
            if known.replace(is_on).is_some() && has_gate {
                gates[usize::from(!is_on)].push(at);
            }
        }
        for (gates, verb) in gates.iter().zip(["open", "shut"]) {
            let words = match gates[..] {
                [] => continue,
                [at] => format!("the {} at {at:?} {verb}s", names.thing(at).unwrap_or("gate")),
                _ => format!("the gates at {} {verb}", list(gates, GATES_LISTED)),
            };
            self.tell(play, names, &words);
        }
    }
}

fn is_gate(mechanic: Mechanic<'_>) -> bool {
    matches!(mechanic, Mechanic::Gate { .. } | Mechanic::SwitchGate { .. })
}

/// Whether a jump leads from one level of a campaign to the next.
fn leaves_a_level(level: Level<'_>, from: Pos, to: Pos) -> bool {
    level.parts().any(|part| {
        part.checkpoint.is_some() && part.room(from).is_some() && part.room(to).is_none()
    })
}

fn told(level: Level<'_>, names: &ThingNames, event: Event<'_>) -> String {
    let name = |name| spelling(&level, name).map(|name| format!("`{name}`"));
    let cause = |word: &str, at| {
        names.effect(at).map(|name| format!(" {word} the {name}")).unwrap_or_default()
    };
    match event {
        Event::PickedUp { at, item, count, .. } => match (name(item), count, names.thing(at)) {
            (Some(name), 1, _) => format!("take the {name} at {at:?}"),
            (Some(name), ..) => format!("take {count} of {name} at {at:?}"),
            (None, _, Some(name)) => format!("reach the {name} at {at:?}"),
            (None, _, None) => format!("take the object at {at:?}"),
        },
        Event::Opened { at, .. } => {
            format!("open the {} at {at:?}", names.thing(at).unwrap_or("door"))
        }
        Event::Flipped { at, switch, is_on, .. } => {
            let switch = name(switch).map(|name| format!("switch {name}"));
            let switch = names.thing(at).or(switch.as_deref()).unwrap_or("switch");
            format!("turn the {switch} at {at:?} {}", if is_on { "on" } else { "off" })
        }
        Event::Hurt { at, amount, .. } => {
            format!("lose {amount} health{} at {at:?}", cause("to", at))
        }
        Event::Healed { at, amount, .. } => {
            format!("gain {amount} health{} at {at:?}", cause("from", at))
        }
        Event::Jumped { from, to, .. } if leaves_a_level(level, from, to) => {
            format!("win at {from:?}, and go on from {to:?}")
        }
        Event::Jumped { from, to, .. } => format!("jump from {from:?} to {to:?}"),
        other => format!("{other:?}"),
    }
}
