//! Makes random levels at run time, and keeps those in a band of difficulty.
//! `cargo run --example generate -- SEED` gives other levels.

use std::ops::RangeInclusive;
use std::process::ExitCode;

use dungeon::{Check, Error, LevelBuf, Moves, Potions, Rules, WALL, solve_rows};

const BAND: RangeInclusive<u32> = 8..=12;
const WANTED: usize = 3;
const RULES: Rules = Rules::new().moves(Moves::FourWay).potions(Potions::Once).max_hp(20);

fn main() -> ExitCode {
    let Ok(mut seed) = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse()) else {
        eprintln!("the seed must be a whole number, such as 7");
        return ExitCode::FAILURE;
    };
    let (mut tried, mut kept) = (0, 0);
    while kept < WANTED {
        tried += 1;
        match judge(&random_rows(&mut seed)) {
            Ok(Some(level)) => {
                println!("{}\n", level.as_level());
                kept += 1;
            }
            Ok(None) => {}
            Err(error) => {
                eprintln!("the generator made a mistake: {error}");
                return ExitCode::FAILURE;
            }
        }
    }
    println!(
        "Kept {kept} of {tried} levels: those with a min_hp in {BAND:?} and nothing out of reach."
    );
    ExitCode::SUCCESS
}

/// A level that cannot be won is only bad luck. Any other error is a wrong call.
fn judge(rows: &[[i32; 10]]) -> Result<Option<LevelBuf>, Error> {
    match solve_rows(rows, RULES) {
        Ok(level) => {
            let is_good =
                BAND.contains(&level.min_hp()) && level.deny(Check::UnreachableItems).is_ok();
            Ok(is_good.then_some(level))
        }
        Err(error) if error.is_unwinnable() => Ok(None),
        Err(error) => Err(error),
    }
}

fn random_rows(seed: &mut u64) -> [[i32; 10]; 6] {
    let mut rows = [[0; 10]; 6];
    for room in &mut rows.as_flattened_mut()[1..59] {
        *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        *room = match (*seed >> 33) % 20 {
            0..=4 => WALL,
            5..=9 => -2,
            10..=12 => -5,
            13 => 6,
            _ => 0,
        };
    }
    rows
}
