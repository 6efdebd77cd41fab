use dungeon::dungeon;

const HP: u32 = dungeon![[0, -5], [0, 0], loot = [[0, 9], [1, 0]], work_limit = 1];

fn main() {}
