use dungeon::{Level, level};

const CRYPT: Level = level! {
    map = "
        S.^#+
        .#^#.
        .+^#E
    ",
    legend = { '^' => -4, '+' => 6 },
    moves = four_way,
    potions = once,
};

const HP: u32 = CRYPT.min_hp();

fn main() {}
