use dungeon::dungeon;

const HP: u32 = dungeon![[0, 5, 0], moves = four_way];

fn main() {}
