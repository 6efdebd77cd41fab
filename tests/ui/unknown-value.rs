use dungeon::dungeon;

const HP: u32 = dungeon![[1], moves = FourWay];

fn main() {}
