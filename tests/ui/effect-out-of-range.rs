use dungeon::dungeon;

const HP: u32 = dungeon![[1, -1001], [3, 4]];

fn main() {}
