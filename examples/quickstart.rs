//! The three uses of `dungeon`. Everything here is worked out while it compiles.

use dungeon::{Level, WALL, check, constants, dungeon, level, min_hp};

// 1. A grid literal becomes a number.
const HP: u32 = dungeon![[-2, -3, 3], [-5, -10, 1], [10, 30, -5]];

// 2. A table of game data. This gives `Difficulty`, with the numbers that the level is proven with.
constants! { include = "examples/quickstart.dungeon" }

const fn hall(on: Difficulty) -> u32 {
    min_hp(&[[0, -on.rat(), WALL], [-on.spikes(), -on.spikes(), -on.rat()]])
}
const STARTING_HP: [u32; 3] =
    [hall(Difficulty::Easy), hall(Difficulty::Normal), hall(Difficulty::Hard)];

// 3. A level that is validated on every difficulty. Wall its exit off, or make the rats much worse,
// and the build fails.
check! { include = "examples/quickstart.dungeon" }
const CRYPT: Level = level! { include = "examples/quickstart.dungeon", difficulty = normal };

fn main() {
    println!("The grid needs {HP} health.\n");
    for (on, hp) in Difficulty::ALL.into_iter().zip(STARTING_HP) {
        println!("On {} the hall needs {hp} of {} hearts.", on.name(), on.hearts());
    }
    println!("\nThe crypt: {CRYPT}");
}
