use dungeon::dungeon;

const HP: u32 = dungeon![[1, 2.0, 3], [4, 5000, TRAP], [7, 8], max_hpp = 3];
const RAGGED: u32 = dungeon![[1, 2, 3], [4, 5], [7, 8, 9], [0]];

fn main() {}
