//! Whole `rustc` runs on levels written in the call.

use crate::compiler::{Compiler, level, plain_array, program};
use crate::random::{Random, literal};
use crate::square;

/// The table that textbooks fill, with a padded border and no test for walls or edges.
const TEXTBOOK: &str = "
const fn textbook(grid: &[[i32; 200]; 200]) -> u32 {
    let mut need = [[1 << 30; 201]; 201];
    need[200][199] = 1;
    let mut r = 200;
    while r > 0 {
        r -= 1;
        let mut c = 200;
        while c > 0 {
            c -= 1;
            let down = need[r + 1][c];
            let right = need[r][c + 1];
            let before = if down < right { down } else { right } - grid[r][c];
            need[r][c] = if before < 1 { 1 } else { before };
        }
    }
    need[0][0] as u32
}";

pub fn classic(compiler: &Compiler) {
    for walls in [0, 10] {
        let grid = square(200, walls, 1);
        let rows = literal(&grid);
        let plain = plain_array(&grid);
        let number = |call: &str| program("u32", &format!("{call}({rows})"));
        let cases = [
            ("empty program", program("u32", "1")),
            ("plain array", plain.clone()),
            ("macro that ignores its input", number("baselines::ignore!")),
            ("macro that walks the tokens", number("baselines::walk!")),
            ("macro on syn::ExprArray", number("baselines::array!")),
            ("dungeon!", number("dungeon!")),
            ("level!", level(&rows)),
        ];
        let times = compiler.times(&cases.each_ref().map(|case| case.1.as_str()));
        println!("{walls}% walls");
        cases
            .iter()
            .zip(&times)
            .for_each(|(case, time)| println!("  {:<50}{time:>6.0} ms", case.0));
        let [_, plain, ignore, walk, syn, dungeon, level] = times[..] else { unreachable!() };
        for (name, ratio) in [
            ("dungeon! / plain array", dungeon / plain),
            ("dungeon! / macro that ignores its input", dungeon / ignore),
            ("macro that walks the tokens / dungeon!", walk / dungeon),
            ("macro on syn::ExprArray / dungeon!", syn / dungeon),
            ("level! / plain array", level / plain),
        ] {
            println!("  {name:<50}{ratio:>6.2}×");
        }
    }
}

/// The const functions. Each runs four times, so that it outweighs the noise in the array's time.
pub fn in_const(compiler: &Compiler) {
    let plain = plain_array(&square(200, 0, 1));
    let four = |call: &str| {
        format!("{plain}{TEXTBOOK}{}", format!("\nconst _: u32 = {call}(&VALUE);").repeat(4))
    };
    let [plain, textbook, min_hp] =
        compiler.times(&[&plain, &four("textbook"), &four("min_hp")])[..]
    else {
        unreachable!()
    };
    println!(
        "min_hp / textbook, both less the array: {:.2}×",
        (min_hp - plain) / (textbook - plain)
    );
    for side in [64, 200] {
        let rules = "Rules::new().moves(Moves::FourWay).potions(Potions::Refill).max_hp(1500)";
        let call = format!("try_solve(&{}, {rules}).is_ok()", literal(&square(side, 10, 1)));
        let (seconds, _, errors) = compiler.watch(&program("bool", &call));
        let outcome = if errors.is_empty() { "solved" } else { "stopped by rustc" };
        println!("four-way try_solve, {side}×{side}: {seconds:.1} s, {outcome}");
    }
}

/// The input for each kind of rules, on a level of this side.
pub fn inputs(side: usize, walls: usize) -> [(&'static str, String); 4] {
    let random = &mut Random(2);
    let grid = square(side, walls, 1);
    let rows = literal(&grid);
    let mut loot = random.grid((side, side), 0..=1000, 0);
    loot.iter_mut()
        .flatten()
        .zip(grid.concat())
        .filter(|pair| pair.1 == dungeon::WALL)
        .for_each(|pair| *pair.0 = 0);
    let mut floor = random.grid((side, side), -5..=-1, walls);
    floor[0][1] = -1;
    floor[side - 1][side - 2] = -1;
    random.scatter(&mut floor, 16, 50..=200);
    [
        ("right/down", rows.clone()),
        (
            "four-way refill with a cap",
            format!("{rows}, moves = four_way, potions = refill, max_hp = 2000"),
        ),
        ("loot", format!("{rows}, loot = {loot:?}")),
        ("once with 16 potions", format!("{}, moves = four_way, potions = once", literal(&floor))),
    ]
}

pub fn rules(compiler: &Compiler) {
    for walls in [0, 10] {
        println!("{walls}% walls");
        compiler
            .against_plain_array(&inputs(200, walls).map(|(name, input)| (name, level(&input))));
    }
    let toll = |first| {
        level(&format!(
            "[{first}, 0, {}], limits = large, moves = four_way, potions = refill",
            "-1000000, ".repeat(500)
        ))
    };
    let times = compiler.times(&[&toll(0), &toll(1)]);
    println!(
        "a route of 10⁹ steps / one of 502: {:.0} ms / {:.0} ms = {:.2}×",
        times[1],
        times[0],
        times[1] / times[0]
    );
}
