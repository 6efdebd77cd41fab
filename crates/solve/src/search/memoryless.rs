//! The need of every place, in a level where no mechanic changes the memory.
//!
//! Needs are corrected backwards from the places that win: in Dijkstra's order if no room heals,
//! and else in Bellman and Ford's. The invariant is that each need is enough to win with, and only
//! falls, so all are the least once no step lowers any. If the best steps form a cycle, that cycle
//! gains health and would lower its needs a little on each trip. So they are set at once to what
//! surviving one trip needs.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use dungeon_level::grid::direction::OFFSETS;
use dungeon_level::grid::room::{NO_NEED, RoomWord, need_before};

use super::queue::Queue;
use super::space::graph::NEVER;
use super::space::walk::Walk;
use crate::game::rulebook::Rulebook;

const NOWHERE: u32 = u32::MAX;

pub(crate) struct PlaceNeeds {
    /// For each place, the least health after entering it that wins, or [`NEVER`].
    after: Vec<i64>,
    /// For each place, where the best step from it leads, or `NOWHERE`.
    next: Vec<u32>,
}

impl PlaceNeeds {
    pub fn of(book: &Rulebook) -> Self {
        let len = book.places();
        let memory = &book.blank();
        let max_hp = i64::from(book.options.max_hp);
        let mut needs = Self { after: vec![NEVER; len], next: vec![NOWHERE; len] };
        let jumps = jumps_into(book);
        let gains = book.effects.iter().any(|&effect| effect > 0);
        let mut by_need = Queue::default();
        let mut in_turn = VecDeque::new();
        let mut is_open = vec![false; len];
        for place in (0..len).filter(|&place| {
            book.is_won(place, memory) && !RoomWord(book.rooms[book.room(place)]).is_wall()
        }) {
            needs.after[place] = 1;
            in_turn.push_back(place);
        }
        let mut before = Vec::new();
        let mut corrected = 0;
        let mut order = 0;
        while let Some(place) = in_turn.pop_front().or_else(|| Some(by_need.pop()?.1)) {
            is_open[place] = false;
            if book.lock(&book.at(place).mechanics, memory).is_some() {
                continue;
            }
            places_before(book, place, &jumps, &mut before);
            let effect = book.lasting_change(None, place, memory);
            for &from in &before {
                let need = need_before(effect - book.step_cost(from), needs.after[place]);
                if need < needs.after[from] && need <= max_hp {
                    needs.after[from] = need;
                    needs.next[from] = place as u32;
                    corrected += 1;
                    if !gains {
                        // Of equal needs the earlier goes first, which keeps routes short.
                        order += 1;
                        by_need.push((need as u64) << 32 | order, from);
                    } else if !core::mem::replace(&mut is_open[from], true) {
                        in_turn.push_back(from);
                    }
                }
            }
            if gains && corrected > len {
                corrected = 0;
                in_turn.extend(needs.settle_cycles(book));
            }
        }
        needs
    }

    /// Lowers the needs on each cycle of `next` to what one trip needs. Gives the places whose
    /// needs it lowered.
    fn settle_cycles(&mut self, book: &Rulebook) -> Vec<usize> {
        let mut seen_from = vec![NOWHERE; self.next.len()];
        let mut lowered = Vec::new();
        for first in 0..self.next.len() as u32 {
            let mut place = first;
            let mut trail = Vec::new();
            while place != NOWHERE && seen_from[place as usize] == NOWHERE {
                seen_from[place as usize] = first;
                trail.push(place as usize);
                place = self.next[place as usize];
            }
            let Some(entry) = trail.iter().position(|&visited| visited as u32 == place) else {
                continue;
            };
            let change =
                |from: usize| book.arrive(Some(from), self.next[from] as usize, &mut book.blank());
            let cycle = &trail[entry..];
            let mut need = 1;
            // The first turn finds what one trip needs, and the second carries it round.
            for (turn, &from) in
                (0..2).flat_map(|turn| cycle.iter().rev().map(move |from| (turn, from)))
            {
                need = need_before(change(from), need);
                if turn == 1 && need < self.after[from] {
                    self.after[from] = need;
                    lowered.push(from);
                }
            }
        }
        lowered
    }

    /// The least health after entering a place that wins, or [`NEVER`].
    pub fn after(&self, place: usize) -> i64 {
        self.after[place]
    }

    /// Each room's need, were it the start.
    pub fn of_rooms(&self, book: &Rulebook) -> Vec<u32> {
        let memory = book.blank();
        let need = |room: usize| {
            let need = need_before(book.lasting_change(None, room, &memory), self.after[room]);
            let is_lost = self.after[room] == NEVER
                || need > book.options.max_hp.into()
                || book.lock(&book.at(room).mechanics, &memory).is_some();
            if is_lost { NO_NEED } else { need as u32 }
        };
        (0..book.rooms.len()).map(need).collect()
    }

    /// The best walk from a place that has a need, unless that goes round a cycle.
    pub fn walk(&self, from: usize) -> Option<Walk> {
        let onward = |&place: &usize| {
            Some(self.next[place]).filter(|&next| next != NOWHERE).map(|next| next as usize)
        };
        let places: Vec<usize> =
            core::iter::successors(Some(from), onward).take(self.next.len() + 1).collect();
        (places.len() <= self.next.len()).then_some(Walk { places, circuits: Vec::new() })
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

/// Fills `before` with the places from which one step or jump leads to `place`.
fn places_before(book: &Rulebook, place: usize, jumps: &[Vec<usize>], before: &mut Vec<usize>) {
    let rooms = book.rooms.as_slice();
    let room = book.room(place) as isize;
    let mut direction = 0;
    before.clear();
    while direction < book.directions() {
        let from =
            (room - OFFSETS[direction].0 * book.cols as isize - OFFSETS[direction].1) as usize;
        if from < rooms.len()
            && !RoomWord(rooms[from]).is_wall()
            && matches!(book.step(from, direction), Ok(to) if to == place)
        {
            before.push(from);
        }
        direction += 1;
    }
    if let Some(jumpers) = jumps.get(place) {
        before.extend_from_slice(jumpers);
    }
}
