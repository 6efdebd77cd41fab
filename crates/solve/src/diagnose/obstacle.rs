//! What stands between a player and a win, whatever the health.

use alloc::vec::Vec;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::error::raise;
use dungeon_level::grid::room::RoomWord;
use dungeon_level::grid::rules::Corners;
use dungeon_level::heapless::reach::{self, ENTERED};
use dungeon_level::{Error, Way};

use crate::check::{is_connected, reached};
use crate::game::mechanics::{Demand, Fixture, Tally};
use crate::game::memory::{has, set};
use crate::game::refusal::Refusal;
use crate::game::rulebook::Rulebook;
use crate::search::queue::Queue;
use crate::search::work::{OutOfWork, Work};

/// The work that finding out what stops a player may take.
pub(super) const EXPLAINING: u64 = 20_000_000;
/// How many locks are followed back in search of the first obstacle.
const MOST_LOCKS: usize = 8;

/// What one room to clear costs, and what it costs more in the outer wall.
const ROOM: u64 = 1 << 24;
const OUTER: u64 = 1;

pub(crate) enum Obstacle {
    /// A door, a gate or a one-way room.
    Shut(usize),
    /// An item that must be collected.
    Item(usize),
    /// No exit can be reached, and it is not for a lock.
    Walls,
    /// Nothing is proven to be the cause.
    Unknown,
}

/// An item that has not been picked up.
pub(crate) struct LyingItem {
    pub room: usize,
    pub bit: usize,
    pub kind: usize,
}

/// What can be reached from a state that cannot win.
pub(crate) struct Reachable<'a> {
    pub book: &'a Rulebook,
    pub memory: Vec<u64>,
    /// For each room, false if no walk enters it.
    pub reached: Vec<bool>,
    /// Whether some walk does enter each other room. Otherwise the work ran out.
    pub is_exact: bool,
}

impl<'a> Reachable<'a> {
    /// What a player can reach after a walk from the start. The book must be without health.
    pub fn after(book: &'a Rulebook, walk: &[usize], work: &mut Work) -> Self {
        let place = walk[walk.len() - 1];
        let memory = book.memory_after(walk);
        let endless = book.clone().never_ending();
        let exact = reached::rooms(&endless, place, &memory, work);
        let is_exact = exact.is_ok();
        let mut reached =
            exact.unwrap_or_else(|_| reached::rooms_at_most(&endless, place, &memory));
        reached[book.room(place)] = true;
        Self { book, memory, reached, is_exact }
    }

    /// What a player can reach from the start.
    pub fn from_the_start(book: &'a Rulebook, work: &mut Work) -> Self {
        Self::after(book, &[book.start()], work)
    }

    /// The items that have not been picked up, in the order of their rooms.
    pub fn items(&self) -> Vec<LyingItem> {
        let mut lying = Vec::new();
        for room in 0..self.book.rooms.len() {
            let items = self.book.at(room).mechanics.iter().filter_map(|mechanic| mechanic.item());
            let left = items.filter(|item| !has(&self.memory, item.bit));
            lying.extend(left.map(|Tally { bit, kind, .. }| LyingItem { room, bit, kind }));
        }
        lying
    }

    /// The first of the [`items`](Self::items) that must be collected and is out of reach.
    pub fn lost_goal(&self) -> Option<LyingItem> {
        let in_reach = self.richest_memory();
        self.items()
            .into_iter()
            .find(|item| has(&self.book.goals, item.bit) && !has(&in_reach, item.bit))
    }

    /// The rooms of the first item to collect that is out of reach, or else the exits if they are.
    pub fn targets(&self) -> Vec<usize> {
        if let Some(LyingItem { bit, .. }) = self.lost_goal() {
            let rooms = self.items().into_iter().filter(|item| item.bit == bit);
            return rooms.map(|item| item.room).collect();
        }
        let exits: Vec<usize> =
            (0..self.reached.len()).filter(|&room| self.book.is_exit(room)).collect();
        if exits.iter().any(|&exit| self.reached[exit]) { Vec::new() } else { exits }
    }

    /// The memory of a player who has also picked up all that is in reach.
    pub fn richest_memory(&self) -> Vec<u64> {
        let mut memory = self.memory.clone();
        for item in self.items().iter().filter(|item| self.reached[item.room]) {
            set(&mut memory, item.bit);
        }
        memory
    }

