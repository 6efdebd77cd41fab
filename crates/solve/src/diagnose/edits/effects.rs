//! Changes effects by the least that is enough. More health never hurts, so bisection finds that.

use alloc::vec::Vec;

use dungeon_blueprint::edit::{Change, changes};
use dungeon_level::Pos;
use dungeon_level::grid::rules::RuleOptions;

use super::judge::{Judge, Remedy};
use super::walls::first_distinct;
use crate::diagnose::requirement::Requirement;
use crate::search::queue::ranked;

/// How many single rooms are tried, of those that hurt and of those that heal.
const MOST_ROOMS: usize = 4;

/// Makes a level that is too hard meet the `bar`: in the one room of its best `route` that hurts most, or
/// else in all the rooms whose clearing is known to be enough, or else in a potion, or else in the few
/// rooms that hurt most. Makes a level that is too easy miss the `bar`, in one room that hurts already.
pub(super) fn tune(
    judge: &mut Judge<'_>,
    route: &[Pos],
    enough: &[Pos],
    bar: &Requirement,
    is_too_hard: bool,
) -> Option<Remedy> {
    let blueprint = judge.blueprint;
    let limit = RuleOptions::of(judge.rules).limits.max_effect();
    let effect = |at: Pos| blueprint.strongest_effect(at).0;
    // The most that may be added to a room. One that hurts still does afterwards, or it would be cleared.
    let utmost = |at: Pos| match effect(at) {
        effect if !is_too_hard => -limit - effect,
        effect @ ..0 => -1 - effect,
        effect => limit - effect,
    };
    let hurting = strongest(route, &|at| -i32::from(is_too_hard) - effect(at));
    let mut sets: Vec<Vec<Pos>> = hurting.iter().map(|&at| vec![at]).collect();
    if is_too_hard {
        let can_be_eased = !enough.is_empty() && enough.iter().all(|&at| effect(at) < -1);
        sets.extend(Some(enough.to_vec()).filter(|set| can_be_eased && !sets.contains(set)));
        sets.extend(strongest(route, &effect).into_iter().map(|at| vec![at]));
        sets.extend(Some(hurting).filter(|rooms| rooms.len() > 1));
    }
    sets.into_iter().find_map(|rooms| {
        let is_tied = rooms.len() == 1;
        let rooms = if is_tied { judge.tied_to(rooms[0]) } else { rooms };
        let eased = |amounts: &[i32]| -> Vec<Change> {
            let changed = rooms.iter().zip(amounts).filter(|&(_, &by)| by != 0);
            changed.map(|(&room, &by)| changes::eased(room, by)).collect()
        };
        let is_enough =
            &mut |amounts: &[i32]| judge.meets(bar, &eased(amounts)) == Some(is_too_hard);
        let amounts = least(rooms.iter().map(|&at| utmost(at)).collect(), is_tied, is_enough)?;
        // What bisection has found so far is worth one more trial, even if the work has run out.
        let left = core::mem::replace(&mut judge.work.0, u64::MAX);
        let remedy = judge.try_out(&eased(&amounts));
        judge.work.0 = left.saturating_sub(u64::MAX - judge.work.0);
        remedy
    })
}

/// The few rooms of a route whose `strength` is the greatest, and above 0.
fn strongest(route: &[Pos], strength: &dyn Fn(Pos) -> i32) -> Vec<Pos> {
    let strong = (0..route.len().min(5000)).filter(|&step| strength(route[step]) > 0).collect();
    let strong = ranked(strong, &|step| (-strength(route[step])).into());
    first_distinct(strong.iter().map(|&step| route[step]), MOST_ROOMS, |at| at)
}

/// Shrinks some amounts for as long as they are enough: first evenly, and then each alone unless they
/// are tied.
fn least(
    mut amounts: Vec<i32>,
    is_tied: bool,
    is_enough: &mut dyn FnMut(&[i32]) -> bool,
) -> Option<Vec<i32>> {
    if !is_enough(&amounts) {
        return None;
    }
    let all = 0..amounts.len();
    let each = all.clone().filter(|_| !is_tied).map(|index| index..index + 1);
    for shrunk in [all].into_iter().chain(each) {
        let mut too_little = -1_i32;
        let mut enough = amounts[shrunk.clone()].iter().map(|by| by.abs()).max()?;
        while too_little + 1 < enough {
            let most = too_little.midpoint(enough);
            let mut less = amounts.clone();
            less[shrunk.clone()].iter_mut().for_each(|by| *by = (*by).clamp(-most, most));
            if is_enough(&less) {
                amounts = less;
                enough = most;
            } else {
                too_little = most;
            }
        }
    }
    Some(amounts)
}
