use dungeon::dungeon;

const HP: u32 = dungeon![[WALL, 2]];

fn main() {}
