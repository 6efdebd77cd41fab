//! The best way to win one stage of a campaign and leave a *legacy*: the health and the items that the
//! later stages need.
//!
//! Every such walk wins the level of some `Ending`, so the least health over those levels is a lower
//! bound. The walk that gives the bound is then played in the real stage. Usually it needs just that
//! health there too, which settles the question. Otherwise a bisection does, which lists
//! all the wins of the stage from each health that it tries.

use alloc::vec::Vec;

use crate::game::ending::{Ending, Legacy, watching};
use crate::game::rulebook::Rulebook;
use crate::game::variants::pruned;
use crate::search::answer::Aim;
use crate::search::general::all_wins::all_wins;
use crate::search::general::driver::solve_from;
use crate::search::shorten::shortest_walk;
use crate::search::space::graph::NEVER;
use crate::search::space::walk::{PlaceWalk, ScoredWalk};
use crate::search::work::{OutOfWork, Work};

/// A player in a place that has been entered, and what the win must leave.
pub(crate) struct Errand<'a> {
    pub book: &'a Rulebook,
    pub place: usize,
    pub memory: &'a [u64],
    pub legacy: Legacy,
}

/// A walk that wins and leaves the legacy.
#[derive(Clone)]
pub(crate) struct WayOut {
    pub walk: PlaceWalk,
    /// The least health in its first place.
    pub need: i64,
    /// The memory at its end.
    pub memory: Vec<u64>,
}

impl Errand<'_> {
    /// The way out that needs the least health. If `is_exact` is false, any way out will do.
    pub fn way_out(&self, is_exact: bool, work: &mut Work) -> Result<Option<WayOut>, OutOfWork> {
        self.way_within(if is_exact { 1 } else { u32::MAX }, work)
    }

    /// A way out that needs at most the `allowed` health, or else the one that needs the least.
    pub fn way_within(&self, allowed: u32, work: &mut Work) -> Result<Option<WayOut>, OutOfWork> {
        let Self { book, place, memory, ref legacy } = *self;
        if book.is_won(place, memory) {
            let walk = PlaceWalk { places: [place].into(), circuits: Vec::new() };
            return Ok(self.played(book, walk));
        }
        let simple = book.clone().simplified();
        let solve = |level: &Rulebook, below: i64, work: &mut Work| {
            work.spend(level.copy_steps())?;
            let aim = match u32::try_from(below) {
                _ if allowed > 1 => Aim::Within(1, allowed),
                Ok(below) => Aim::Within(below, u32::MAX),
                Err(_) => Aim::LeastHealth,
            };
            let found = solve_from(&pruned(level), moved(book, level, place), memory, aim, work)?;
            Ok(found.map(|(at_least, walk)| (at_least, self.played(level, walk))))
        };
        if legacy.hp == 1 && legacy.items.is_empty() {
            return Ok(solve(&simple, NEVER, work)?.and_then(|found| found.1));
        }

        let mut lower = NEVER;
        let mut best = None::<WayOut>;
        let need = |way: &Option<WayOut>| way.as_ref().map_or(NEVER, |way| way.need);
        for ending in Ending::all(book, memory) {
            let found = match ending.level(&simple, memory, legacy) {
                Some(level) => solve(&level, need(&best), work)?,
                None => Some((1, None)),
            };
            let Some((at_least, mut way)) = found else { continue };
            lower = lower.min(at_least);
            // The walk has passed an exit and won too early. One that passes none may be as good.
            if !ending.is_first_entry
                && need(&way) > at_least.max(allowed.into())
                && let Some(level) =
                    (Ending { is_first_entry: true, ..ending }).level(&simple, memory, legacy)
                && let Some((_, other)) = solve(&level, need(&way), work)?
                && need(&other) < need(&way)
            {
                way = other;
            }
            if need(&way) < need(&best) {
                best = way;
            }
            if need(&best) <= allowed.into() {
                return Ok(best);
            }
        }
        let max_hp = i64::from(book.options.max_hp);
        while need(&best) > lower.max(allowed.into()) && lower <= max_hp {
            let hp = Aim::LeastHealth.probe(lower, need(&best), max_hp);
            let level = watching(&simple, legacy.items.iter().map(|item| item.0));
            let leaves_it =
                &mut |_, sum, memory: &[u64]| hp + sum >= legacy.hp && legacy.is_held(book, memory);
            match all_wins(&pruned(&level), (place, memory), Some(hp), leaves_it, work)? {
                Some(walk) => best = self.played(book, walk),
                None => lower = hp + 1,
            }
        }
        Ok(best)
    }

    /// Plays a walk of an ending's level in the real stage, up to where it wins. `None` means that the
    /// stage does not allow the walk, or that the walk does not leave the legacy.
    fn played(&self, level: &Rulebook, mut walk: PlaceWalk) -> Option<WayOut> {
        let book = self.book;
        let mut memory = self.memory.to_vec();
        let mut places = Vec::from([self.place]);
        while !book.is_won(places[places.len() - 1], &memory) {
            let next = *walk.places.get(places.len())?;
            let next = (level.room(next) < book.rooms.len()).then(|| moved(level, book, next))?;
            let mechanics = &book.at(next).mechanics;
            let is_open = book.lock(mechanics, &memory).is_none();
            (is_open && book.leads_to(places[places.len() - 1], next)).then_some(())?;
            book.enter(mechanics, &mut memory);
            places.push(next);
        }
        walk.circuits.retain(|circuit| circuit.1 < places.len());
        let walk = PlaceWalk { places, ..walk };
        let scored = ScoredWalk::leaving(book, walk, self.memory, self.legacy.hp)?;
        let need = scored.need();
        self.legacy.is_held(book, &memory).then_some(WayOut { walk: scored.walk, need, memory })
    }

    /// Shortens a walk that does the errand from this health, or gives it back as it is.
    pub fn shortened(&self, walk: PlaceWalk, hp: i64) -> PlaceWalk {
        let Self { book, memory, ref legacy, .. } = *self;
        let Some((&last, [_, between @ ..])) = walk.places.split_last() else { return walk };
        let endings = Ending::all(book, memory);
        let ending = endings.into_iter().find(|ending| ending.rooms.contains(&book.room(last)));
        let ending =
            ending.map(|ending| Ending { is_first_entry: true, ..ending }).filter(|ending| {
                between.iter().all(|&place| !ending.rooms.contains(&book.room(place)))
            });
        let Some(level) = ending
            .filter(|_| walk.circuits.is_empty())
            .and_then(|ending| ending.level(book, memory, legacy))
        else {
            return walk;
        };
        let mut places: Vec<usize> =
            walk.places.iter().map(|&at| moved(book, &level, at)).collect();
        if !level.is_exit(book.room(last)) {
            places.pop();
            places.extend([book.room(last)].into_iter().chain(level.at(book.room(last)).stairs));
        }
        let places = shortest_walk(&pruned(&level), places, memory, hp);
        let shorter = self.played(&level, PlaceWalk { places, circuits: Vec::new() });
        shorter.filter(|way| way.need <= hp).map_or(walk, |way| way.walk)
    }
}

/// Renumbers a place for another copy of the level, which may have more rooms or fewer.
fn moved(from: &Rulebook, to: &Rulebook, place: usize) -> usize {
    from.room(place) + if place < from.rooms.len() { 0 } else { to.rooms.len() }
}
