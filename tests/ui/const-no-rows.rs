use dungeon::*;

const HP: u32 = min_hp::<0, 3>(&[]);

fn main() {}
