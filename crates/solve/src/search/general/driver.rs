//! Runs searches until the bounds on `min_hp` meet the aim.
//!
//! It asks three questions in turn:
//!
//! 1. Does any walk win, if health is ignored?
//! 2. What is the least health that wins without the cap? A cap never helps, so that is a lower
//!    bound, and it is usually the answer. This is skipped if potions refill.
//! 3. Does this one health win under the cap? This is asked until the bounds are close enough.
//!
//! The invariant is that no health below `lower` wins, and that `upper` does. More health never
//! hurts, so a proven loss raises `lower`. Only a walk that has been scored under the real rules
//! lowers `upper`.

use alloc::vec::Vec;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::error::raise;
use dungeon_level::grid::room::need_before;
use dungeon_level::level::stored_route::{Hop, MoveReader, StoredMove};
use dungeon_level::{Sought, Way};

use super::best_first::{BestFirst, Cap, SearchContext, Task};
use super::dead_ends::without_dead_ends;
use super::few_potions;
use crate::game::rulebook::{Outset, Rulebook};
use crate::game::variants::{bare, pruned};
use crate::search::answer::{Aim, Answer, Richer};
use crate::search::memoryless::PlaceNeeds;
use crate::search::space::flood::Flood;
use crate::search::space::graph::{Graph, NEVER};
use crate::search::space::levers::Latches;
use crate::search::space::walk::{PlaceWalk, ScoredWalk};
use crate::search::work::{OutOfWork, Work};

/// A search for one health: how it treats the cap, what guides it, and the `n` for which it may use one
/// `n`th of the work that is left.
type Try = (Cap, Guide, u64);

#[derive(Clone, Copy, PartialEq)]
enum Guide {
    Bound,
    /// It skips the lower bound.
    Waste,
    /// It also takes only the cheapest way to each thing, so its loss says nothing.
    Haste,
}

/// The searches that are tried in turn. From the third on, each breaks ties by another seed. No one of
/// them finds a win soonest on all levels, so each has a short turn before any has a long one.
const TRIES: [Try; 13] = [
    (Cap::PrunedAsIfNone, Guide::Haste, 64),
    (Cap::PrunedAsIfNone, Guide::Bound, 64),
    (Cap::PrunedAsIfNone, Guide::Waste, 64),
    (Cap::Exact, Guide::Bound, 48),
    (Cap::Exact, Guide::Waste, 32),
    (Cap::PrunedAsIfNone, Guide::Bound, 24),
    (Cap::Exact, Guide::Bound, 24),
    (Cap::PrunedAsIfNone, Guide::Waste, 12),
    (Cap::Exact, Guide::Bound, 20),
    (Cap::Exact, Guide::Bound, 16),
    (Cap::UntilAChoice, Guide::Bound, 2),
    (Cap::Exact, Guide::Waste, 2),
    (Cap::Exact, Guide::Bound, 1),
];

/// A walk that wins from a place that has been entered, whatever the health.
///
/// It searches the level with its switches latched, and again with fewer latches for as long as the
/// real level does not allow the walk.
pub(crate) fn any_walk(
    book: &Rulebook,
    place: usize,
    memory: &[u64],
    work: &mut Work,
) -> Result<Option<PlaceWalk>, OutOfWork> {
    let search = |book: &Rulebook, memory: &[u64], work: &mut Work| {
        let graph = Graph::shrunk(book, place, work);
        if !Flood::upper_bound(&graph, memory).wins {
            return Ok(None);
        }
        let mut context = SearchContext::new(&graph, memory.to_vec(), work)?;
        let mut search = BestFirst::new(&mut context, Task::at(1, Cap::Ignored));
        search.run(work)?;
        search.walk(work)
    };
    let book = &bare(book);
    let mut latches = Latches::all(book);
    while !latches.is_empty() {
        let (latched, latched_memory) = latches.apply(memory);
        let Some(walk) = search(&latched, &latched_memory, work)? else { return Ok(None) };
        if let Some(walk) = latches.realise(walk, memory) {
            return Ok(Some(walk));
        }
        work.spend(book.copy_steps())?;
    }
    search(book, memory, work)
}

