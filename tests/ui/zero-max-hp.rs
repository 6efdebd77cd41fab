use dungeon::dungeon;

const HP: u32 = dungeon![[1], max_hp = 0];

fn main() {}
