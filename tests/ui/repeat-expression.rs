use dungeon::dungeon;

const HP: u32 = dungeon![[0; 3], [1, 2, 3]];

fn main() {}
