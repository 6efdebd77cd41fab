//! Four-way moves with potions that refill, in O(n log n) whatever the effects and the cap.
//!
//! A grid is bipartite, so a cycle gains health exactly when two neighbours on it sum above 0.
//! Such a potion is a *pump*, unless one of the two is an exit: pacing there fills health to the
//! cap. Pumps and exits are the *sources*. Between other rooms no pair sums above 0, so
//! `2·need + effect` never falls along a step backwards, and Dijkstra's order holds on it.
//!
//! A pump is of use only if, from full health, it leads to an exit through other pumps. With full
//! health at a source, a room that needs `n` to get there is reached with `max_hp + 1 - n`, which
//! tells where two sources' regions can be crossed between.

use alloc::vec;
use alloc::vec::Vec;

use super::answer::Answer;
use super::board::{Board, STEP_BITS};
use super::queue::Queue;
use crate::moves::{CIRCUIT, opposite};
use crate::room::NO_NEED;
use crate::room::{RoomWord, health_after, need_before};

/// Ends a list of cells. Cell 0 is in the frame.
const NO_CELL: usize = 0;
/// The heading of a source.
const HERE: u8 = u8::MAX;

/// Each room's best way to a source.
struct Field {
    needs: Vec<u32>,
    heading: Vec<u8>,
    source: Vec<u32>,
}

/// Where a pump's way to an exit leaves its region: a cell, and a direction.
type Link = (u32, u8);

#[inline]
pub(crate) fn solve(board: &Board) -> Option<Answer> {
    let (sources, fixed) = find_sources(board);
    let all = spread(board, &sources, &fixed);
    let (linked, links) = link(board, &sources, &all);
    let narrowed = (linked.len() < sources.len()).then(|| spread(board, &linked, &fixed));
    let useful = narrowed.as_ref().unwrap_or(&all);
    let min_hp = useful.needs[board.start];
    (min_hp != NO_NEED).then(|| {
        Answer::exact(
            min_hp,
            trace(board, useful, &all, &links),
            Some(board.unframe(&useful.needs)),
        )
    })
}

/// The neighbour of a potion beside which pacing gains most, and that gain, if it is a pump.
#[inline]
fn pump(board: &Board, rooms: &[u32], cell: usize) -> Option<(u8, i64)> {
    let (around, effect) = (board.around(cell), RoomWord(rooms[cell]).effect());
    let (mut best, mut direction) = ((0, 0), 0);
    while direction < 4 {
        let other = RoomWord(rooms[around[direction]]);
        if !other.is_wall() && !other.is_exit() && effect + other.effect() > best.1 {
            best = (direction as u8, effect + other.effect());
        }
        direction += 1;
    }
    if best.1 > 0 { Some(best) } else { None }
}

/// The sources that can be entered, and the cells whose need no neighbour may change.
#[inline]
fn find_sources(board: &Board) -> (Vec<usize>, Vec<bool>) {
    let rooms = &board.rooms[..];
    let (mut sources, mut all_fixed) = (Vec::new(), vec![true; rooms.len()]);
    let (fixed, mut cell) = (&mut all_fixed[..], 0);
    while cell < rooms.len() {
        let room = RoomWord(rooms[cell]);
        if room.is_exit() || (room.effect() > 0 && pump(board, rooms, cell).is_some()) {
            if need_before(room.effect(), 1) <= board.max_hp {
                sources.push(cell);
            }
        } else {
            fixed[cell] = room.is_wall();
        }
        cell += 1;
    }
    (sources, all_fixed)
}

