//! The least `max_hp` under which a level can be won, as advice.
//!
//! A higher cap never loses a route, so the least one is found by doubling and then bisecting.

use alloc::vec::Vec;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::grid::pos::Pos;

use crate::search::answer::Aim;
use crate::search::dispatch::answer;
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
#[must_use]
pub(super) fn least_cap(puzzle: &Puzzle) -> (LeastCap, Vec<Pos>) {
    let mut rooms = Vec::new();
    let mut found = LeastCap { loses: puzzle.options.max_hp, wins: None };
    let steps_a_room = if puzzle.options.moves.can_return() { 60 } else { 4 };
    let mut capped = puzzle.clone();
    let work = &mut Work(Work::of(puzzle).0 / 2);
    loop {
        let max_hp = match found.wins {
            Some((wins, _)) => found.loses.midpoint(wins),
            None => found.loses.saturating_mul(2),
        };
        if max_hp == found.loses || work.spend(puzzle.rooms.len() * steps_a_room).is_err() {
            return (found, rooms);
        }
        capped.options.max_hp = max_hp;
        match answer(&capped, Aim::ANY_WIN, work) {
            Ok(Some(answer)) => {
                let route = capped.with_route(&answer.moves, max_hp).route();
                found.wins = route.lowest().map(|step| (max_hp, step.at));
                rooms = route.outline().map(|step| step.at).collect();
            }
            Ok(None) => found.loses = max_hp,
            Err(_) => return (found, rooms),
        }
    }
}
