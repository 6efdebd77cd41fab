const ONE: dungeon::Level = dungeon::level!(files = ["a.csv"]);

fn main() {}
