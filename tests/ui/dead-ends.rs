use dungeon::dungeon;

const HP: u32 = dungeon![[0, 0, 0], [0, WALL, 0], deny = [dead_ends]];

fn main() {}
