//! Guesses at the rooms to clear where health is short.
//!
//! A route is found in a copy of the level where no room costs more than a fee, and a thin wall
//! costs just that, as if each could be cleared for it. Then the route is played, and wherever it
//! dies the room that has hurt most is cleared.

use alloc::vec;
use alloc::vec::Vec;

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::placed::Placed;
use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::grid::direction::Way;
use dungeon_level::grid::room::{RoomWord, health_after};
use dungeon_level::grid::rules::{Limits, Rules, WALL};
use dungeon_level::level::route::Step;

use crate::game::rulebook::Rulebook;
use crate::search::answer::Aim;
use crate::search::dispatch;
use crate::search::work::Work;

/// More rooms than this are no advice.
const MOST_ROOMS: usize = 24;
const MOST_STEPS: usize = 100_000;

/// The best route without a cap and its least health, where each of `rooms` costs at most `fee`.
pub(super) fn route(
    blueprint: &Blueprint,
    rules: Rules<'_>,
    rooms: &[usize],
    fee: i32,
    work: &mut Work,
) -> Option<(Vec<Step>, u32)> {
    let mut eased = blueprint.clone();
    for &room in rooms {
        eased.effects[room] =
            if blueprint.effects[room] == WALL { -fee } else { blueprint.effects[room].max(-fee) };
    }
    // What lay in a wall stays out of play.
    eased
        .mechanics
        .placed
        .iter_mut()
        .for_each(|placed| placed.rooms.retain(|&at| blueprint.effect_at(at).is_some()));
    for placed in &mut eased.mechanics.placed {
        if let (Placed::Once(effect), false) = (&mut placed.mechanic, rooms.is_empty()) {
            *effect = (*effect).max(-fee);
        }
    }
    let puzzle = Puzzle::new(&eased, rules.max_hp(u32::MAX).limits(Limits::Large)).ok()?;
    let answer = dispatch::answer(&puzzle, Aim::LeastHealth, work).ok()??;
    Some((answer.level(&puzzle).route().outline().take(MOST_STEPS).collect(), answer.min_hp))
}

/// The rooms to clear so that a route is survived from a health.
pub(super) fn fit(
    book: &Rulebook,
    route: &[Step],
    hp: u32,
    may_clear: &[bool],
) -> Option<Vec<usize>> {
    let room = |step: &Step| step.at.0 * book.cols + step.at.1;
    let mut cleared = Vec::new();
    for wall in route.iter().map(room).filter(|&room| RoomWord(book.rooms[room]).is_wall()) {
        if !cleared.contains(&wall) && cleared.len() <= MOST_ROOMS {
            cleared.push(wall);
        }
    }
    'again: while cleared.len() <= MOST_ROOMS {
        let mut hp = i64::from(hp);
        let mut memory = book.blank();
        // The damage that each room has done since health was last full, and those rooms.
        let mut damage = vec![0; book.rooms.len()];
        let mut hurt = Vec::new();
        for step in route {
            let amount = if cleared.contains(&room(step)) {
                0
            } else {
                book.arrive(None, room(step), &mut memory)
            };
            let cost = if matches!(step.way, Way::Start | Way::Teleport) {
                0
            } else {
                book.options.step_cost.into()
            };
            if amount < 0 && may_clear[room(step)] {
                damage[room(step)] -= amount;
                hurt.push(room(step));
            }
            hp = health_after(hp, amount - cost, book.options.max_hp.into());
            if hp < 1 {
                cleared.push(hurt.into_iter().max_by_key(|&room| (damage[room], room))?);
                continue 'again;
            } else if hp == book.options.max_hp.into() {
                // More health before this would only be cut off.
                while let Some(room) = hurt.pop() {
                    damage[room] = 0;
                }
            }
        }
        return Some(cleared);
    }
    None
}
