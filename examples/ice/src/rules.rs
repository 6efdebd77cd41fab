//! The built-in rules, with ice and a guard. Both the game and `build.rs` use this file.

use dungeon::{Board, BuiltInRules, Game, Pos, Progress, Way};

/// What meeting the guard adds to health.
const CAUGHT: i32 = -5;

pub struct Rink {
    rules: BuiltInRules,
    ice: Vec<Pos>,
    /// The guard's room in each turn of its round. It walks along its rooms in reading order, and back.
    round: Vec<Pos>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    /// The player's room, keys and doors.
    progress: Progress,
    /// The index into the guard's round.
    turn: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Move {
    Go(Way),
    Wait,
}

impl Rink {
    pub fn new(board: Board) -> Self {
        let mut round = board.tagged(b"g");
        round.extend(board.tagged(b"g").into_iter().skip(1).rev().skip(1));
        Self {
            ice: board.tagged(b"~"),
            rules: BuiltInRules::new(board).without_idle_things(),
            round,
        }
    }

    /// A step, repeated for as long as it ends on ice and can go on. A room that changes health ends
    /// the slide, since health is checked only between moves.
    fn slide(&self, from: &Progress, way: Way) -> Option<(Progress, i32)> {
        let mut end = self.rules.step(from, way)?;
        while matches!(way, Way::Step(_))
            && end.1 == 0
            && self.ice.contains(&self.rules.at(&end.0))
            && !self.rules.is_won(&end.0)
            && let Some(further) = self.rules.step(&end.0, way)
        {
            end = further;
        }
        Some(end)
    }

    /// One turn: the player moves, and then the guard does.
    pub fn play(&self, state: &State, action: Move) -> Option<(State, i32)> {
        let (progress, change) = match action {
            Move::Go(way) => self.slide(&state.progress, way)?,
            Move::Wait => (state.progress.clone(), 0),
        };
        let turn = (state.turn + 1) % self.round.len().max(1);
        let at = self.rules.at(&progress);
        let is_caught = [state.turn, turn].iter().any(|&own| self.round.get(own) == Some(&at));
        Some((State { progress, turn }, change + if is_caught { CAUGHT } else { 0 }))
    }
}

impl Game for Rink {
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        State { progress: self.rules.start(), turn: 0 }
    }

    fn moves(&self, state: &State) -> impl IntoIterator<Item = (Move, State, i32)> {
        let steps = self.rules.moves(&state.progress).into_iter().map(|step| Move::Go(step.0));
        let wait = self.rules.forced(&state.progress).is_none().then_some(Move::Wait);
        steps.chain(wait).filter_map(|action| {
            self.play(state, action).map(|(next, change)| (action, next, change))
        })
    }

    fn is_won(&self, state: &State) -> bool {
        self.rules.is_won(&state.progress)
    }

    fn room(&self, state: &State) -> Option<Pos> {
        self.rules.room(&state.progress)
    }
}
