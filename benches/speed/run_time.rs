//! The functions at run time, optimised.

use std::hint::black_box;

use dungeon::{WALL, min_hp, min_hp_rows};

use crate::{medians, seconds, square};

const SIDE: usize = 200;
const FAR: i32 = 1 << 30;
type Grid = [[i32; SIDE]; SIDE];

/// The rolling-row loop that one writes first. It knows no walls, and checks no range.
fn plain(grid: &Grid) -> u32 {
    let mut needs = [FAR; SIDE + 1];
    needs[SIDE - 1] = 1;
    for row in grid.iter().rev() {
        for col in (0..SIDE).rev() {
            needs[col] = (needs[col].min(needs[col + 1]) - row[col]).max(1);
        }
    }
    needs[0] as u32
}

/// The same with walls. On x86-64 LLVM turns the `cmov`s of [`plain`] into branches, which random
/// grids mispredict, and leaves these alone.
fn with_walls(grid: &Grid) -> u32 {
    let mut needs = [FAR; SIDE + 1];
    needs[SIDE - 1] = 1;
    for row in grid.iter().rev() {
        for col in (0..SIDE).rev() {
            needs[col] = if row[col] == WALL {
                FAR
            } else {
                (needs[col].min(needs[col + 1]) - row[col]).max(1)
            };
        }
    }
    needs[0] as u32
}

fn only_reading(grid: &Grid) -> u32 {
    grid.as_flattened().iter().fold(0, |all, &room| all ^ room) as u32
}

pub fn report() {
    type Solver = fn(&Grid) -> u32;
    let all: [(&str, Solver); 5] = [
        ("plain loop", plain),
        ("plain loop with a wall test", with_walls),
        ("min_hp", min_hp),
        ("min_hp_rows", |grid| min_hp_rows(grid).unwrap()),
        ("only reading the grid", only_reading),
    ];
    for walls in [0, 10] {
        let solvers = if walls == 0 { &all[..] } else { &all[1..] };
        // Several grids, so that the processor cannot learn the branches of one.
        let array =
            |rows: Vec<Vec<i32>>| std::array::from_fn(|row| rows[row][..].try_into().unwrap());
        let grids: Vec<Grid> = (0..4).map(|seed| array(square(SIDE, walls, seed))).collect();
        grids.iter().for_each(|grid| {
            all[2..4].iter().for_each(|solver| assert_eq!(solver.1(grid), solvers[0].1(grid)))
        });
        let times = medians(501, solvers.len(), |i| {
            seconds(|| {
                grids.iter().map(|grid| u64::from(solvers[i].1(black_box(grid)))).sum::<u64>()
            }) * 1e6
                / grids.len() as f64
        });
        println!("{walls}% walls: the time, and how many times faster than each plain loop");
        for ((name, _), time) in solvers.iter().zip(&times) {
            let ratios = times[..solvers.len() - 3]
                .iter()
                .map(|baseline| format!("{:>7.1}×", baseline / time));
            println!("  {name:<34}{time:>7.1} µs{}", ratios.collect::<String>());
        }
    }
}
