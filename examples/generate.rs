//! Makes lock-and-key levels at run time, mends those that fail, and keeps those without a soft
//! lock. `cargo run --example generate -- SEED` gives other levels.

use std::ops::RangeInclusive;
use std::process::ExitCode;

use dungeon::{Change, Check, Diagnosis, Layout, LevelBuf, Moves, Pos, Rules};

const ROWS: usize = 7;
const COLS: usize = 11;
/// The columns that are walls with a door in them.
const BARRIERS: [usize; 2] = [3, 7];
const COLOURS: [&str; 2] = ["red", "blue"];

const RULES: Rules = Rules::new().moves(Moves::FourWay).max_hp(20);
const BAND: RangeInclusive<u32> = 6..=12;
const MOST_MENDS: usize = 3;
const WANTED: usize = 3;

fn main() -> ExitCode {
    let Ok(seed) = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse()) else {
        eprintln!("the seed must be a whole number, such as 7");
        return ExitCode::FAILURE;
    };
    let mut dice = Dice(seed);
    let mut tried = 0;
    let mut kept = 0;
    while kept < WANTED {
        tried += 1;
        let mut layout = random_layout(&mut dice);
        layout.name(&format!("draft {tried}"));
        if let Some((level, mended)) = mend(layout) {
            mended.iter().for_each(|fault| println!("mended: {fault}"));
            println!("{}\n", level.as_level());
            kept += 1;
        }
    }
    println!("Kept {kept} of {tried} levels: those with a min_hp in {BAND:?} and no soft lock.");
    ExitCode::SUCCESS
}

/// Follows the suggested edits until the level passes, and gives it with what was wrong. It gives
/// up where an edit would clear a room of a barrier, since the level might then need no key.
fn mend(mut layout: Layout) -> Option<(LevelBuf, Vec<Diagnosis>)> {
    let mut mended = Vec::new();
    // An edit removes one error, and the next check may find another.
    while mended.len() <= MOST_MENDS {
        let fault = match layout.check(RULES, BAND, &[Check::SoftLocks]) {
            Ok(level) => return Some((level, mended)),
            Err(fault) => fault,
        };
        let breaches = |change: &Change| match change {
            Change::Clear { room, .. } => BARRIERS.contains(&room.1),
            _ => false,
        };
        let edit = fault.edits().first().filter(|edit| !edit.changes.iter().any(breaches))?;
        layout.apply(edit);
        mended.push(fault);
    }
    None
}

/// Three halls in a row. Each key lies before its lock, but it may be walled in, or be spent
/// on a spare door.
fn random_layout(dice: &mut Dice) -> Layout {
    let mut layout = Layout::new(ROWS, COLS);
    let mut free: Vec<Pos> =
        (0..ROWS).flat_map(|row| (0..COLS).map(move |col| (row, col))).collect();
    // The start and the exit are the two corners.
    free.retain(|&at| at != (0, 0) && at != (ROWS - 1, COLS - 1) && !BARRIERS.contains(&at.1));

    for (col, colour) in BARRIERS.into_iter().zip(COLOURS) {
        for row in 0..ROWS {
            layout.wall((row, col));
        }
        let lock = (dice.roll(ROWS), col);
        layout.open(lock).door(lock, colour, 1);
        layout.item(dice.take(&mut free, col), colour, 1);
    }
    layout.door(dice.take(&mut free, COLS), COLOURS[dice.roll(COLOURS.len())], 1);

    for at in free {
        match dice.roll(20) {
            0..=5 => layout.wall(at),
            6..=9 => layout.once(at, -4),
            10 => layout.effect(at, -1),
            11 => layout.once(at, 5),
            _ => continue,
        };
    }
    layout
}

struct Dice(u64);

impl Dice {
    /// A number below `sides`.
    fn roll(&mut self, sides: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % sides
    }

    /// Takes one of the free rooms to the left of a column.
    fn take(&mut self, free: &mut Vec<Pos>, col: usize) -> Pos {
        loop {
            let index = self.roll(free.len());
            if free[index].1 < col {
                return free.swap_remove(index);
            }
        }
    }
}
