//! Explores a game until its least health is proven.
//!
//! While no move has changed health, a breadth-first search that keeps no graph is enough. Otherwise
//! the graph is kept, and is judged each time that it has grown fourfold. The states at its edge count
//! once as lost and once as won, and where those two bounds meet the rest need not be seen.

use crate::explored::{Explored, TooMany};
use crate::game::Game;
use crate::least_health::{Backwards, Plans, Unexpanded};
use crate::outcome::{Failure, Win};

const DEFAULT_MAX_STATES: usize = 5_000_000;
/// How often the needs may fall, for each state that may be kept.
const PLANS_PER_STATE: usize = 8;
const LEAST_PLANS: usize = 1 << 22;

/// The search for the least health that wins a [`Game`], as a const builder.
///
/// Health must be at least 1 after each move, and is cut to `max_hp`. A walk ends where it wins.
///
/// ```
/// # use dungeon::{Game, Search};
/// /// Climb to the tenth rung. A leap of three rungs hurts, and the fifth rung is missing.
/// struct Ladder;
///
/// impl Game for Ladder {
///     type State = u8;
///     type Move = &'static str;
///
///     fn start(&self) -> u8 {
///         0
///     }
///
///     fn moves(&self, &rung: &u8) -> impl IntoIterator<Item = (&'static str, u8, i32)> {
///         [("step", rung + 1, 0), ("leap", rung + 3, -4)].into_iter().filter(|to| to.1 != 5)
///     }
///
///     fn is_won(&self, &rung: &u8) -> bool {
///         rung >= 10
///     }
/// }
///
/// let win = Search::new().max_hp(20).deny_soft_locks().solve(&Ladder)?;
/// assert_eq!((win.min_hp(), win.moves().len()), (5, 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Search {
    max_hp: u32,
    max_states: usize,
    denies_soft_locks: bool,
}

type Outcome<G> = Result<Win<<G as Game>::Move>, Failure<<G as Game>::Move>>;

impl Search {
    /// A search that keeps up to five million states and allows soft locks. Health is capped only
    /// by its type, at `u32::MAX`.
    #[must_use]
    pub const fn new() -> Self {
        Self { max_hp: u32::MAX, max_states: DEFAULT_MAX_STATES, denies_soft_locks: false }
    }

    /// Sets the most health that a player can hold, at the start and after each move.
    #[must_use]
    pub const fn max_hp(self, max_hp: u32) -> Self {
        Self { max_hp, ..self }
    }

    /// Sets how many states the search may keep, and how many moves a route may have. It also stops
    /// after looking at 32 times as many moves, or at about a million if that is more.
    #[must_use]
    pub const fn max_states(self, max_states: usize) -> Self {
        Self { max_states, ..self }
    }

    /// Fails a level in which some walk leaves no way to win, health aside. To rule that out, the
    /// search must see every state.
    #[must_use]
    pub const fn deny_soft_locks(self) -> Self {
        Self { denies_soft_locks: true, ..self }
    }

    /// Finds the least starting health that wins, and moves that win from it.
    ///
    /// # Errors
    ///
    /// When the level cannot be won, has a soft lock that is denied, or has too many states.
    pub fn solve<G: Game>(self, game: &G) -> Result<Win<G::Move>, Failure<G::Move>> {
        let mut explored =
            Explored::new(game, self.max_states).map_err(|TooMany| self.too_many(0, 1, None))?;
        if !self.denies_soft_locks
            && self.max_hp > 0
            && explored
                .seek_a_free_win()
                .map_err(|TooMany| self.too_many(explored.len(), 1, None))?
        {
            let &win =
                explored.graph.wins.first().ok_or(Failure::NoWay { states: explored.len() })?;
            let (moves, rooms) = explored.walk_to(win as usize, true)?;
            return Ok(Win { min_hp: 1, moves, rooms });
        }
        let mut judged = 0;
        loop {
            let is_last = explored.extend().is_err() || explored.is_complete();
            let expanded = explored.graph.expanded();
            if is_last || (expanded > 4 * judged && !explored.graph.wins.is_empty()) {
                judged = expanded;
                match self.judge(&explored, is_last) {
                    Err(Failure::TooManyStates { .. }) if !is_last => {}
                    outcome => return outcome,
                }
            }
        }
    }

