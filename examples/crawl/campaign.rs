//! The levels. One that cannot be won, or is easier than the one before, fails the build.

use dungeon::{Level, levels};

pub const CAMPAIGN: &[Level] = levels! {
    files = [
        "examples/crawl/levels/gate.txt",
        "examples/crawl/levels/cellar.txt",
        "examples/crawl/levels/maze.txt",
        "examples/crawl/levels/cistern.txt",
        "examples/crawl/levels/barracks.txt",
        "examples/crawl/levels/lair.txt",
    ],
    legend = { '~' => -1, '^' => -2, 'g' => -4, 'D' => -9, '+' => 5 },
    moves = four_way,
    potions = once,
    max_hp = 25,
    deny = [easier_than_previous, unreachable_items],
};
