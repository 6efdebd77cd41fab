//! What a solver is asked, and what it finds.

use alloc::vec::Vec;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::{Level, Step};

/// When a search may stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// When the least health is known.
    LeastHealth,
    /// When the least health is known, or is known to lie from the first of these to the second,
    /// inclusive.
    Within(u32, u32),
}

impl Aim {
    /// Any winning route will do.
    pub const ANY_WIN: Self = Self::Within(1, u32::MAX);

    /// Whether enough is known when no health below `lower` wins, and `upper` does.
    pub(crate) fn is_met(self, lower: i64, upper: i64) -> bool {
        let Self::Within(least, most) = self else { return lower >= upper };
        lower >= upper || (lower >= least.into() && upper <= most.into())
    }

    /// The health in `lower..upper` to try next: the one whose win or loss helps most to meet the
    /// aim.
    pub(crate) fn probe(self, lower: i64, upper: i64, max_hp: i64) -> i64 {
        match self {
            Self::Within(_, most) if (lower..upper).contains(&most.into()) => {
                max_hp.min(most.into())
            }
            _ if upper > max_hp => max_hp,
            Self::Within(least, _) if (lower + 1..=upper).contains(&least.into()) => {
                i64::from(least) - 1
            }
            _ => lower.midpoint(upper),
        }
    }
}

/// The most loot and the moves that gather it, or `None` if no route beats a total that was known. The
/// error holds the bounds on the most loot when the work ran out.
pub(crate) type Richer = Result<Option<(u64, Vec<u8>)>, (u64, u64)>;

/// What a solver finds out about a level that can be won.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The least health with which the route wins.
    pub min_hp: u32,
    /// No less health wins by any route. Under [`Aim::LeastHealth`] it is `min_hp`.
    pub at_least: u32,
    /// The route, encoded as in `level::stored_route`.
    pub(crate) moves: Vec<u8>,
    /// Each room's need, if the solver found those on the way.
    pub(crate) needs: Option<Vec<u32>>,
}

impl Answer {
    /// The level with this answer's route, and with neither needs nor loot.
    pub fn level<'a>(&'a self, puzzle: &'a Puzzle) -> Level<'a> {
        puzzle.with_route(&self.moves, self.min_hp)
    }

    /// The steps of the route, with only the first and the last trip of each circuit.
    pub fn outline(&self, puzzle: &Puzzle) -> Vec<Step> {
        self.level(puzzle).route().outline().collect()
    }

    /// This answer with the route of another, which must win this level from the same health.
    pub fn with_route_of(self, other: Self) -> Self {
        Self { moves: other.moves, ..self }
    }

    /// An answer whose `min_hp` is proven to be the least.
    pub(crate) fn exact(min_hp: u32, moves: Vec<u8>, needs: Option<Vec<u32>>) -> Self {
        Self { min_hp, at_least: min_hp, moves, needs }
    }
}
