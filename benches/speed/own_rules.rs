//! `Search` against `pathfinding`'s `bfs` on Sokoban, its growth on a game with health, and a replay
//! against the game's own loop.
//!
//! Each run is a process of its own, so that its peak memory is its own too.

use std::cell::Cell;
use std::hint::black_box;
use std::process::Command;

use dungeon::{Game, Search};

use crate::random::Random;
use crate::{medians, seconds};

const CHILD: &str = "DUNGEON_BENCH_CHILD";
const SIDE: u8 = 10;
const WAYS: [u8; 4] = [1, SIDE, 1_u8.wrapping_neg(), SIDE.wrapping_neg()];
const LEVELS: usize = 21;

/// The keeper's room, and those of the crates in ascending order.
type State = (u8, [u8; 4]);

struct Sokoban {
    is_wall: [bool; 100],
    goals: [u8; 4],
    first: State,
}

impl Sokoban {
    /// The keeper walks at random and pulls crates off their goals, so the level can be solved.
    fn random(seed: u64) -> Self {
        let random = &mut Random(seed);
        let is_wall = std::array::from_fn(|room| {
            room / 10 % 9 == 0 || room % 10 % 9 == 0 || random.percent(33)
        });
        let mut floor: Vec<u8> = (0..100).filter(|&room| !is_wall[room as usize]).collect();
        let mut room = || floor.swap_remove(random.below(floor.len()));
        let mut goals = [room(), room(), room(), room()];
        let (mut keeper, mut crates) = (room(), goals);
        for _ in 0..1500 {
            let way = WAYS[random.below(4)];
            let to = keeper.wrapping_add(way);
            if !is_wall[to as usize] && !crates.contains(&to) {
                let behind = crates.iter_mut().find(|own| **own == keeper.wrapping_sub(way));
                behind.filter(|_| random.percent(50)).into_iter().for_each(|own| *own = keeper);
                keeper = to;
            }
        }
        goals.sort_unstable();
        crates.sort_unstable();
        Self { is_wall, goals, first: (keeper, crates) }
    }

    fn successors(&self, &(keeper, crates): &State) -> impl Iterator<Item = (u8, State)> + use<'_> {
        WAYS.into_iter().filter_map(move |way| {
            let to = keeper.wrapping_add(way);
            let mut after = crates;
            if let Some(pushed) = crates.iter().position(|&own| own == to) {
                let beyond = to.wrapping_add(way);
                if self.is_wall[beyond as usize] || crates.contains(&beyond) {
                    return None;
                }
                after[pushed] = beyond;
                after.sort_unstable();
            }
            (!self.is_wall[to as usize]).then_some((way, (to, after)))
        })
    }

    /// The fewest moves by `pathfinding`. `on_each` is called for each state that it expands.
    fn baseline(&self, on_each: impl Fn()) -> usize {
        let onward = |state: &State| {
            on_each();
            self.successors(state).map(|own| own.1)
        };
        pathfinding::prelude::bfs(&self.first, onward, |state| state.1 == self.goals).unwrap().len()
            - 1
    }
}

impl Game for Sokoban {
    type State = State;
    type Move = u8;

    fn start(&self) -> State {
        self.first
    }

    fn moves(&self, state: &State) -> impl IntoIterator<Item = (u8, State, i32)> {
        self.successors(state).map(|(way, next)| (way, next, 0))
    }

    fn is_won(&self, state: &State) -> bool {
        state.1 == self.goals
    }
}

/// The same rules as a step function. So that a walk can be long, it is won after a number of moves.
struct Shift {
    level: Sokoban,
    len: usize,
}

impl dungeon::Replay for Shift {
    type State = (State, usize);
    type Move = u8;

    fn start(&self) -> (State, usize) {
        (self.level.first, 0)
    }

    /// The hint makes the compiler treat this step alike in both loops.
    #[inline]
    fn step(&self, ((keeper, crates), made): &mut (State, usize), &way: &u8) -> Option<i32> {
        let to = keeper.wrapping_add(way);
        if self.level.is_wall[to as usize] {
            return None;
        } else if let Some(pushed) = crates.iter().position(|&at| at == to) {
            let beyond = to.wrapping_add(way);
            if self.level.is_wall[beyond as usize] || crates.contains(&beyond) {
                return None;
            }
            crates[pushed] = beyond;
        }
        *keeper = to;
        *made += 1;
        Some(0)
    }

    fn is_won(&self, state: &(State, usize)) -> bool {
        state.1 == self.len
    }
}

/// The time of `Search::play` on a random walk, as a multiple of that of the game's own loop.
fn replay_ratio(seed: u64) -> Option<f64> {
    use dungeon::Replay;

    let game = Shift { level: Sokoban::random(seed), len: 10_000 };
    let random = &mut Random(seed);
    let mut state = game.start();
    let tried = (0..100 * game.len).map(|_| WAYS[random.below(4)]);
    let moves: Vec<u8> =
        tried.filter(|way| game.step(&mut state, way).is_some()).take(game.len).collect();
    let own_loop = |game: &Shift, moves: &[u8]| {
        let mut state = game.start();
        moves.iter().any(|way| game.step(&mut state, way).is_none() || game.is_won(&state))
            && game.is_won(&state)
    };
    let times = medians(201, 2, |case| match case {
        0 => seconds(|| own_loop(black_box(&game), black_box(&moves))),
        _ => seconds(|| Search::new().play(black_box(&game), black_box(&moves))),
    });
    own_loop(&game, &moves).then(|| times[1] / times[0])
}

