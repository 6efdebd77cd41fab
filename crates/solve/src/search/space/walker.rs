//! Turns the stops that a search has chosen into a walk, place by place.
//!
//! Between two stops the walker takes the path that loses the least health, and of those the
//! shortest, across *idle* places: those that are open, and do nothing but perhaps take health. That
//! is no worse than the path that the search had in mind.

use alloc::vec::Vec;

use super::walk::PlaceWalk;
use crate::game::mechanics::Prospect;
use crate::game::rulebook::Rulebook;
use crate::search::queue::Queue;
use crate::search::work::{OutOfWork, Work};

/// Bits enough to count the steps of a path that enters no place twice.
const STEP_BITS: u32 = 24;
/// The steps of the work limit that leaving one place costs.
const PLACE_STEPS: usize = 45;
/// A walker leaves each place this often before it is charged, so that a search that has just
/// enough work to find a plain walk can also tell it.
const FREE_SWEEPS: usize = 3;
/// The steps of detour that are worth taking to keep off a latch, which would flip in the real level.
const LATCH_DETOUR: u64 = 8;

/// A place that a walk must come to.
#[derive(Clone, Copy)]
pub(crate) struct Waypoint {
    pub place: usize,
    /// Whether the player can go there and come back at no cost. Of several such stops in a row the
    /// nearest is taken first.
    pub is_free: bool,
}

/// Which steps a path may take.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Steps {
    Any,
    /// Those into rooms without an effect.
    Free,
    /// Those of them that can be taken back at once.
    Undoable,
}

/// A walk that is being made.
pub(crate) struct Walker<'a> {
    book: &'a Rulebook,
    pub places: Vec<usize>,
    /// The memory in the last of the places.
    pub memory: Vec<u64>,
    /// For each place, the round that last saw it, and the place before it then.
    seen: Vec<(u32, u32)>,
    round: u32,
    queue: Queue,
    /// How many more places it may leave before it is charged.
    allowance: usize,
}

impl<'a> Walker<'a> {
    /// Begins in a place that has been entered.
    pub fn new(book: &'a Rulebook, place: usize, memory: &[u64]) -> Self {
        Self {
            book,
            places: vec![place],
            memory: memory.to_vec(),
            seen: vec![(0, 0); book.places()],
            round: 0,
            queue: Queue::default(),
            allowance: FREE_SWEEPS * book.places(),
        }
    }

    pub fn place(&self) -> usize {
        self.places[self.places.len() - 1]
    }

    fn is_won(&self) -> bool {
        self.book.is_won(self.place(), &self.memory)
    }

    /// Whether entering a place now would change the memory, heal or win.
    fn is_eventful(&self, place: usize) -> bool {
        !Prospect::of(&self.book.at(place).mechanics, &self.memory).is_idle()
            || self.book.effect(place) > 0
            || self.book.is_won(place, &self.memory)
    }

