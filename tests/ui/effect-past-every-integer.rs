use dungeon::dungeon;

const HP: u32 = dungeon![[1, 340282366920938463463374607431768211456]];

fn main() {}
