//! The changes that may open a way for a player who is stuck, the likeliest of each kind first.

use alloc::vec::Vec;
use core::iter::successors;

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::edit::{Change, changes};
use dungeon_blueprint::placed::Placed;
use dungeon_blueprint::sorting::sort_by_key;
use dungeon_level::Pos;
use dungeon_level::grid::direction::DIRECTIONS;

use super::walls::{self, first_distinct};
use crate::diagnose::obstacle::{LyingItem, Reachable, opening};
use crate::game::mechanics::{Demand, Traits};
use crate::game::memory::has;
use crate::game::rulebook::Rulebook;
use crate::search::queue::{ranked, settle};

/// How many locks, rooms for one item, ledges and walls are proposed.
const MOST_LOCKS: usize = 4;
const MOST_SPOTS: usize = 3;
const MOST_LEDGES: usize = 6;
const MOST_WALLS: usize = 12;
/// The most items that one edit moves, and the most that it adds one by one.
const MOST_MOVED: usize = 6;
const MOST_ADDED: i64 = 3;

/// The most walls that one edit builds, and that it opens behind a checkpoint.
const MOST_BUILT: usize = 3;
const MOST_DUG: usize = 3;
/// How many locks and required things are looked at as checkpoints.
const MOST_CHECKPOINTS: usize = 8;

/// The changes of one edit.
pub(crate) type Proposal = Vec<Change>;

/// For each room, whether it is floor with nothing on it, and neither the start nor an exit.
fn bare_floor(blueprint: &Blueprint, book: &Rulebook) -> Vec<bool> {
    let is_bare = |room: usize| {
        blueprint.effects[room] == 0
            && blueprint.loot.get(room) <= Some(&0)
            && !book.is_exit(room)
            && room != book.start()
    };
    let mut is_bare: Vec<bool> = (0..blueprint.effects.len()).map(is_bare).collect();
    for placement in &blueprint.mechanics.placed {
        for at in placement.rooms.iter().chain([&placement.spot]) {
            is_bare[at.0 * book.cols + at.1] = false;
        }
    }
    is_bare
}

/// The rows plus the columns between two rooms.
pub(super) fn distance(book: &Rulebook, from: usize, to: usize) -> i64 {
    (book.pos(from).0.abs_diff(book.pos(to).0) + book.pos(from).1.abs_diff(book.pos(to).1)) as i64
}

/// The rooms for which `holds` is true, the nearest to any of `centres` first.
fn nearest(book: &Rulebook, centres: &[usize], holds: &dyn Fn(usize) -> bool) -> Vec<usize> {
    ranked((0..book.rooms.len()).filter(|&room| holds(room)).collect(), &|room| {
        centres.iter().map(|&centre| distance(book, room, centre)).min().unwrap_or(0)
    })
}

/// A player who cannot win, at the start or after a walk.
pub(super) struct Impasse<'a> {
    blueprint: &'a Blueprint,
    book: &'a Rulebook,
    reachable: &'a Reachable<'a>,
    /// The room that the error names.
    blamed: usize,
    is_bare: Vec<bool>,
    /// For each room, the number of the stretch of bare floor that it is on.
    zones: Vec<usize>,
    /// The locks that may be in the way: first those that the player cannot pass.
    locks: Vec<usize>,
}

impl<'a> Impasse<'a> {
    pub fn new(blueprint: &'a Blueprint, reachable: &'a Reachable<'a>, blamed: usize) -> Self {
        let book = reachable.book;
        let is_bare = bare_floor(blueprint, book);
        let has_mechanics = !blueprint.mechanics.placed.is_empty();
        let zones = if has_mechanics {
            book.zones(&|room| is_bare[room] || room == book.start())
        } else {
            Vec::new()
        };
        let mut impasse =
            Self { blueprint, book, reachable, blamed, is_bare, zones, locks: Vec::new() };
        if has_mechanics {
            let is_met = |room: usize| book.demand(room).is_some() && impasse.is_at_hand(room);
            let (passed, shut): (Vec<usize>, Vec<usize>) = nearest(book, &[blamed], &is_met)
                .into_iter()
                .partition(|&room| reachable.reached[room]);
            impasse.locks =
                first_distinct([shut, passed].concat(), MOST_LOCKS, |lock| wanted(reachable, lock));
        }
        impasse
    }

