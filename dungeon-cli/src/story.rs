//! What happens on a walk through a level. The walk is played, so all that is told is what a game would see.

use std::collections::HashSet;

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
    /// Each gate and switch when its state is first known and whenever that changes, with the step.
    pub turns: Vec<(usize, Signal)>,
}

/// One line of a playthrough.
pub struct Line {
    /// The index on the walk of the room after which it is told.
    pub step: usize,
    pub words: String,
    /// What the player then holds, if that is known.
    pub held: Option<String>,
}

/// The gates of a room, which are on while they are all open, or its switches.
#[derive(Clone, Copy)]
pub struct Signal {
    pub at: Pos,
    pub is_gate: bool,
    pub is_on: Option<bool>,
}

/// What happens on the route, up to about so many steps and lines.
pub fn of_route(
    level: Level<'_>,
    names: &ThingNames,
    most_steps: usize,
    most_lines: usize,
) -> Story {
    let hp = level.start_hp();
    let mut narrator = Narrator::new(level, names, hp);
    let has_health = hp > 1 || level.route().take(most_steps).any(|step| step.hp > 1);
    let health = if has_health { format!(" with {hp} health") } else { String::new() };
    narrator.tell(0, &format!("start at {:?}{health}", level.start()));
    let route = level.route().take(most_steps).enumerate();
    let mut last = 0;
    for (index, step) in route.filter(|step| step.1.way != Way::Teleport) {
        // The start has been entered already, and following it would forget its events.
        if index > 0
            && (narrator.story.lines.len() >= most_lines || narrator.play.follow(step).is_err())
        {
            break;
        }
        narrator.tell_step(index);
        last = index;
    }
    let end = level.route().last().map_or(level.start(), |step| step.at);
    let goal = if level.is_exit(end) { "reach the exit" } else { "win" };
    let skip = if narrator.play.is_won() { "" } else { "go on along the route, and " };
    narrator.tell(last, &format!("{skip}{goal} at {end:?}"));
    narrator.story
}

/// What happens on the walk of an error, without regard to health. It is `None` if that cannot be played.
pub fn of_walk(level: Level<'_>, names: &ThingNames, walk: &[Pos]) -> Option<Story> {
    let mut uncapped = Puzzle::of_level(level);
    uncapped.options.max_hp = u32::MAX;
    let mut narrator = Narrator::new(uncapped.with_route(&[], 1), names, u32::MAX);
    narrator.tells_health = false;
    // A walk may begin in a later level of a campaign. The route leads there, but perhaps with other items.
    let first = *walk.first()?;
    narrator.knows_items = first == level.start();
    let mut route = level.route().outline();
    while narrator.play.at() != first {
        narrator.play.follow(route.next()?).ok()?;
    }
    narrator.tell_step(0);
    for (index, &to) in walk.iter().enumerate().skip(1) {
        let play = &mut narrator.play;
        // The player is there already after a teleport, and after winning a level of a campaign.
        if play.at() != to {
            let direction = DIRECTIONS.into_iter().find(|way| way.beside(play.at()) == to);
            direction.and_then(|way| play.step(way).ok()).or_else(|| play.take_stairs().ok())?;
            narrator.tell_step(index);
        }
    }
    Some(narrator.story)
}

/// A game in progress, with its story so far.
struct Narrator<'a> {
    level: Level<'a>,
    names: &'a ThingNames,
    play: Play<'a>,
    tells_health: bool,
    knows_items: bool,
    /// `Play::is_on` looks through the whole level, which is too slow for each gate on each step.
    switches_on: HashSet<String>,
    signals: Vec<Signal>,
    story: Story,
}

impl<'a> Narrator<'a> {
    fn new(level: Level<'a>, names: &'a ThingNames, hp: u32) -> Self {
        let mut signals = Vec::new();
        for at in level.rooms().map(|room| room.at) {
            let kinds: Vec<bool> = level.mechanics(at).filter_map(is_gate).collect();
            let here = [true, false].into_iter().filter(|kind| kinds.contains(kind));
            signals.extend(here.map(|is_gate| Signal { at, is_gate, is_on: None }));
        }
        Self {
            level,
            names,
            play: Play::new(level, hp),
            tells_health: true,
            knows_items: true,
            switches_on: HashSet::new(),
            signals,
            story: Story::default(),
        }
    }

