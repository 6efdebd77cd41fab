use dungeon::dungeon;

const HP: u32 = dungeon![[1, 2], start = (1, 0)];

fn main() {}
