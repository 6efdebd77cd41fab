use dungeon::dungeon;

const HP: u32 = dungeon![[0, 9, -4], [-9, -9, -4], max_hp = 5];

fn main() {}
