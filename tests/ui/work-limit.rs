use dungeon::dungeon;

const HP: u32 = dungeon![[0, -6, 0], [4, WALL, WALL], exits = [(0, 2)], moves = four_way, potions = once, work_limit = 10];

fn main() {}
