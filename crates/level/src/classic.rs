//! The functions of `dungeon-core`, with this crate's error.

use crate::error::{Error, ErrorKind, validate};
use crate::grid::rules::Limits;

/// The least starting health with which a route from the top left, moving right and down,
/// reaches the bottom right alive.
///
/// The grid may have up to 200 rows and columns, with effects in `-1000..=1000` or [`WALL`](crate::WALL).
///
/// ```
/// # use dungeon::min_hp;
/// const TRAP: i32 = -5;
/// const HP: u32 = min_hp(&[[-2, -3, 3], [TRAP, -10, 1], [10, 30, TRAP]]);
/// assert_eq!(HP, 7);
/// ```
///
/// # Panics
///
/// With the text of the error that [`try_min_hp`] returns. In a const, that fails the build.
#[must_use]
#[track_caller]
pub const fn min_hp<const R: usize, const C: usize>(grid: &[[i32; C]; R]) -> u32 {
    match try_min_hp(grid) {
        Ok(hp) => hp,
        Err(error) => error.panic(),
    }
}

/// [`min_hp`], with an error in place of the panic.
///
/// ```
/// # use dungeon::{WALL, try_min_hp};
/// assert_eq!(try_min_hp(&[[-1, WALL], [-2, 0]]), Ok(4));
/// assert!(try_min_hp(&[[0, WALL, 0]]).is_err());
/// ```
///
/// # Errors
///
/// When a side or an effect is out of range, or walls block every route.
pub const fn try_min_hp<const R: usize, const C: usize>(
    grid: &[[i32; C]; R],
) -> Result<u32, Error> {
    converted(dungeon_core::min_hp(grid))
}

/// [`min_hp`] for a grid whose size is known at run time. It never panics.
///
/// ```
/// # use dungeon::min_hp_rows;
/// let rows = vec![vec![-2, -3, 3], vec![-5, -10, 1], vec![10, 30, -5]];
/// assert_eq!(min_hp_rows(&rows), Ok(7));
/// ```
///
/// # Errors
///
/// When the rows are ragged, a side or an effect is out of range, or walls block every route.
pub fn min_hp_rows(rows: &[impl AsRef<[i32]>]) -> Result<u32, Error> {
    converted(dungeon_core::min_hp_rows(rows))
}

const fn converted(answer: Result<u32, dungeon_core::Error>) -> Result<u32, Error> {
    use dungeon_core::Error as Fault;

    let limits = Limits::Standard;
    let fault = match answer {
        Ok(hp) => return Ok(hp),
        Err(fault) => fault,
    };
    let checked = match fault {
        Fault::Sides { rows, cols, .. } => validate::sides(rows, cols, limits),
        Fault::RaggedRow { row, len, expected, .. } => validate::row(row, len, expected),
        Fault::EffectOutOfRange { at, effect, .. } => {
            Err(Error(ErrorKind::EffectOutOfRange { at, effect, limits }))
        }
        Fault::EndInWall { at: at @ (0, 0), .. } => Err(Error(ErrorKind::StartInWall { at })),
        Fault::EndInWall { at, .. } => Err(Error(ErrorKind::ExitInWall { at })),
        Fault::WalledOff { reachable, nearest, exit, .. } => {
            Err(Error(ErrorKind::WalledOff { reachable, nearest, exit }))
        }
        _ => Ok(()),
    };
    match checked {
        Err(error) => Err(error),
        Ok(()) => panic!("each error of `dungeon-core` is an error here too"),
    }
}
