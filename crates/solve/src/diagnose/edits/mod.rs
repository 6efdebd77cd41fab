//! Finds the edits that remove an error and keep as much of a level's design as they can.
//!
//! `proposals` and `effects` say what is worth trying, and `judge` solves each changed level again.
//! The best remedy of each kind is kept, and the best three of those are offered.

mod effects;
pub mod judge;
mod locks;
pub(super) mod proposals;
mod walls;
mod wording;

use alloc::vec::Vec;

use dungeon_blueprint::edit::{Change, Edit, changes};
use dungeon_blueprint::puzzle::Puzzle;
use dungeon_blueprint::sorting::sort_by_key;
use dungeon_level::Pos;
use judge::{Judge, Remedy};
use proposals::{Impasse, Proposal, blockings, clearing, distance};

use super::obstacle::Reachable;
use super::requirement::{Requirement, TRIAL};
use crate::game::rulebook::Rulebook;
use crate::search::margin::WantedMargin;
use crate::search::work::Work;

const MOST_EDITS: usize = 3;
/// How many remedies of one kind are compared.
const MOST_RIVALS: usize = 4;
/// The work that is left for alternatives, once one remedy is sound.
const ALTERNATIVES: u64 = 3_000_000;
/// The most steps from a ledge to a wall that is near it.
const NEARBY: i64 = 5;
/// How many slips one edit may mend.
const MOST_ROUNDS: usize = 4;

/// Gathers remedies. Of two with equal merit, the one that is gathered first is offered first.
pub(super) struct Editor<'a> {
    pub judge: Judge<'a>,
    /// The level without health.
    book: &'a Rulebook,
    may_open: Vec<bool>,
    remedies: Vec<Remedy>,
}

impl<'a> Editor<'a> {
    pub fn new(judge: Judge<'a>, book: &'a Rulebook) -> Self {
        Self { may_open: walls::may_open(judge.blueprint), judge, book, remedies: Vec::new() }
    }

    /// Keeps the best of some proposals. Unless they change where the player can walk, the first sound
    /// proposal is as good as any.
    fn keep_best(&mut self, proposals: &[Proposal], changes_ways: bool) {
        let least_idle =
            self.remedies.iter().map(|remedy| remedy.merit.idle_locks).min().unwrap_or(0);
        let mut best = None::<Remedy>;
        let mut rivals = 0;
        for changes in proposals {
            let Some(remedy) = self.judge.try_out(changes) else { continue };
            let merit = remedy.merit;
            if best.as_ref().is_none_or(|best| merit < best.merit) {
                best = Some(remedy);
            }
            rivals += usize::from(merit.keeps_the_design());
            if rivals == MOST_RIVALS
                || (merit.is_sound() && (!changes_ways || merit.idle_locks <= least_idle))
            {
                break;
            }
        }
        self.remedies.extend(best);
        if self.count_sound() > 0 {
            self.judge.work.0 = self.judge.work.0.min(ALTERNATIVES);
        }
    }

    fn count_sound(&self) -> usize {
        self.remedies.iter().filter(|remedy| remedy.merit.is_sound()).count()
    }

    /// Looks for ways on for a player who is stuck. `blamed` is the room that the error names.
    pub fn open_a_way(&mut self, reachable: &Reachable<'_>, blamed: usize) {
        let impasse = Impasse::new(self.judge.blueprint, reachable, blamed);
        let blames_a_ledge = self.book.at(blamed).one_way.is_some()
            && matches!(self.judge.requirement, Requirement::Way);
        if blames_a_ledge {
            self.keep_best(&impasse.turns(), true);
        }
        self.keep_best(&impasse.moves(), false);
        self.keep_best(&impasse.additions(), false);
        // A ledge that leads into a trap is there for a reason, so a way out is better than turning it.
        let is_a_trap = matches!(self.judge.requirement, Requirement::NoLock(_));
        if !blames_a_ledge && !is_a_trap {
            self.keep_best(&impasse.turns(), true);
        }
        if self.count_sound() < MOST_EDITS && self.judge.work.0 > 0 {
            self.keep_best(&impasse.openings(&self.may_open), true);
        }
        if is_a_trap {
            // But turning it is better than a hole in a wall that is far from it.
            let is_far = |remedy: &mut Remedy| {
                let Change::Clear { room: (row, col), .. } = remedy.changes[0] else {
                    return false;
                };
                distance(self.book, row * self.book.cols + col, blamed) > NEARBY
            };
            let far = self.remedies.pop_if(is_far);
            self.keep_best(&impasse.turns(), true);
            self.remedies.extend(far);
        }
        if matches!(self.judge.requirement, Requirement::Way) && !self.can_keep_the_design() {
            let remedy = self.in_rounds(blamed);
            self.remedies.extend(remedy);
        }
    }

