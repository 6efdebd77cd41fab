use dungeon::dungeon;

const HP: u32 = dungeon![[0, 0], [0, 0], loot = [[0, 0], [0]]];

fn main() {}
