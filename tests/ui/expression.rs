use dungeon::dungeon;

const HP: u32 = dungeon![[1, 2 * 3]];

fn main() {}
