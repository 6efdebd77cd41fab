//! Whole `rustc` runs on dungeons of monsters, potions, keys and doors, and on levels that fail.

use dungeon::{Pos, WALL};

use crate::compiler::{Compiler, level};
use crate::medians;
use crate::random::{Random, literal};

/// A mark for each room.
pub type Map = Vec<Vec<u8>>;

const SIDE: usize = 41;
const DUNGEONS: u64 = 10;
pub const RULES: &str = "moves = four_way, legend = { \
    'g' => once(-3), 'o' => once(-7), 't' => once(-12), '+' => once(5), '!' => once(18), \
    'a'..='c' => item(mark), 'A'..='C' => door(mark), '$' => item(\"gem\"), '^' => -2, \
    'G' => (once(-3), resist(\"sword\", 1)), 'O' => (once(-7), resist(\"sword\", 2)), \
    'T' => (once(-12), resist(\"sword\", 3)), '/' => item(\"sword\") }";

pub fn maze(random: &mut Random, side: usize, opened: usize) -> Map {
    let marks =
        |row: Vec<i32>| row.iter().map(|&room| if room == WALL { b'#' } else { b'.' }).collect();
    random.maze(side, 0..=0, opened).into_iter().map(marks).collect()
}

pub fn text(map: &Map) -> String {
    String::from_utf8(map.join(&b'\n')).unwrap()
}

pub fn around(map: &Map, (row, col): Pos) -> impl Iterator<Item = Pos> {
    [(row, col + 1), (row + 1, col), (row, col.wrapping_sub(1)), (row.wrapping_sub(1), col)]
        .into_iter()
        .filter(|at| at.0 < map.len() && at.1 < map.len() && map[at.0][at.1] != b'#')
}

/// The rooms that a walk across those that it `enters` reaches, the nearest first.
pub fn reach(map: &Map, from: Pos, enters: &dyn Fn(Pos) -> bool) -> Vec<Pos> {
    pathfinding::prelude::bfs_reach(from, |&at| around(map, at).filter(|&to| enters(to))).collect()
}

pub fn scatter(random: &mut Random, map: &mut Map, rooms: &[Pos], marks: &[u8], count: usize) {
    let mut floor: Vec<&Pos> = rooms.iter().filter(|at| map[at.0][at.1] == b'.').collect();
    for _ in 0..count {
        let at = floor.swap_remove(random.below(floor.len()));
        map[at.0][at.1] = marks[random.below(marks.len())];
    }
}

/// A maze with loops. Each door stands on what was a shortest way out past no other door, if there
/// is one, and its key lies before the doors that came later.
fn dungeon(seed: u64, things: &[(&[u8], usize)], keys: usize) -> Map {
    let random = &mut Random(seed);
    let exit = (SIDE - 1, SIDE - 1);
    let mut map = maze(random, SIDE, 5);
    map[0][0] = b'S';
    map[exit.0][exit.1] = b'E';
    let rooms = reach(&map, (0, 0), &|at| at != exit);
    for _ in 0..keys {
        let cost = |at: Pos| (at, if map[at.0][at.1].is_ascii_uppercase() { 1000 } else { 1 });
        let way = pathfinding::prelude::dijkstra(
            &(0, 0),
            |&at| around(&map, at).map(cost),
            |&at| at == exit,
        );
        scatter(random, &mut map, &way.unwrap().0[30..], b"ABC", 1);
    }
    let mut shut: Vec<Pos> =
        rooms.iter().copied().filter(|at| b"ABC".contains(&map[at.0][at.1])).collect();
    while !shut.is_empty() {
        let open = reach(&map, (0, 0), &|at| at != exit && !shut.contains(&at));
        let next = shut.iter().position(|&door| around(&map, door).any(|at| open.contains(&at)));
        let door = shut.remove(next.unwrap());
        let key = map[door.0][door.1].to_ascii_lowercase();
        scatter(random, &mut map, &open, &[key], 1);
    }
    things.iter().for_each(|&(marks, count)| scatter(random, &mut map, &rooms, marks, count));
    map
}

/// Prints how many builds end otherwise than at the work limit, and what they take.
fn tally_maps(compiler: &Compiler, name: &str, options: &str, map: &dyn Fn(u64) -> Map) {
    tally(compiler, name, &|seed| format!("map = {:?}, {RULES}, {options}", text(&map(seed))));
}

/// The same for any input of `level!`.
pub fn tally(compiler: &Compiler, name: &str, input: &dyn Fn(u64) -> String) {
    let mut runs: Vec<_> = (0..DUNGEONS).map(|seed| compiler.watch(&level(&input(seed)))).collect();
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let count = |test: &dyn Fn(&str) -> bool| runs.iter().filter(|run| test(&run.2)).count();
    println!(
        "{name:<44}{:>2} pass, {:>2} out of work, of {DUNGEONS}; median {:.2} s, most {:.1} s and \
         {} MB",
        count(&|errors| !errors.contains("error")),
        count(&|errors| errors.contains("stopped at the `work_limit`")),
        runs[runs.len() / 2].0,
        runs[runs.len() - 1].0,
        runs.iter().map(|run| run.1).max().unwrap()
    );
}

pub fn crowded(seed: u64, (monsters, potions, keys): (usize, usize, usize)) -> Map {
    dungeon(seed, &[(b"got", monsters), (b"++!", potions)], keys)
}

pub fn report(compiler: &Compiler) {
    for size in [(40, 10, 8), (80, 20, 12), (150, 30, 20)] {
        for options in ["", "max_hp = 30"] {
            tally_maps(compiler, &format!("{size:?} {options}"), options, &|seed| {
                crowded(seed, size)
            });
        }
    }
    for (monsters, potions, keys) in [(40, 10, 8), (80, 20, 12)] {
        for options in ["", "max_hp = 30"] {
            let things: [(&[u8], usize); 4] =
                [(b"got", monsters / 2), (b"GOT", monsters / 2), (b"++!", potions), (b"/", 3)];
            let name = format!("({monsters}, {potions}, {keys}), three swords {options}");
            tally_maps(compiler, &name, options, &|seed| dungeon(seed, &things, keys));
        }
    }
    tally_maps(compiler, "200 things to collect", "collect = all", &|seed| {
        dungeon(seed, &[(b"$", 200)], 0)
    });
    tally_maps(compiler, "soft locks, 20 keys", "deny = [soft_locks]", &|seed| {
        dungeon(seed, &[], 20)
    });
}

/// What a failing build costs, with its suggestion.
pub fn mending(compiler: &Compiler) {
    let mut grid = Random(1).grid((200, 200), -9..=0, 10);
    grid[0][..9].fill(0);
    grid[199][190..].fill(0);
    let open = level(&format!("{}, moves = four_way", literal(&grid)));
    grid[100..103].iter_mut().for_each(|row| row.fill(WALL));
    let shut = level(&format!("{}, moves = four_way", literal(&grid)));
    let times = medians(11, 2, |case| {
        let (seconds, _, errors) = compiler.watch([&open, &shut][case]);
        assert_eq!(errors.is_empty(), case == 0);
        seconds
    });
    println!("200×200, walled off / passing: {:.2}×", times[1] / times[0]);
    tally_maps(compiler, "(150, 30, 20), too hard", "expect_hp = ..=1", &|seed| {
        crowded(seed, (150, 30, 20))
    });
    tally_maps(compiler, "(150, 30, 20), too low a cap", "max_hp = 13", &|seed| {
        crowded(seed, (150, 30, 20))
    });
}
