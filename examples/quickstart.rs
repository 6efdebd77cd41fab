//! The three uses of `dungeon`. Everything here is worked out while it compiles.

use dungeon::{Level, Moves, Potions, Rules, WALL, dungeon, level, solve};

// 1. A grid literal becomes a number.
const HP: u32 = dungeon![[-2, -3, 3], [-5, -10, 1], [10, 30, -5]];

// 2. A table of game data, from named constants: the same hall with ever worse traps.
const RAT: i32 = -2;
const WELL: i32 = 1;
const RULES: Rules = Rules::new().moves(Moves::FourWay).potions(Potions::Refill).max_hp(30);

const fn hall(trap: i32) -> u32 {
    let rooms = [[0, WALL, RAT, WELL, RAT], [RAT, WALL, trap, WALL, RAT], [0, RAT, 0, trap * 3, 0]];
    solve(&rooms, RULES).min_hp()
}
const STARTING_HP: [(&str, u32); 3] =
    [("easy", hall(-1)), ("normal", hall(-4)), ("hard", hall(-9))];

// 3. A level that is validated. Wall the exit off, or make the spikes worse, and the build fails.
const CRYPT: Level = level! {
    map = "
        S.^#+
        .#^..
        .+^^E
    ",
    legend = { '^' => -4, '+' => 6 },
    moves = four_way,
    potions = once,
    expect_hp = 1..=5,
};

fn main() {
    println!("The grid needs {HP} health.\n");
    for (difficulty, hp) in STARTING_HP {
        println!("On {difficulty} the hall needs {hp}.");
    }
    println!("\nThe crypt: {CRYPT}");
}
