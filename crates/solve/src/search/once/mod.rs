//! Four-way moves with potions that heal once. The problem is NP-hard, and the answer exact.
//!
//! Potions that refill are never worse, so the answer for those is a lower bound. Its route,
//! without the pacing back and forth at potions, gives an upper bound if it can still be survived.
//! Where the bounds differ, `stops` shrinks the level to a graph of its potions, and `ng_route`
//! searches for the best *plan*, the order in which to visit them. If they are few and that search
//! is slow, `table` takes over.

pub(crate) mod board;
mod bounds;
mod least_damage;
mod ng_route;
mod stops;
mod table;

use alloc::vec;
use alloc::vec::Vec;

use board::Board;
use bounds::PlanBounds;
use dungeon_level::grid::direction::Way;
use dungeon_level::grid::room::{RoomWord, need_before};
use dungeon_level::level::stored_route::{Hop, MoveReader, SPENT, StoredMove};
use stops::{NEVER, Stops};

use super::answer::{Aim, Answer};
use super::work::{OutOfWork, Work};

/// Solves a level, given `refilled`, its answer if potions refilled.
///
/// `None` means that the level cannot be won. The error holds the bounds on `min_hp`.
pub(crate) fn solve(
    board: &Board,
    refilled: &Answer,
    aim: Aim,
    work: &mut Work,
) -> Result<Option<Answer>, (u32, Option<u32>)> {
    let steps = MoveReader(&refilled.moves).moves().filter_map(|stored| match stored {
        StoredMove::Hop(Hop { way: Way::Step(direction), .. }) => Some(direction as u8),
        _ => None,
    });
    let first = play(board, steps.collect());
    let upper = first.as_ref().map_or(NEVER, |answer| answer.min_hp.into());
    let mut bounds = PlanBounds { lower: refilled.min_hp.into(), upper, plan: None, aim };
    let better = if bounds.are_settled() { Ok(None) } else { improve(board, &mut bounds, work) };
    let best = match better {
        Ok(Some(steps)) => play(board, steps),
        Ok(None) => first,
        Err(OutOfWork) => return Err((bounds.lower as u32, u32::try_from(bounds.upper).ok())),
    };
    Ok(best.map(|best| Answer { at_least: best.min_hp.min(bounds.lower as u32), ..best }))
}

/// Narrows the bounds until the aim is met. Gives the steps of the best route, if one beats the
/// first upper bound.
fn improve(
    board: &Board,
    bounds: &mut PlanBounds,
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
            if ng_route::solve(&graph, bounds, &mut Work(cost as u64 / 16)).is_err() {
                table::solve(&graph, bounds);
            }
        }
        None => ng_route::solve(&graph, bounds, work)?,
    }
    Ok(bounds.plan.as_ref().map(|plan| stops.retrace(&graph, plan)))
}

/// Flags the steps into potions drunk before, and finds the health that the route needs. `None`
/// means that no health within the cap survives it.
fn play(board: &Board, mut moves: Vec<u8>) -> Option<Answer> {
    let mut cell = board.start;
    let mut entered = vec![false; board.rooms.len()];
    for step in &mut moves {
        entered[cell] = true;
        cell = board.after(cell, *step);
        if entered[cell] && board.room(cell).effect() > 0 {
            *step |= SPENT;
        }
    }
    let need = need_before(board.room(board.start).effect(), board.need_for(board.start, &moves)?);
    (need <= board.max_hp).then_some(Answer::exact(need as u32, moves, None))
}
