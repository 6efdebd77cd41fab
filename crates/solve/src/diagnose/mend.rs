//! Finds rooms to clear that remove an error. Every set of rooms is solved again before it counts.
//!
//! Obstacles are cleared, the likeliest first, until the error is gone. Then each obstacle that need
//! not go is put back. Last, single rooms and pairs are tried, while they would be fewer and work is left.

use alloc::vec::Vec;

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::puzzle::Puzzle;
use dungeon_blueprint::sorting::sort;
use dungeon_level::grid::direction::DIRECTIONS;
use dungeon_level::grid::rules::Corners;
use dungeon_level::{Pos, WALL};

use super::edits::judge::Judge;
use super::edits::proposals::clearing;
use super::obstacle::{Reachable, opening};
use super::requirement::{Requirement, TRIAL};
use crate::game::rulebook::Rulebook;
use crate::search::work::Work;

/// The work limit of mending.
pub(super) const MENDING: u64 = 120_000_000;
/// More rooms than this are no advice.
const MOST_ROOMS: usize = 24;
/// The most rooms that are cleared at once, before some are put back.
const MOST_CLEARED: usize = 512;

/// The rooms to clear in reading order, and whether it is proven that no fewer would do. `route` is the
/// best route of a level that is too hard, or the last steps into a soft lock.
pub(super) fn rooms_to_clear(
    judge: &mut Judge<'_>,
    puzzle: &Puzzle,
    route: &[Pos],
) -> Option<(Vec<Pos>, bool)> {
    let book = &Rulebook::of(puzzle);
    let has_only_walls = puzzle.has_plain_walks()
        || (judge.blueprint.mechanics.placed.is_empty() && book.options.corners == Corners::Cut);
    let is_exact = has_only_walls && matches!(judge.requirement, Requirement::Way);
    let mut mender = Mender { may_clear: may_clear(judge.blueprint), judge, book };
    let mut rooms = if is_exact { mender.fewest_walls()? } else { mender.few_rooms(route)? };
    sort(&mut rooms);
    Some((book.positions(&rooms), is_exact || rooms.len() == 1))
}

/// For each room, whether it can be cleared and lose nothing that a player would miss.
fn may_clear(blueprint: &Blueprint) -> Vec<bool> {
    let Blueprint { cols, effects, mechanics, .. } = blueprint;
    let mut may_clear = vec![mechanics.parts.is_empty(); effects.len()];
    for part in &mechanics.parts {
        for row in part.first.0..part.first.0 + part.shape.0 {
            may_clear[row * cols + part.first.1..][..part.shape.1].fill(true);
        }
    }
    for placed in mechanics.placed.iter().filter(|placed| !placed.mechanic.only_hinders()) {
        for at in placed.rooms.iter().chain([&placed.spot]) {
            may_clear[at.0 * cols + at.1] = false;
        }
    }
    if !mechanics.placed.is_empty() {
        may_clear.iter_mut().zip(effects).for_each(|(may, &effect)| *may &= effect <= 0);
    }
    may_clear
}

struct Mender<'a, 'b> {
    judge: &'a mut Judge<'b>,
    book: &'a Rulebook,
    may_clear: Vec<bool>,
}

impl Mender<'_, '_> {
    /// Whether the error is proven to be gone once these rooms are cleared.
    fn mends(&mut self, rooms: &[usize]) -> bool {
        let requirement = self.judge.requirement.clone();
        self.judge.meets(&requirement, &clearing(&self.book.positions(rooms))) == Some(true)
    }

    /// Without mechanics the way with the fewest walls is the answer, at any size.
    fn fewest_walls(&mut self) -> Option<Vec<usize>> {
        let book = self.book;
        let mut start = vec![false; book.rooms.len()];
        start[book.start()] = true;
        let exits: Vec<usize> = (0..start.len()).filter(|&room| book.is_exit(room)).collect();
        let rooms = opening(book, &start, &exits, &|room| self.may_clear[room])?;
        let left = core::mem::replace(&mut self.judge.work, Work(u64::MAX));
        let mends = self.mends(&rooms);
        self.judge.work = left;
        mends.then_some(rooms)
    }

