//! Finds rooms to clear that remove an error. Every guess is solved again before it counts.
//!
//! A guess of its own for each kind of error comes first, and is pared down. Then single rooms and
//! pairs are tried, for as long as they could be fewer and there is work left.

use alloc::vec;
use alloc::vec::Vec;

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::grid::direction::DIRECTIONS;
use dungeon_level::grid::rules::{Corners, Rules, WALL};

use super::easing;
use super::obstacle::{Reachable, opening};
use super::requirement::{ROOM_STEPS, Requirement, TRIAL};
use crate::check::soft_lock;
use crate::game::rulebook::Rulebook;
use crate::search::queue::ranked;
use crate::search::work::Work;

/// The work limit of mending.
const MENDING: u64 = 120_000_000;
/// How often a guess is added to.
const MOST_ROUNDS: usize = 12;

pub(super) struct Mender<'a> {
    blueprint: &'a Blueprint,
    rules: Rules<'a>,
    puzzle: &'a Puzzle,
    book: Rulebook,
    requirement: Requirement,
    /// For each room, whether it can be cleared and lose nothing that a player would miss.
    may_clear: Vec<bool>,
    work: Work,
}

impl<'a> Mender<'a> {
    pub fn new(
        blueprint: &'a Blueprint,
        rules: Rules<'a>,
        puzzle: &'a Puzzle,
        requirement: Requirement,
    ) -> Self {
        let parts = &blueprint.mechanics.parts;
        let cols = blueprint.cols;
        let mut may_clear = vec![parts.is_empty(); blueprint.effects.len()];
        for part in parts {
            let firsts =
                (part.first.0..part.first.0 + part.shape.0).map(|row| row * cols + part.first.1);
            firsts.for_each(|first| may_clear[first..first + part.shape.1].fill(true));
        }
        for placed in &blueprint.mechanics.placed {
            if !placed.mechanic.only_hinders() {
                placed
                    .rooms
                    .iter()
                    .chain([&placed.spot])
                    .for_each(|at| may_clear[at.0 * cols + at.1] = false);
            }
        }
        if !blueprint.mechanics.placed.is_empty() {
            may_clear
                .iter_mut()
                .zip(&blueprint.effects)
                .for_each(|(may, &effect)| *may &= effect <= 0);
        }
        Self {
            blueprint,
            rules,
            puzzle,
            book: Rulebook::of(puzzle),
            requirement,
            may_clear,
            work: Work(MENDING),
        }
    }

    /// The rooms in reading order, and whether they are known to be the fewest.
    pub fn mend(&mut self) -> Option<(Vec<usize>, bool)> {
        let (rooms, is_fewest) = match self.requirement {
            Requirement::Way
                if self.puzzle.has_plain_walks()
                    || (self.blueprint.mechanics.placed.is_empty()
                        && self.book.options.corners == Corners::Cut) =>
            {
                (self.fewest_walls()?, true)
            }
            _ => self.few_rooms().map(|rooms| (rooms.clone(), rooms.len() == 1))?,
        };
        let mut is_cleared = vec![false; self.may_clear.len()];
        rooms.iter().for_each(|&room| is_cleared[room] = true);
        Some(((0..self.may_clear.len()).filter(|room| is_cleared[*room]).collect(), is_fewest))
    }

    /// The work that it has done.
    pub fn spent(&self) -> u64 {
        MENDING - self.work.0
    }

    /// Without mechanics the way with the fewest walls is the answer, at any size.
    fn fewest_walls(&mut self) -> Option<Vec<usize>> {
        let book = &self.book;
        let mut start = vec![false; self.may_clear.len()];
        start[book.start()] = true;
        let exits: Vec<usize> = (0..start.len()).filter(|&room| book.is_exit(room)).collect();
        let rooms = opening(book, &start, &exits, &|room| self.may_clear[room])?;
        let left = core::mem::replace(&mut self.work, Work(u64::MAX));
        let mends = self.mends(&rooms);
        self.work = left;
        mends.then_some(rooms)
    }