fn replay() {
    let mut ratios: Vec<f64> = (0..).filter_map(replay_ratio).take(LEVELS).collect();
    ratios.sort_by(f64::total_cmp);
    println!(
        "play / own loop: median {:.2}×, worst {:.2}×",
        ratios[LEVELS / 2],
        ratios[LEVELS - 1]
    );
}

/// A square of this side, walked four ways from corner to corner. With `has_health` each room hurts,
/// but for one in fifty that heals.
struct Field {
    side: u32,
    has_health: bool,
}

impl Game for Field {
    type State = (u32, u32);
    type Move = ();

    fn start(&self) -> (u32, u32) {
        (0, 0)
    }

    fn moves(&self, &(row, col): &(u32, u32)) -> impl IntoIterator<Item = ((), (u32, u32), i32)> {
        let around = [
            (row, col + 1),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row.wrapping_sub(1), col),
        ];
        around.into_iter().filter(|to| to.0 < self.side && to.1 < self.side).map(|to| {
            let random = &mut Random(u64::from(to.0) << 32 | u64::from(to.1));
            let change = if random.percent(2) { 4 } else { -random.within(1..=9) };
            ((), to, if self.has_health { change } else { 0 })
        })
    }

    fn is_won(&self, state: &(u32, u32)) -> bool {
        *state == (self.side - 1, self.side - 1)
    }
}

/// The most memory that this process has had, in kilobytes.
fn peak() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    line.and_then(|line| line.trim().trim_end_matches(" kB").parse().ok()).unwrap_or(f64::NAN)
}

/// If this process was started for one run, makes it and prints its seconds, kilobytes and answer.
pub fn serves_as_a_child() -> bool {
    let Ok(task) = std::env::var(CHILD) else { return false };
    let (kind, number) = task.split_once(' ').unwrap();
    let number: u32 = number.parse().unwrap();
    let sokoban = Sokoban::random(number.into());
    let search = Search::new().max_states(20_000_000).max_memory(usize::MAX);
    let before = peak();
    let mut answer = 0;
    let time = seconds(|| {
        answer = match kind {
            "bfs" => sokoban.baseline(|| {}),
            "search" => search.solve(&sokoban).unwrap().moves().len(),
            "bfs_free" => {
                let field = Field { side: number, has_health: false };
                let onward = |at: &(u32, u32)| {
                    field.moves(at).into_iter().map(|own| own.1).collect::<Vec<_>>()
                };
                pathfinding::prelude::bfs(&(0, 0), onward, |at| field.is_won(at)).unwrap().len() - 1
            }
            _ => search
                .solve(&Field { side: number, has_health: kind == "health" })
                .unwrap()
                .moves()
                .len(),
        }
    });
    println!("{time} {} {answer}", peak() - before);
    true
}

/// The seconds, the kilobytes and the answer of the quickest of three runs.
fn run(kind: &str, number: u64) -> Vec<f64> {
    let once = |_| {
        let output = Command::new(std::env::current_exe().unwrap())
            .env(CHILD, format!("{kind} {number}"))
            .output()
            .unwrap();
        String::from_utf8(output.stdout)
            .unwrap()
            .split_whitespace()
            .map(|word| word.parse().unwrap())
            .collect::<Vec<f64>>()
    };
    (0..3).map(once).min_by(|a, b| a[0].total_cmp(&b[0])).unwrap()
}

pub fn report() {
    replay();
    let mut sizes = Vec::new();
    let mut ratios = [Vec::new(), Vec::new()];
    for seed in 0.. {
        let states = Cell::new(0_usize);
        Sokoban::random(seed).baseline(|| states.set(states.get() + 1));
        if states.get() >= 50_000 {
            let [baseline, ours] = ["bfs", "search"].map(|kind| run(kind, seed));
            assert_eq!(baseline[2], ours[2]);
            (0..2).for_each(|figure| ratios[figure].push(ours[figure] / baseline[figure]));
            sizes.push(states.get());
        }
        if sizes.len() == LEVELS {
            break;
        }
    }
    sizes.sort_unstable();
    println!(
        "{LEVELS} Sokoban levels: median {} states, most {}",
        sizes[LEVELS / 2],
        sizes[LEVELS - 1]
    );
    for (name, ratios) in ["time", "memory"].into_iter().zip(&mut ratios) {
        ratios.sort_by(f64::total_cmp);
        println!(
            "Search / bfs, {name}: median {:.2}×, worst {:.2}×",
            ratios[LEVELS / 2],
            ratios[LEVELS - 1]
        );
    }
    for kind in ["bfs_free", "free", "health"] {
        let [small, large] = [632, 2000].map(|side| run(kind, side));
        println!(
            "a field, {kind}: 4 million states take {:.2} s and {:.0} MB, which is {:.1}× and \
             {:.1}× of 400,000",
            large[0],
            large[1] / 1000.0,
            large[0] / small[0],
            large[1] / small[1]
        );
    }
}
