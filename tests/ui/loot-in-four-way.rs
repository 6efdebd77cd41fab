use dungeon::dungeon;

const HP: u32 = dungeon![[0], loot = [[1]], moves = four_way];

fn main() {}