/// Dijkstra backwards from `sources`, on `(2·need + effect, steps)`.
#[inline]
fn spread(board: &Board, sources: &[usize], fixed: &[bool]) -> Field {
    let rooms = &board.rooms[..];
    let len = rooms.len();
    let mut field =
        Field { needs: vec![NO_NEED; len], heading: vec![HERE; len], source: vec![0; len] };
    let (needs, heading, source) =
        (&mut field.needs[..], &mut field.heading[..], &mut field.source[..]);
    let keys = &mut vec![u64::MAX; len][..];
    let (mut queue, mut sources_done) = (Queue::default(), 0);
    loop {
        // Keys need not rise on the step from a source, so all sources go first.
        let (cell, steps) = if sources_done < sources.len() {
            let cell = sources[sources_done];
            sources_done += 1;
            needs[cell] = need_before(RoomWord(rooms[cell]).effect(), 1) as u32;
            source[cell] = cell as u32;
            (cell, 0)
        } else {
            match queue.pop() {
                Some((key, cell)) if key == keys[cell] => (cell, key % (1 << STEP_BITS)),
                Some(_) => continue,
                None => return field,
            }
        };
        let (around, mut direction) = (board.around(cell), 0);
        while direction < 4 {
            let before = around[direction];
            if !fixed[before] {
                let effect = RoomWord(rooms[before]).effect();
                let need = need_before(effect, needs[cell] as i64);
                let key = (((2 * need + effect) as u64) << STEP_BITS) + steps + 1;
                if need <= board.max_hp && key < keys[before] {
                    (keys[before], needs[before]) = (key, need as u32);
                    (heading[before], source[before]) = (opposite(direction as u8), source[cell]);
                    queue.push(key, before);
                }
            }
            direction += 1;
        }
    }
}

/// Searches breadth first from the exits, region by region. Gives the sources that it reaches,
/// and at each pump's cell the link that leads back.
#[inline]
fn link(board: &Board, sources: &[usize], field: &Field) -> (Vec<usize>, Vec<Link>) {
    let (needs, source) = (&field.needs[..], &field.source[..]);
    // Each region is a list that begins at its source.
    let next = &mut vec![NO_CELL as u32; needs.len()][..];
    let mut cell = 0;
    while cell < needs.len() {
        let head = source[cell] as usize;
        if head != NO_CELL && head != cell {
            (next[cell], next[head]) = (next[head], cell as u32);
        }
        cell += 1;
    }

    let mut all_links = vec![(NO_CELL as u32, HERE); needs.len()];
    let links = &mut all_links[..];
    let mut linked: Vec<usize> =
        sources.iter().copied().filter(|&s| board.room(s).is_exit()).collect();
    linked.iter().for_each(|&exit| links[exit].0 = exit as u32);
    let mut done = 0;
    while done < linked.len() {
        let mut cell = linked[done];
        done += 1;
        while cell != NO_CELL {
            let (around, mut direction) = (board.around(cell), 0);
            while direction < 4 {
                let other = around[direction];
                let pump = source[other] as usize;
                let unlinked = pump != NO_CELL && links[pump].0 as usize == NO_CELL;
                if unlinked && needs[other] as i64 + needs[cell] as i64 - 1 <= board.max_hp {
                    links[pump] = (other as u32, opposite(direction as u8));
                    linked.push(pump);
                }
                direction += 1;
            }
            cell = next[cell] as usize;
        }
    }
    (linked, all_links)
}

/// Appends the steps from `cell` to its source.
#[inline]
fn follow(board: &Board, field: &Field, mut cell: usize, steps: &mut Vec<u8>) {
    while field.heading[cell] != HERE {
        steps.push(field.heading[cell]);
        cell = board.after(cell, field.heading[cell]);
    }
}

/// Goes to a source, then from pump to pump, pacing only until the next leg can be survived.
#[inline]
fn trace(board: &Board, useful: &Field, all: &Field, links: &[Link]) -> Vec<u8> {
    let (mut moves, mut leg) = (Vec::new(), Vec::new());
    let mut cell = board.start;
    let mut hp = health_after(useful.needs[cell].into(), board.room(cell).effect(), board.max_hp);
    follow(board, useful, cell, &mut leg);
    loop {
        for step in leg.drain(..) {
            cell = board.after(cell, step);
            hp = health_after(hp, board.room(cell).effect(), board.max_hp);
            moves.push(step);
        }
        if board.room(cell).is_exit() {
            return moves;
        }
        let (border, across) = (links[cell].0 as usize, links[cell].1);
        follow(board, all, border, &mut leg);
        leg.reverse();
        leg.iter_mut().for_each(|step| *step = opposite(*step));
        leg.push(across);
        follow(board, all, board.after(border, across), &mut leg);

        let need = board.need_for(cell, &leg).expect("a link can be crossed with full health");
        if need > hp {
            let (direction, gain) =
                pump(board, &board.rooms, cell).expect("a source that is no exit is a pump");
            let trips = (need - hp + gain - 1) / gain;
            moves.push(CIRCUIT);
            moves.extend((trips as u32).to_le_bytes());
            moves.extend([2, 0, 0, 0, direction, opposite(direction)]);
            hp = health_after(hp, trips * gain, board.max_hp);
        }
    }
}
