//! `(exit, open)` is for a door that is set in a wall. The walls that it opens beside a way in are in
//! doubt, and so are those that are no part of the wall around it.

use std::collections::HashSet;

use dungeon_level::Pos;

use super::list::{Doubts, only};
use super::reading::Reading;
use crate::diagnostic::doubt::Allowance;
use crate::legend::joining::beside;

pub(super) fn find(reading: Reading<'_>, doubts: &mut Doubts<'_>) {
    if !reading.legend.arms.iter().any(|arm| arm.meanings.exit && arm.meanings.open) {
        return;
    }
    let index = |at: &Pos| at.0 * reading.level.cols + at.1;
    let sum = |at: &Pos| &reading.rooms[index(at)];
    let is_opened = |at: &&Pos| sum(at).wall && sum(at).open && sum(at).exit;
    let opened = reading
        .draft
        .exits
        .iter()
        .filter(|at| reading.draft.blueprint.index(**at).is_some())
        .filter(is_opened);
    let around: HashSet<Pos> = opened.flat_map(|&at| beside(at)).collect();
    let mut arms_around = HashSet::new();
    reading.draft.each_mark(&mut |_, meaning, rooms| {
        if meaning.wall && rooms.iter().any(|at| around.contains(at) && !sum(at).exit) {
            arms_around.insert(meaning.arm);
        }
    });
    reading.draft.each_mark(&mut |_, meaning, rooms| {
        let opened = rooms.iter().filter(is_opened);
        if meaning.wall && !arms_around.contains(&meaning.arm) {
            let why = "which the exit's `open` takes away although it is no part of the wall around it: \
                       take `open` off that arm, or make what lies there floor or a lock";
            doubts.rooms(&opened.map(|at| only(index(at))).collect::<Vec<_>>(), None, "a wall on an exit", why);
        } else if meaning.exit && meaning.open && rooms.iter().any(|at| !sum(at).wall || sum(at).blocks) {
            let why = "which the exit's `open` takes away beside its doorway: make the exit no wider \
                       than that, or take `open` off its arm";
            let walls: Vec<_> = opened.filter(|at| !sum(at).blocks).map(|at| only(index(at))).collect();
            doubts.rooms(&walls, Some(Allowance::WideObjects), "a wall under an exit", why);
        }
    });
}