    fn few_rooms(&mut self, route: &[Pos]) -> Option<Vec<usize>> {
        let obstacles = self.obstacles(route);
        let doublings = 0..=obstacles.len().min(MOST_CLEARED).next_power_of_two().ilog2();
        let enough = doublings
            .map(|power| &obstacles[..obstacles.len().min(1 << power)])
            .find(|rooms| self.mends(rooms));
        let needed = enough.map(|rooms| self.put_back(rooms.to_vec()));
        let needed = needed.filter(|rooms| rooms.len() <= MOST_ROOMS);
        let count = needed.as_ref().map_or(usize::MAX, Vec::len);

        // A smaller set is likeliest to have one of the rooms that were needed.
        let likely = needed.clone().unwrap_or_default();
        let others = obstacles.iter().filter(|room| !likely.contains(room));
        let obstacles: &Vec<usize> = &likely.iter().chain(others).copied().collect();
        let singles = obstacles.iter().map(|&room| vec![room]);
        let pairs = obstacles.iter().enumerate().flat_map(|(index, &first)| {
            obstacles[index + 1..].iter().map(move |&second| vec![first, second])
        });
        for rooms in singles.chain(pairs).take_while(|rooms| rooms.len() < count) {
            if self.mends(&rooms) {
                return Some(rooms);
            } else if self.judge.work.0 == 0 {
                break;
            }
        }
        needed
    }

    /// Puts back each of the cleared rooms that need not go: from the last, and in ever smaller runs.
    fn put_back(&mut self, mut rooms: Vec<usize>) -> Vec<usize> {
        let mut run = rooms.len();
        while run > 1 {
            run = run.div_ceil(2);
            for first in (0..rooms.len()).step_by(run).rev() {
                let fewer = [&rooms[..first], &rooms[rooms.len().min(first + run)..]].concat();
                if !fewer.is_empty() && self.mends(&fewer) {
                    rooms = fewer;
                }
            }
        }
        rooms
    }

    /// The rooms whose clearing could help, the likeliest first.
    fn obstacles(&mut self, route: &[Pos]) -> Vec<usize> {
        let book = self.book;
        let is_health =
            matches!(self.judge.requirement, Requirement::Health(..) | Requirement::Margin(_));
        let mut in_the_way = match self.judge.requirement.clone() {
            Requirement::Way => self.way_on(&[book.start()]),
            Requirement::NoLock(walk) => self.way_on(&walk),
            _ => Vec::new(),
        };
        sort(&mut in_the_way);
        let mut is_on_route = vec![false; book.rooms.len()];
        route.iter().for_each(|at| is_on_route[at.0 * book.cols + at.1] = true);
        let blueprint = self.judge.blueprint;
        let open_sides = |room: usize| {
            let ways = DIRECTIONS[..book.directions().max(4)].iter();
            ways.filter_map(|way| blueprint.effect_at(way.beside(book.pos(room)))).count()
        };
        let rank = |room: usize| {
            let contents = book.at(room);
            let onces = contents.mechanics.iter().filter_map(|mechanic| Some(mechanic.once()?.1));
            let effect = book.effect(room) + onces.sum::<i64>();
            let is_locked = contents.one_way.is_some() || book.demand(room).is_some();
            match if blueprint.effects[room] == WALL { open_sides(room) } else { 0 } {
                _ if !self.may_clear[room] => None,
                _ if is_locked && is_on_route[room] && !is_health => Some((0, 0)),
                _ if in_the_way.binary_search(&room).is_ok() => Some((1, 0)),
                _ if is_health && effect < 0 => Some((3 - u8::from(is_on_route[room]), effect)),
                _ if is_locked => Some((4, 0)),
                0 => None,
                1 => Some((6, 0)),
                _ => Some((5, 0)),
            }
        };
        let mut ranked: Vec<_> =
            (0..book.rooms.len()).filter_map(|room| Some((rank(room)?, room))).collect();
        sort(&mut ranked);
        ranked.into_iter().map(|(_, room)| room).collect()
    }

    /// The rooms that open a way from a walk's end to what is out of reach.
    fn way_on(&mut self, walk: &[usize]) -> Vec<usize> {
        let book = &self.book.without_health();
        let reachable = self.judge.work.lend(TRIAL, |work| Reachable::after(book, walk, work));
        opening(book, &reachable.reached, &reachable.targets(), &|room| self.may_clear[room])
            .unwrap_or_default()
    }
}
