use dungeon::dungeon;

const HP: u32 = dungeon![[1, 2 / 0]];

fn main() {}