/// The moves that win from a place that has been entered, with this health.
pub(crate) fn way_on(
    from: Outset<'_>,
    hp: i64,
    work: &mut Work,
) -> Result<Option<Vec<u8>>, OutOfWork> {
    let book = &pruned(from.book);
    let mut proof = Verifier::new(Outset { book, ..from }, Aim::ANY_WIN, hp);
    proof.prove(work)?;
    Ok(proof.best.map(|best| best.moves(hp)))
}

/// What has been proven about the starting health.
struct Verifier<'a> {
    from: Outset<'a>,
    aim: Aim,
    /// The greatest starting health of interest, which is at most the cap.
    most: i64,
    /// No less starting health wins. It is above `most` if none does.
    lower: i64,
    /// The starting health that `best` needs, or [`NEVER`] while no walk is known.
    upper: i64,
    best: Option<ScoredWalk<'a>>,
}

impl<'a> Verifier<'a> {
    fn new(from: Outset<'a>, aim: Aim, most: i64) -> Self {
        Self { lower: need_before(from.change, 1), from, aim, most, upper: NEVER, best: None }
    }

    /// Keeps a walk as the best if it wins under the cap with less health than `upper`.
    fn offer(&mut self, walk: PlaceWalk) {
        let Some(scored) = ScoredWalk::new(self.from.book, walk, &self.from.memory) else { return };
        let need = need_before(self.from.change, scored.need());
        if need < self.upper && need <= self.most {
            self.upper = need;
            self.best = Some(scored);
        }
    }

    /// Whether the aim is met, or the level is proven unwinnable.
    fn is_enough(&self) -> bool {
        self.aim.is_met(self.lower, self.upper) || self.lower > self.most
    }

    /// Finds out whether one starting health wins, and moves the upper or the lower bound to match.
    fn probe(
        &mut self,
        context: &mut SearchContext<'_>,
        hp: i64,
        tries: &[Try],
        work: &mut Work,
    ) -> Result<(), OutOfWork> {
        let mut cap_has_cut = false;
        // Set when a search that pruned as if there were no cap has lost without proving the loss.
        let mut needs_exact = false;
        for (turn, &(cap, guide, part)) in (0_u64..).zip(tries) {
            let (skips_bound, is_hasty) = (guide != Guide::Bound, guide == Guide::Haste);
            let is_futile = match cap {
                Cap::Exact => part > 1 && !cap_has_cut,
                Cap::UntilAChoice => !cap_has_cut || context.refills,
                Cap::PrunedAsIfNone | Cap::Ignored => needs_exact,
            };
            if is_futile || (skips_bound && context.prices.is_none()) {
                continue;
            }
            let task = Task {
                skips_bound,
                is_hasty,
                seed: turn.saturating_sub(1),
                ..Task::at(self.from.entered(hp), cap)
            };
            let mut search = BestFirst::new(context, task);
            if work.lend(work.0 / part, |work| search.run(work)).is_ok() {
                match (cap, search.win) {
                    (_, None) if is_hasty => {}
                    (Cap::PrunedAsIfNone, None) if search.cap_has_cut => needs_exact = true,
                    (Cap::UntilAChoice, Some(_)) => {}
                    _ => {
                        match search.walk(work)? {
                            Some(walk) => self.offer(walk),
                            None => self.lower = hp + 1,
                        }
                        return Ok(());
                    }
                }
            }
            cap_has_cut |= search.cap_has_cut;
        }
        Err(OutOfWork)
    }

    /// Raises the lower bound to the least health that wins without a cap, or past `most`. What it
    /// has proven is kept even if the work runs out.
    fn rise(
        &mut self,
        context: &mut SearchContext<'_>,
        most: i64,
        work: &mut Work,
    ) -> Result<(), OutOfWork> {
        let (least, most) = (self.from.entered(self.lower), self.from.entered(most));
        let mut search = BestFirst::new(context, Task { most, ..Task::at(least, Cap::Ignored) });
        let result = search.run(work);
        let loses_below = if result.is_ok() && search.win.is_none() { most + 1 } else { search.hp };
        let is_lost = loses_below > self.from.book.options.max_hp.into();
        let need = if is_lost { NEVER } else { need_before(self.from.change, loses_below) };
        self.lower = self.lower.max(need);
        search.walk(work)?.into_iter().for_each(|walk| self.offer(walk));
        result
    }

