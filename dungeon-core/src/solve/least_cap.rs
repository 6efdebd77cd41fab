//! The least `max_hp` under which a level can be won, for the macros' advice.
//!
//! A higher cap never loses a route, so the least one is found by doubling and then bisecting.

use super::level_buf::LevelBuf;
use super::once::Aim;
use super::rows::{answer, lay_out};
use super::work::Work;
use crate::level::route::Route;
use crate::room::Grid;
use crate::rules::{Moves, Pos, Rules};

/// What is known about the least cap. It is exact when `wins` is one above `loses`.
#[derive(Clone, Copy, Debug)]
pub struct LeastCap {
    /// The greatest cap known to lose.
    pub loses: u32,
    /// The least cap known to win, and where its route is lowest when begun with full health.
    pub wins: Option<(u32, Pos)>,
}

/// Searches above the `max_hp` of a level that it makes unwinnable. It takes half the work limit,
/// since finding that out may have taken the whole.
#[must_use]
#[inline]
pub fn least_cap(rows: &[&[i32]], rules: Rules<'_>) -> LeastCap {
    let mut found = LeastCap { loses: rules.max_hp, wins: None };
    let Ok((rooms, cols)) = lay_out(rows, &rules) else { return found };
    let steps_a_room = if rules.moves == Moves::RightDown { 4 } else { 60 };
    let work = &mut Work(rules.work_limit / 2);
    loop {
        let max_hp = match found.wins {
            Some((wins, _)) => found.loses.midpoint(wins),
            None => found.loses.saturating_mul(2),
        };
        if max_hp == found.loses || work.spend(rooms.len() * steps_a_room).is_err() {
            return found;
        }
        let (grid, rules) =
            (Grid { rooms: &rooms, cols, start: rules.start, max_hp }, rules.max_hp(max_hp));
        match answer(grid, &rules, Aim::AnyWin, work) {
            Ok(Some(answer)) => {
                let level = LevelBuf::new(rooms.clone(), cols, &rules, answer);
                let level = level.as_level();
                found.wins =
                    Route::new(level, level.moves, max_hp).lowest().map(|step| (max_hp, step.at));
            }
            Ok(None) => found.loses = max_hp,
            Err(_) => return found,
        }
    }
}
