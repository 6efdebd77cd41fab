use dungeon::dungeon;

const HP: u32 = dungeon![[1], max_hp = 3, max_hp = 4];

fn main() {}
