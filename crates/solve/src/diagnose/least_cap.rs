//! The least `max_hp` under which a level can be won, as advice.
//!
//! A higher cap never loses a route, so the least one is found by doubling until a cap wins. It is then
//! that cap less the margin of a player who starts with full health.

use alloc::vec::Vec;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::Pos;

use crate::search::answer::Answer;
use crate::search::margin::{WantedMargin, keeping, margin};
use crate::search::work::Work;

/// What is known about the least cap. It is exact when `wins` is one above `loses`.
#[derive(Clone, Copy, Debug)]
pub struct LeastCap {
    /// The greatest cap known to lose.
    pub loses: u32,
    /// The least cap known to win, and where its route is lowest when begun with full health.
    pub wins: Option<(u32, Pos)>,
}

/// Searches above the `max_hp` of a level that it makes unwinnable. It takes half the work limit,
/// since finding that out may have taken the whole. It also gives the rooms of the last route that won.
pub(super) fn least_cap(puzzle: &Puzzle) -> (LeastCap, Vec<Pos>) {
    let mut loses = puzzle.options.max_hp;
    let steps_a_room = if puzzle.options.moves.can_return() { 60 } else { 4 };
    let steps = puzzle.rooms.len() * steps_a_room;
    let mut capped = puzzle.clone();
    let work = &mut Work(Work::of(puzzle).0 / 2);
    // The greatest `u32` stands for no cap, from which nothing can be held back.
    while loses < u32::MAX - 1 && work.spend(steps).is_ok() {
        let max_hp = loses.saturating_mul(2).min(u32::MAX - 1);
        capped.options.max_hp = max_hp;
        let Ok(known) = keeping(&capped, max_hp, 0, work) else { break };
        let Some(known) = known else {
            loses = max_hp;
            continue;
        };
        // The fast solvers count no work, so the whole bisection is paid for here.
        let is_paid = work.spend(steps * (max_hp - loses).ilog2() as usize).is_ok();
        // No margin is so large that the cap without it is one that loses.
        let known = Answer { at_least: loses + 1, ..known };
        let found = margin(&capped, &known, WantedMargin::any(max_hp), is_paid, work);
        let least = capped.holding_back(found.at_least);
        let route = found.walk.level(&least).route();
        let wins = route.lowest().map(|step| (max_hp - found.at_least, step.at));
        let rooms = route.outline().map(|step| step.at).collect();
        return (LeastCap { loses: max_hp - found.at_most - 1, wins }, rooms);
    }
    (LeastCap { loses, wins: None }, Vec::new())
}
