//! `(exit, open)` is for a door that is set in a wall. The walls that it opens beside a way in are in
//! doubt, and so are those that are no part of the wall around it.

use std::collections::HashSet;

use dungeon_level::Pos;

use super::list::Doubts;
use super::reach::only;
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
    let exits =
        reading.draft.exits.iter().filter(|at| reading.draft.blueprint.index(**at).is_some());
    let mut around = HashSet::new();
    exits.filter(is_opened).for_each(|&at| around.extend(beside(at)));
    let mut arms_around = Vec::new();
    reading.draft.each_mark(&mut |_, meaning, rooms| {
        let is_around = |at| around.contains(at) && !sum(at).exit;
        if meaning.wall && !arms_around.contains(&meaning.arm) && rooms.iter().any(is_around) {
            arms_around.push(meaning.arm);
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
