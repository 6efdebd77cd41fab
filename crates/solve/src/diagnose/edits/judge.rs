//! Solves a changed level again, and says how well the changes keep its design.

use alloc::vec::Vec;

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::edit::Change;
use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::{Check, Error, ErrorKind, Pos, Rules};

use super::locks::{self, LockRole};
use crate::check::Test;
use crate::diagnose::requirement::{ROOM_STEPS, Requirement, TRIAL};
use crate::game::rulebook::Rulebook;
use crate::search::margin::WantedMargin;
use crate::search::work::Work;

/// What a level must meet to pass, besides being winnable.
#[derive(Clone, Copy, Debug)]
pub struct Standards<'a> {
    /// The least and the most `min_hp`.
    pub hp: (u32, u32),
    /// The `start_hp`, and the margins that pass.
    pub margin: Option<WantedMargin>,
    /// The checks that must find nothing.
    pub deny: &'a [Check],
    /// Sets of rooms whose effects can only be changed together.
    pub tied: &'a [&'a [Pos]],
}

/// How well some changes serve, which are known to remove the error. Less is better, field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Merit {
    /// Whether they take away something that was placed.
    pub removes: bool,
    /// Whether a lock can be walked around that could not before.
    pub undoes_a_lock: bool,
    /// Whether the level is not known to pass everything else.
    pub may_fail: bool,
    /// How many locks are off the way to an exit, plus how many the level may be won without.
    pub idle_locks: usize,
}

impl Merit {
    pub fn keeps_the_design(self) -> bool {
        !self.removes && !self.undoes_a_lock
    }

    /// Whether the design is kept, and the level then passes.
    pub fn is_sound(self) -> bool {
        self.keeps_the_design() && !self.may_fail
    }
}

/// Changes that remove the error.
pub(crate) struct Remedy {
    pub changes: Vec<Change>,
    pub merit: Merit,
    /// The lock that can now be walked around.
    pub undone: Option<Pos>,
    /// A required room that can be skipped after the changes.
    pub skipped: Option<Pos>,
}

/// Tries changes to one level, within a work limit.
pub(crate) struct Judge<'a> {
    pub blueprint: &'a Blueprint,
    pub rules: Rules<'a>,
    pub requirement: Requirement,
    standards: Standards<'a>,
    locks: Vec<Vec<usize>>,
    /// The roles of the locks before any change, or nothing if the work ran out.
    roles: Vec<LockRole>,
    pub work: Work,
}

impl<'a> Judge<'a> {
    /// The book is that of the blueprint, without health.
    pub fn new(
        blueprint: &'a Blueprint,
        rules: Rules<'a>,
        book: &Rulebook,
        requirement: Requirement,
        standards: Standards<'a>,
        work: Work,
    ) -> Self {
        let locks = book.locks();
        let roles = locks::first_roles(book, &locks);
        Self { blueprint, rules, requirement, standards, locks, roles, work }
    }

    /// The rooms whose effects change with that of this one, itself included.
    pub fn tied_to(&self, at: Pos) -> Vec<Pos> {
        let tied = self.standards.tied.iter().find(|rooms| rooms.contains(&at));
        tied.map_or([at].into(), |rooms| rooms.to_vec())
    }

    /// The level after some changes.
    pub fn changed(&self, changes: &[Change]) -> Option<(Blueprint, Puzzle)> {
        let mut blueprint = self.blueprint.clone();
        changes.iter().for_each(|change| blueprint.make(change));
        let rules = match *changes {
            [Change::MaxHp { to, .. }] => self.rules.max_hp(to),
            _ => self.rules,
        };
        let puzzle = Puzzle::new(&blueprint, rules).ok()?;
        Some((blueprint, puzzle))
    }

