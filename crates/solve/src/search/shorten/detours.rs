//! Cuts the detours out of a walk, where the search for a shortest one would take too long.
//!
//! A *detour* is a stretch that a single step could replace, with the rest of the walk still winning.

use alloc::vec::Vec;

use dungeon_level::grid::room::need_before;

use crate::game::mechanics::Prospect;
use crate::game::rulebook::{Outset, Rulebook};
use crate::search::work::Work;

const NEVER_AGAIN: u32 = u32::MAX;

/// How many of some places a player enters until the level is won, if it is.
fn wins_after(
    mut player: Outset<'_>,
    mut hp: i64,
    places: &[usize],
    work: &mut Work,
) -> Option<usize> {
    for (index, &to) in places.iter().enumerate() {
        work.spend(1).ok()?;
        hp = player.step(to).then(|| player.entered(hp)).filter(|&hp| hp > 0)?;
        if player.book.is_won(to, &player.memory) {
            return Some(index + 1);
        }
    }
    None
}

/// What is noted about one place of a walk.
#[derive(Clone, Copy)]
struct StepNote {
    /// How many earlier steps have changed the memory.
    events: usize,
    /// The least health before this step that survives the rest.
    need: i64,
    /// The index of the visit to the same place before this one.
    earlier: u32,
}

/// A walk with some detours cut, if it has any and the work lasts. It wins for this player, who has `hp`
/// in its first place.
pub(super) fn cut(
    mut player: Outset<'_>,
    mut hp: i64,
    places: &[usize],
    work: &mut Work,
) -> Option<Vec<usize>> {
    let book = player.book;
    work.spend(2 * places.len() + book.places() / 100).ok()?;
    let (visits, last_visit) = visits(book, places, &player.memory);
    let mut kept = vec![places[0]];
    // The counts of events at both ends of each cut that has lost. Cuts are tried from the widest,
    // and a narrower one that skips the same events seldom does better.
    let mut lost = Vec::new();
    let mut next = [0; 9];
    let mut at = 0;
    while at + 1 < places.len() {
        let events = visits[at + 1].events;
        let mut furthest = at + 1;
        for &to in book.onward(places[at], &mut next) {
            let mut later = last_visit[to];
            while later != NEVER_AGAIN && later as usize > furthest && work.spend(1).is_ok() {
                let index = later as usize;
                let visit = visits[index];
                later = visit.earlier;
                if visit.events == events {
                    if hp >= visit.need {
                        furthest = index;
                    }
                } else if !lost.contains(&(events, visit.events)) {
                    if let Some(len) = wins_after(player.clone(), hp, &places[index..], work) {
                        kept.extend_from_slice(&places[index..index + len]);
                        return Some(kept);
                    }
                    lost.retain(|visit: &(usize, usize)| visit.0 == events);
                    lost.push((events, visit.events));
                }
            }
        }
        player.step(places[furthest]);
        hp = player.entered(hp);
        kept.push(places[furthest]);
        at = furthest;
    }
    (kept.len() < places.len()).then_some(kept)
}

/// A note for each place of a walk, and for each place of the level the index of its last visit.
fn visits(book: &Rulebook, places: &[usize], memory: &[u64]) -> (Vec<StepNote>, Vec<u32>) {
    let mut memory = memory.to_vec();
    let mut last_visit = vec![NEVER_AGAIN; book.places()];
    let mut visits = vec![StepNote { events: 0, need: 1, earlier: NEVER_AGAIN }; places.len()];
    let mut changes = vec![0; places.len()];
    let mut events = 0;
    for index in 1..places.len() {
        let place = places[index];
        visits[index].events = events;
        events += usize::from(!Prospect::of(&book.at(place).mechanics, &memory).is_idle());
        changes[index] = book.arrive(Some(places[index - 1]), place, &mut memory);
        // A teleport's jump is free, so the need after one says nothing about a step to its far end.
        if places[index - 1] < book.rooms.len() || book.options.step_cost == 0 {
            visits[index].earlier = core::mem::replace(&mut last_visit[place], index as u32);
        }
    }
    let mut need = 1;
    for index in (1..places.len()).rev() {
        need = need_before(changes[index], need);
        visits[index].need = need;
    }
    (visits, last_visit)
}
