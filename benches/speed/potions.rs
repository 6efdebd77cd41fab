//! How many one-time potions are solved exactly, and what running out of work costs.

use dungeon::{Moves, Potions, Rules, solve_rows};

use crate::compiler::{Compiler, level};
use crate::random::{Random, literal};

const MAZES: u64 = 20;
const ONCE: Rules = Rules::new().moves(Moves::FourWay).potions(Potions::Once);

/// A 50×50 maze with this percentage of its walls opened, and this effect in its exit.
fn maze(seed: u64, potions: usize, opened: usize, exit: i32) -> Vec<Vec<i32>> {
    let random = &mut Random(seed);
    let mut grid = random.maze(50, -3..=-1, opened);
    random.scatter(&mut grid, potions, 10..=30);
    grid[49][49] = exit;
    grid
}

/// Whether the answer differs both from that without potions and from that with refilling ones.
/// A level that ran out of work counts too.
fn potions_matter(grid: &[Vec<i32>], answer: Option<u32>) -> bool {
    let hp = |grid: &[Vec<i32>]| solve_rows(grid, ONCE.potions(Potions::Refill)).unwrap().min_hp();
    let dry: Vec<Vec<i32>> =
        grid.iter().map(|row| row.iter().map(|&room| room.min(0)).collect()).collect();
    answer.is_none_or(|answer| hp(grid) < answer && answer < hp(&dry))
}

pub fn report(compiler: &Compiler) {
    println!("solved / mazes where potions matter, of {MAZES}");
    for (name, opened, exit) in [
        ("no loops", 0, -1),
        ("10% opened", 10, -1),
        ("30% opened", 30, -1),
        ("10% opened, exit -600", 10, -600),
    ] {
        print!("{name:<24}");
        for potions in [16, 19, 24, 40, 60, 100, 150] {
            let answers =
                (0..MAZES).map(|seed| maze(seed, potions, opened, exit)).filter_map(|grid| {
                    let answer = solve_rows(&grid, ONCE).ok().map(|level| level.min_hp());
                    potions_matter(&grid, answer).then_some(answer.is_some())
                });
            let answers: Vec<bool> = answers.collect();
            print!(
                "{potions:>5}: {:>2}/{:<2}",
                answers.iter().filter(|&&solved| solved).count(),
                answers.len()
            );
        }
        println!();
    }

    let random = &mut Random(1);
    let mut crowded = |potions| {
        let mut grid = random.grid((200, 200), -9..=-1, 0);
        grid[0][..9].fill(-1);
        random.scatter(&mut grid, potions, 10..=30);
        grid[199][199] = -1000;
        format!("{}, moves = four_way, potions = once", literal(&grid))
    };
    let hundreds = crowded(400);
    let thousands = crowded(2000);
    // Loot that equals damage puts every health on the Pareto front.
    let tolls = Random(2).grid((200, 200), -1000..=0, 0);
    let loot: Vec<Vec<i32>> =
        tolls.iter().map(|row| row.iter().map(|&room| -room).collect()).collect();
    println!("past the default work limit");
    for (name, input) in [
        (
            "50×50, 60 potions, exit -600",
            format!("{}, moves = four_way, potions = once", literal(&maze(0, 60, 10, -600))),
        ),
        ("200×200, 400 potions", hundreds),
        ("200×200, 2000 potions", thousands),
        (
            "200×200, loot that equals damage",
            format!("{tolls:?}, loot = {loot:?}, loot_hp = 200_000"),
        ),
    ] {
        let (seconds, megabytes, errors) = compiler.watch(&level(&input));
        let outcome = if errors.contains("`work_limit`") {
            "stopped"
        } else if errors.is_empty() {
            "solved"
        } else {
            &errors
        };
        println!("{name:<36}{seconds:>5.1} s {megabytes:>5} MB  {outcome}");
    }
}
