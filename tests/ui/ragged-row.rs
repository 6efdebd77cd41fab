use dungeon::dungeon;

const HP: u32 = dungeon![[1, 2, 3], [4, 5, 6], [7, 8], [9, 10, 11]];

fn main() {}
