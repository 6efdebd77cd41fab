//! The rules of Sokoban, push by push. Both the game and `build.rs` use this file.

use std::collections::VecDeque;

use dungeon::Direction::{self, Down, Left, Right, Up};
use dungeon::{Board, Game, Pos};

/// Each direction, and its opposite.
const WAYS: [(Direction, Direction); 4] = [(Right, Left), (Down, Up), (Left, Right), (Up, Down)];

/// The letter for each of those.
const LETTERS: [char; 4] = ['r', 'd', 'l', 'u'];

/// For each room, row by row, its distance from somewhere, if it has one.
type Distances = Vec<Vec<Option<u32>>>;

fn distance(rooms: &Distances, (row, col): Pos) -> Option<u32> {
    *rooms.get(row)?.get(col)?
}

pub struct Sokoban {
    board: Board,
    goals: Vec<Pos>,
    /// The pushes that take a lone crate to the nearest goal. A room without any is a dead square.
    pushes: Distances,
    first: State,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    /// The first room in reading order that the keeper can walk to. It stands for all of them.
    keeper: Pos,
    /// In reading order.
    crates: Vec<Pos>,
}

/// The room of a crate, and where it is pushed.
pub type Push = (Pos, Direction);

impl Sokoban {
    pub fn new(board: Board) -> Self {
        let goals = board.tagged(b".*+");
        // A crate is pulled away from the goals, which takes floor for it and for the keeper.
        let pushes = flood(&board, goals.clone(), |to, way| !board.is_wall(way.beside(to)));
        let first =
            State { keeper: board.start().unwrap_or_default(), crates: board.tagged(b"$*") };
        Self { board, goals, pushes, first }
    }

    /// The rooms that the keeper can walk to without a push.
    fn walkable(&self, state: &State) -> Distances {
        flood(&self.board, vec![state.keeper], |to, _| !state.crates.contains(&to))
    }

    /// Makes equal the states that differ only by a walk.
    fn tidied(&self, mut state: State) -> State {
        let walkable = self.walkable(&state);
        let first_in =
            |(row, line): (usize, &Vec<_>)| Some((row, line.iter().position(Option::is_some)?));
        state.keeper = walkable.iter().enumerate().find_map(first_in).unwrap_or(state.keeper);
        state.crates.sort_unstable();
        state
    }
}

/// The floor that steps lead to from some rooms, if each step is one that it `may` take.
fn flood(board: &Board, from: Vec<Pos>, may: impl Fn(Pos, Direction) -> bool) -> Distances {
    let mut found = vec![vec![None; board.cols()]; board.rows()];
    from.iter().for_each(|at| found[at.0][at.1] = Some(0));
    let mut open = VecDeque::from(from);
    while let Some(from) = open.pop_front() {
        for (way, _) in WAYS {
            let to = way.beside(from);
            if !board.is_wall(to) && found[to.0][to.1].is_none() && may(to, way) {
                found[to.0][to.1] = found[from.0][from.1].map(|steps| steps + 1);
                open.push_back(to);
            }
        }
    }
    found
}

impl Game for Sokoban {
    type State = State;
    type Move = Push;

    fn start(&self) -> State {
        self.tidied(self.first.clone())
    }

    fn moves(&self, state: &State) -> impl IntoIterator<Item = (Push, State, i32)> {
        let walkable = self.walkable(state);
        let mut pushes = Vec::new();
        for (index, &at) in state.crates.iter().enumerate() {
            for (way, back) in WAYS {
                let to = way.beside(at);
                if distance(&walkable, back.beside(at)).is_some()
                    && distance(&self.pushes, to).is_some()
                    && !state.crates.contains(&to)
                {
                    let mut next = State { keeper: at, crates: state.crates.clone() };
                    next.crates[index] = to;
                    pushes.push(((at, way), self.tidied(next), 0));
                }
            }
        }
        pushes
    }

    fn is_won(&self, state: &State) -> bool {
        state.crates == self.goals
    }

    /// The sum of each crate's distance to its nearest goal.
    fn estimate(&self, state: &State) -> Option<u32> {
        state.crates.iter().map(|&at| distance(&self.pushes, at)).sum()
    }

    /// `2,5u` pushes the crate in row 2 and column 5 up.
    fn notation(&self, &((row, col), way): &Push) -> Option<String> {
        Some(format!("{row},{col}{}", LETTERS[WAYS.iter().position(|known| known.0 == way)?]))
    }

    /// The pushes among the keeper's steps in the level's own `Solution`, such as `ulldR`.
    fn solution(&self) -> Option<Vec<Push>> {
        let State { mut keeper, mut crates } = self.first.clone();
        let mut pushes = Vec::new();
        for letter in self.board.property("Solution")?.to_lowercase().chars() {
            let way = WAYS[LETTERS.iter().position(|&known| known == letter)?].0;
            keeper = way.beside(keeper);
            if let Some(pushed) = crates.iter_mut().find(|at| **at == keeper) {
                pushes.push((keeper, way));
                *pushed = way.beside(keeper);
            }
        }
        Some(pushes)
    }
}
