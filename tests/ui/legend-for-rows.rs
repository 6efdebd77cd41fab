use dungeon::dungeon;

const HP: u32 = dungeon![[0], legend = { 'x' => 1 }];

fn main() {}
