macro_rules! corridor {
    ($($room:expr),*) => {
        dungeon::dungeon![[$($room),*]]
    };
}

const HP: u32 = corridor!(-1, 1 / 0, 0);
const DEEP: u32 = corridor!(-1, 0, -5000);

fn main() {}
