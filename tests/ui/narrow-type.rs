use dungeon::dungeon;

const HP: u8 = dungeon![[-300]];

fn main() {}