    /// Whether the player can come to a room, or to a side of it.
    fn is_at_hand(&self, room: usize) -> bool {
        let is_reached =
            |at: Pos| self.blueprint.index(at).is_some_and(|index| self.reachable.reached[index]);
        let at = self.book.pos(room);
        room == self.blamed
            || is_reached(at)
            || DIRECTIONS.iter().any(|direction| is_reached(direction.beside(at)))
    }

    /// The bare floor in reach, the nearest to any of `centres` first.
    fn floor_near(&self, centres: &[usize]) -> Vec<usize> {
        nearest(self.book, centres, &|room| self.is_bare[room] && self.reachable.reached[room])
    }

    /// Sets of `count` rooms to put items in. Those where a `lock`'s key must be looked for come first.
    fn spots(&self, centres: &[usize], lock: Option<usize>, count: usize) -> Vec<Vec<Pos>> {
        let Self { book, reachable, is_bare, .. } = self;
        let hidden = lock
            .map(|lock| hiding_places(book, &reachable.reached, is_bare, lock))
            .unwrap_or_default();
        // The other sets each begin on another stretch of floor, and the last is on that of the start.
        let floor = self.floor_near(centres);
        let home_zone = self.floor_near(&[book.start()]).first().map(|&room| self.zones[room]);
        let home: Vec<usize> =
            floor.iter().copied().filter(|&room| Some(self.zones[room]) == home_zone).collect();
        let zone = |rooms: &[usize]| self.zones[rooms[0]];
        let mut near = first_distinct(floor.windows(count), MOST_SPOTS, zone);
        near.extend(
            home.get(..count).filter(|home| near.iter().all(|set| zone(set) != zone(home))),
        );
        hidden
            .chunks_exact(count)
            .take(MOST_SPOTS)
            .chain(near)
            .map(|set| book.positions(set))
            .collect()
    }

    /// Whether a room holds nothing but items and switches that lie in it alone.
    fn is_movable(&self, room: usize) -> bool {
        let at = self.book.pos(room);
        let placed = self.blueprint.mechanics.placed.iter();
        let mut placed = placed.filter(|placement| placement.rooms.contains(&at));
        self.blueprint.effects[room] == 0
            && !self.book.is_exit(room)
            && placed.all(|placement| placement.mechanic.is_portable() && placement.rooms == [at])
    }

    /// Moves into reach what a lock wants, or what must be collected: one thing, and then all.
    pub fn moves(&self) -> Vec<Proposal> {
        let reachable = self.reachable;
        let is_lost =
            |item: &LyingItem| has(&self.book.goals, item.bit) && !reachable.reached[item.room];
        let goals = reachable.items().into_iter().filter(is_lost).map(|item| item.room).collect();
        let mut proposals = self.moves_for(goals, None);
        for &lock in &self.locks {
            proposals.append(&mut self.moves_for(reachable.givers(lock), Some(lock)));
        }
        proposals
    }

    /// Moves what lies in these rooms into reach, for one lock or for `collect`.
    fn moves_for(&self, mut rooms: Vec<usize>, lock: Option<usize>) -> Vec<Proposal> {
        let mut proposals = Vec::new();
        rooms.dedup();
        rooms.truncate(10 * MOST_MOVED);
        rooms.retain(|&room| self.is_movable(room));
        let movable = ranked(rooms, &|room| distance(self.book, room, lock.unwrap_or(self.blamed)));
        let mut sets = Vec::new();
        if lock.is_some() || movable.len() == 1 {
            sets.extend(movable.chunks(1).take(MOST_SPOTS));
        }
        if (2..=MOST_MOVED).contains(&movable.len()) {
            sets.push(&movable);
        }
        for moved in sets {
            let centres = [moved, lock.as_slice()].concat();
            for spots in self.spots(&centres, lock, moved.len()) {
                let moves = self.book.positions(moved).into_iter().zip(spots);
                proposals.push(moves.map(|(from, to)| changes::moved(from, to)).collect());
            }
        }
        proposals
    }