    fn tell(&mut self, step: usize, words: &str) {
        let item = |(item, count)| Some(format!("{count} {}", spelling(&self.level, item)?));
        let held = self.play.held().filter_map(item).collect::<Vec<_>>().join(", ");
        let words = in_parts(words, &self.names.parts);
        self.story.lines.push(Line { step, words, held: self.knows_items.then_some(held) });
    }

    /// Tells what the last step did.
    fn tell_step(&mut self, step: usize) {
        let mut left = self.play.events().filter(changes_health).count();
        let may_turn = step == 0 || self.play.events().count() > left;
        let mut lines = Vec::new();
        for event in self.play.events().filter(|event| self.tells_health || !changes_health(event))
        {
            let mut words = told(self.level, self.names, event);
            left -= usize::from(changes_health(&event));
            match event {
                Event::Flipped { switch, is_on: true, .. } => {
                    _ = self.switches_on.insert(switch.into())
                }
                Event::Flipped { switch, .. } => _ = self.switches_on.remove(switch),
                Event::Jumped { from, to, .. } if leaves_a_level(self.level, from, to) => {
                    self.switches_on.clear()
                }
                _ if changes_health(&event) && left == 0 => {
                    words += &format!(", which leaves {}", self.play.hp())
                }
                _ => {}
            }
            lines.push(words);
        }
        lines.iter().for_each(|words| self.tell(step, words));
        if may_turn {
            self.tell_signals(step);
        }
    }

    /// Notes each gate and switch that has changed, and tells of the gates.
    fn tell_signals(&mut self, step: usize) {
        let stage = self.play.part().filter(|part| part.checkpoint.is_some());
        let (mut opened, mut shut) = (Vec::new(), Vec::new());
        for signal in &mut self.signals {
            let is_on = |mechanic| match mechanic {
                Mechanic::Gate { name, count, .. } => {
                    let is_enough = |held: (&str, u64)| held.0 == name && held.1 >= count.into();
                    self.knows_items.then(|| self.play.held().any(is_enough))
                }
                Mechanic::SwitchGate { name, on, .. } => {
                    Some(self.switches_on.contains(name) == on)
                }
                Mechanic::Switch { name, .. } => Some(self.switches_on.contains(name)),
                _ => None,
            };
            let mechanics = self.level.mechanics(signal.at);
            let mut states = mechanics.filter(|&it| is_gate(it) == Some(signal.is_gate)).map(is_on);
            let now = states.try_fold(true, |all, state| Some(all & state?));
            if now != signal.is_on && stage.is_none_or(|part| part.room(signal.at).is_some()) {
                if signal.is_gate && signal.is_on.is_some() {
                    if now == Some(true) { &mut opened } else { &mut shut }.push(signal.at);
                }
                signal.is_on = now;
                self.story.turns.push((step, *signal));
            }
        }
        for (gates, verb) in [(opened, "open"), (shut, "shut")] {
            let words = match gates[..] {
                [] => continue,
                [at] => format!("the {} at {at:?} {verb}s", self.names.thing(at).unwrap_or("gate")),
                _ => format!("the gates at {} {verb}", list(&gates, GATES_LISTED)),
            };
            self.tell(step, &words);
        }
    }
}

/// `Some(true)` for a gate and `Some(false)` for a switch.
fn is_gate(mechanic: Mechanic<'_>) -> Option<bool> {
    let is_gate = matches!(mechanic, Mechanic::Gate { .. } | Mechanic::SwitchGate { .. });
    (is_gate || matches!(mechanic, Mechanic::Switch { .. })).then_some(is_gate)
}

fn changes_health(event: &Event<'_>) -> bool {
    matches!(event, Event::Hurt { .. } | Event::Healed { .. })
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
