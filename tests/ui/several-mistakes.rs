use dungeon::dungeon;

const HP: u32 = dungeon![[1, 2.0, 3], [4, 5000, TRAP], [7, 8], max_hpp = 3];

fn main() {}
