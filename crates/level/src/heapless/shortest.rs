//! The shortest route of a small level without mechanics, in const code.
//!
//! It is a breadth-first search over rooms and health. A room is entered again only with more health
//! than any earlier walk had there, and only with at least its need.

use crate::grid::direction::OFFSETS;
use crate::grid::per_room::word;
use crate::grid::room::{NO_NEED, RoomGrid, RoomWord, health_after};
use crate::grid::rules::Moves;
use crate::level::stored_route::{PACE, PACE_LEN};

/// The most rooms of a level, and the most steps of a route, that the search takes.
pub const MOST: usize = 256;
const MOST_WALKS: usize = 1024;

/// A walk, by its last step.
#[derive(Clone, Copy)]
struct ShortWalk {
    hp: u32,
    /// The index of the walk without that step.
    before: u16,
    room: u8,
    direction: u8,
}

/// What the search for a shorter route has found.
pub enum Shortening {
    /// The route that is known is as short as any.
    AlreadyShortest,
    /// The search has written a shortest route of this many steps.
    Shorter(usize),
    /// The level or its route is too large for the search.
    TooLarge,
}

/// Looks for a route from the start's need that is shorter than the `known` one.
pub const fn search(
    grid: RoomGrid<'_>,
    moves: Moves,
    needs: &[u32],
    known: &[u8],
    shorter: &mut [u8; MOST],
) -> Shortening {
    if grid.rooms.len() > MOST {
        return Shortening::TooLarge;
    }
    let start = grid.start_index();
    let known = steps_of(known);
    let mut walks = [ShortWalk { hp: 0, before: 0, room: start as u8, direction: 0 }; MOST_WALKS];
    let mut best = [0; MOST];
    walks[0].hp = enter(grid, needs[start], start);
    best[start] = walks[0].hp;
    let mut count = 1;
    let mut done = 0;
    let mut steps = 0;
    while steps + 1 < known {
        if steps == MOST {
            return Shortening::TooLarge;
        }
        steps += 1;
        let end_of_layer = count;
        while done < end_of_layer {
            let ShortWalk { hp, room, .. } = walks[done];
            let mut direction = 0;
            while direction < if moves.can_return() { 4 } else { 2 } {
                if let Some(to) = beside(grid, room as usize, direction)
                    && needs[to] != NO_NEED
                    && hp >= needs[to]
                    && enter(grid, hp, to) > best[to]
                {
                    if count == MOST_WALKS {
                        return Shortening::TooLarge;
                    }
                    best[to] = enter(grid, hp, to);
                    walks[count] = ShortWalk {
                        hp: best[to],
                        before: done as u16,
                        room: to as u8,
                        direction: direction as u8,
                    };
                    if RoomWord(grid.rooms[to]).is_exit() {
                        write(&walks, count, shorter.split_at_mut(steps).0);
                        return Shortening::Shorter(steps);
                    }
                    count += 1;
                }
                direction += 1;
            }
            done += 1;
        }
    }
    Shortening::AlreadyShortest
}

const fn enter(grid: RoomGrid<'_>, hp: u32, room: usize) -> u32 {
    health_after(hp as i64, RoomWord(grid.rooms[room]).effect(), grid.max_hp as i64) as u32
}

const fn beside(grid: RoomGrid<'_>, room: usize, direction: usize) -> Option<usize> {
    let row = (room / grid.cols).wrapping_add_signed(OFFSETS[direction].0);
    let col = (room % grid.cols).wrapping_add_signed(OFFSETS[direction].1);
    if row < grid.rooms.len() / grid.cols && col < grid.cols {
        Some(row * grid.cols + col)
    } else {
        None
    }
}

/// The steps of a stored route that has only plain steps and pacing.
const fn steps_of(moves: &[u8]) -> usize {
    let mut steps = 0_usize;
    let mut at = 0;
    while at < moves.len() {
        if moves[at] & PACE == 0 {
            steps = steps.saturating_add(1);
            at += 1;
        } else {
            steps = steps.saturating_add((word(moves, at + 1) as usize).saturating_mul(2));
            at += PACE_LEN;
        }
    }
    steps
}

/// Fills `moves` with the steps of the walk with this index.
const fn write(walks: &[ShortWalk], mut walk: usize, moves: &mut [u8]) {
    let mut left = moves.len();
    while left > 0 {
        left -= 1;
        moves[left] = walks[walk].direction;
        walk = walks[walk].before as usize;
    }
}
