//! The rules of Sokoban, push by push. Both the game and `build.rs` use this file.

use dungeon::Direction::{self, Down, Left, Right, Up};
use dungeon::{Game, Level, Pos};

/// Each direction, and its opposite.
const WAYS: [(Direction, Direction); 4] = [(Right, Left), (Down, Up), (Left, Right), (Up, Down)];

/// A flag for each room, row by row.
type Rooms = Vec<Vec<bool>>;

fn holds(rooms: &Rooms, (row, col): Pos) -> bool {
    rooms.get(row).and_then(|line| line.get(col)) == Some(&true)
}

pub struct Sokoban {
    floor: Rooms,
    goals: Vec<Pos>,
    /// The rooms from which a lone crate can be pushed to a goal. The others are dead squares.
    live: Rooms,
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
    pub fn new(level: Level<'_>) -> Self {
        let tagged = |tags: &[u8]| -> Vec<Pos> {
            level.rooms().filter(|room| tags.contains(&room.tag)).map(|room| room.at).collect()
        };
        let line = |row| (0..level.cols()).map(|col| level.effect((row, col)).is_some()).collect();
        let floor: Rooms = (0..level.rows()).map(line).collect();
        let goals = tagged(b".*+");
        // A crate is pulled away from the goals, which takes floor for it and for the keeper.
        let live = flood(&floor, goals.clone(), |to, way| holds(&floor, way.beside(to)));
        let first = State { keeper: level.start(), crates: tagged(b"$*") };
        Self { floor, goals, live, first }
    }

    /// The rooms that the keeper can walk to without a push.
    fn walkable(&self, state: &State) -> Rooms {
        flood(&self.floor, vec![state.keeper], |to, _| !state.crates.contains(&to))
    }

    /// Makes equal the states that differ only by a walk.
    fn tidied(&self, mut state: State) -> State {
        let walkable = self.walkable(&state);
        let first_in =
            |(row, line): (usize, &Vec<bool>)| Some((row, line.iter().position(|&own| own)?));
        state.keeper = walkable.iter().enumerate().find_map(first_in).unwrap_or(state.keeper);
        state.crates.sort_unstable();
        state
    }
}

/// The floor that steps lead to from some rooms, if each step is one that it `may` take.
fn flood(floor: &Rooms, mut open: Vec<Pos>, may: impl Fn(Pos, Direction) -> bool) -> Rooms {
    let mut found = vec![vec![false; floor[0].len()]; floor.len()];
    open.iter().for_each(|at| found[at.0][at.1] = true);
    while let Some(from) = open.pop() {
        for (way, _) in WAYS {
            let to = way.beside(from);
            if holds(floor, to) && !found[to.0][to.1] && may(to, way) {
                found[to.0][to.1] = true;
                open.push(to);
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
                if holds(&walkable, back.beside(at))
                    && holds(&self.live, to)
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
}
