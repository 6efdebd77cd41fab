use dungeon::dungeon;

const HP: u32 = dungeon![[0], loot_hp = 2];

fn main() {}
