//! Right/down levels solved in const, with no heap.

use core::fmt;

use crate::column::Column;
use crate::error::{Error, ErrorKind};
use crate::level::Level;
use crate::mechanics::table::Table;
use crate::reach;
use crate::room::{Grid, NO_NEED};
use crate::rules::{Moves, Rules, Terms};
use crate::solve::right_down;
use crate::validate::{self, attempt};

/// Solves a right/down level under `rules`: its least health, every room's need, and a route.
///
/// This is for small levels. A [`Solution`] takes 9 bytes a room on the stack, and rustc stops a
/// const evaluation somewhere above 1000×1000: for a large level use `level!` or `solve_rows`.
///
/// `solve(..).as_level()` borrows from a temporary, so it can be chained only directly in a
/// `const` or `static` item. Elsewhere, bind the solution first.
///
/// ```
/// # use dungeon_core::{Level, Rules, solve};
/// const HALL: Level = solve(&[[-2, -3, 3], [-5, -10, 1], [10, 30, -5]], Rules::new()).as_level();
/// assert_eq!(HALL.min_hp(), 7);
/// assert_eq!(HALL.needs().unwrap().get((1, 1)), Some(11));
/// ```
///
/// # Panics
///
/// With the text of the error that [`try_solve`] returns. In a const, that fails the build.
#[must_use]
#[track_caller]
#[inline]
pub const fn solve<const R: usize, const C: usize>(
    grid: &[[i32; C]; R],
    rules: Rules<'_>,
) -> Solution<R, C> {
    let mut solution = Solution::BLANK;
    if let Err(error) = solution.fill(grid.as_flattened(), rules) {
        error.panic()
    }
    solution
}

/// [`solve`], with an error in place of the panic.
///
/// ```
/// # use dungeon_core::{Rules, try_solve};
/// let error = try_solve(&[[9, -5]], Rules::new().max_hp(5)).unwrap_err();
/// assert!(error.is_unwinnable());
/// ```
///
/// # Errors
///
/// When the level is not well formed or cannot be won, or the rules ask for [`Moves::FourWay`].
#[inline]
pub const fn try_solve<const R: usize, const C: usize>(
    grid: &[[i32; C]; R],
    rules: Rules<'_>,
) -> Result<Solution<R, C>, Error> {
    let mut solution = Solution::BLANK;
    attempt!(solution.fill(grid.as_flattened(), rules));
    Ok(solution)
}

/// A solved level of `R` rows and `C` columns, from [`solve`]. It borrows nothing.
#[derive(Clone)]
pub struct Solution<const R: usize, const C: usize> {
    rooms: [[u32; C]; R],
    needs: [[u32; C]; R],
    moves: [[u8; C]; R],
    move_count: usize,
    terms: Terms,
}

impl<const R: usize, const C: usize> Solution<R, C> {
    const BLANK: Self = Self {
        rooms: [[0; C]; R],
        needs: [[NO_NEED; C]; R],
        moves: [[0; C]; R],
        move_count: 0,
        terms: Rules::new().terms,
    };

    /// Works in place, since an unoptimised build copies each large value that is returned.
    #[inline]
    const fn fill(&mut self, effects: &[i32], rules: Rules<'_>) -> Result<(), Error> {
        match rules.terms.moves {
            Moves::RightDown if rules.terms.are_plain() => {}
            Moves::RightDown | Moves::FourWay | Moves::EightWay => {
                return Err(Error(ErrorKind::FourWayInConst));
            }
        }
        attempt!(validate::sides(R, C, rules.terms.limits));
        attempt!(validate::lay_out(effects, C, rules, self.rooms.as_flattened_mut()));
        self.terms = rules.terms;
        let Terms { start, max_hp, .. } = self.terms;
        let grid = Grid { rooms: self.rooms.as_flattened(), cols: C, start, max_hp };
        let needs = self.needs.as_flattened_mut();
        right_down::fill_needs(grid, needs);
        if needs[grid.start_index()] == NO_NEED {
            return Err(reach::why_unwinnable(self.rooms.as_flattened_mut(), C, &self.terms));
        }
        self.move_count = right_down::trace(grid, needs, self.moves.as_flattened_mut());
        Ok(())
    }

    /// The least starting health that reaches an exit alive.
    #[must_use]
    #[inline]
    pub const fn min_hp(&self) -> u32 {
        self.needs[self.terms.start.0][self.terms.start.1]
    }

    /// The level with its needs and its route.
    #[must_use]
    #[inline]
    pub const fn as_level(&self) -> Level<'_> {
        Level {
            name: "",
            rows: R,
            cols: C,
            terms: self.terms,
            min_hp: self.min_hp(),
            rooms: Column::Words(self.rooms.as_flattened()),
            moves: self.moves.as_flattened().split_at(self.move_count).0,
            needs: Some(Column::Words(self.needs.as_flattened())),
            haul: None,
            table: Table::EMPTY,
        }
    }
}

impl<const R: usize, const C: usize> fmt::Debug for Solution<R, C> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solution").field(&self.as_level()).finish()
    }
}