    /// The lock to blame for a room. Of several it is one that nothing in reach opens, if there is
    /// such a one.
    pub fn demand(&self, room: usize) -> Option<Demand> {
        let book = self.book;
        let mechanics = &book.at(room).mechanics;
        if mechanics.len() > 1 {
            let memory = self.richest_memory();
            for alone in mechanics.chunks(1) {
                match book.lock(alone, &memory) {
                    Some(Demand::Switch { bit, .. })
                        if self.switches(bit).iter().any(|&room| self.reached[room]) => {}
                    Some(demand) => return Some(demand),
                    None => {}
                }
            }
        }
        book.lock(mechanics, &self.memory).or(book.demand(room))
    }

    /// The rooms with the switch that has this bit.
    pub fn switches(&self, bit: usize) -> Vec<usize> {
        let is_it = |mechanic: &Fixture| mechanic.switch().is_some_and(|switch| switch.0 == bit);
        (0..self.reached.len())
            .filter(|&room| self.book.at(room).mechanics.iter().any(is_it))
            .collect()
    }

    /// The rooms out of reach with the items or switches that a room's [`demand`](Self::demand) wants.
    pub fn givers(&self, lock: usize) -> Vec<usize> {
        let mut rooms = match self.demand(lock) {
            Some(Demand::Pay { kind, .. } | Demand::Hold { kind, .. }) => {
                self.items().iter().filter(|item| item.kind == kind).map(|item| item.room).collect()
            }
            Some(Demand::Switch { bit, .. }) => self.switches(bit),
            None => Vec::new(),
        };
        rooms.dedup();
        rooms.retain(|&room| !self.reached[room]);
        rooms
    }

    /// The fewest locks and one-way rooms on a way to one of these rooms, in the order of that way.
    pub fn locks_before(&self, rooms: &[usize]) -> Option<Vec<usize>> {
        opening(self.book, &self.reached, rooms, &|room| !RoomWord(self.book.rooms[room]).is_wall())
    }

    /// The first thing in the way. If a one-way room keeps the player from a lock's key, or from the
    /// key of an earlier lock, then that room is blamed in place of the lock.
    pub fn first_obstacle(&self) -> Obstacle {
        let obstacle = self.obstacle();
        let Obstacle::Shut(mut room) = obstacle else { return obstacle };
        let mut seen = Vec::new();
        while self.book.demand(room).is_some() && !self.reached[room] {
            seen.push(room);
            match self.locks_before(&self.givers(room)).as_deref() {
                Some(&[first, ..]) if !seen.contains(&first) && seen.len() < MOST_LOCKS => {
                    room = first
                }
                _ => return obstacle,
            }
        }
        Obstacle::Shut(room)
    }

    /// The first obstacle on that way to a win which has the fewest obstacles.
    pub fn obstacle(&self) -> Obstacle {
        let targets = self.targets();
        let goal = self.items().into_iter().find(|item| {
            has(&self.book.goals, item.bit) && (targets.is_empty() || targets.contains(&item.room))
        });
        match (self.locks_before(&targets).as_deref(), goal) {
            (Some([first, ..]), _) => Obstacle::Shut(*first),
            _ if targets.is_empty() && !self.is_exact => Obstacle::Unknown,
            (_, Some(goal)) => Obstacle::Item(goal.room),
            _ => Obstacle::Walls,
        }
    }
}