    fn too_many<M>(self, states: usize, at_least: u32, at_most: Option<u32>) -> Failure<M> {
        let Self { max_states, max_hp, .. } = self;
        Failure::TooManyStates { max_states, states, max_hp, at_least, at_most }
    }

    /// What the graph so far proves. Unless it `is_last`, the bounds in an error may be loose.
    fn judge<G: Game>(self, explored: &Explored<'_, G>, is_last: bool) -> Outcome<G> {
        let is_complete = explored.is_complete();
        let has_a_way = !explored.graph.wins.is_empty();
        if is_complete && !has_a_way {
            return Err(Failure::NoWay { states: explored.len() });
        }
        let backwards = Backwards::of(&explored.graph, explored.len());
        let lock = if self.denies_soft_locks { first_lock(&backwards) } else { Lock::None };
        let is_open = matches!(lock, Lock::Unknown);
        if is_open && !is_last && self.max_hp == u32::MAX {
            return Err(self.too_many(explored.len(), 1, None));
        }
        let most_plans = self.max_states.saturating_mul(PLANS_PER_STATE).max(LEAST_PLANS);
        let plans = Plans::new(&backwards, Unexpanded::Lose, self.max_hp, most_plans);
        let at_most = plans.at_the_start();
        let least = |plans: &Plans| if plans.are_least { plans.at_the_start() } else { Some(1) };
        // It is `None` if no health within the cap wins.
        let at_least = match at_most {
            Some(1) => at_most,
            _ if is_complete => least(&plans),
            _ => least(&Plans::new(&backwards, Unexpanded::Win, self.max_hp, most_plans)),
        };
        // A route with more moves than there are states repeats a circle, and more states may hold a
        // shorter one.
        let most_moves = if is_last { self.max_states } else { explored.len() };
        match (at_least, lock) {
            (None, _) if has_a_way => Err(Failure::MaxHpTooLow { max_hp: self.max_hp }),
            (_, Lock::At(state)) if at_most.is_some() => {
                let (moves, rooms) = explored.walk_to(state, false)?;
                Err(Failure::SoftLock { moves, rooms })
            }
            (Some(min_hp), _)
                if at_most == at_least && !is_open && plans.route().nth(most_moves).is_none() =>
            {
                let (moves, rooms) = explored
                    .tell(&mut plans.route().map(|edge| (edge.to as usize, Some(edge.change))))?;
                Ok(Win { min_hp, moves, rooms })
            }
            _ => Err(self.too_many(
                explored.len(),
                at_least.unwrap_or(self.max_hp.saturating_add(1)),
                at_most,
            )),
        }
    }
}

/// The same search, with this cap unless its own is lower.
#[must_use]
pub fn capped(search: Search, max_hp: u32) -> Search {
    search.max_hp(search.max_hp.min(max_hp))
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

/// What is known of the nearest state from which no walk wins.
#[derive(Clone, Copy)]
enum Lock {
    /// Every state leads to a win. Then those that have not been expanded are wins themselves.
    None,
    At(usize),
    /// The nearest state that is not known to lead to a win leads to the edge of the graph.
    Unknown,
}

fn first_lock(backwards: &Backwards<'_>) -> Lock {
    match backwards.can_win(Unexpanded::Lose).iter().position(|&can_win| !can_win) {
        None => Lock::None,
        Some(state) if backwards.can_win(Unexpanded::Win)[state] => Lock::Unknown,
        Some(state) => Lock::At(state),
    }
}
