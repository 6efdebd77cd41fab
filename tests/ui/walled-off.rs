use dungeon::dungeon;

const HP: u32 = dungeon![
    [0, -1, WALL, 0],
    [2, -3, WALL, 0],
    [0, WALL, 5, 0],
];

fn main() {}