/// The fewest walls, locks and one-way rooms to clear on a way from the rooms that are `reached` to
/// a target, in the order of that way. Among equals it spares the outer wall.
pub(crate) fn opening(
    book: &Rulebook,
    reached: &[bool],
    targets: &[usize],
    may_clear: &dyn Fn(usize) -> bool,
) -> Option<Vec<usize>> {
    if targets.is_empty() {
        return None;
    }
    let rooms = book.rooms.as_slice();
    let cols = book.cols;
    let mut queue = Queue::default();
    let costs = &mut vec![u64::MAX; rooms.len()][..];
    let is_target = &mut vec![false; rooms.len()][..];
    // For each room the one before it, and whether that step clears that one and this.
    let before = &mut vec![(usize::MAX, false, false); rooms.len()][..];
    targets.iter().for_each(|&room| is_target[room] = true);
    for room in (0..rooms.len()).filter(|&room| reached[room]) {
        // A teleport sends the player on, so a way begins in one only if there is no other.
        let sends_on = book.at(room).teleport.is_some() && room != book.start();
        costs[room] = if sends_on { ROOM * rooms.len() as u64 } else { 0 };
        queue.push(costs[room], room);
    }
    let cleared = book.all_floor();
    let index = book.index.as_slice();
    let mut next = [0; 9];
    while let Some((cost, mut room)) = queue.pop() {
        if cost > costs[room] {
            continue;
        } else if is_target[room] {
            let mut rooms = Vec::new();
            while let (from @ ..usize::MAX, clears_from, clears_this) = before[room] {
                rooms.extend(
                    clears_this.then_some(room).into_iter().chain(clears_from.then_some(from)),
                );
                room = from;
            }
            rooms.dedup();
            rooms.reverse();
            return Some(rooms);
        }
        for &place in cleared.onward(room, &mut next).iter().rev() {
            let to = cleared.room(place);
            let mut clears_from = false;
            let mut clears_this = RoomWord(rooms[to]).is_wall();
            if index[room] | index[to] != 0 || book.options.corners != Corners::Cut {
                let Some(shut) = shut(book, &cleared, room, place) else { continue };
                clears_from = shut.0 && !before[room].2;
                clears_this |= shut.1 || (!reached[to] && book.demand(to).is_some());
            }
            let mut further = cost + ROOM * (clears_from as u64 + clears_this as u64);
            if clears_this && (to < cols || to + cols >= rooms.len() || (to + 1) % cols < 2) {
                further += OUTER;
            }
            // A teleport leads on at once, unless the walk may end in it.
            let end =
                if place == to || is_target[to] { to } else { book.at(to).teleport.unwrap_or(to) };
            if further < costs[end]
                && (!clears_from || may_clear(room))
                && (!clears_this || (end == to && may_clear(to)))
            {
                costs[end] = further;
                before[end] = (room, clears_from, clears_this);
                queue.push(further, end);
            }
        }
    }
    None
}

/// Whether a step goes against the one-way of the room that it leaves, and of the one that it
/// enters. `None` for one past a corner.
fn shut(book: &Rulebook, cleared: &Rulebook, from: usize, place: usize) -> Option<(bool, bool)> {
    let Way::Step(direction) = cleared.way(from, place) else { return Some((false, false)) };
    let leaves_wrongly = book.forbids_leaving(from, direction as usize);
    match book.step(from, direction as usize) {
        Ok(_) => Some((false, false)),
        Err(Refusal::Wall) if (direction as usize) < 4 || book.options.corners == Corners::Cut => {
            Some((leaves_wrongly, false))
        }
        Err(Refusal::OneWay) => {
            Some((leaves_wrongly, book.forbids_entering(place, direction as usize)))
        }
        Err(_) => None,
    }
}

/// Tells walls, mechanics and a low cap apart in a level with no winning route.
pub(crate) fn why_unwinnable(puzzle: &Puzzle) -> Error {
    if puzzle.has_plain_walks() && !puzzle.is_campaign() {
        return reach::why_unwinnable(&mut puzzle.rooms.clone(), puzzle.cols, &puzzle.options);
    }
    let unknown = raise::unwinnable();
    match is_connected(puzzle, &mut Work(Work::of(puzzle).0.max(EXPLAINING))) {
        Ok(true) => return raise::max_hp_too_low(puzzle.options.max_hp),
        Ok(false) if !puzzle.is_campaign() => {}
        // For a campaign `blame` tells more.
        Ok(false) | Err(OutOfWork) => return unknown,
    }
    let book = Rulebook::of(puzzle).without_health();
    let reachable = Reachable::from_the_start(&book, &mut Work(EXPLAINING));
    match reachable.first_obstacle() {
        Obstacle::Shut(room) => raise::shut(book.pos(room)),
        Obstacle::Item(room) => raise::uncollected(book.pos(room)),
        Obstacle::Walls if reachable.is_exact => {
            let mark =
                |(&room, &is_reached): (&u32, &bool)| room & !ENTERED | u32::from(is_reached);
            let mut rooms: Vec<u32> =
                puzzle.rooms.iter().zip(&reachable.reached).map(mark).collect();
            reach::walled_off(&mut rooms, puzzle.cols).unwrap_or(unknown)
        }
        Obstacle::Walls | Obstacle::Unknown => unknown,
    }
}
