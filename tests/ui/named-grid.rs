use dungeon::dungeon;

const HP: u32 = dungeon!(GRID);

fn main() {}
