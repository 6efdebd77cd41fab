use dungeon::dungeon;

const HP: u32 = dungeon![[0], moves = four_way, potions = once, keep_needs = true];

fn main() {}
