//! The game's own rules. They read a `Level`, and share no code with its solver.

use dungeon::{Level, Pos};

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
    pub drunk: Vec<Pos>,
}

impl<'a> Game<'a> {
    pub fn new(level: Level<'a>, hp: u32) -> Self {
        let mut game = Self { level, at: level.start(), hp: hp.into(), drunk: Vec::new() };
        game.enter(level.start());
        game
    }

    pub fn state(&self) -> State {
        match self.hp {
            ..=0 => State::Dead,
            _ if self.level.is_exit(self.at) => State::Won,
            _ => State::Playing,
        }
    }

    /// What entering a room would do now; `None` for a wall.
    pub fn effect(&self, at: Pos) -> Option<i32> {
        if self.drunk.contains(&at) { Some(0) } else { self.level.effect(at) }
    }

    /// The rooms to the left, below, above and to the right. They may be outside the level.
    pub fn around(&self) -> [Pos; 4] {
        let (row, col) = self.at;
        [(row, col.wrapping_sub(1)), (row + 1, col), (row.wrapping_sub(1), col), (row, col + 1)]
    }

    /// Moves, if that is allowed.
    pub fn step(&mut self, to: Pos) {
        if self.state() == State::Playing && self.around().contains(&to) {
            self.enter(to);
        }
    }

    fn enter(&mut self, at: Pos) {
        let Some(effect) = self.effect(at) else { return };
        (self.at, self.hp) = (at, (self.hp + i64::from(effect)).min(self.level.max_hp().into()));
        if effect > 0 {
            self.drunk.push(at);
        }
    }
}