    /// Adds as many items as a lock lacks.
    pub fn additions(&self) -> Vec<Proposal> {
        let book = self.book;
        let mut proposals = Vec::new();
        for &lock in &self.locks {
            let Some(Demand::Pay { kind, count, .. } | Demand::Hold { kind, count }) =
                self.reachable.demand(lock)
            else {
                continue;
            };
            let item = &book.item_kinds[kind];
            let is_switch = book
                .mechanics()
                .any(|mechanic| mechanic.switch().is_some_and(|(_, name)| name == kind));
            if item.is_wiring || is_switch {
                continue;
            }
            let lacking = (count - book.held(kind, &self.reachable.richest_memory())).max(1);
            let (rooms, count) =
                if lacking <= MOST_ADDED { (lacking as usize, 1) } else { (1, lacking as u32) };
            for spots in self.spots(&[lock], Some(lock), rooms) {
                let add = |room| changes::added(room, item.name.clone(), count);
                proposals.push(spots.into_iter().map(add).collect());
            }
        }
        proposals
    }

    /// Turns each ledge at hand around, and then sideways. Last of all it turns around the fewest ledges
    /// on a way to what is wanted, if there are several.
    pub fn turns(&self) -> Vec<Proposal> {
        let Reachable { book, reached, .. } = self.reachable;
        let is_ledge = |room: usize| book.at(room).one_way.is_some();
        let way =
            |ledge: usize, turn: usize| DIRECTIONS[book.at(ledge).one_way.unwrap_or(0) ^ turn];
        let ledges = nearest(book, &[self.blamed], &|room| is_ledge(room) && self.is_at_hand(room));
        let mut proposals = Vec::new();
        for turn in [2, 1, 3] {
            for &ledge in ledges.iter().take(MOST_LEDGES) {
                if self.blueprint.effect_at(way(ledge, turn).beside(book.pos(ledge))).is_some() {
                    proposals.push(vec![changes::turned(book.pos(ledge), way(ledge, turn))]);
                }
            }
        }
        if !ledges.is_empty()
            && let Some(all) =
                opening(&unlocked(book), reached, &self.reachable.targets(), &is_ledge)
            && (2..=MOST_LEDGES).contains(&all.len())
        {
            let turn_around = |ledge| changes::turned(book.pos(ledge), way(ledge, 2));
            proposals.push(all.into_iter().map(turn_around).collect());
        }
        proposals
    }

    /// Opens single walls that lead out of reach, and then the fewest on a way to what is wanted:
    /// from anywhere, and from behind what the player is meant to pass.
    pub fn openings(&self, may_open: &[bool]) -> Vec<Proposal> {
        let Reachable { book, reached, .. } = self.reachable;
        let mut ways: Vec<Vec<Pos>> = Vec::new();
        let goal = self.reachable.targets();
        let mut wanted = vec![goal.clone()];
        if !self.zones.is_empty() {
            let single = walls::between_zones(book, may_open, &self.zones, reached, MOST_WALLS);
            ways.extend(single.into_iter().map(|wall| vec![wall]));
            wanted.extend(self.locks.iter().map(|&lock| self.reachable.givers(lock)));
        }
        let unlocked = unlocked(book);
        let dig = |targets: &[usize], may_clear: &dyn Fn(usize) -> bool| -> Vec<Pos> {
            book.positions(&opening(&unlocked, reached, targets, may_clear).unwrap_or_default())
        };
        ways.extend(wanted.iter().map(|targets| dig(targets, &|room| may_open[room])));
        for is_before in self.before_each_checkpoint() {
            let is_behind = |room| book.sides(room).iter().flatten().all(|&side| !is_before[side]);
            let walls = dig(&goal, &|room| may_open[room] && is_behind(room));
            if walls.len() <= MOST_DUG && !ways.contains(&walls) {
                ways.push(walls);
            }
        }
        ways.iter().filter(|walls| !walls.is_empty()).map(|walls| clearing(walls)).collect()
    }

