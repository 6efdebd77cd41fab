use dungeon::dungeon;

const HP: u32 = dungeon![[1, TRAP]];

fn main() {}
