//! Copies of a stage in which a win must leave the player enough for the stages that follow.
//!
//! The solvers only know how to reach an exit alive. So the health that must be left becomes more
//! damage in the last room, and the items that must be left become a gate before it.

use alloc::vec::Vec;

use dungeon_level::grid::room::RoomWord;
use dungeon_level::mechanic::stored::{Passage, Stored};

use super::mechanics::Fixture;
use super::memory::{bits_of, has};
use super::rulebook::Rulebook;

/// More health than this does not fit a room's effect beside the room's own.
const MOST_HEALTH: i64 = 1_000_000_000;

/// The least that a win must leave.
pub(crate) struct Legacy {
    pub hp: i64,
    /// Kinds of item, and how many of each.
    pub items: Vec<(usize, i64)>,
}

impl Legacy {
    pub fn is_held(&self, book: &Rulebook, memory: &[u64]) -> bool {
        self.items.iter().all(|&(kind, count)| book.held(kind, memory) >= count)
    }
}

/// The rooms in which some walks end.
pub(crate) struct Ending {
    pub rooms: Vec<usize>,
    /// Whether those walks enter the rooms only with their last step.
    pub is_first_entry: bool,
}

impl Ending {
    /// The possible endings. Every winning walk from this memory has one of them.
    pub fn all(book: &Rulebook, memory: &[u64]) -> Vec<Self> {
        let rooms = 0..book.rooms.len();
        if book.options.has_exits {
            let rooms = rooms.filter(|&room| book.is_exit(room)).collect();
            return vec![Self { rooms, is_first_entry: book.has_all_goals(memory) }];
        }
        let has_a_goal = |&room: &usize| goals_in(book, room).iter().any(|&bit| !has(memory, bit));
        rooms
            .filter(has_a_goal)
            .map(|room| Self { rooms: vec![room], is_first_entry: true })
            .collect()
    }

    /// Makes a level that is won by every walk of the stage that has this ending and leaves the legacy,
    /// from the same health. Other walks may win it too. Its first rooms are those of the stage.
    ///
    /// A room that can be passed before the end, or whose `resist` would lessen the damage, gets
    /// stairs to a new room that ends the level in its place. `None` means that such a room has a
    /// jump already, or that the legacy is too large.
    pub fn level(&self, book: &Rulebook, memory: &[u64], legacy: &Legacy) -> Option<Rulebook> {
        let toll = (legacy.hp <= MOST_HEALTH).then(|| legacy.hp as i32 - 1)?;
        let mut level = book.clone();
        level.options.has_exits = true;
        level.rooms.iter_mut().for_each(|room| *room &= !RoomWord::EXIT);
        if self.is_first_entry && !book.has_all_goals(memory) {
            self.demand_other_goals(&mut level);
        }
        let shared = book.shared_bits();
        for &room in &self.rooms {
            let mut last = room;
            if self.is_first_entry && !book.at(room).resists {
                level.effects[room] -= toll;
            } else {
                let contents = level.contents_mut(room);
                let jump = contents.stairs.take().or(contents.teleport.take());
                if jump.is_some() && !self.is_first_entry {
                    return None;
                }
                last = add_room(&mut level, book.options.step_cost as i32 - toll);
                level.add(room, Stored::Passage(Passage::Stairs { to: last }));
                // With a way back, the prunings for levels without one-way steps still apply.
                if book.options.moves.can_return() {
                    level.add(last, Stored::Passage(Passage::Stairs { to: room }));
                }
            }
            level.rooms[last] |= RoomWord::EXIT;
            for &(kind, mut count) in &legacy.items {
                // The gate is passed before the room itself gives or takes.
                for change in level.at(last).mechanics.iter().filter_map(|it| it.count_change()) {
                    let is_due =
                        !has(memory, change.bit) && (change.count > 0 || !has(&shared, change.bit));
                    if change.kind == kind && is_due {
                        count -= change.count;
                    }
                }
                if count > 0 {
                    level.add(last, Stored::Gate { kind, count });
                }
            }
        }
        level.count_items();
        Some(level)
    }

    /// Shuts each of the rooms until all that must be collected elsewhere has been.
    fn demand_other_goals(&self, level: &mut Rulebook) {
        let kind = level.item_kinds.len();
        level.item_kinds.push(Default::default());
        for room in 0..level.rooms.len() {
            for bit in goals_in(level, room) {
                level.add(room, Stored::Item { bit, kind, count: 1, is_goal: true });
            }
        }
        let goals = bits_of(&level.goals).len();
        for &room in &self.rooms {
            let count = (goals - goals_in(level, room).len()) as i64;
            level.add(room, Stored::Gate { kind, count });
        }
    }
}

/// The bits of the things in a room that must be collected, each once.
fn goals_in(book: &Rulebook, room: usize) -> Vec<usize> {
    let mut bits = Vec::new();
    for item in book.at(room).mechanics.iter().copied().filter_map(Fixture::item) {
        if has(&book.goals, item.bit) && !bits.contains(&item.bit) {
            bits.push(item.bit);
        }
    }
    bits
}

/// Adds a room with wall all around it below the level, and gives its index.
fn add_room(level: &mut Rulebook, effect: i32) -> usize {
    let room = level.rooms.len() + level.cols;
    level.rooms.resize(room + level.cols, RoomWord::WALL);
    level.effects.resize(level.rooms.len(), 0);
    level.index.resize(level.rooms.len(), 0);
    level.rooms[room] = 0;
    level.effects[room] = effect;
    room
}

/// The level in which the counts of these kinds of item matter, so that no pruning changes them.
pub(crate) fn watching(book: &Rulebook, kinds: impl IntoIterator<Item = usize>) -> Rulebook {
    let mut book = book.clone();
    kinds.into_iter().for_each(|kind| book.add(book.start(), Stored::Gate { kind, count: 0 }));
    book.count_items();
    book
}
