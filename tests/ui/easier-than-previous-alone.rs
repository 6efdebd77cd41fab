use dungeon::dungeon;

const HP: u32 = dungeon![[0], deny = [easier_than_previous]];

fn main() {}
