//! Where walks can go whatever the health, and why a level cannot be won.
//!
//! It needs no heap: it works in a copy of the level's rooms, and overwrites their effects and
//! tags. It makes no call for a room, since const evaluation allows only so many.

use crate::error::{Error, ErrorKind};
use crate::grid::Pos;
use crate::grid::room::RoomWord;
use crate::grid::rules::RuleOptions;
use crate::grid::unrolled::each_index;

/// Set in each room that some walk enters.
pub const ENTERED: u32 = 1;
const KEPT: u32 = RoomWord::WALL | RoomWord::EXIT | ENTERED;
/// The bits of a room's effect are reused: `flood` keeps the next room of its stack there, and
/// `walled_off` the distance to an exit.
const SHIFT: u32 = RoomWord::EFFECT_SHIFT;
const NONE: usize = (u32::MAX >> SHIFT) as usize;

/// Marks the rooms that some walk from the start enters, in a level that has exits, no mechanics and
/// no diagonal steps.
pub const fn flood(rooms: &mut [u32], cols: usize, options: &RuleOptions) {
    let turns_back = options.moves.can_return();
    let len = rooms.len();
    each_index!(i in len => { rooms[i] &= RoomWord::WALL | RoomWord::EXIT; });
    let mut top = NONE;
    macro_rules! push {
        ($room:expr, if $exists:expr) => {
            if $exists && rooms[$room] & (RoomWord::WALL | ENTERED) == 0 {
                rooms[$room] |= (top as u32) << SHIFT | ENTERED;
                top = $room;
            }
        };
    }
    push!(options.start.0 * cols + options.start.1, if true);
    while top != NONE {
        let room = top;
        top = (rooms[room] >> SHIFT) as usize;
        if rooms[room] & RoomWord::EXIT == 0 {
            push!(room + 1, if room % cols + 1 < cols);
            push!(room + cols, if room + cols < len);
            push!(room - 1, if turns_back && room % cols >= 1);
            push!(room - cols, if turns_back && room >= cols);
        }
    }
}

/// Tells walls from a low cap in a level with no winning route.
pub const fn why_unwinnable(rooms: &mut [u32], cols: usize, options: &RuleOptions) -> Error {
    flood(rooms, cols, options);
    match walled_off(rooms, cols) {
        Some(error) => error,
        None => Error(ErrorKind::MaxHpTooLow { max_hp: options.max_hp }),
    }
}

/// The error for a level with exits of which none is [`ENTERED`]. Each room's rows plus columns to the
/// nearest exit are found in two passes, however many exits there are.
pub const fn walled_off(rooms: &mut [u32], cols: usize) -> Option<Error> {
    let len = rooms.len();
    macro_rules! approach {
        ($distance:ident by $room:expr, if $exists:expr) => {
            if $exists && rooms[$room] >> SHIFT < $distance {
                $distance = (rooms[$room] >> SHIFT) + 1;
            }
        };
    }
    each_index!(i in len => {
        let mut distance = if rooms[i] & RoomWord::EXIT == 0 { NONE as u32 } else { 0 };
        approach!(distance by i - 1, if i % cols > 0);
        approach!(distance by i - cols, if i >= cols);
        rooms[i] = rooms[i] & KEPT | distance << SHIFT;
    });
    let mut reachable = 0;
    let mut least = u32::MAX;
    let mut nearest = (0, 0);
    each_index!(back in len => {
        let i = len - 1 - back;
        let mut distance = rooms[i] >> SHIFT;
        approach!(distance by i + 1, if i % cols + 1 < cols);
        approach!(distance by i + cols, if i + cols < len);
        rooms[i] = rooms[i] & KEPT | distance << SHIFT;
        if rooms[i] & ENTERED != 0 {
            reachable += 1;
            if distance <= least {
                least = distance;
                nearest = (i / cols, i % cols);
            }
        }
    });
    if least == 0 || least == NONE as u32 {
        return None;
    }
    let exit = first_exit_at(rooms, cols, nearest, least as usize);
    Some(Error(ErrorKind::WalledOff { reachable, nearest, exit }))
}

/// The first exit in reading order that is `distance` rows plus columns away.
const fn first_exit_at(rooms: &[u32], cols: usize, from: Pos, distance: usize) -> Pos {
    let mut row = from.0.saturating_sub(distance);
    loop {
        let aside = distance - row.abs_diff(from.0);
        if aside <= from.1 && RoomWord(rooms[row * cols + from.1 - aside]).is_exit() {
            return (row, from.1 - aside);
        } else if from.1 + aside < cols && RoomWord(rooms[row * cols + from.1 + aside]).is_exit() {
            return (row, from.1 + aside);
        }
        row += 1;
    }
}
