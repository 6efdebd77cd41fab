use dungeon::dungeon;

const HP: u32 = dungeon![[1], max_hp: 3];

fn main() {}