    /// A *checkpoint* is a thing in reach that the player is meant to pass: a required one, or a lock
    /// with only bare floor behind it. Gives for a few of them which rooms lie on the start's side.
    fn before_each_checkpoint(&self) -> Vec<Vec<bool>> {
        let Self { blueprint, book, .. } = *self;
        let reached = &self.reachable.reached;
        let mut sides = Vec::new();
        let candidates = blueprint.mechanics.placed.iter().filter(|placement| {
            matches!(placement.mechanic, Placed::Required | Placed::Door(..) | Placed::Gate(..))
                && blueprint.index(placement.spot).is_some_and(|room| reached[room])
        });
        for placement in candidates.take(MOST_CHECKPOINTS) {
            let is_within = |room: usize| placement.rooms.contains(&book.pos(room));
            let zones = book.zones(&|room| reached[room] && !is_within(room));
            let is_before: Vec<bool> =
                zones.iter().map(|&zone| zone == zones[book.start()]).collect();
            let holds_nothing = |room: usize| {
                !reached[room] || is_before[room] || is_within(room) || self.is_bare[room]
            };
            if placement.mechanic == Placed::Required || (0..reached.len()).all(holds_nothing) {
                sides.push(is_before);
            }
        }
        sides
    }
}

/// The level without its doors and gates.
fn unlocked(book: &Rulebook) -> Rulebook {
    book.rewritten(&|mechanic| Traits::of(mechanic).demand.is_none().then_some(mechanic))
}

/// What the lock that is to blame for a room wants: whether it is a switch, and its bit or the kind
/// of item.
fn wanted(reachable: &Reachable<'_>, lock: usize) -> Option<(bool, usize)> {
    reachable.demand(lock).map(|demand| match demand {
        Demand::Pay { kind, .. } | Demand::Hold { kind, .. } => (false, kind),
        Demand::Switch { bit, .. } => (true, bit),
    })
}

/// The changes that turn some rooms into plain floor.
pub(crate) fn clearing(rooms: &[Pos]) -> Proposal {
    rooms.iter().map(|&room| changes::cleared(room)).collect()
}

/// Builds a wall across each passage that a walk takes: the narrowest first, and of those the nearest
/// to the room that is blamed.
pub(super) fn blockings(
    blueprint: &Blueprint,
    book: &Rulebook,
    walk: &[usize],
    blamed: usize,
) -> Vec<Proposal> {
    let mut is_on_the_walk = vec![false; book.places()];
    walk.iter().for_each(|&place| is_on_the_walk[place] = true);
    let is_bare = bare_floor(blueprint, book);
    let mut proposals: Vec<Proposal> = Vec::new();
    for room in nearest(book, &[blamed], &|room| is_on_the_walk[room] && is_bare[room]) {
        for axis in 0..2 {
            let mut across = vec![room];
            for direction in [axis, axis + 2] {
                let next =
                    |&room: &usize| book.sides(room)[direction].filter(|&side| is_bare[side]);
                across.extend(successors(next(&room), next).take(MOST_BUILT));
            }
            if across.len() <= MOST_BUILT {
                proposals.push(book.positions(&across).into_iter().map(changes::walled).collect());
            }
        }
    }
    sort_by_key(&mut proposals, Vec::len);
    proposals.dedup();
    proposals
}

/// More steps than any way has.
const FAR: i64 = 1 << 40;

/// Where to put a key so that it must be looked for. Right in front of its lock it makes the lock pointless.
///
/// These are the bare rooms in reach that are off every shortest way from the start to a lock, and not beside the
/// lock. Dead ends come first, and then those that take the longest detour.
fn hiding_places(book: &Rulebook, reached: &[bool], is_bare: &[bool], lock: usize) -> Vec<usize> {
    let steps_from = |first: usize| {
        let mut steps = vec![FAR; reached.len()];
        steps[first] = 0;
        settle(&mut steps, FAR, &|room, reach| {
            for side in book.around(&[room]) {
                if (room != lock || room == first) && (reached[side] || side == lock) {
                    reach(side, 1);
                }
            }
        });
        steps
    };
    let from_start = steps_from(book.start());
    let from_lock = steps_from(lock);
    let detour = |room: usize| from_start[room] + from_lock[room] - from_start[lock];
    let is_aside = |room: usize| {
        from_start[room] < FAR && (3..FAR).contains(&from_lock[room]) && detour(room) > 0
    };
    let rooms = (0..reached.len()).filter(|&room| is_bare[room] && is_aside(room)).collect();
    let dead_end = |room: usize| if book.around(&[room]).len() == 1 { FAR } else { 0 };
    ranked(rooms, &|room| -dead_end(room) - detour(room))
}
