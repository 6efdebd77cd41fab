//! Explores a game until its least health is proven.
//!
//! While no move has changed health, a breadth-first search that keeps no graph is enough. Otherwise
//! the graph is kept, and is judged each time that it has grown fourfold. Where its bounds meet, the rest
//! need not be seen.
//!
//! A game's estimate leads two greedy searches and a widening beam before all that. What they leave open
//! is searched as above, so an estimate can only decide more levels.

use core::ops::RangeInclusive;

use dungeon_solve::search::margin::WantedMargin;

use crate::bounds::{Survey, Unexpanded};
use crate::explored::{Budget, Explored, Pass, TooMany};
use crate::game::{Game, Replay};
use crate::outcome::{Failure, Health, Played, Searched, Win, follow, step_through};

const DEFAULT_BUDGET: Budget = Budget { states: 5_000_000, bytes: 1_000_000_000 };

/// The search for the least health that wins a [`Game`], as a const builder.
///
/// Health must be at least 1 after each move, and is cut to `max_hp`. A walk ends where it wins.
///
/// ```
/// # use dungeon::{BuiltInRules, Rules, Search, solve_rows};
/// let game = BuiltInRules::new(solve_rows(&[[0, -4, 0]], Rules::new())?.as_level());
/// let win = Search::new().max_hp(20).start_hp(8).deny_soft_locks().solve(&game)?;
/// assert_eq!((win.min_hp(), win.margin(), win.moves().len()), (5, Some(3..=3), 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Search {
    pub(crate) health: Health,
    /// The least and the most margin that is expected.
    expected: Option<(u32, u32)>,
    budget: Budget,
    pub(crate) denies_soft_locks: bool,
    pub(crate) wants_fewest: bool,
    pub(crate) allows_won_at_start: bool,
}

