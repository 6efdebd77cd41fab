use dungeon::dungeon;

const HP: u32 = dungeon! { map = "S.E" };

fn main() {}
