//! Leaves a stage with a legacy by listing all its states, and working backwards from the wins. It is
//! exact for any stage, and slow, so it runs only where nothing else has decided.

use alloc::vec;
use alloc::vec::Vec;

use crate::game::ending::Legacy;
use crate::game::rulebook::Rulebook;
use crate::search::plans::{Inbound, Plans, ReverseGraph};
use crate::search::space::states::{States, keeping_steps};
use crate::search::space::walk::PlaceWalk;
use crate::search::work::{OutOfWork, Work};

/// What one step between two states costs, of the work limit.
const STEP_STEPS: usize = 120;

/// The walk from a place that has been entered which needs the least health there.
pub(super) fn best_walk(
    book: &Rulebook,
    place: usize,
    memory: &[u64],
    legacy: &Legacy,
    work: &mut Work,
) -> Result<Option<PlaceWalk>, OutOfWork> {
    let mut states = States::new(memory.len());
    states.number(place, memory);
    // For each state, those that lead to it, and what the step adds to health.
    let mut before = vec![Vec::new()];
    let mut wins = Vec::new();
    let mut state = 0;
    while state < states.len {
        let from = states.node(state);
        let memory = states.memory(state).to_vec();
        let mut next = [0; 9];
        let is_won = book.is_won(from, &memory);
        if is_won && legacy.is_held(book, &memory) {
            wins.push(state as u32);
        }
        let count = if is_won { 0 } else { book.onward(from, &mut next) };
        for &to in &next[..count] {
            work.spend(STEP_STEPS + keeping_steps(memory.len()) + book.room_steps)?;
            if book.lock(&book.at(to).mechanics, &memory).is_none() {
                let mut after = memory.clone();
                let change = book.arrive(Some(from), to, &mut after);
                let reached = states.number(to, &after);
                before.resize(states.len, Vec::new());
                before[reached].push(Inbound { from: state as u32, change: change as i32 });
            }
        }
        state += 1;
    }

    let graph = ReverseGraph {
        states: states.len,
        wins,
        need_at_wins: legacy.hp,
        inbound: &|state, moves| moves.extend_from_slice(&before[state]),
        heals_often: true,
    };
    let plans = Plans::new(
        &graph,
        book.options.max_hp,
        usize::try_from(work.0).unwrap_or(usize::MAX) / STEP_STEPS,
    );
    work.spend(if plans.are_least { plans.count() * STEP_STEPS } else { usize::MAX })?;
    if plans.need_of(0).is_none() {
        return Ok(None);
    }
    let mut places = vec![place];
    for edge in plans.route(0) {
        work.spend(STEP_STEPS)?;
        places.push(states.node(edge.to as usize));
    }
    Ok(Some(PlaceWalk { places, circuits: Vec::new() }))
}
