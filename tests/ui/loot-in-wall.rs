use dungeon::dungeon;

const HP: u32 = dungeon![[0, WALL], [0, 0], loot = [[0, 3], [0, 0]]];

fn main() {}
