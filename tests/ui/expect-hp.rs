use dungeon::dungeon;

const HP: u32 = dungeon! {
    map = "
        S.^#+
        .#^..
        .+^^E
    ",
    legend = { '^' => -4, '+' => 6 },
    moves = four_way,
    potions = once,
    expect_hp = 1..=2,
};

fn main() {}
