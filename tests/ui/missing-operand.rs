use dungeon::dungeon;

const HP: u32 = dungeon![[1 +]];

fn main() {}
