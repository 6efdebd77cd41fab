use dungeon::dungeon;

const HP: u32 = dungeon![[1, 1_000_001], limits = large];

fn main() {}
