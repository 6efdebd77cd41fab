//! Changes effects by the least that is enough. More health never hurts, so bisection finds that.

use alloc::vec;
use alloc::vec::Vec;

use dungeon_blueprint::edit::{Change, changes};
use dungeon_level::grid::pos::Pos;
use dungeon_level::grid::rules::RuleOptions;

use super::judge::{Judge, Remedy};
use super::walls::first_distinct;
use crate::diagnose::requirement::Requirement;

/// How many single rooms are tried, of those that hurt and of those that heal.
const MOST_ROOMS: usize = 4;

/// Makes a level easier: in the one room of its best `route` that hurts most, or else in all the
/// rooms whose clearing is known to be enough, or else in a potion, or else in the few
/// rooms that hurt most.
pub(super) fn ease(
    judge: &mut Judge<'_>,
    route: &[Pos],
    enough: &[Pos],
    is_easy_enough: &Requirement,
) -> Option<Remedy> {
    let blueprint = judge.blueprint;
    let limit = RuleOptions::of(judge.rules).limits.max_effect();
    let effect = |at: Pos| blueprint.strongest_effect(at).0;
    let mut sets: Vec<Vec<Pos>> =
        strongest(route, &|at| -1 - effect(at)).into_iter().map(|at| vec![at]).collect();
    if !enough.is_empty()
        && enough.iter().all(|&at| effect(at) < -1)
        && !sets.iter().any(|set| set == enough)
    {
        sets.push(enough.to_vec());
    }
    sets.extend(strongest(route, &effect).into_iter().map(|at| vec![at]));
    sets.extend(Some(strongest(route, &|at| -1 - effect(at))).filter(|rooms| rooms.len() > 1));
    // A room that hurts still does afterwards, since otherwise it would be cleared.
    let gentlest = |room: Pos| {
        changes::eased(
            room,
            if effect(room) < 0 { -1 - effect(room) } else { limit - effect(room) },
        )
    };
    sets.into_iter().find_map(|rooms| {
        let is_tied = rooms.len() == 1;
        let rooms = if is_tied { judge.tied_to(rooms[0]) } else { rooms };
        least(judge, rooms.into_iter().map(gentlest).collect(), is_tied, &mut |judge, changes| {
            judge.meets(is_easy_enough, changes) == Some(true)
        })
    })
}

/// Makes a level harder, in one room of its best `route` that hurts already.
pub(super) fn harden(
    judge: &mut Judge<'_>,
    route: &[Pos],
    is_too_easy: &Requirement,
) -> Option<Remedy> {
    let blueprint = judge.blueprint;
    let limit = RuleOptions::of(judge.rules).limits.max_effect();
    let effect = |at: Pos| blueprint.strongest_effect(at).0;
    strongest(route, &|at| -effect(at)).into_iter().find_map(|room| {
        let hardest = |room| changes::eased(room, -limit - effect(room));
        let changes = judge.tied_to(room).into_iter().map(hardest).collect();
        least(judge, changes, true, &mut |judge, changes| {
            judge.meets(is_too_easy, changes) == Some(false)
        })
    })
}

/// The few rooms of a route whose `strength` is the greatest, and above 0.
fn strongest(route: &[Pos], strength: &dyn Fn(Pos) -> i32) -> Vec<Pos> {
    let mut strong: Vec<Pos> =
        route.iter().copied().take(5000).filter(|&at| strength(at) > 0).collect();
    strong.sort_by_cached_key(|&at| -strength(at));
    first_distinct(strong, MOST_ROOMS, |at| at)
}

/// Shrinks each of some changes of effect in turn, for as long as they are enough. With `is_tied` they
/// shrink only together.
fn least(
    judge: &mut Judge<'_>,
    mut changes: Vec<Change>,
    is_tied: bool,
    is_enough: &mut dyn FnMut(&mut Judge<'_>, &[Change]) -> bool,
) -> Option<Remedy> {
    if !is_enough(judge, &changes) {
        return None;
    }
    // Several rooms share the change evenly, before each is trimmed alone.
    let mut too_little = 0;
    let mut enough =
        if changes.len() > 1 { RuleOptions::of(judge.rules).limits.max_effect() } else { 0 };
    while too_little + 1 < enough {
        let most = too_little.midpoint(enough);
        let cut = |change: &Change| match *change {
            Change::Effect { room, by, .. } => changes::eased(room, by.clamp(-most, most)),
            ref other => other.clone(),
        };
        let even: Vec<Change> = changes.iter().map(cut).collect();
        if even == changes || is_enough(judge, &even) {
            changes = even;
            enough = most;
        } else {
            too_little = most;
        }
    }
    for index in 0..if is_tied && changes.len() > 1 { 0 } else { changes.len() } {
        let Change::Effect { room, by: mut enough, .. } = changes[index] else { continue };
        let mut too_little = -enough.signum();
        while enough.abs_diff(too_little) > 1 {
            let by = too_little.midpoint(enough);
            changes[index] = changes::eased(room, by);
            *if is_enough(judge, &changes) { &mut enough } else { &mut too_little } = by;
        }
        changes[index] = changes::eased(room, enough);
    }
    changes.retain(|change| !matches!(change, Change::Effect { by: 0, .. }));
    // What bisection has found so far is worth one more trial, even if the work has run out.
    let left = core::mem::replace(&mut judge.work.0, u64::MAX);
    let remedy = judge.try_out(&changes);
    judge.work.0 = left.saturating_sub(u64::MAX - judge.work.0);
    remedy
}
