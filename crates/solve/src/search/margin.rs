//! The margin: the most health that a winning walk can keep above 1 at its lowest point.
//!
//! A walk keeps a margin of `m` just if it wins with `m` less of both the starting health and the cap,
//! since its health is then less by `m` at every step. A walk that keeps some margin keeps every
//! smaller one, so bisection finds the largest. A lower cap never lowers `min_hp`, which bounds the
//! margin from above.
//!
//! Searches near the margin are by far the dearest, and only two of them are needed: the win at the
//! margin and the loss just above it. So bisection passes over what is not quickly decided, and the
//! rest of the work goes to one more than the best walk keeps. If that fails too, a last share lowers
//! the upper bound.

use dungeon_blueprint::puzzle::Puzzle;

use super::answer::Answer;
use super::dispatch;
use super::work::{OutOfWork, Work};

/// A search of the bisection may use the work that is left, divided by this.
const QUICK_PART: u64 = 16;

/// The health with which a game starts, and the margins that pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WantedMargin {
    /// It is at least 1, and at most the cap.
    pub start_hp: u32,
    pub least: u32,
    pub most: u32,
}

impl WantedMargin {
    /// Any win from this health passes.
    pub fn any(start_hp: u32) -> Self {
        Self { start_hp, least: 0, most: u32::MAX }
    }
}

/// What is known of a level's margin.
#[derive(Clone)]
pub struct Margin {
    /// The walk keeps this margin.
    pub at_least: u32,
    /// No walk keeps more.
    pub at_most: u32,
    /// It wins the level that holds `at_least` back, from a `min_hp` that is `start_hp` less that much.
    pub walk: Answer,
}

impl Margin {
    /// The walk as it is played in the level itself. Its `min_hp` is `start_hp`.
    pub fn route(&self) -> Answer {
        Answer { min_hp: self.walk.min_hp + self.at_least, ..self.walk.clone() }
    }

    /// Whether it is proven to be one that passes.
    pub fn is_within(&self, wanted: WantedMargin) -> bool {
        wanted.least <= self.at_least && self.at_most <= wanted.most
    }

    /// Whether it is proven to be one that fails.
    pub fn is_outside(&self, wanted: WantedMargin) -> bool {
        self.at_most < wanted.least || wanted.most < self.at_least
    }

    /// The margin that a winning route keeps, when no walk keeps more than `at_most`.
    pub(crate) fn of_route(puzzle: &Puzzle, start_hp: u32, route: &Answer, at_most: u32) -> Self {
        let lowest = puzzle.with_route(&route.moves, start_hp).route().lowest();
        let at_least = lowest.map_or(start_hp, |step| step.hp.min(start_hp)) - 1;
        let walk = Answer {
            min_hp: start_hp - at_least,
            at_least: 1,
            needs: None,
            moves: route.moves.clone(),
        };
        Self { at_least, at_most: at_most.max(at_least), walk }
    }
}

/// Narrows the margin down, beginning with a `known` answer that wins from `start_hp`. It stops when the
/// work runs out, when the margin is exact, or without `is_exact` when it is proven to pass.
pub(crate) fn margin(
    puzzle: &Puzzle,
    known: &Answer,
    wanted: WantedMargin,
    is_exact: bool,
    work: &mut Work,
) -> Margin {
    let start_hp = wanted.start_hp;
    let found = Margin::of_route(puzzle, start_hp, known, start_hp - known.at_least);
    narrowed(puzzle, found, wanted, is_exact, work)
}

/// The same, beginning with what has been `found` so far.
pub(crate) fn narrowed(
    puzzle: &Puzzle,
    mut found: Margin,
    wanted: WantedMargin,
    is_exact: bool,
    work: &mut Work,
) -> Margin {
    let WantedMargin { start_hp, least, most } = wanted;
    // The cap often costs nothing, so the bisection begins at the top.
    let top = found.at_most;
    // The least reserve that was passed over, and the greatest that was given up for good.
    let mut too_hard = u32::MAX;
    let mut given_up = None::<u32>;
    while found.at_least < found.at_most && (is_exact || !found.is_within(wanted)) {
        let next = found.at_least + 1;
        let open = next..=found.at_most;
        let deciding = [least, most.saturating_add(1)].into_iter().find(|end| open.contains(end));
        let last = found.at_most.min(too_hard - 1);
        let quick = work.0 / QUICK_PART;
        let (reserve, share) = match (given_up, deciding) {
            (Some(hard), _) if hard >= found.at_most => break,
            (Some(hard), _) => ((hard + 1).max(next).midpoint(found.at_most), work.0 / 2),
            (None, Some(reserve)) => (reserve, work.0 - quick),
            (None, None) if last <= next => (next, work.0 - quick),
            (None, None) if last == top => (top, 2 * quick),
            (None, None) => (next.midpoint(last), quick),
        };
        match work.lend(share, |work| keeping(puzzle, start_hp, reserve, work)) {
            Ok(Some(route)) => found = Margin::of_route(puzzle, start_hp, &route, found.at_most),
            Ok(None) => found.at_most = reserve - 1,
            Err(OutOfWork) if share > 2 * quick || share == 0 => given_up = Some(reserve),
            Err(OutOfWork) => too_hard = reserve,
        }
    }
    found
}

/// A route that wins from `start_hp` and keeps a margin of `reserve`, if there is one.
pub(crate) fn keeping(
    puzzle: &Puzzle,
    start_hp: u32,
    reserve: u32,
    work: &mut Work,
) -> Result<Option<Answer>, OutOfWork> {
    let Some(hp @ 1..) = start_hp.checked_sub(reserve) else { return Ok(None) };
    dispatch::win_from(&puzzle.holding_back(reserve), hp, work)
}
