use dungeon::dungeon;

const HP: u32 = dungeon![[1, WALL, 3], exits = [(0, 2), (0, 1)]];

fn main() {}
