//! The best way to win one stage of a campaign and leave a *legacy*: the health and the items that the
//! later stages need.
//!
//! Every such walk wins the level of some `Ending`, so the least health over those levels is a lower
//! bound. The walk that gives the bound is then played in the real stage. Usually it needs just that
//! health there too, which settles the question. Otherwise a bisection does, which lists
//! all the wins of the stage from each health that it tries.

use alloc::vec::Vec;

use dungeon_level::grid::room::need_before;

use crate::game::ending::{Ending, Legacy, watching};
use crate::game::rulebook::{Outset, Rulebook};
use crate::game::variants::pruned;
use crate::search::answer::Aim;
use crate::search::general::all_wins::all_wins;
use crate::search::general::driver::solve_from;
use crate::search::shorten::shortest_walk;
use crate::search::space::graph::NEVER;
use crate::search::space::walk::{PlaceWalk, ScoredWalk};
use crate::search::work::{OutOfWork, Work};

/// A player in a stage, and what the win must leave.
pub(crate) struct Errand<'a> {
    pub from: Outset<'a>,
    pub legacy: Legacy,
}

/// A walk that does an errand.
#[derive(Clone)]
pub(super) struct Traversal {
    /// The least health before its first place is entered.
    pub need: i64,
    pub walk: PlaceWalk,
    /// By how much it changes the count of each kept item.
    pub changes: Vec<i64>,
}

impl<'a> Errand<'a> {
    /// The way out for a player who has brought `kept` into the stage, within one work limit. It wins from
    /// the `allowed` health, or else needs the least.
    pub(super) fn traversal(
        &self,
        kept: &[u32],
        allowed: Option<i64>,
        work: &mut Work,
    ) -> Result<Option<Traversal>, OutOfWork> {
        let Outset { book, change, .. } = self.from;
        let allowed = allowed.map_or(1, |hp| self.from.entered(hp).max(1) as u32);
        let way = work.lend(book.options.work_limit, |work| self.way_out(allowed, work))?;
        let Some(way) = way else { return Ok(None) };
        let changed = |(kind, &count)| book.held(kind, &way.memory) - i64::from(count);
        let changes = kept.iter().enumerate().map(changed).collect();
        let need = need_before(change, way.need());
        Ok((need <= book.options.max_hp.into()).then_some(Traversal {
            need,
            walk: way.walk,
            changes,
        }))
    }

    /// A way out that needs at most the `allowed` health, or else the one that needs the least.
    pub fn way_out(
        &self,
        allowed: u32,
        work: &mut Work,
    ) -> Result<Option<ScoredWalk<'a>>, OutOfWork> {
        let Self { from: Outset { book, place, ref memory, .. }, ref legacy } = *self;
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
            let at = Some((moved(book, level, place), &memory[..]));
            let found = solve_from(pruned(level).outset(at), aim, work)?;
            Ok(found.map(|(at_least, walk)| (at_least, self.played(level, walk))))
        };
        if legacy.hp == 1 && legacy.items.is_empty() {
            return Ok(solve(&simple, NEVER, work)?.and_then(|found| found.1));
        }

        let mut lower = NEVER;
        let mut best = None;
        let need = |way: &Option<ScoredWalk<'_>>| way.as_ref().map_or(NEVER, ScoredWalk::need);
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
            match all_wins(pruned(&level).outset(Some((place, memory))), Some(hp), leaves_it, work)?
            {
                Some(walk) => best = self.played(book, walk),
                None => lower = hp + 1,
            }
        }
        Ok(best)
    }

    /// Plays a walk of an ending's level in the real stage, up to where it wins. `None` means that the
    /// stage does not allow the walk, or that the walk does not leave the legacy.
    fn played(&self, level: &Rulebook, mut walk: PlaceWalk) -> Option<ScoredWalk<'a>> {
        let book = self.from.book;
        let mut here = self.from.clone();
        let mut places = Vec::from([here.place]);
        while !book.is_won(here.place, &here.memory) {
            let next = *walk.places.get(places.len())?;
            let next = (level.room(next) < book.rooms.len()).then(|| moved(level, book, next))?;
            places.push((book.leads_to(here.place, next) && here.step(next)).then_some(next)?);
        }
        walk.circuits.retain(|circuit| circuit.1 < places.len());
        walk.places = places;
        let way = ScoredWalk::leaving(book, walk, &self.from.memory, self.legacy.hp);
        way.filter(|way| self.legacy.is_held(book, &way.memory))
    }

    /// Shortens a walk that does the errand from this health. `None` means that it must stay as it is.
    pub fn shortened(&self, walk: &PlaceWalk, hp: i64) -> Option<ScoredWalk<'a>> {
        let Outset { book, ref memory, .. } = self.from;
        let ([_, between @ .., last], []) = (&walk.places[..], &walk.circuits[..]) else {
            return None;
        };
        let last = book.room(*last);
        let Ending { rooms, .. } =
            Ending::all(book, memory).into_iter().find(|it| it.rooms.contains(&last))?;
        if between.iter().any(|&place| rooms.contains(&book.room(place))) {
            return None;
        }
        let level = Ending { rooms, is_first_entry: true }.level(book, memory, &self.legacy)?;
        let mut places: Vec<_> = walk.places.iter().map(|&at| moved(book, &level, at)).collect();
        if !level.is_exit(last) {
            places.pop();
            places.extend([last].into_iter().chain(level.at(last).stairs));
        }
        let places = shortest_walk(&pruned(&level), places, memory, hp);
        self.played(&level, PlaceWalk { places, circuits: Vec::new() })
            .filter(|way| way.need() <= hp)
    }
}

/// Renumbers a place for another copy of the level, which may have more rooms or fewer.
fn moved(from: &Rulebook, to: &Rulebook, place: usize) -> usize {
    from.room(place) + if place < from.rooms.len() { 0 } else { to.rooms.len() }
}
