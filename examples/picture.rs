//! Draws the README's picture: `cargo run --example picture > docs/vault.svg`.

use dungeon::{Level, level};

const VAULT: Level = level! {
    file = "docs/levels/vault.txt",
    legend = { '~' => -1, '^' => -4, 'D' => (-9, loot(50)), '+' => 6, '$' => loot(10) },
    moves = right_down,
    loot_hp = 15,
    keep_needs = true,
};

fn main() {
    print!("{}", VAULT.svg());
}
