use dungeon::dungeon;

const HP: u32 = dungeon![[1, 2000], limit = large];

fn main() {}
