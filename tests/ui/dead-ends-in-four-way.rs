use dungeon::dungeon;

const HP: u32 = dungeon![[0], moves = four_way, deny = [dead_ends]];

fn main() {}
