use dungeon::{check, constants, level};

constants! {
    constants = { A = B, B = A, GOBLIN: u8 = 3 * 100 },
}

dungeon::constants! {
    constants = { TYPE = 1, NAME = 2, GOBLIN = 3 },
    difficulties = { very_hard = {}, veryHard = { GOBLN = 1 } },
}

check! {
    [-GOBLIN, -GOBLIN],
    constants = { GOBLIN = 3 },
    difficulties = { easy = {}, hard = { GOBLIN = 9 }, worse = { GOBLIN = 9 } },
    expect_hp = ..=10,
}

fn main() {
    level![[-GOBLIN], constants = { GOBLIN = 3 }, difficulties = { easy = {}, hard = {} }];
}