impl Search {
    /// A search that keeps up to five million states in up to 1 GB, and allows soft locks. Health is capped only
    /// by its type, at `u32::MAX`.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            health: Health { start_hp: None, max_hp: u32::MAX },
            expected: None,
            budget: DEFAULT_BUDGET,
            denies_soft_locks: false,
            wants_fewest: false,
            allows_won_at_start: false,
        }
    }

    /// Sets the most health that a player can hold, at the start and after each move.
    #[must_use]
    pub const fn max_hp(self, max_hp: u32) -> Self {
        Self { health: Health { max_hp, ..self.health }, ..self }
    }

    /// Sets the health with which the game really starts. It is cut to `max_hp`. A level that cannot be won
    /// from it fails, and one that can has a [`margin`](Win::margin).
    #[must_use]
    pub const fn start_hp(self, start_hp: u32) -> Self {
        Self { health: Health { start_hp: Some(start_hp), ..self.health }, ..self }
    }

    /// Fails a level unless its [`margin`](Win::margin) is proven to be in this range. It needs a `start_hp`.
    #[must_use]
    pub const fn expect_margin(self, range: RangeInclusive<u32>) -> Self {
        Self { expected: Some((*range.start(), *range.end())), ..self }
    }

    /// Sets how many states the search may keep, and how many moves a route may have. It also stops
    /// after looking at 32 times as many moves, or at about a million if that is more.
    #[must_use]
    pub const fn max_states(self, max_states: usize) -> Self {
        Self { budget: Budget { states: max_states, ..self.budget }, ..self }
    }

    /// Sets how many bytes the search may allocate. They are counted from `size_of` the state, and what it
    /// has on the heap from what its `Hash` writes, so machines with one width of pointer agree.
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
    /// When the level cannot be won, has a soft lock that is denied or a margin that is not expected, or has
    /// too many states.
    pub fn solve<G: Game>(self, game: &G) -> Result<Win<G::Move>, Failure<G::Move>> {
        self.capped(game.max_hp()).solve_counting(game, &mut 0)
    }

    /// Plays some moves from the start. The walk ends where it wins, so any moves after that are dropped.
    ///
    /// That is a proof that the level can be won, with a `min_hp` that is enough but need not be the least.
    ///
    /// # Errors
    ///
    /// When a move is not allowed, the walk ends before a win or cannot be survived, or more is asked than
    /// the walk shows. No one walk can rule out soft locks.
    pub fn replay<G: Game<Move: PartialEq>>(
        self,
        game: &G,
        moves: &[G::Move],
    ) -> Result<Win<G::Move>, Failure<G::Move>> {
        let walk = follow(game, moves.len(), &|index, offered| *offered == moves[index])?;
        self.capped(game.max_hp()).judge_walk(walk)
    }

    /// [`replay`](Self::replay) for a game that has only a step function. It fails in the same cases.
    ///
    /// # Errors
    ///
    /// When the moves do not win, or do not show all that is asked.
    #[inline]
    pub fn play<R: Replay>(
        self,
        game: &R,
        moves: &[R::Move],
    ) -> Result<Win<R::Move>, Failure<R::Move>> {
        self.judge_walk(step_through(game, moves)?)
    }

    /// This search under another cap as well.
    pub(crate) fn capped(self, max_hp: Option<u32>) -> Self {
        self.max_hp(self.health.max_hp.min(max_hp.unwrap_or(u32::MAX)))
    }

    /// What a walk that ends in a win proves, if that is all that is asked.
    fn judge_walk<M>(self, walk: Played<M>) -> Searched<M> {
        if self.denies_soft_locks {
            return Err(Failure::SoftLocksUnproven);
        }
        self.with_expected_margin(self.survive(walk)?)
    }

    /// What a walk that ends in a win proves, whatever is asked.
    pub(crate) fn survive<M>(self, walk: Played<M>) -> Searched<M> {
        let Health { start_hp, max_hp } = self.health;
        walk.win(self.health).ok_or(Failure::WalkIsDeadly { start_hp, max_hp })
    }

    /// The win, if it proves `expect_margin`.
    pub(crate) fn with_expected_margin<M>(self, win: Win<M>) -> Searched<M> {
        let Some((least, most)) = self.expected else { return Ok(win) };
        let is_proven = win.margin.is_some_and(|kept| least <= kept && win.most_margin <= most);
        let is_refuted = win.margin.is_none_or(|kept| kept.max(least) > win.most_margin.min(most));
        let failure =
            Failure::UnexpectedMargin { margin: win.margin(), is_refuted, expected: least..=most };
        if is_proven { Ok(win) } else { Err(failure) }
    }

    /// [`solve`](Self::solve), which raises `states` to the most that it has held at once.
    pub(crate) fn solve_counting<G: Game>(self, game: &G, states: &mut usize) -> Searched<G::Move> {
        let mut known = self.follow_estimate(game, states)?;
        if let Some(win) = known.take_if(|win| win.is_exact() && win.has_exact_margin()) {
            return self.with_expected_margin(win);
        }
        let mut explored = Explored::new(game, self.budget);
        let verdict = self.explore(&mut explored, &mut known);
        *states = explored.len().max(*states);
        self.with_expected_margin(match (verdict, known) {
            (Err(Failure::TooManyStates { at_least, .. }), Some(win)) => {
                win.bounded(at_least, self.health)
            }
            (verdict, known) => known.into_iter().fold(verdict?, Win::joined),
        })
    }

    /// Whether any walk that wins may do, so that an estimate or a recorded solution is of use.
    pub(crate) fn takes_any_walk(self) -> bool {
        !self.denies_soft_locks && !self.wants_fewest
    }

    /// The first win that the game's estimate leads to, if it can be survived.
    fn follow_estimate<G: Game>(
        self,
        game: &G,
        states: &mut usize,
    ) -> Result<Option<Win<G::Move>>, Failure<G::Move>> {
        let is_led = self.takes_any_walk() && game.estimate(&game.start()).is_some();
        let beams = (2..16).map(|round| Pass::Beam(1 << (2 * round)));
        for pass in [Pass::Oldest, Pass::Newest].into_iter().chain(beams).filter(|_| is_led) {
            let mut explored = Explored::new(game, self.budget);
            let end = explored.seek_by_estimate(pass);
            *states = explored.len().max(*states);
            match (explored.wins.first(), end, pass) {
                (Some(&win), ..) => {
                    return Ok(explored.walk_to(win as usize, false)?.win(self.health));
                }
                (None, Ok(true), _) => return Err(Failure::NoWay { states: explored.len() }),
                (None, Err(TooMany), Pass::Beam(_)) => break,
                _ => {}
            }
        }
        Ok(None)
    }

    /// Searches breadth first. `known` gets the wins on the way whose margin may yet be bettered.
    fn explore<G: Game>(
        self,
        explored: &mut Explored<'_, G>,
        known: &mut Option<Win<G::Move>>,
    ) -> Searched<G::Move> {
        if !self.denies_soft_locks
            && self.health.start() > 0
            && explored.seek_a_free_win().map_err(|TooMany| self.too_many(explored, 1, None))?
        {
            let &win = explored.wins.first().ok_or(Failure::NoWay { states: explored.len() })?;
            let win = self.survive(explored.walk_to(win as usize, true)?)?;
            return Ok(Win { are_fewest: true, ..win });
        }
        let mut judged = 0;
        loop {
            let is_last = explored.extend().is_err() || explored.is_complete();
            let expanded = explored.ends.len();
            if is_last || (expanded > 4 * judged && !explored.wins.is_empty()) {
                judged = expanded;
                match self.judge(explored, is_last) {
                    Err(Failure::TooManyStates { .. }) if !is_last => {}
                    Ok(win) if !is_last && !win.has_exact_margin() => {
                        *known = Some(known.take().into_iter().fold(win, Win::joined));
                    }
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
        let has_estimate = explored.game.estimate(&explored.game.start()).is_some();
        Failure::TooManyStates {
            max_states: self.budget.states,
            max_memory: explored.is_out_of_memory().then_some(self.budget.bytes),
            states: explored.len(),
            max_hp: self.health.max_hp,
            has_health: explored.has_health,
            lacks_estimate: !has_estimate && self.takes_any_walk() && at_most != Some(at_least),
            at_least,
            at_most,
        }
    }

    /// What the graph so far proves. Unless it `is_last`, the bounds in an error may be loose.
    fn judge<G: Game>(self, explored: &Explored<'_, G>, is_last: bool) -> Searched<G::Move> {
        let Health { start_hp, max_hp } = self.health;
        let has_a_way = !explored.wins.is_empty();
        if explored.is_complete() && !has_a_way {
            return Err(Failure::NoWay { states: explored.len() });
        }
        if !has_a_way && !explored.has_health && max_hp > 0 {
            return Err(self.too_many(explored, 1, None));
        }
        // A route with more moves than there are states repeats a circle, and more states may hold a
        // shorter one.
        let survey =
            Survey::of(explored, if is_last { self.budget.states } else { explored.len() });
        // The nearest state that is not known to lead to a win is a soft lock, unless it leads to the edge
        // of the graph. If there is none, the states that have not been expanded are wins themselves.
        let nearest = || survey.can_win(Unexpanded::Lose).iter().position(|&can_win| !can_win);
        let lock = self.denies_soft_locks.then(nearest).flatten();
        let is_open = lock.is_some_and(|state| survey.can_win(Unexpanded::Win)[state]);
        if is_open && !is_last && max_hp == u32::MAX {
            return Err(self.too_many(explored, 1, None));
        }
        let plans = survey.plans(Unexpanded::Lose, max_hp);
        let at_most = plans.need_of(0);
        let at_least = match survey.at_least(&plans, max_hp) {
            Some(at_least) => at_least,
            None if has_a_way => return Err(Failure::MaxHpTooLow { max_hp }),
            None => return Err(self.too_many(explored, max_hp.saturating_add(1), at_most)),
        };
        // With a `start_hp` the bounds need not meet in the end. It is enough that they are on one side of it.
        let is_final = at_most == Some(at_least) || (is_last && start_hp.is_some());
        if let Some(start_hp) = start_hp.filter(|&start_hp| is_final && start_hp < at_least) {
            return Err(Failure::StartHpTooLow { start_hp, at_least });
        } else if let Some(state) = lock.filter(|_| !is_open && at_most.is_some()) {
            let Played { moves, rooms, .. } = explored.walk_to(state, false)?;
            return Err(Failure::SoftLock { moves, rooms });
        }
        let win = if is_final && !is_open { survey.win(&plans, self.health)? } else { None };
        drop(plans);
        let win = win.ok_or_else(|| self.too_many(explored, at_least, at_most))?;
        let win = Win { are_fewest: !explored.has_health, ..win };
        survey.widen(win.bounded(at_least, self.health), self.health)
    }
}

/// The same search, which also asks what a rules file does. Of two healths the lower holds.
#[must_use]
pub fn tightened(search: Search, max_hp: u32, wanted: Option<WantedMargin>) -> Search {
    let search = search.capped(Some(max_hp));
    let Some(WantedMargin { start_hp, least, most }) = wanted else { return search };
    let known = search.expected.unwrap_or((least, most));
    search
        .start_hp(search.health.start().min(start_hp))
        .expect_margin(least.max(known.0)..=most.min(known.1))
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}
