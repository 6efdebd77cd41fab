use dungeon::dungeon;

const HP: u32 = dungeon![[-4], loot = [[1]], loot_hp = 2];

fn main() {}
