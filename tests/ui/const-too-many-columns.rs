use dungeon::*;

const HP: u32 = min_hp(&[[0; 201]]);

fn main() {}
