//! The need of every place, in a level where no mechanic changes the memory.
//!
//! The places are then all the states that there are, so `plans` spreads needs backwards over them.

use alloc::vec::Vec;

use dungeon_level::grid::direction::OFFSETS;
use dungeon_level::grid::room::{NO_NEED, RoomWord, need_before};

use super::plans::{Inbound, Plans, ReverseGraph};
use super::space::walk::PlaceWalk;
use crate::game::rulebook::Rulebook;

pub(crate) struct PlaceNeeds<'a> {
    book: &'a Rulebook,
    /// A state's need is the least health after entering that place.
    pub plans: Plans,
}

impl<'a> PlaceNeeds<'a> {
    pub fn of(book: &'a Rulebook) -> Self {
        let memory = &book.blank();
        let jumps = jumps_into(book);
        let wins = |&place: &usize| {
            book.is_won(place, memory) && !RoomWord(book.rooms[book.room(place)]).is_wall()
        };
        let graph = ReverseGraph {
            states: book.places(),
            wins: (0..book.places()).filter(wins).map(|place| place as u32).collect(),
            need_at_wins: 1,
            inbound: &|place, moves| moves_into(book, place, memory, &jumps, moves),
            heals_often: book.effects.iter().any(|&effect| effect > 0),
        };
        Self { book, plans: Plans::new(&graph, book.options.max_hp, usize::MAX) }
    }

    /// Each room's need, were it the start.
    pub fn of_rooms(&self) -> Vec<u32> {
        let book = self.book;
        let memory = book.blank();
        let need = |room: usize| {
            let after = self.plans.need_of(room)?.into();
            let need = need_before(book.lasting_change(None, room, &memory), after);
            let is_open = book.lock(&book.at(room).mechanics, &memory).is_none();
            (is_open && need <= book.options.max_hp.into()).then_some(need as u32)
        };
        (0..book.rooms.len()).map(|room| need(room).unwrap_or(NO_NEED)).collect()
    }

    /// The best walk from a place, unless there is none or it repeats a circuit for long.
    pub fn walk(&self, from: usize) -> Option<PlaceWalk> {
        self.plans.need_of(from)?;
        let most = self.book.places();
        let onward = self.plans.route(from).take(most).map(|edge| edge.to as usize);
        let places: Vec<usize> = [from].into_iter().chain(onward).collect();
        (places.len() <= most).then_some(PlaceWalk { places, circuits: Vec::new() })
    }
}

/// For each room, the places whose stairs or teleport lead to it. The list ends at the last room
/// that has any.
fn jumps_into(book: &Rulebook) -> Vec<Vec<usize>> {
    let mut jumps = Vec::new();
    for room in (0..book.rooms.len()).filter(|&room| book.index[room] != 0) {
        let contents = book.at(room);
        for (end, from) in [(contents.stairs, room), (contents.teleport, room + book.rooms.len())] {
            if let Some(end) = end {
                jumps.resize(jumps.len().max(end + 1), Vec::new());
                jumps[end].push(from);
            }
        }
    }
    jumps
}

/// Adds each step and each jump that leads into a place to `moves`, unless the place is locked.
fn moves_into(
    book: &Rulebook,
    place: usize,
    memory: &[u64],
    jumps: &[Vec<usize>],
    moves: &mut Vec<Inbound>,
) {
    if book.lock(&book.at(place).mechanics, memory).is_some() {
        return;
    }
    let effect = book.lasting_change(None, place, memory);
    let mut add = |from: usize| {
        moves.push(Inbound { from: from as u32, change: (effect - book.step_cost(from)) as i32 });
    };
    for (direction, (down, right)) in OFFSETS[..book.directions()].iter().enumerate() {
        let from = book.room(place).wrapping_add_signed(-down * book.cols as isize - right);
        if from < book.rooms.len()
            && !RoomWord(book.rooms[from]).is_wall()
            && book.step(from, direction) == Ok(place)
        {
            add(from);
        }
    }
    jumps.get(place).into_iter().flatten().for_each(|&from| add(from));
}
