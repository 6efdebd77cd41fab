use dungeon::*;

const HP: u32 = min_hp(&[[0, 1001]]);

fn main() {}
