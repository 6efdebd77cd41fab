use dungeon::dungeon;

const HP: u32 = dungeon![[0, 0], start = (0, 1), exits = [(0, 0)]];

fn main() {}
