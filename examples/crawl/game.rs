//! The game's own rules. They read a `Level`, and share no code with its solver or with `Play`.

use dungeon::{Direction, Level, Mechanic, Pos};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Playing,
    Won,
    Dead,
}

#[derive(Clone)]
pub struct Game<'a> {
    pub level: Level<'a>,
    pub at: Pos,
    pub hp: i64,
    pub keys: u32,
    /// The rooms whose monster is dead, potion drunk, key taken or door open.
    pub spent: Vec<Pos>,
    pub starting_hp: u32,
    pub steps: Vec<Direction>,
}

impl<'a> Game<'a> {
    pub fn new(level: Level<'a>, starting_hp: u32) -> Self {
        let at = level.start();
        let hp = starting_hp.into();
        let mut game =
            Self { level, at, hp, keys: 0, spent: Vec::new(), starting_hp, steps: Vec::new() };
        game.enter(at);
        game
    }

    pub fn state(&self) -> State {
        match self.hp {
            ..=0 => State::Dead,
            _ if self.level.is_exit(self.at) => State::Won,
            _ => State::Playing,
        }
    }

    /// Moves if that is allowed, and gives whether it was.
    pub fn step(&mut self, direction: Direction) -> bool {
        let to = direction.beside(self.at);
        if self.state() != State::Playing || self.level.effect(to).is_none() || self.is_locked(to) {
            return false;
        }
        self.steps.push(direction);
        self.enter(to);
        if let Some(Mechanic::Teleport { to: far_end, .. }) = self.thing(to) {
            self.enter(far_end);
        }
        true
    }

    /// What is still in a room. This game's legend puts at most one thing in each.
    pub fn thing(&self, at: Pos) -> Option<Mechanic<'a>> {
        self.level.mechanic(at, 0).filter(|_| !self.spent.contains(&at))
    }

    /// What entering a room would add to health now.
    pub fn effect(&self, at: Pos) -> i32 {
        match self.thing(at) {
            Some(Mechanic::Once { effect, .. }) => effect,
            _ => self.level.effect(at).unwrap_or(0),
        }
    }

    fn is_locked(&self, at: Pos) -> bool {
        matches!(self.thing(at), Some(Mechanic::Door { count, .. }) if count > self.keys)
    }

    fn enter(&mut self, at: Pos) {
        self.at = at;
        self.hp = (self.hp + i64::from(self.effect(at))).min(self.level.max_hp().into());
        match self.thing(at) {
            Some(Mechanic::Item { count, .. }) => self.keys += count,
            Some(Mechanic::Door { count, .. }) => self.keys -= count,
            Some(Mechanic::Once { .. }) => {}
            _ => return,
        }
        self.spent.push(at);
    }
}