    /// Narrows the bounds on the level with its switches latched. Its lower bounds hold here, and its
    /// walks count once they are scored here. While that is not enough, it uses fewer latches.
    fn prove(&mut self, work: &mut Work) -> Result<(), OutOfWork> {
        let mut latches = Latches::all(self.from.book);
        while !latches.is_empty() {
            let (book, memory) = latches.apply(&self.from.memory);
            let from = Outset { book: &book, memory, ..self.from };
            let mut latched = Verifier { from, upper: NEVER, best: None, ..*self };
            let result = latched.narrow(work);
            self.lower = latched.lower;
            let walk = latched.best.and_then(|best| latches.realise(best.walk, &self.from.memory));
            walk.into_iter().for_each(|walk| self.offer(walk));
            if self.is_enough() {
                return Ok(());
            }
            result?;
            work.spend(book.copy_steps())?;
        }
        let result = self.narrow(work);
        if self.is_enough() { Ok(()) } else { result }
    }

    /// Asks the module's three questions until enough is known.
    fn narrow(&mut self, work: &mut Work) -> Result<(), OutOfWork> {
        let Self { from: Outset { book, place: start, change, .. }, aim, .. } = *self;
        if !book.has_memory() {
            let needs = PlaceNeeds::of(book);
            self.lower =
                needs.plans.need_of(start).map_or(NEVER, |it| need_before(change, it.into()));
            needs.walk(start).into_iter().for_each(|walk| self.offer(walk));
        } else if self.best.is_none() {
            match any_walk(book, start, &self.from.memory, work)? {
                Some(walk) => self.offer(walk),
                None => self.lower = NEVER,
            }
        }
        if self.is_enough() {
            return Ok(());
        }
        let graph =
            without_dead_ends(Graph::merged(book, start).0, &self.from.memory).with_shortcuts(work);
        let context = &mut SearchContext::new(&graph, self.from.memory.clone(), work)?;
        // A tenth of the work is kept back to find a good route, in case the search for the best fails.
        let kept = work.0 / 10;
        let mut most = self.most;
        if let Aim::Within(least, allowed) = aim {
            if self.upper > allowed.into() && self.lower <= allowed.into() {
                self.probe(context, self.most.min(allowed.into()), &TRIES, work)?;
            }
            if self.upper <= allowed.into() {
                most = i64::from(least) - 1;
            }
        }
        if !self.is_enough() && !context.refills {
            let most = most.min(self.upper - 1);
            // A short turn solves most levels. In many others a hasty search wins at its lower bound.
            if work.lend(work.0 / 128, |work| self.rise(context, most, work)).is_err() {
                _ = self.probe(context, self.lower, &TRIES[..1], work);
                let share = work.0.saturating_sub(kept);
                if !self.is_enough()
                    && work.lend(share, |work| self.rise(context, most, work)).is_err()
                {
                    return self.improve(context, work);
                }
            }
        }
        let mut hp = self.lower;
        while !self.is_enough() {
            let share = work.0.saturating_sub(kept);
            if work.lend(share, |work| self.probe(context, hp, &TRIES, work)).is_err() {
                return self.improve(context, work);
            }
            // A cap seldom costs much, so the health is sought upwards in growing steps.
            let grown = if context.refills { 2 * hp } else { hp + hp / 4 + 1 };
            hp = aim.probe(self.lower, self.upper, self.most).min(grown);
        }
        Ok(())
    }

    /// Bisects for a lower `upper` with the work that is left. A health whose search runs out of
    /// its share is passed over, and only greater ones are tried after it.
    fn improve(
        &mut self,
        context: &mut SearchContext<'_>,
        work: &mut Work,
    ) -> Result<(), OutOfWork> {
        let mut too_hard = self.lower - 1;
        while !self.is_enough() {
            let middle = (too_hard + 1).max(self.lower).midpoint(self.upper);
            let hp = if self.upper == NEVER { self.most } else { middle };
            if work.0 == 0 || hp >= self.upper || hp <= too_hard {
                return Err(OutOfWork);
            } else if work
                .lend(work.0 / 3 + 1, |work| self.probe(context, hp, &TRIES, work))
                .is_err()
            {
                too_hard = hp;
            }
        }
        Ok(())
    }

    /// What has been proven, once a search has ended with this result.
    fn outcome(&self, search: Result<(), OutOfWork>) -> Solved {
        if search.is_err() && !self.is_enough() {
            return Err(raise::least_health(self.lower as u32, self.upper.try_into().ok(), None));
        }
        Ok(self.best.as_ref().map(|best| Answer {
            min_hp: self.upper as u32,
            at_least: self.lower.min(self.upper) as u32,
            moves: best.moves(self.from.entered(self.upper)),
            needs: None,
        }))
    }
}

