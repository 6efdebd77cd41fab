//! Chooses the solver that the rules call for. Each one's preconditions stand here.

use alloc::vec;

use super::answer::{Aim, Answer};
use super::board::Board;
use super::work::Work;
use super::{once, refill, right_down};
use crate::error::{Error, ErrorKind};
use crate::level::Level;
use crate::puzzle::Puzzle;
use crate::reach;
use crate::room::{Grid, NO_NEED};
use crate::rules::{Moves, Potions};

impl Puzzle {
    /// Searches until the aim is met.
    ///
    /// # Errors
    ///
    /// When the level cannot be won, or the search reaches the work limit.
    #[inline]
    pub fn answer(&self, aim: Aim) -> Result<Answer, Error> {
        answer(self, aim, &mut Work(self.terms.work_limit))?
            .ok_or_else(|| reach::why_unwinnable(&mut self.rooms.clone(), self.cols, &self.terms))
    }

    /// The level with the answer's route, and with neither needs nor loot.
    #[must_use]
    #[inline]
    pub fn level<'a>(&'a self, answer: &'a Answer) -> Level<'a> {
        self.with_route(&answer.moves, answer.min_hp)
    }
}

/// `None` means that the level cannot be won.
#[inline]
pub(crate) fn answer(puzzle: &Puzzle, aim: Aim, work: &mut Work) -> Result<Option<Answer>, Error> {
    let (grid, terms) = (puzzle.grid(), puzzle.terms);
    let found = match (terms.moves, terms.potions) {
        // No room is entered twice.
        (Moves::RightDown, _) => Ok(right_and_down(grid)),
        // Every step can be walked back, and every cycle has an even length.
        (Moves::FourWay, Some(Potions::Refill) | None) => Ok(refill::solve(&Board::new(grid))),
        // Every step can be walked back, and what was drunk before never helps.
        (Moves::FourWay, Some(Potions::Once)) => once::solve(&Board::new(grid), aim, work),
    };
    found.map_err(|(at_least, at_most)| {
        Error(ErrorKind::WorkLimit { work_limit: terms.work_limit, at_least, at_most })
    })
}

/// Every room's need under right/down moves.
#[inline]
pub(crate) fn right_down_needs(grid: Grid<'_>) -> alloc::vec::Vec<u32> {
    let mut needs = vec![NO_NEED; grid.rooms.len()];
    right_down::fill_needs(grid, &mut needs);
    needs
}

#[inline]
fn right_and_down(grid: Grid<'_>) -> Option<Answer> {
    let needs = right_down_needs(grid);
    let min_hp = needs[grid.start_index()];
    (min_hp != NO_NEED).then(|| {
        let mut moves = vec![0; needs.len() / grid.cols + grid.cols];
        let count = right_down::trace(grid, &needs, &mut moves);
        moves.truncate(count);
        Answer::exact(min_hp, moves, Some(needs))
    })
}
