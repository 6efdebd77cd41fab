use dungeon::dungeon;

const HP: u32 = dungeon![[0, 0], loot = [[-1, 1_000_001]]];

fn main() {}
