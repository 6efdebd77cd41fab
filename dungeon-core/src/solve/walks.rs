//! Where walks can go, whatever the health: the layout checks, and why a level is lost.

use alloc::vec;
use alloc::vec::Vec;

use super::board::Board;
use crate::error::{Error, ErrorKind};
use crate::reach::nearest_exit;
use crate::room::{Grid, RoomWord};
use crate::rules::{Check, Moves, Pos};
use crate::validate;

/// The cells that some walk from the start enters.
#[inline]
fn entered(board: &Board, moves: Moves) -> Vec<bool> {
    let directions = match moves {
        Moves::RightDown => 2,
        Moves::FourWay => 4,
    };
    let (rooms, mut all) = (&board.rooms[..], vec![false; board.rooms.len()]);
    let (entered, mut open) = (&mut all[..], vec![board.start]);
    entered[board.start] = true;
    while let Some(cell) = open.pop() {
        let (around, mut direction) = (board.around(cell), 0);
        while direction < directions && !RoomWord(rooms[cell]).is_exit() {
            let next = around[direction];
            if !entered[next] && !RoomWord(rooms[next]).is_wall() {
                entered[next] = true;
                open.push(next);
            }
            direction += 1;
        }
    }
    all
}

/// Tells walls from a low cap in a level with no winning route.
#[inline]
pub(crate) fn why_unwinnable(grid: Grid<'_>, moves: Moves) -> Error {
    let board = Board::new(grid);
    let entered = entered(&board, moves);
    let (mut exits, mut reached) = (Vec::new(), Vec::new());
    for (cell, &is_entered) in entered.iter().enumerate() {
        match (board.room(cell).is_exit(), is_entered) {
            (true, true) => return Error(ErrorKind::MaxHpTooLow { max_hp: grid.max_hp }),
            (true, false) => exits.push(board.pos(cell)),
            (false, true) => reached.push(board.pos(cell)),
            (false, false) => {}
        }
    }
    let (distances, mut nearest) = (distances(grid, &exits), reached[0]);
    for &at in &reached {
        if distances[at.0 * grid.cols + at.1] < distances[nearest.0 * grid.cols + nearest.1] {
            nearest = at;
        }
    }
    Error(ErrorKind::WalledOff {
        reachable: reached.len(),
        nearest,
        exit: nearest_exit(nearest, &exits).1,
    })
}

/// Each room's rows plus columns to the nearest exit, in two passes however many exits there are.
#[inline]
fn distances(grid: Grid<'_>, exits: &[Pos]) -> Vec<u32> {
    let cols = grid.cols;
    let mut all = vec![u32::MAX - 1; grid.rooms.len()];
    exits.iter().for_each(|at| all[at.0 * cols + at.1] = 0);
    for _ in 0..2 {
        let (distances, mut i) = (&mut all[..], 0);
        while i < distances.len() {
            if i % cols > 0 && distances[i - 1] < distances[i] {
                distances[i] = distances[i - 1] + 1;
            }
            if i >= cols && distances[i - cols] < distances[i] {
                distances[i] = distances[i - cols] + 1;
            }
            i += 1;
        }
        all.reverse();
    }
    all
}

/// The cells from which a right/down walk reaches an exit.
#[inline]
fn leads_out(board: &Board) -> Vec<bool> {
    let mut leads_out = vec![false; board.rooms.len()];
    for cell in (0..leads_out.len()).rev() {
        let room = board.room(cell);
        leads_out[cell] = !room.is_wall()
            && (room.is_exit() || leads_out[cell + 1] || leads_out[cell + board.width]);
    }
    leads_out
}

/// Runs one check. `loot` has an amount for each room, or is empty.
#[inline]
pub(crate) fn deny(grid: Grid<'_>, moves: Moves, loot: &[u32], check: Check) -> Result<(), Error> {
    let board = Board::new(grid);
    let entered = entered(&board, moves);
    let has_loot = |at: Pos| loot.get(at.0 * grid.cols + at.1).is_some_and(|&amount| amount > 0);
    let leads_out = match check {
        Check::DeadEnds => validate::dead_end_moves(moves).map(|()| leads_out(&board))?,
        Check::UnreachableRooms | Check::UnreachableItems => Vec::new(),
    };
    let (mut count, mut first) = (0, [None; 3]);
    for (cell, &is_entered) in entered.iter().enumerate() {
        let room = board.room(cell);
        let unreachable = !is_entered && !room.is_wall();
        let is_found = match check {
            Check::UnreachableRooms => unreachable,
            Check::UnreachableItems => {
                unreachable && (room.is_exit() || room.effect() != 0 || has_loot(board.pos(cell)))
            }
            Check::DeadEnds => is_entered && !leads_out[cell],
        };
        if is_found && count < first.len() {
            first[count] = Some(board.pos(cell));
        }
        count += usize::from(is_found);
    }
    if count == 0 { Ok(()) } else { Err(Error(ErrorKind::Denied { check, count, first })) }
}
