use dungeon::*;

const HP: u32 = solve(&[[9, -5]], Rules::new().max_hp(5)).min_hp();

fn main() {}
