use dungeon::dungeon;

const HP: u32 = dungeon![[0, WALL, 0], [0, WALL, 0], [0, 0, 0], deny = [unreachable_rooms]];

fn main() {}
