//! Four-way moves with potions that heal once. The problem is NP-hard, and the answer exact.
//!
//! Refilling potions are never worse, so that answer is a lower bound, and its route without the
//! pacing gives an upper one. Where they differ the level is shrunk to a graph of `stops`, and a
//! best order of them is found by a `search`. Where they are few, a `table` backs it up.

mod search;
mod stops;
mod table;
mod walker;

use alloc::vec;
use alloc::vec::Vec;

use super::board::Board;
use super::work::{OutOfWork, Work};
use super::{Answer, refill};
use crate::level::moves::{Move, MoveReader, SPENT};
use crate::room::{RoomWord, need_before};
use stops::{Graph, Stops};

/// Stands for a cost or a need that no health pays. Sums of two do not overflow.
const NEVER: i64 = i64::MAX / 4;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aim {
    LeastHealth,
    /// Any winning route will do, and `min_hp` is only that route's need.
    AnyWin,
}

/// What has been proven so far.
struct Bounds {
    /// No less health wins.
    lower: i64,
    /// This health wins, or it is [`NEVER`].
    upper: i64,
    /// The stops of the route that gave `upper`, unless that is still the first route.
    plan: Option<Vec<usize>>,
    aim: Aim,
}

impl Bounds {
    #[inline]
    fn are_settled(&self) -> bool {
        self.lower >= self.upper || (self.aim == Aim::AnyWin && self.upper < NEVER)
    }

    #[inline]
    fn offer(&mut self, graph: &Graph, plan: Vec<usize>) {
        let need = graph.needs_along(&plan)[0];
        if need < self.upper {
            (self.upper, self.plan) = (need, Some(plan));
        }
    }
}

/// `None` means that the level cannot be won. The error holds the bounds on `min_hp`.
#[inline]
pub(crate) fn solve(
    board: &Board,
    aim: Aim,
    work: &mut Work,
) -> Result<Option<Answer>, (u32, Option<u32>)> {
    let Some(refilled) = refill::solve(board) else { return Ok(None) };
    let steps = MoveReader(&refilled.moves).filter_map(|stored| match stored {
        Move::Step { direction, .. } => Some(direction),
        Move::Pace { .. } => None,
    });
    let first = play(board, steps.collect());
    let upper = first.as_ref().map_or(NEVER, |answer| answer.min_hp.into());
    let mut bounds = Bounds { lower: refilled.min_hp.into(), upper, plan: None, aim };
    if bounds.are_settled() {
        return Ok(first);
    }
    match improve(board, &mut bounds, work) {
        Ok(Some(steps)) => Ok(play(board, steps)),
        Ok(None) => Ok(first),
        Err(OutOfWork) => Err((bounds.lower as u32, u32::try_from(bounds.upper).ok())),
    }
}

/// The steps of a best route, if one beats the bounds.
#[inline]
fn improve(
    board: &Board,
    bounds: &mut Bounds,
    work: &mut Work,
) -> Result<Option<Vec<u8>>, OutOfWork> {
    let healing: i64 = board.rooms.iter().map(|&room| RoomWord(room).effect().max(0)).sum();
    let mut stops = Stops::new(board, bounds.upper + healing <= board.max_hp);
    let graph = stops.shrink(work)?;
    bounds.offer(&graph, Vec::new());
    match table::cost(&graph).filter(|&cost| work.0 >= cost as u64) {
        Some(cost) => {
            work.spend(cost)?;
            // The search is usually done in a sixteenth of the table's time, but need not be.
            if search::solve(&graph, bounds, &mut Work(cost as u64 / 16)).is_err() {
                table::solve(&graph, bounds);
            }
        }
        None => search::solve(&graph, bounds, work)?,
    }
    Ok(bounds.plan.as_ref().map(|plan| stops.retrace(&graph, plan)))
}

/// Flags the steps into potions drunk before, and finds the health that the route needs.
#[inline]
fn play(board: &Board, mut moves: Vec<u8>) -> Option<Answer> {
    let (mut cell, mut entered) = (board.start, vec![false; board.rooms.len()]);
    for step in &mut moves {
        entered[cell] = true;
        cell = board.after(cell, *step);
        if entered[cell] && board.room(cell).effect() > 0 {
            *step |= SPENT;
        }
    }
    let need = need_before(board.room(board.start).effect(), board.need_for(board.start, &moves)?);
    (need <= board.max_hp).then_some(Answer { min_hp: need as u32, moves, needs: None })
}
