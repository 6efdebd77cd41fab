use dungeon::*;

const HP: u32 = solve(&[[0]], Rules::new().moves(Moves::FourWay)).min_hp();

fn main() {}
