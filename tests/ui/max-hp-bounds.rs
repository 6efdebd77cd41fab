use dungeon::dungeon;

const HP: u32 = dungeon![[0, -400, 0], max_hp = 5, work_limit = 200];

fn main() {}
