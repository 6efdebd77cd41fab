//! Games of ordinary size that are hard to decide, through the command and through `check!`. And the
//! margin of a dungeon, against its `min_hp`.

use dungeon::{LevelBuf, Loader, MemoryFiles, Pos};

use crate::compiler::Compiler;
use crate::mechanics::{Map, RULES, crowded, reach, scatter, text};
use crate::random::Random;
use crate::seconds;

const GAMES: u64 = 3;
/// A chamber is three rooms wide, and a wall follows it.
const PITCH: usize = 4;
const LEVERS: [(u8, u8); 3] = [(b'1', b'X'), (b'2', b'Y'), (b'3', b'Z')];
const LEGEND: &str = r#"moves = four_way, allow = [missing_names], legend = {
    'g' => once(-2), 'm' => once(-4), 'O' => (once(-8), resist("sword", 2)), 'p' => once(5),
    'h' => once(10), 'k' => item("key"), 'D' => door("key"), 's' => item("sword"),
    'c' => item("coin"), '$' => (door("coin", 5), once(10)), 'G' => gate("coin", WANTED),
    '^' => one_way(up), 'v' => one_way(down), '<' => one_way(left), '>' => one_way(right),
    '1' => switch("x"), '2' => switch("y"), '3' => switch("z"),
    'X' => gate("x"), 'Y' => gate("y"), 'Z' => gate("z") }"#;

/// The maps of one level or of a campaign, and the options and legend that go with them.
struct Game {
    maps: Vec<Map>,
    rules: String,
}

/// A square of chambers, which doorways join as a tree.
struct Castle {
    map: Map,
    /// The middle of each chamber, in the order in which they were joined. The first has the start.
    chambers: Vec<Pos>,
    /// For each chamber but the first, the chamber before it and the doorway from there.
    doorways: Vec<(Pos, Pos)>,
}

fn halfway(one: Pos, other: Pos) -> Pos {
    (one.0.midpoint(other.0), one.1.midpoint(other.1))
}

impl Castle {
    fn new(random: &mut Random, side: usize) -> Self {
        let size = side * PITCH + 1;
        let is_wall = |index: usize| index.is_multiple_of(PITCH);
        let mark = |row, col| if is_wall(row) || is_wall(col) { b'#' } else { b'.' };
        let map = (0..size).map(|row| (0..size).map(|col| mark(row, col)).collect()).collect();
        let mut castle = Self { map, chambers: vec![(2, 2)], doorways: Vec::new() };
        while castle.chambers.len() < side * side {
            // Growing mostly from the newest chambers makes long branches.
            let count = castle.chambers.len();
            let back = if random.percent(80) { count.min(4) } else { count };
            let from = castle.chambers[count - 1 - random.below(back)];
            let to = Self::beside(from)[random.below(4)].0;
            if to.0 < size && to.1 < size && !castle.chambers.contains(&to) {
                castle.chambers.push(to);
                castle.doorways.push((from, halfway(from, to)));
                castle.set(halfway(from, to), b'.');
            }
        }
        castle.set((2, 2), b'S');
        castle.set(castle.chambers[side * side - 1], b'E');
        castle
    }

    /// The chambers around one, which may lie outside the map, and the ledge that leads to each.
    fn beside((row, col): Pos) -> [(Pos, u8); 4] {
        [
            ((row, col + PITCH), b'>'),
            ((row + PITCH, col), b'v'),
            ((row, col.wrapping_sub(PITCH)), b'<'),
            ((row.wrapping_sub(PITCH), col), b'^'),
        ]
    }

    fn set(&mut self, at: Pos, mark: u8) {
        self.map[at.0][at.1] = mark;
    }

    /// Puts a mark on the floor of a chamber, unless it is full. Says whether it did.
    fn put(&mut self, random: &mut Random, chamber: Pos, mark: u8) -> bool {
        let rooms = (0..9).map(|index| (chamber.0 + index / 3 - 1, chamber.1 + index % 3 - 1));
        let floor: Vec<Pos> = rooms.filter(|at| self.map[at.0][at.1] == b'.').collect();
        scatter(random, &mut self.map, &floor, &[mark], floor.len().min(1));
        !floor.is_empty()
    }
}

/// A campaign that keeps swords, keys and coins. Every third level has shops.
fn quest(random: &mut Random, levels: usize) -> Game {
    let level = |number: usize| {
        let mut castle = Castle::new(random, 5);
        for (before, doorway) in castle.doorways.clone() {
            let shops = if number % 3 == 2 { 10 } else { 0 };
            for (mark, chance) in [(b'p', 20), (b'h', 10), (b'c', 30), (b'$', shops)] {
                if random.percent(chance) {
                    castle.put(random, before, mark);
                }
            }
            let is_locked = random.percent(20) && castle.put(random, before, b'k');
            castle.set(doorway, if is_locked { b'D' } else { b".gmmO"[random.below(5)] });
        }
        if number.is_multiple_of(5) {
            let chamber = castle.chambers[random.below(25)];
            castle.put(random, chamber, b's');
        }
        castle.map
    };
    let options = r#"max_hp = 30, keep = ["sword", "key", "coin"]"#;
    let rules = format!("{options}, {}", LEGEND.replace("WANTED", "1"));
    Game { maps: (0..levels).map(level).collect(), rules }
}

