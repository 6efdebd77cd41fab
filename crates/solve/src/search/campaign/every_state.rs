//! Leaves a stage with a legacy by listing all its states, and working backwards from the wins. It is
//! exact for any stage, and slow, so it runs only where nothing else has decided.

use alloc::vec;
use alloc::vec::Vec;

use dungeon_level::grid::room::need_before;

use crate::game::ending::Legacy;
use crate::game::rulebook::Rulebook;
use crate::search::space::states::{States, keeping_steps};
use crate::search::space::walk::Walk;
use crate::search::work::{OutOfWork, Work};

/// What one step between two states costs, of the work limit.
const STEP_STEPS: usize = 120;

/// A way from a state to a win.
struct Label {
    state: usize,
    need: i64,
    next: Option<usize>,
}

/// The walk from a place that has been entered which needs the least health there.
pub(super) fn best_walk(
    book: &Rulebook,
    place: usize,
    memory: &[u64],
    legacy: &Legacy,
    work: &mut Work,
) -> Result<Option<Walk>, OutOfWork> {
    let mut states = States::new(memory.len());
    states.number(place, memory);
    // For each state, those that lead to it, and what the step adds to health.
    let mut before = vec![Vec::new()];
    let mut labels = Vec::new();
    let mut state = 0;
    while state < states.len {
        let (from, memory) = (states.node(state), states.memory(state).to_vec());
        let mut next = [0; 9];
        let is_won = book.is_won(from, &memory);
        if is_won && legacy.is_held(book, &memory) {
            labels.push(Label { state, need: legacy.hp, next: None });
        }
        let count = if is_won { 0 } else { book.onward(from, &mut next) };
        for &to in &next[..count] {
            work.spend(STEP_STEPS + keeping_steps(memory.len()) + book.room_steps)?;
            if book.lock(&book.at(to).mechanics, &memory).is_none() {
                let mut after = memory.clone();
                let change = book.arrive(Some(from), to, &mut after);
                let reached = states.number(to, &after);
                before.resize(states.len, Vec::new());
                before[reached].push((state, change));
            }
        }
        state += 1;
    }

    let mut best = vec![None; states.len];
    labels.iter().enumerate().for_each(|(index, label)| best[label.state] = Some(index));
    for index in 0.. {
        let Some(&Label { state, need: after, .. }) = labels.get(index) else { break };
        if best[state] != Some(index) {
            continue;
        }
        for &(earlier, change) in &before[state] {
            work.spend(STEP_STEPS / 2)?;
            let need = need_before(change, after);
            if need <= book.options.max_hp.into()
                && best[earlier].is_none_or(|known: usize| need < labels[known].need)
            {
                best[earlier] = Some(labels.len());
                labels.push(Label { state: earlier, need, next: Some(index) });
            }
        }
    }
    let chain = core::iter::successors(best[0], |&index| labels[index].next);
    let places: Vec<usize> = chain.map(|index| states.node(labels[index].state)).collect();
    Ok((!places.is_empty()).then(|| Walk { places, circuits: Vec::new() }))
}
