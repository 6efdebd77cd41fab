use dungeon::dungeon;

const HP: u32 = dungeon![[0, wall], [0, 0]];

fn main() {}
