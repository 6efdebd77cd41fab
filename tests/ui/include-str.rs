const ONE: dungeon::Level = dungeon::level!(map = include_str!("a.txt"), moves = four_way);

fn main() {}
