//! The game: a `Play` under the rules that its level was proven by, with undo and hints.

use dungeon::{Direction, Error, Event, Level, Mechanic, Play, Pos, Snapshot, Way};

#[derive(Clone)]
pub struct Game<'a> {
    pub play: Play<'a>,
    /// The game as it was before each step.
    history: Vec<Snapshot>,
}

impl<'a> Game<'a> {
    pub fn new(level: Level<'a>, starting_hp: u32) -> Self {
        Self { play: Play::new(level, starting_hp), history: Vec::new() }
    }

    /// Moves if that is allowed, and gives whether it was.
    pub fn step(&mut self, direction: Direction) -> bool {
        let before = self.play.snapshot();
        let has_moved = self.play.step(direction).is_ok();
        self.history.extend(has_moved.then_some(before));
        has_moved
    }

    /// Takes back the last step.
    pub fn undo(&mut self) {
        if let Some(before) = self.history.pop() {
            self.play.restore(&before).expect("the snapshot is of this game");
        }
    }

    pub fn restart(&mut self) {
        self.history.truncate(1);
        self.undo();
    }

    /// What entering a room would add to health now, without a sword.
    pub fn effect(&self, at: Pos) -> i32 {
        match self.play.level().mechanic(at, 0) {
            Some(Mechanic::Once { effect, .. }) if !self.play.is_spent(at) => effect,
            _ => self.play.level().effect(at).unwrap_or(0),
        }
    }

    /// What the last step did, in words.
    pub fn news(&self) -> String {
        let tell = |event| match event {
            Event::PickedUp { item, .. } => format!("You find a {item}. "),
            Event::Opened { .. } => "The door opens. ".to_owned(),
            Event::Hurt { amount, .. } => format!("You lose {amount} health. "),
            Event::Healed { amount, .. } => format!("You gain {amount} health. "),
            Event::Jumped { .. } => "You find yourself elsewhere. ".to_owned(),
            _ => String::new(),
        };
        self.play.events().map(tell).collect()
    }

    /// The steps of a way that still wins, or `None` if none does.
    pub fn way_out(&self) -> Result<Option<Vec<Direction>>, Error> {
        Ok(self
            .play
            .hint()?
            .map(|hint| hint.route().filter_map(|step| direction(step.way)).collect()))
    }
}

/// The key to press for a step of a route. The start and a teleport's jump need none.
pub fn direction(way: Way) -> Option<Direction> {
    match way {
        Way::Step(direction) => Some(direction),
        _ => None,
    }
}
