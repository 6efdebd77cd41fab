use dungeon::dungeon;

const HP: u32 = dungeon![max_hp = 3, [1], [2]];

fn main() {}
