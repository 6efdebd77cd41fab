use dungeon::dungeon;

const HP: u32 = dungeon![];

fn main() {}
