use dungeon::*;

const HP: u32 = min_hp(&[[0, WALL], [WALL, 0]]);

fn main() {}
