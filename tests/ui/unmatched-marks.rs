use dungeon::dungeon;

const HP: u32 = dungeon! { map = "S^^+E", moves = four_way };

fn main() {}