/// `None` means that the level cannot be won. The error holds the bounds on `min_hp`.
type Solved = Result<Option<Answer>, Sought>;

/// Solves any level that is no campaign. A level that needs more than `most`, which is at most the cap,
/// counts as one that cannot be won.
pub(crate) fn solve(puzzle: &Puzzle, aim: Aim, most: i64, work: &mut Work) -> Solved {
    let book = pruned(&Rulebook::of(puzzle).simplified());
    let mut proof = Verifier::new(book.outset(None), aim, most);
    let search = proof.prove(work);
    proof.outcome(search)
}

/// Solves a plain four-way level with one-time potions, given its answer if they refilled.
///
/// Potions that refill are never worse, so that answer is a lower bound. Its route, without the
/// pacing back and forth at potions, is the first walk to try.
pub(crate) fn solve_once(
    puzzle: &Puzzle,
    refilled: &Answer,
    aim: Aim,
    most: i64,
    work: &mut Work,
) -> Solved {
    let book = Rulebook::of(puzzle);
    let mut proof = Verifier::new(book.outset(None), aim, most);
    proof.lower = refilled.min_hp.into();
    let mut places = Vec::from([book.start()]);
    for stored in MoveReader(&refilled.moves).moves() {
        if let StoredMove::Hop(Hop { way: Way::Step(direction), .. }) = stored {
            places.extend(book.step(places[places.len() - 1], direction as usize));
        }
    }
    proof.offer(PlaceWalk { places, circuits: Vec::new() });
    if proof.is_enough() {
        return proof.outcome(Ok(()));
    }
    // The search gets as much work as the table would take, but leaves enough for the table, and as
    // much as it had itself for tracing the table's walk.
    let table = few_potions::cost(&book).map(|cost| cost as u64).filter(|&cost| cost < work.0);
    let share = table.map_or(u64::MAX, |cost| cost.min((work.0 - cost) / 2));
    let mut search = work.lend(share, |work| proof.narrow(work));
    if table.is_some() && !proof.is_enough() {
        search = few_potions::best_walk(&book, work).map(|walk| {
            walk.into_iter().for_each(|walk| proof.offer(walk));
            proof.lower = proof.upper;
        });
    }
    proof.outcome(search)
}

/// Solves a level from a place that has been entered. Gives a lower bound on the health there, and
/// the best walk.
pub(crate) fn solve_from(
    from: Outset<'_>,
    aim: Aim,
    work: &mut Work,
) -> Result<Option<(i64, PlaceWalk)>, OutOfWork> {
    let most = from.book.options.max_hp.into();
    let mut proof = Verifier::new(from, aim, most);
    proof.prove(work)?;
    Ok(proof.best.map(|best| (proof.lower.min(proof.upper), best.walk)))
}

/// The most loot that a winning walk from `hp` gathers, if that is more than the `known` total.
pub(crate) fn richest(book: &Rulebook, hp: u32, known: u64, work: &mut Work) -> Richer {
    let book = &pruned(book);
    let from = book.outset(None);
    let graph = Graph::shrunk(book, from.place, work);
    let loot = graph.nodes.iter().flat_map(|node| node.mechanics).filter_map(|it| it.loot());
    let mut by_bit = vec![0; book.bits];
    loot.for_each(|(bit, amount)| by_bit[bit] = amount);
    let all = by_bit.iter().sum();
    if known == all {
        return Ok(None);
    }
    let mut context =
        SearchContext::new(&graph, from.memory.clone(), work).map_err(|_| (known, all))?;
    let hp = from.entered(hp.into());
    let task = Task { loot: Some((known, all)), ..Task::at(hp, Cap::Exact) };
    let mut search = BestFirst::new(&mut context, task);
    let result = search.run(work);
    let total = search.win.map_or(known, |win| win.1);
    result.map_err(|_| (total, all))?;
    let walk = search.walk(work).map_err(|_| (total, all))?;
    let scored = walk.and_then(|walk| ScoredWalk::new(book, walk, &from.memory));
    Ok(scored.map(|scored| (total, scored.moves(hp))))
}