    /// The level after some changes, if there is work for one more trial.
    pub fn trial(&mut self, changes: &[Change]) -> Option<Puzzle> {
        let size = self.blueprint.effects.len() + 8 * self.blueprint.mechanics.placed.len() + 20;
        self.work.spend(ROOM_STEPS * size).ok()?;
        Some(self.changed(changes)?.1)
    }

    /// Whether a changed level is proven to meet some requirement. It is `None` if no trial can be made.
    pub fn meets(&mut self, requirement: &Requirement, changes: &[Change]) -> Option<bool> {
        Some(requirement.is_met(&self.trial(changes)?, &mut self.work))
    }

    /// The remedy that some changes are, if they are proven to remove the error.
    pub fn try_out(&mut self, changes: &[Change]) -> Option<Remedy> {
        let puzzle = self.trial(changes)?;
        self.requirement.is_met(&puzzle, &mut self.work).then(|| self.appraise(changes, &puzzle))
    }

    /// The first lock that a changed level lets the player walk around, and its `idle_locks`.
    pub fn look_at_locks(&mut self, puzzle: &Puzzle) -> (Option<Pos>, usize) {
        if self.locks.is_empty() {
            return (None, 0);
        }
        let book = Rulebook::of(puzzle).without_health();
        let mut allowance = Work(TRIAL);
        let roles = locks::roles(&book, &self.locks, &mut allowance);
        _ = self.work.spend((TRIAL - allowance.0) as usize);
        let Ok(roles) = roles else { return (None, 2 * self.locks.len()) };
        let undone =
            roles.iter().zip(&self.roles).position(|(now, &before)| now.is_undone_since(before));
        let idleness =
            |role: &LockRole| usize::from(role.is_avoidable) + usize::from(role.is_spare);
        (undone.map(|lock| book.pos(self.locks[lock][0])), roles.iter().map(idleness).sum())
    }

    /// Rates changes that are known to remove the error, and that make the level this puzzle.
    pub fn appraise(&mut self, changes: &[Change], puzzle: &Puzzle) -> Remedy {
        let removes = |change: &Change| match *change {
            Change::Clear { room, .. } => self.blueprint.effect_at(room).is_some(),
            _ => false,
        };
        let removes = changes.iter().any(removes);
        let (undone, idle_locks) = self.look_at_locks(puzzle);
        let fault = self.first_fault(puzzle);
        let may_fail = fault.is_some() || !self.has_allowed_health(puzzle);
        let skipped = match fault.as_ref().map(Error::kind) {
            Some(ErrorKind::Skipped { at, .. }) => Some(at),
            _ => None,
        };
        Remedy {
            changes: changes.to_vec(),
            merit: Merit { removes, undoes_a_lock: undone.is_some(), may_fail, idle_locks },
            undone,
            skipped,
        }
    }

    /// The first fault that a level's tests find, but for the one that it is known to pass.
    fn first_fault(&mut self, puzzle: &Puzzle) -> Option<Error> {
        let mut tests = Test::all(puzzle, self.standards.deny);
        if let Requirement::NoLock(_) = self.requirement {
            tests.retain(|&test| test != Test::Deny(Check::SoftLocks));
        }
        tests.iter().find_map(|test| {
            self.work.lend(TRIAL, |work| test.faults_within(puzzle, work)).first().copied()
        })
    }

    /// Whether a level is proven to have an allowed `min_hp` and margin.
    fn has_allowed_health(&mut self, puzzle: &Puzzle) -> bool {
        let (least, most) = self.standards.hp;
        let is_settled = matches!(self.requirement, Requirement::Health(from, to) if least.max(1) <= from && to <= most);
        let is_free = least <= 1 && most == u32::MAX && puzzle.options.max_hp == u32::MAX;
        let has_margin = |wanted| Requirement::Margin(wanted).is_met(puzzle, &mut self.work);
        self.standards.margin.is_none_or(has_margin)
            && (is_settled
                || is_free
                || Requirement::Health(least, most).is_met(puzzle, &mut self.work))
    }
}