    /// For a level with several slips, makes one change after another that lets the player further.
    fn in_rounds(&mut self, blamed: usize) -> Option<Remedy> {
        let count = |reachable: &Reachable<'_>| reachable.reached.iter().filter(|&&it| it).count();
        let reach = |puzzle: &Puzzle, work: &mut Work| {
            let book = Rulebook::of(puzzle).without_health();
            count(&work.lend(TRIAL, |work| Reachable::from_the_start(&book, work)))
        };
        let mut changes = Vec::new();
        for _ in 0..MOST_ROUNDS {
            self.judge.trial(&changes)?;
            let (blueprint, puzzle) = self.judge.changed(&changes)?;
            let book = Rulebook::of(&puzzle).without_health();
            let reachable =
                self.judge.work.lend(TRIAL, |work| Reachable::from_the_start(&book, work));
            let known = count(&reachable);
            let impasse = Impasse::new(&blueprint, &reachable, blamed);
            let proposals = [
                impasse.moves(),
                impasse.turns(),
                impasse.additions(),
                impasse.openings(&self.may_open),
            ]
            .concat();
            let mut further = None;
            for proposal in proposals {
                let all = [&changes[..], &proposal].concat();
                let Some(puzzle) = self.judge.trial(&all) else { continue };
                if !changes.is_empty() && Requirement::Way.is_met(&puzzle, &mut self.judge.work) {
                    let remedy = self.judge.appraise(&all, &puzzle);
                    if remedy.merit.keeps_the_design() {
                        return Some(remedy);
                    }
                } else if further.is_none()
                    && reach(&puzzle, &mut self.judge.work) > known + proposal.len()
                    && self.judge.look_at_locks(&puzzle).0.is_none()
                {
                    further = Some(all);
                }
            }
            changes = further?;
        }
        None
    }

    /// Looks for effects to change along the best `route`. Clearing the rooms of `enough` is known
    /// to remove the error.
    pub fn change_effects(&mut self, route: &[Pos], enough: &[Pos], is_too_hard: bool) {
        // What the level must be at least as easy as, or else what it must be harder than.
        let bar = match self.judge.requirement {
            Requirement::Health(least, most) if least <= most => {
                Requirement::Health(1, if is_too_hard { most } else { least - 1 })
            }
            Requirement::Margin(WantedMargin { start_hp, least, most }) if least <= most => {
                let least = if is_too_hard { least } else { most + 1 };
                Requirement::Margin(WantedMargin { least, ..WantedMargin::any(start_hp) })
            }
            _ => return,
        };
        self.remedies.extend(effects::tune(&mut self.judge, route, enough, &bar, is_too_hard));
    }

    /// Looks for a wall that blocks a walk which should not exist, unless the design can be kept otherwise.
    pub fn block(&mut self, walk: &[usize], blamed: usize) {
        if !self.can_keep_the_design() {
            self.keep_best(&blockings(self.judge.blueprint, self.book, walk, blamed), false);
        }
    }

    fn can_keep_the_design(&self) -> bool {
        self.remedies.iter().any(|remedy| remedy.merit.keeps_the_design())
    }

    /// Adds changes that have been solved again already.
    pub fn add_proven(&mut self, changes: &[Change]) {
        if let Some((_, puzzle)) = self.judge.changed(changes) {
            let remedy = self.judge.appraise(changes, &puzzle);
            self.remedies.push(remedy);
        }
    }

    /// Adds the clearing of rooms that has been solved again already, unless it opens the outer wall,
    /// takes the start or an exit, or is no better than the walls that are to be opened.
    pub fn add_clearing(&mut self, rooms: &[Pos]) {
        let book = self.book;
        let may_clear = |&at: &Pos| {
            let room = at.0 * book.cols + at.1;
            let is_open = self.judge.blueprint.effect_at(at).is_some();
            self.may_open[room] || (is_open && room != book.start() && !book.is_exit(room))
        };
        let opens_walls = |remedy: &Remedy| {
            remedy.merit.keeps_the_design() && matches!(remedy.changes[0], Change::Clear { .. })
        };
        if !rooms.is_empty()
            && rooms.iter().all(may_clear)
            && !self.remedies.iter().any(opens_walls)
        {
            self.add_proven(&clearing(rooms));
        }
    }

    /// Whether some remedy has been found.
    pub fn has_remedy(&self) -> bool {
        !self.remedies.is_empty()
    }

    /// The best edits. One that spoils the design is offered only if none keeps it, and one that
    /// lets the player skip a required room only if none lets the level pass.
    pub fn finish(mut self) -> Vec<Edit> {
        // The help for the next error would only take such a wall out again.
        self.remedies.retain(|remedy| {
            !(remedy.merit.may_fail
                && remedy.skipped.is_none()
                && matches!(remedy.changes[0], Change::Wall { .. }))
        });
        if self.count_sound() > 0 {
            self.remedies.retain(|remedy| remedy.skipped.is_none());
        }
        if self.can_keep_the_design() {
            self.remedies.retain(|remedy| remedy.merit.keeps_the_design());
        }
        // Each room that can be skipped has an error of its own then.
        let is_about_skipping = matches!(self.judge.requirement, Requirement::Entered(_));
        let mut edits: Vec<Edit> = Vec::new();
        sort_by_key(&mut self.remedies, |remedy| remedy.merit);
        for Remedy { changes, merit, undone, skipped } in self.remedies {
            let mut message = wording::message(self.judge.blueprint, self.book, &changes);
            let mut costs = Vec::new();
            if let Some(lock) = undone.filter(|_| !merit.removes) {
                costs.push(format!("which lets the player walk around the lock at {lock:?}"));
            }
            if let Some(room) = skipped.filter(|_| !is_about_skipping) {
                costs.push(format!("after which the required room at {room:?} can be skipped"));
            }
            if !costs.is_empty() {
                message += &format!(" ({})", costs.join(", and "));
            }
            if edits.len() < MOST_EDITS && edits.iter().all(|edit| edit.changes != changes) {
                edits.push(changes::edit(message, changes));
            }
        }
        edits
    }
}
