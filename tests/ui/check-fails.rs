dungeon::check! { map = "S^E", legend = { '^' => -4 }, moves = four_way, expect_hp = ..=3 }

fn main() {}
