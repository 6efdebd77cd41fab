//! A walk place by place: what it needs, and how it is stored.

use alloc::vec::Vec;

use dungeon_level::Way;
use dungeon_level::grid::room::{RoomWord, health_after, need_before};
use dungeon_level::level::stored_route::{CHANGE, CIRCUIT, JUMP};

use crate::game::rulebook::Rulebook;

/// The places that a player enters, in order.
#[derive(Clone)]
pub(crate) struct PlaceWalk {
    /// The first is where the walk begins, and counts as already entered.
    pub places: Vec<usize>,
    /// The first and the last index in `places` of each *circuit*: a stretch that comes back to
    /// where it began with more health, and may be repeated.
    pub circuits: Vec<(usize, usize)>,
}

/// A walk with what each step does to health.
pub(crate) struct ScoredWalk<'a> {
    book: &'a Rulebook,
    pub walk: PlaceWalk,
    /// The memory at its end.
    pub memory: Vec<u64>,
    /// For each place of the walk, what entering it adds to health. The first is 0.
    changes: Vec<i64>,
    /// For each place of the walk, the least health after entering it that survives the rest, if
    /// circuits are repeated as needed. At the end of a circuit it is what the last trip must
    /// leave.
    needs: Vec<i64>,
}

impl<'a> ScoredWalk<'a> {
    /// Scores a walk from the memory in its first place. `None` means that no health within the cap
    /// survives it.
    pub fn new(book: &'a Rulebook, walk: PlaceWalk, memory: &[u64]) -> Option<Self> {
        Self::leaving(book, walk, memory, 1)
    }

    /// The same for a walk that must end with at least this health, which is within the cap.
    pub fn leaving(book: &'a Rulebook, walk: PlaceWalk, memory: &[u64], hp: i64) -> Option<Self> {
        let mut memory = memory.to_vec();
        let mut changes = vec![0];
        let max_hp = i64::from(book.options.max_hp);
        changes.extend(
            walk.places.windows(2).map(|step| book.arrive(Some(step[0]), step[1], &mut memory)),
        );
        let mut needs = vec![hp; changes.len()];
        let mut circuits = &walk.circuits[..];
        for i in (1..changes.len()).rev() {
            let mut after = needs[i];
            if let [earlier @ .., (first, last)] = circuits
                && *last == i
            {
                // If repeating the circuit reaches the health needed after it, surviving one trip
                // is enough.
                after = if after <= ceiling(&changes[first + 1..=i], max_hp) { 1 } else { after };
                circuits = earlier;
            }
            needs[i - 1] = Some(need_before(changes[i], after)).filter(|&need| need <= max_hp)?;
        }
        Some(Self { book, walk, memory, changes, needs })
    }

    /// The least health in the first place.
    pub fn need(&self) -> i64 {
        self.needs[0]
    }

    /// The walk as a stored route, for this health in the first place. Each circuit is repeated
    /// only as often as the rest of the walk needs.
    pub fn moves(&self, hp: i64) -> Vec<u8> {
        let mut moves = Vec::new();
        self.append_moves(hp, 0, &mut moves);
        moves
    }

    /// Appends those moves to a route in which the level's rooms are counted from `first_room`. Gives
    /// the health at the end of the walk.
    pub fn append_moves(&self, mut hp: i64, first_room: usize, moves: &mut Vec<u8>) -> i64 {
        let mut circuits = &self.walk.circuits[..];
        let max_hp = i64::from(self.book.options.max_hp);
        for i in 1..self.changes.len() {
            self.store(i, first_room, moves);
            hp = health_after(hp, self.changes[i], max_hp);
            let [(first, last), later @ ..] = circuits else { continue };
            if *last == i {
                circuits = later;
                let changes = &self.changes[first + 1..=i];
                let mut trip = Vec::new();
                let gain: i64 = changes.iter().sum();
                if hp < self.needs[i] {
                    let trips = (self.needs[i] - hp + gain - 1) / gain;
                    hp = health_after(hp, trips * gain, ceiling(changes, max_hp));
                    (first + 1..=i).for_each(|step| self.store(step, first_room, &mut trip));
                    moves.push(CIRCUIT);
                    moves.extend_from_slice(&(trips as u32).to_le_bytes());
                    moves.extend_from_slice(&(trip.len() as u32).to_le_bytes());
                    moves.append(&mut trip);
                }
            }
        }
        hp
    }

    /// Appends the stored form of the step into the place at index `step`.
    fn store(&self, step: usize, first_room: usize, moves: &mut Vec<u8>) {
        let book = self.book;
        let to = self.walk.places[step];
        let change = self.changes[step];
        let plain =
            RoomWord(book.rooms[book.room(to)]).effect() - i64::from(book.options.step_cost);
        let flag = if change == plain { 0 } else { CHANGE };
        match book.way(self.walk.places[step - 1], to) {
            Way::Step(direction) => moves.push(flag | direction as u8),
            jump => {
                moves.push(flag | JUMP | u8::from(jump == Way::Teleport));
                moves.extend(((first_room + book.room(to)) as u32).to_le_bytes());
            }
        }
        if flag != 0 {
            moves.extend((change as i32).to_le_bytes());
        }
    }
}

/// The most health that repeating a circuit with these changes can leave.
fn ceiling(changes: &[i64], max_hp: i64) -> i64 {
    changes.iter().fold(max_hp, |hp, &change| health_after(hp, change, max_hp))
}