    fn few_rooms(&mut self) -> Option<Vec<usize>> {
        let mut best = None::<Vec<usize>>;
        let mut guesses = self.guesses();
        let candidates = self.candidates(&guesses);
        guesses.dedup();
        for guess in guesses {
            if best.as_ref().is_none_or(|best| best.len() > 1) && self.mends(&guess) {
                let pared = self.pare(guess);
                best = best.filter(|best| best.len() <= pared.len()).or(Some(pared));
            }
        }
        let size = |best: &Option<Vec<usize>>| best.as_ref().map_or(usize::MAX, Vec::len);
        // Where a pair is still to be found, half of the work is kept for that.
        let kept = if size(&best) > 2 { self.work.0 / 2 } else { 0 };
        for &room in &candidates {
            if size(&best) > 1 && self.work.0 > kept && self.mends(&[room]) {
                best = Some(vec![room]);
            }
        }
        for (second, first) in
            (0..candidates.len()).flat_map(|second| (0..second).map(move |first| (second, first)))
        {
            if size(&best) <= 2 || self.work.0 == 0 {
                break;
            } else if self.mends(&[candidates[first], candidates[second]]) {
                best = Some(vec![candidates[first], candidates[second]]);
            }
        }
        best
    }

    /// The level with some rooms cleared, if there is work for one more trial.
    fn cleared(&mut self, rooms: &[usize]) -> Option<Puzzle> {
        self.work
            .spend(
                ROOM_STEPS
                    * (self.may_clear.len() + 8 * self.blueprint.mechanics.placed.len() + 20),
            )
            .ok()?;
        let mut blueprint = self.blueprint.clone();
        rooms.iter().for_each(|&room| blueprint.clear(self.book.pos(room)));
        Puzzle::new(&blueprint, self.rules).ok()
    }

    fn mends(&mut self, rooms: &[usize]) -> bool {
        let Some(puzzle) = self.cleared(rooms).filter(|_| !rooms.is_empty()) else { return false };
        self.requirement.is_met(&puzzle, &mut self.work)
    }

    /// Leaves out each room that is not needed.
    fn pare(&mut self, mut rooms: Vec<usize>) -> Vec<usize> {
        for i in (0..rooms.len()).rev() {
            let fewer = [&rooms[..i], &rooms[i + 1..]].concat();
            if !fewer.is_empty() && self.mends(&fewer) {
                rooms = fewer;
            }
        }
        rooms
    }

    fn guesses(&mut self) -> Vec<Vec<usize>> {
        let locks: Vec<usize> = (0..self.may_clear.len())
            .filter(|&room| self.may_clear[room] && self.is_locked(room))
            .collect();
        let mut guesses = match &self.requirement {
            &Requirement::Health(_, most) => return self.eased(most),
            Requirement::Entered(_) => Vec::new(),
            Requirement::Way => vec![self.opened(Vec::new()), self.opened(locks.clone())],
            Requirement::NoLock(walk) => {
                let walk = walk.clone();
                vec![self.unlocked(walk.clone(), false), self.unlocked(walk, true), locks]
            }
        };
        guesses.retain(|guess| guess.len() <= 4 * MOST_ROUNDS);
        guesses
    }

    fn is_locked(&self, room: usize) -> bool {
        self.book.at(room).one_way.is_some() || self.book.demand(room).is_some()
    }

    /// The rooms that open a way from a walk's end to what is out of reach.
    fn way_on(&mut self, book: &Rulebook, walk: &[usize]) -> Vec<usize> {
        let memory = book.memory_after(walk);
        let reachable =
            self.work.lend(TRIAL, |work| Reachable::new(book, walk[walk.len() - 1], &memory, work));
        opening(book, &reachable.reached, &reachable.targets(), &|room| self.may_clear[room])
            .unwrap_or_default()
    }

    /// Opens a way to one thing after another.
    fn opened(&mut self, mut rooms: Vec<usize>) -> Vec<usize> {
        for _ in 0..MOST_ROUNDS {
            let Some(book) =
                self.cleared(&rooms).map(|puzzle| Rulebook::of(&puzzle).without_health())
            else {
                break;
            };
            let more = self.way_on(&book, &[book.start()]);
            if more.is_empty() {
                break;
            }
            rooms.extend(more);
        }
        rooms
    }