/// Doors, levers, and ledges that lead back to earlier chambers, which are checked for soft locks.
fn ledges(random: &mut Random, side: usize) -> Game {
    let mut castle = Castle::new(random, side);
    let mut levers = LEVERS.to_vec();
    for (index, (before, doorway)) in castle.doorways.clone().into_iter().enumerate() {
        if let Some(&(lever, gate)) = levers.last()
            && random.below(side * side) < 4
            && castle.put(random, before, lever)
        {
            levers.pop();
            castle.set(doorway, gate);
        } else if random.percent(30) && castle.put(random, before, b'k') {
            castle.set(doorway, b'D');
            let earlier = castle.chambers[random.below(index + 1)];
            if random.percent(50) {
                castle.put(random, earlier, b'k');
            }
        }
    }
    for (index, chamber) in castle.chambers.clone().into_iter().enumerate() {
        for (other, ledge) in Castle::beside(chamber) {
            if castle.chambers[..index].contains(&other) && random.percent(30) {
                let (row, col) = halfway(chamber, other);
                if castle.map[row][col] == b'#' {
                    castle.set((row, col), ledge);
                }
            }
        }
    }
    let rules = format!("deny = [soft_locks], {}", LEGEND.replace("WANTED", "1"));
    Game { maps: vec![castle.map], rules }
}

/// An open field with a step cost, whose exit wants two thirds of the coins.
fn coins(random: &mut Random, count: usize) -> Game {
    let side = count * 7 / 10;
    let mut map = vec![vec![b'.'; side]; side];
    map[0][0] = b'S';
    map[side - 2][side - 1] = b'#';
    map[side - 1][side - 2..].copy_from_slice(b"GE");
    let rooms = reach(&map, (0, 0), &|_| true);
    for (marks, count) in [(&b"c"[..], count), (b"gm", count), (b"p", count / 4)] {
        scatter(random, &mut map, &rooms, marks, count);
    }
    let legend = LEGEND.replace("WANTED", &(count * 2).div_ceil(3).to_string());
    Game { maps: vec![map], rules: format!("step_cost = 1, max_hp = {}, {legend}", count * 7 / 3) }
}

/// What one run took, and whether it passed or proved a failure.
struct Run {
    seconds: f64,
    is_decided: bool,
}

impl Run {
    fn new(seconds: f64, output: &str) -> Self {
        Self { seconds, is_decided: !output.contains("`work_limit`") }
    }
}

/// Runs the command and the macro on a game.
fn check(compiler: &Compiler, name: &str, game: &Game) -> (Run, Run) {
    for (number, map) in game.maps.iter().enumerate() {
        compiler.folder.write(&format!("{name}_{number:02}.txt"), text(map));
    }
    let source = if game.maps.len() > 1 { "campaign" } else { "files" };
    let rules = format!("{name}.dungeon");
    compiler.folder.write(&rules, format!("{source} = [\"{name}_*.txt\"], {}", game.rules));
    let mut command = compiler.dungeon(&["check", &rules]);
    let mut output = String::new();
    let time = seconds(|| {
        let printed = command.output().unwrap();
        output = String::from_utf8([printed.stdout, printed.stderr].concat()).unwrap();
    });
    assert!(output.contains("ok ") || output.contains("FAIL "), "{name} was not read: {output}");
    let (in_macro, _, errors) = compiler.watch(&format!("dungeon::check!(include = {rules:?});"));
    (Run::new(time, &output), Run::new(in_macro, &errors))
}

fn summary(mut runs: Vec<Run>) -> String {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    format!(
        "{} of {} decided, median {:.2} s, most {:.2} s",
        runs.iter().filter(|run| run.is_decided).count(),
        runs.len(),
        runs[runs.len() / 2].seconds,
        runs[runs.len() - 1].seconds
    )
}

/// The time of a level that starts with full health, against that of its `min_hp` under the least cap that
/// wins. Both are optimised.
fn margins() {
    const FULL: u32 = 120;
    let sizes = [(40, 10, 8), (80, 20, 12), (150, 30, 20)];
    let mut ratios = Vec::new();
    for (size, seed) in sizes.into_iter().flat_map(|size| (0..GAMES).map(move |seed| (size, seed)))
    {
        let map = text(&crowded(seed, size));
        let solve = |options: String| {
            let files = MemoryFiles::new().with("maze.txt", map.clone());
            let rules = format!("file = \"maze.txt\", {RULES}, {options}");
            let loader = Loader::new().with_files(files).with_rules(&rules).unwrap();
            let mut level = None::<LevelBuf>;
            (seconds(|| level = loader.levels().ok().and_then(|mut all| all.pop())), level)
        };
        let (time, level) = solve(format!("max_hp = {FULL}, start_hp = {FULL}"));
        if let Some(margin) = level.and_then(|level| level.as_level().margin()) {
            ratios.push(time / solve(format!("max_hp = {}", FULL - margin)).0);
        }
    }
    ratios.sort_by(f64::total_cmp);
    println!(
        "the margin: exact for {} of {}, against `min_hp` at the least cap median {:.1}×, most {:.1}×",
        ratios.len(),
        sizes.len() as u64 * GAMES,
        ratios[ratios.len() / 2],
        ratios[ratios.len() - 1]
    );
}

pub fn report(compiler: &Compiler) {
    type Generator = fn(&mut Random, usize) -> Game;
    let families: [(&str, Generator, [usize; 2]); 3] =
        [("quest", quest, [10, 30]), ("ledges", ledges, [6, 10]), ("coins", coins, [20, 30])];
    for (family, generate, sizes) in families {
        for size in sizes {
            let run = |seed| {
                let game = generate(&mut Random(seed), size);
                check(compiler, &format!("{family}_{size}_{seed}"), &game)
            };
            let (command, in_macro) = (0..GAMES).map(run).unzip();
            println!("{family} {size}: command {}; check! {}", summary(command), summary(in_macro));
        }
    }
    margins();
}
