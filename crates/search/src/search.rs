//! Explores a game until its least health is proven.
//!
//! While no move has changed health, a breadth-first search that keeps no graph is enough. Otherwise
//! the graph is kept, and is judged each time that it has grown fourfold. The states at its edge count
//! once as lost and once as won, and where those two bounds meet the rest need not be seen.
//!
//! A game's estimate leads a greedy search before all that. What that leaves open is searched as above,
//! so an estimate can only decide more levels.

use dungeon_solve::search::plans::Plans;

use crate::explored::{Budget, Explored, TooMany};
use crate::game::Game;
use crate::least_health::{Backwards, Unexpanded};
use crate::outcome::{Failure, Played, Win, follow};

const DEFAULT_BUDGET: Budget = Budget { states: 5_000_000, bytes: 1_000_000_000 };

/// For each this many bytes of the budget, one more plan may be made than there are states.
const BYTES_PER_PLAN: usize = 640;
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
    pub(crate) max_hp: u32,
    budget: Budget,
    pub(crate) denies_soft_locks: bool,
    pub(crate) wants_fewest: bool,
    pub(crate) allows_won_at_start: bool,
}

pub(crate) type Searched<G> = Result<Win<<G as Game>::Move>, Failure<<G as Game>::Move>>;

impl Search {
    /// A search that keeps up to five million states in up to 1 GB, and allows soft locks. Health is capped only
    /// by its type, at `u32::MAX`.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            max_hp: u32::MAX,
            budget: DEFAULT_BUDGET,
            denies_soft_locks: false,
            wants_fewest: false,
            allows_won_at_start: false,
        }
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
        Self { budget: Budget { states: max_states, ..self.budget }, ..self }
    }

    /// Sets how many bytes the search may allocate. They are counted from `size_of` the state, so
    /// machines with one width of pointer agree. What a state has on the heap, as in a `Vec`, comes on
    /// top, once for each state.
    pub const fn max_memory(self, bytes: usize) -> Self {
        Self { budget: Budget { bytes, ..self.budget }, ..self }
    }

    /// Asks for the fewest moves, as a par needs. Neither an estimate nor a recorded solution is then
    /// used. [`Win::are_fewest`] holds unless a move changes health.
    pub const fn fewest_moves(self) -> Self {
        Self { wants_fewest: true, ..self }
    }

    /// Lets a `Prover` pass a level that is won before any move. Such a level has usually been misread.
    pub const fn allow_won_at_start(self) -> Self {
        Self { allows_won_at_start: true, ..self }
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
        self.solve_counting(game, &mut 0)
    }

    /// Plays some moves from the start. The walk ends where it wins, so any moves after that are dropped.
    ///
    /// That is a proof that the level can be won, with a `min_hp` that is enough but need not be the least.
    ///
    /// # Errors
    ///
    /// When a move is not allowed, the walk ends before a win or cannot be survived under `max_hp`, or
    /// soft locks are denied, which no one walk can rule out.
    pub fn replay<G: Game<Move: PartialEq>>(
        self,
        game: &G,
        moves: &[G::Move],
    ) -> Result<Win<G::Move>, Failure<G::Move>> {
        self.judge_walk(follow(game, moves.len(), &|index, offered| *offered == moves[index])?)
    }

    /// What a walk that ends in a win proves.
    pub(crate) fn judge_walk<M>(self, walk: Played<M>) -> Result<Win<M>, Failure<M>> {
        if self.denies_soft_locks {
            return Err(Failure::SoftLocksUnproven);
        }
        let Some(min_hp) = walk.need(self.max_hp) else {
            return Err(Failure::WalkIsDeadly { max_hp: self.max_hp });
        };
        let are_fewest = walk.moves.is_empty();
        Ok(Win { min_hp, moves: walk.moves, rooms: walk.rooms, is_exact: min_hp == 1, are_fewest })
    }

    /// [`solve`](Self::solve), which raises `states` to the most that it has held at once.
    pub(crate) fn solve_counting<G: Game>(self, game: &G, states: &mut usize) -> Searched<G> {
        let is_led =
            !self.denies_soft_locks && !self.wants_fewest && game.estimate(&game.start()).is_some();
        let mut enough = None;
        for takes_newest in [false, true].into_iter().filter(|_| is_led) {
            let mut explored = Explored::new(game, self.budget);
            let is_done = explored.len() > 0 && explored.seek_best_first(takes_newest).is_ok();
            *states = explored.len().max(*states);
            match explored.graph.wins.first() {
                Some(&win) => enough = self.judge_walk(explored.walk_to(win as usize, false)?).ok(),
                None if is_done => return Err(Failure::NoWay { states: explored.len() }),
                None => continue,
            }
            break;
        }
        if let Some(win) = enough.take_if(|win| win.is_exact) {
            return Ok(win);
        }
        let mut explored = Explored::new(game, self.budget);
        let verdict = self.explore(&mut explored);
        *states = explored.len().max(*states);
        match (verdict, enough) {
            (Err(Failure::TooManyStates { at_least, .. }), Some(win)) => {
                Ok(Win { is_exact: at_least == win.min_hp, ..win })
            }
            (verdict, _) => verdict,
        }
    }

    /// Searches breadth first.
    fn explore<G: Game>(self, explored: &mut Explored<'_, G>) -> Searched<G> {
        if explored.len() == 0 {
            return Err(self.too_many(explored, 1, None));
        }
        if !self.denies_soft_locks
            && self.max_hp > 0
            && explored.seek_a_free_win().map_err(|TooMany| self.too_many(explored, 1, None))?
        {
            let &win =
                explored.graph.wins.first().ok_or(Failure::NoWay { states: explored.len() })?;
            let Played { moves, rooms, .. } = explored.walk_to(win as usize, true)?;
            return Ok(Win { min_hp: 1, moves, rooms, is_exact: true, are_fewest: true });
        }
        let mut judged = 0;
        loop {
            let is_last = explored.extend().is_err() || explored.is_complete();
            let expanded = explored.graph.expanded();
            if is_last || (expanded > 4 * judged && !explored.graph.wins.is_empty()) {
                judged = expanded;
                match self.judge(explored, is_last) {
                    Err(Failure::TooManyStates { .. }) if !is_last => {}
                    verdict => return verdict,
                }
            }
        }
    }

    fn too_many<G: Game>(
        self,
        explored: &Explored<'_, G>,
        at_least: u32,
        at_most: Option<u32>,
    ) -> Failure<G::Move> {
        Failure::TooManyStates {
            max_states: self.budget.states,
            max_memory: explored.is_out_of_memory().then_some(self.budget.bytes),
            states: explored.len(),
            max_hp: self.max_hp,
            has_health: explored.has_health,
            at_least,
            at_most,
        }
    }

    /// What the graph so far proves. Unless it `is_last`, the bounds in an error may be loose.
    fn judge<G: Game>(self, explored: &Explored<'_, G>, is_last: bool) -> Searched<G> {
        let is_complete = explored.is_complete();
        let has_a_way = !explored.graph.wins.is_empty();
        if is_complete && !has_a_way {
            return Err(Failure::NoWay { states: explored.len() });
        }
        if !has_a_way && !explored.has_health && self.max_hp > 0 {
            return Err(self.too_many(explored, 1, None));
        }
        let backwards = Backwards::of(&explored.graph, explored.len());
        let lock = if self.denies_soft_locks { first_lock(&backwards) } else { NearestLock::None };
        let is_open = matches!(lock, NearestLock::Unknown);
        if is_open && !is_last && self.max_hp == u32::MAX {
            return Err(self.too_many(explored, 1, None));
        }
        let most_plans = self.budget.states.saturating_mul(PLANS_PER_STATE).max(LEAST_PLANS);
        let most_plans = most_plans.min(explored.len() + self.budget.bytes / BYTES_PER_PLAN);
        let plans = backwards.plans(Unexpanded::Lose, self.max_hp, most_plans);
        let at_most = plans.need_of(0);
        let least = |plans: &Plans| if plans.are_least { plans.need_of(0) } else { Some(1) };
        // It is `None` if no health within the cap wins.
        let at_least = match at_most {
            Some(1) => at_most,
            _ if is_complete => least(&plans),
            _ => least(&backwards.plans(Unexpanded::Win, self.max_hp, most_plans)),
        };
        // A route with more moves than there are states repeats a circle, and more states may hold a
        // shorter one.
        let most_moves = if is_last { self.budget.states } else { explored.len() };
        match (at_least, lock) {
            (None, _) if has_a_way => Err(Failure::MaxHpTooLow { max_hp: self.max_hp }),
            (_, NearestLock::At(state)) if at_most.is_some() => {
                let Played { moves, rooms, .. } = explored.walk_to(state, false)?;
                Err(Failure::SoftLock { moves, rooms })
            }
            (Some(min_hp), _)
                if at_most == at_least && !is_open && plans.route(0).nth(most_moves).is_none() =>
            {
                let Played { moves, rooms, .. } = explored
                    .tell(&mut plans.route(0).map(|edge| (edge.to as usize, Some(edge.change))))?;
                Ok(Win { min_hp, moves, rooms, is_exact: true, are_fewest: !explored.has_health })
            }
            (None, _) => Err(self.too_many(explored, self.max_hp.saturating_add(1), at_most)),
            (Some(at_least), _) => Err(self.too_many(explored, at_least, at_most)),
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
enum NearestLock {
    /// Every state leads to a win. Then those that have not been expanded are wins themselves.
    None,
    At(usize),
    /// The nearest state that is not known to lead to a win leads to the edge of the graph.
    Unknown,
}

fn first_lock(backwards: &Backwards<'_>) -> NearestLock {
    match backwards.can_win(Unexpanded::Lose).iter().position(|&can_win| !can_win) {
        None => NearestLock::None,
        Some(state) if backwards.can_win(Unexpanded::Win)[state] => NearestLock::Unknown,
        Some(state) => NearestLock::At(state),
    }
}