    /// Takes one lock after another out, by the room of its last step or by a way on from there.
    fn unlocked(&mut self, mut walk: Vec<usize>, opens_ways: bool) -> Vec<usize> {
        let mut rooms = Vec::new();
        let mut book = self.book.without_health();
        for _ in 0..MOST_ROUNDS {
            let mut last = walk.iter().rev().take(2).map(|&place| book.room(place));
            let culprit = last.find(|&room| {
                self.may_clear[room] && self.is_locked(room) && !rooms.contains(&room)
            });
            let more = culprit
                .filter(|_| !opens_ways)
                .map_or_else(|| self.way_on(&book, &walk), |room| vec![room]);
            rooms.extend(&more);
            let Some(puzzle) = self.cleared(&rooms).filter(|_| !more.is_empty()) else { break };
            book = Rulebook::of(&puzzle).without_health();
            let Ok(Some(next)) = self.work.lend(TRIAL, |work| soft_lock::find(&book, work)) else {
                break;
            };
            walk = next.places;
        }
        rooms
    }

    fn eased(&mut self, hp: u32) -> Vec<Vec<usize>> {
        let mut guesses = Vec::new();
        let mut fees = vec![(0, false)];
        let hurts = |room: &usize| {
            self.may_clear[*room] && (self.damage(*room) > 0 || self.is_thin_wall(*room))
        };
        let all: Vec<usize> = (0..self.may_clear.len()).filter(hurts).collect();
        let open: Vec<usize> =
            all.iter().copied().filter(|&room| self.blueprint.effects[room] != WALL).collect();
        let mut done = 0;
        while let Some(&(fee, with_walls)) = fees.get(done)
            && self.work.spend(ROOM_STEPS * self.may_clear.len()).is_ok()
        {
            let rooms = if done == 0 {
                &[][..]
            } else if with_walls {
                &all
            } else {
                &open
            };
            let found = self
                .work
                .lend(TRIAL, |work| easing::route(self.blueprint, self.rules, rooms, fee, work));
            if let Some((route, need)) = found
                && self.work.spend(ROOM_STEPS * route.len()).is_ok()
            {
                let guess = easing::fit(
                    &self.book,
                    &route,
                    hp.min(self.book.options.max_hp),
                    &self.may_clear,
                );
                let is_good = guess.as_ref().is_some_and(|guess| guess.len() == 1);
                guesses.extend(guess);
                if done == 0 && !is_good {
                    let short = need.saturating_sub(hp).clamp(4, 1_000_000) as i32;
                    fees.extend([
                        (short / 2, false),
                        (short / 4, false),
                        (short / 2, true),
                        (short / 4, true),
                        (1, false),
                    ]);
                }
            }
            done += 1;
        }
        guesses
    }

    fn damage(&self, room: usize) -> i64 {
        let onces =
            self.book.at(room).mechanics.iter().filter_map(|mechanic| Some(mechanic.once()?.1));
        -self.book.effect(room) - onces.sum::<i64>()
    }

    /// How many of a wall's neighbours are open; 0 for any other room.
    fn open_sides(&self, room: usize) -> usize {
        let sides = DIRECTIONS
            .iter()
            .take(self.book.directions().max(4))
            .map(|direction| direction.beside(self.book.pos(room)));
        if self.blueprint.effects[room] == WALL {
            sides.filter(|&at| self.blueprint.effect_at(at).is_some()).count()
        } else {
            0
        }
    }

    fn is_thin_wall(&self, room: usize) -> bool {
        self.open_sides(room) > 1
    }

    /// The rooms that could help, the likeliest first.
    fn candidates(&self, guesses: &[Vec<usize>]) -> Vec<usize> {
        let mut is_guessed = vec![false; self.may_clear.len()];
        guesses.iter().flatten().for_each(|&room| is_guessed[room] = true);
        let is_health = matches!(self.requirement, Requirement::Health(..));
        let rank = |room: usize| match self.open_sides(room) {
            _ if is_guessed[room] => Some(i64::MIN),
            _ if is_health && self.damage(room) > 0 => Some(-self.damage(room)),
            _ if self.is_locked(room) => Some(0),
            0 => None,
            1 => Some(2),
            _ => Some(1),
        };
        let rooms =
            (0..self.may_clear.len()).filter(|&room| self.may_clear[room] && rank(room).is_some());
        ranked(rooms.collect(), &|room| rank(room).unwrap_or(0))
    }
}
