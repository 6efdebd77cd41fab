//! A maze of 26 keys and gates, in which every step costs and every key must be fetched.

use dungeon::{Layout, Moves, Pos, Rules};

use crate::compiler::{Compiler, level};
use crate::mechanics::{Map, around, reach, text};
use crate::random::Random;
use crate::seconds;

const SIDE: usize = 81;
const START: Pos = (SIDE / 2, SIDE / 2);

/// Each gate is on the way to a later key, so the keys can be fetched in the alphabet's order.
fn maze(seed: u64) -> Map {
    let random = &mut Random(seed);
    let mut map = crate::mechanics::maze(random, SIDE, 0);
    map[START.0][START.1] = b'@';
    let rooms = reach(&map, START, &|_| true);
    let mut keys: Vec<Pos> = Vec::new();
    for key in b'a'..=b'z' {
        let floor: Vec<Pos> = rooms.iter().copied().filter(|at| map[at.0][at.1] == b'.').collect();
        keys.push(floor[random.below(floor.len())]);
        map[keys[keys.len() - 1].0][keys[keys.len() - 1].1] = key;
    }
    for (index, gate) in (b'A'..=b'Z').enumerate() {
        for _ in 0..200 {
            let at = rooms[random.below(rooms.len())];
            let open = reach(&map, START, &|room| room != at);
            let is_fair = keys[..=index].iter().all(|key| open.contains(key));
            let matters = index == 25 || keys.iter().any(|key| !open.contains(key));
            if map[at.0][at.1] == b'.' && is_fair && matters {
                map[at.0][at.1] = gate;
                break;
            }
        }
    }
    map
}

/// The fewest steps, by a breadth-first search over the room and the keys.
fn baseline(map: &Map) -> u32 {
    let onward = |&(at, keys): &(Pos, u32)| {
        around(map, at).filter_map(move |to| match map[to.0][to.1] {
            key @ b'a'..=b'z' => Some((to, keys | 1 << (key - b'a'))),
            gate @ b'A'..=b'Z' if keys >> (gate - b'A') & 1 == 0 => None,
            _ => Some((to, keys)),
        })
    };
    let route = pathfinding::prelude::bfs(&(START, 0), onward, |state| state.1 == (1 << 26) - 1);
    route.unwrap().len() as u32 - 1
}

fn with_layout(map: &Map) -> u32 {
    let mut layout = Layout::new(SIDE, SIDE);
    for at in (0..SIDE * SIDE).map(|i| (i / SIDE, i % SIDE)) {
        let name = || char::from(map[at.0][at.1]).to_string();
        match map[at.0][at.1] {
            b'#' => layout.wall(at),
            b'a'..=b'z' => layout.item(at, &name(), 1),
            b'A'..=b'Z' => layout.gate(at, &name(), 1),
            _ => continue,
        };
    }
    let rules = Rules::new().moves(Moves::FourWay).step_cost(1).no_exits();
    layout.start(START).collect_all().solve(rules).unwrap().min_hp() - 1
}

pub fn report(compiler: &Compiler) {
    for seed in 0..5 {
        let map = &maze(seed);
        let mut steps = [0; 2];
        let times = [0, 1]
            .map(|case| 1000.0 * seconds(|| steps[case] = [baseline, with_layout][case](map)));
        assert_eq!(steps[0], steps[1]);
        let input = format!(
            "map = {:?}, moves = four_way, step_cost = 1, collect = all, exits = none, \
             legend = {{ '@' => start, 'a'..='z' => item(mark), 'A'..='Z' => gate(mark) }}",
            text(map)
        );
        println!(
            "pathfinding {:>6.0} ms, Layout {:>6.1} ms: {:>5.0}× faster; level! {:>5.0} ms",
            times[0],
            times[1],
            times[0] / times[1],
            compiler.milliseconds(&level(&input))
        );
    }
}
