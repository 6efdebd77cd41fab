//! The three uses of `dungeon`. Everything here is worked out while it compiles.

use dungeon::{Level, dungeon, level, min_hp};

// 1. A grid literal becomes a number.
const HP: u32 = dungeon![[-2, -3, 3], [-5, -10, 1], [10, 30, -5]];

// 2. A table of game data, from any const expression: the same hall with ever worse traps.
const fn hall(trap: i32) -> [[i32; 3]; 3] {
    [[-2, trap, 3], [trap, -10, 1], [10, 30, trap]]
}
const STARTING_HP: [(&str, u32); 3] =
    [("easy", min_hp(&hall(-1))), ("normal", min_hp(&hall(-5))), ("hard", min_hp(&hall(-9)))];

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