    /// Walks to the nearest open place for which `arrives` holds, and gives whether there is one.
    /// `arrives` is also told what entering would do, and whether it would win as things stand.
    pub fn go(
        &mut self,
        steps: Steps,
        arrives: &dyn Fn(usize, Prospect, bool) -> bool,
        work: &mut Work,
    ) -> Result<bool, OutOfWork> {
        let book = self.book;
        let from = self.place();
        let memory = self.memory.as_mut_slice();
        let seen = self.seen.as_mut_slice();
        let index = book.index.as_slice();
        let has_all_goals = book.has_all_goals(memory);
        let can_return = book.options.moves.can_return();
        let nothing = Prospect::of(&[], memory);
        let mut next = [0; 9];
        self.round += 1;
        self.queue.clear();
        self.queue.push(0, from);
        while let Some((key, place)) = self.queue.pop() {
            if self.allowance == 0 {
                work.spend(PLACE_STEPS)?
            } else {
                self.allowance -= 1
            }
            for &to in book.onward(place, &mut next) {
                if seen[to].0 == self.round {
                    continue;
                }
                let effect = book.effect(to);
                let has_contents = index[book.room(to)] != 0;
                let is_allowed = match steps {
                    Steps::Any => true,
                    Steps::Free => effect == 0,
                    Steps::Undoable => {
                        effect == 0
                            && ((can_return && !has_contents && index[book.room(place)] == 0)
                                || book.leads_to(to, place))
                    }
                };
                if !is_allowed {
                    continue;
                }
                seen[to] = (self.round, place as u32);
                let mechanics = if has_contents { book.at(to).mechanics.as_slice() } else { &[] };
                let mut prospect = nothing;
                let mut detour = 0;
                if let [first, ..] = *mechanics {
                    work.spend(book.room_steps)?;
                    if book.lock(mechanics, memory).is_some() {
                        continue;
                    }
                    prospect = Prospect::of(mechanics, memory);
                    if first.item().is_some_and(|item| book.item_kinds[item.kind].is_latch) {
                        detour = LATCH_DETOUR;
                    }
                }
                let wins = has_all_goals && book.can_end_in(to);
                if arrives(to, prospect, wins) {
                    let first = self.places.len();
                    let mut back = place;
                    self.places.push(to);
                    while back != from {
                        self.places.push(back);
                        back = seen[back].1 as usize;
                    }
                    self.places[first..].reverse();
                    book.enter(mechanics, memory);
                    return Ok(true);
                } else if to != from && effect <= 0 && !wins && prospect.is_idle() {
                    // The key holds the cost of the step out of `to` too. So the first way into a
                    // place is the cheapest, although a teleport's jump is free and a step is not.
                    let relief = if has_contents { book.relief(to, memory) } else { 0 };
                    let loss = (book.step_cost(to) - effect - relief) as u64;
                    self.queue.push(key.saturating_add((loss << STEP_BITS) + 1 + detour), to);
                }
            }
        }
        Ok(false)
    }

    /// Takes a row of free stops, the nearest first, and ends early at a win.
    fn gather(
        &mut self,
        stops: &[Waypoint],
        is_wanted: &mut [bool],
        work: &mut Work,
    ) -> Result<(), OutOfWork> {
        stops.iter().for_each(|stop| is_wanted[stop.place] = true);
        for stop in stops {
            while !self.is_won() && self.is_eventful(stop.place) {
                let wanted = |place: usize, prospect: Prospect, wins| {
                    is_wanted[place] && (wins || !prospect.is_idle())
                };
                if stops.len() == 1 || !self.go(Steps::Undoable, &wanted, work)? {
                    // Past a step that cannot be undone, only the search's own order is known to be
                    // safe. Its path may cross an exit that has come to win since.
                    let is_next = |place: usize, _, _| place == stop.place;
                    let is_a_win = |_, prospect: Prospect, wins| wins && prospect.is_idle();
                    let has_arrived = self.go(Steps::Free, &is_next, work)?
                        || self.go(Steps::Free, &is_a_win, work)?;
                    assert!(has_arrived, "a free stop is on the floor");
                }
            }
        }
        stops.iter().for_each(|stop| is_wanted[stop.place] = false);
        Ok(())
    }

    /// Walks by some stops. `circuits` holds pairs of counts of stops, between which the walk may be
    /// repeated.
    pub fn follow(
        mut self,
        stops: &[Waypoint],
        circuits: &[(usize, usize)],
        work: &mut Work,
    ) -> Result<PlaceWalk, OutOfWork> {
        let mut is_wanted = vec![false; self.book.places()];
        // For each count of stops, the index in `places` at which that many have been made.
        let mut reached = vec![0];
        let mut rest = stops;
        while let [stop, later @ ..] = rest
            && !self.is_won()
        {
            let count = rest.iter().take_while(|arrival| arrival.is_free).count().max(1);
            if stop.is_free {
                self.gather(&rest[..count], &mut is_wanted, work)?;
            } else if self.is_eventful(stop.place)
                || (later.is_empty() && self.place() != stop.place)
            {
                let has_arrived = self.go(Steps::Any, &|place, _, _| place == stop.place, work)?;
                assert!(has_arrived, "the stops follow the graph's arcs");
            }
            reached.resize(reached.len() + count, self.places.len() - 1);
            rest = &rest[count..];
        }
        let circuits =
            circuits.iter().map(|&(first, last)| (reached[first], reached[last])).collect();
        Ok(PlaceWalk { places: self.places, circuits })
    }
}
