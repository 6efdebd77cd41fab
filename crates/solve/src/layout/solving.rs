//! Solves a `Layout`, and runs its checks.

use alloc::boxed::Box;
use core::ops::RangeBounds;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::grid::rules::RuleOptions;
use dungeon_level::{Check, Error, Rules};

use super::balance;
use super::builder::{Layout, ends};
use super::diagnosis::{Diagnosis, diagnose, unexpected_hp};
use super::level_buf::{LevelBuf, answer, into_level, slices, with_margin};
use crate::check;
use crate::diagnose::Explanation;
use crate::diagnose::edits::judge::Standards;
use crate::search::answer::{Aim, Answer};
use crate::search::shorten::shortened;

impl Layout {
    /// Solves the level, and finds the most loot if it has any.
    ///
    /// # Errors
    ///
    /// When a method was called wrongly, the level is not well formed or cannot be won, a
    /// required room can be skipped, or a search reaches the work limit.
    /// [`Error::is_unwinnable`] tells a level that cannot be won from the rest.
    pub fn solve(&self, rules: Rules<'_>) -> Result<LevelBuf, Error> {
        self.run(self.puzzle(rules)?, (0, u32::MAX), &[], &|error, _| error)
    }

    /// Solves the level, and fails it unless `min_hp` is in a range and some checks find nothing.
    /// A level that passes costs no more than [`solve`](Self::solve) and the checks do.
    ///
    /// ```
    /// # use dungeon::{Check, Layout, Moves, Rules, WALL};
    /// let mut layout = Layout::from_rows(&[[0, WALL, 0], [WALL, WALL, 0]]);
    /// let rules = Rules::new().moves(Moves::FourWay);
    /// let why = layout.check(rules, 1..=20, &[Check::SoftLocks]).unwrap_err();
    /// assert_eq!(why.rooms_to_clear(), [(0, 1)]);
    /// assert!(layout.clear((0, 1)).check(rules, 1..=20, &[Check::SoftLocks]).is_ok());
    /// ```
    ///
    /// # Errors
    ///
    /// With the first thing that is wrong.
    pub fn check(
        &self,
        rules: Rules<'_>,
        expect_hp: impl RangeBounds<u32>,
        deny: &[Check],
    ) -> Result<LevelBuf, Diagnosis> {
        let standards = Standards { hp: ends(expect_hp), margin: self.margin, deny, tied: &[] };
        let fail = |error, answer: Option<&Answer>| {
            diagnose(&self.blueprint, rules, error, answer, standards)
        };
        let puzzle = self
            .puzzle(rules)
            .map_err(|error| Diagnosis(Box::new(Explanation::bare(error)), error))?;
        self.run(puzzle, standards.hp, deny, &fail)
    }

    /// Solves the layout's puzzle and runs its checks. `min_hp` must be from `least` to `most`. `fail` is
    /// given an error, and the route that it is about.
    fn run<E>(
        &self,
        puzzle: Puzzle,
        (least, most): (u32, u32),
        deny: &[Check],
        fail: &dyn Fn(Error, Option<&Answer>) -> E,
    ) -> Result<LevelBuf, E> {
        let answer = answer(&puzzle, Aim::LeastHealth).map_err(|error| fail(error, None))?;
        let answer = shortened(&puzzle, answer);
        if !(least..=most).contains(&answer.min_hp) {
            return Err(fail(unexpected_hp(answer.min_hp, most), Some(&answer)));
        }
        let mut kept = None;
        if let Some(wanted) = self.margin {
            let margin = balance::margin(&puzzle, &answer, wanted, true);
            let margin = margin.map_err(|error| fail(error, Some(&answer)))?;
            if let Some(error) = balance::margin_fault(&puzzle, &margin, wanted, true) {
                return Err(fail(error, Some(&margin.route())));
            }
            kept = Some(margin);
        }
        let start_hp = self.margin.map(|wanted| wanted.start_hp);
        let things = balance::optional_things(&self.blueprint);
        let skipping = (!things.is_empty())
            .then(|| balance::without_optional(&puzzle, &things, start_hp, true));
        let without_optional = skipping.transpose().map_err(|error| fail(error, None))?;
        for test in check::Test::all(&puzzle, deny) {
            test.faults(&puzzle).first().map_or(Ok(()), |&error| Err(fail(error, None)))?;
        }
        let level = into_level(puzzle, answer, self.loot_hp.or(start_hp), true);
        Ok(with_margin(level.map_err(|error| fail(error, None))?, kept, without_optional))
    }
}

/// Solves a level whose size is known at run time, under any rules. It never panics.
///
/// ```
/// # use dungeon::{Moves, Potions, Rules, WALL, solve_rows};
/// let rows = [[0, -6, 0], [4, WALL, WALL]];
/// let rules = Rules::new().moves(Moves::FourWay).exits(&[(0, 2)]);
/// assert_eq!(solve_rows(&rows, rules.potions(Potions::Once))?.min_hp(), 3);
/// assert_eq!(solve_rows(&rows, rules.potions(Potions::Refill))?.min_hp(), 1);
/// # Ok::<(), dungeon::Error>(())
/// ```
///
/// # Errors
///
/// When the level is not well formed or cannot be won, or the search over one-time potions
/// reaches the work limit. [`Error::is_unwinnable`] tells a bad level from a bad call.
pub fn solve_rows(rows: &[impl AsRef<[i32]>], rules: Rules<'_>) -> Result<LevelBuf, Error> {
    Layout::from_slices(&slices(rows), RuleOptions::of(rules).limits).solve(rules)
}
