//! What a level must be like for its error to be gone.

use alloc::vec::Vec;

use dungeon_blueprint::puzzle::Puzzle;

use crate::check::required::walk_around;
use crate::check::{self, soft_lock};
use crate::game::rulebook::Rulebook;
use crate::search::answer::Aim;
use crate::search::dispatch;
use crate::search::margin::{WantedMargin, keeping};
use crate::search::work::Work;

/// The work limit of solving one changed level, and what each of its rooms costs besides.
pub(super) const TRIAL: u64 = 15_000_000;
pub(super) const ROOM_STEPS: usize = 100;

/// What the mended level must have.
#[derive(Clone)]
pub(crate) enum Requirement {
    /// A walk that wins, whatever the health.
    Way,
    /// A `min_hp` from the first of these to the second.
    Health(u32, u32),
    /// A win from `start_hp`, with a margin that passes.
    Margin(WantedMargin),
    /// No soft lock. The places are those of a walk into the soft lock that the level has now.
    NoLock(Vec<usize>),
    /// A walk that wins, and none that wins without entering one of these rooms.
    Entered(Vec<usize>),
}

impl Requirement {
    /// Whether it is proven within one trial's work that a level meets it.
    pub fn is_met(&self, puzzle: &Puzzle, work: &mut Work) -> bool {
        work.lend(TRIAL, |work| match self {
            Self::Way => check::is_connected(puzzle, work).unwrap_or(false),
            &Self::Health(least, most) => {
                let answer = dispatch::answer(puzzle, Aim::Within(least, most), work);
                let Ok(Some(answer)) = answer else { return false };
                answer.at_least >= least && answer.min_hp <= most
            }
            &Self::Margin(WantedMargin { start_hp, least, most }) => {
                matches!(keeping(puzzle, start_hp, least, work), Ok(Some(_)))
                    && matches!(keeping(puzzle, start_hp, most.saturating_add(1), work), Ok(None))
            }
            Self::NoLock(_) => {
                Self::Way.is_met(puzzle, work)
                    && matches!(soft_lock::find(&Rulebook::of(puzzle), work), Ok(None))
            }
            Self::Entered(rooms) => {
                Self::Way.is_met(puzzle, work)
                    && matches!(walk_around(&Rulebook::of(puzzle), rooms, work), Ok(None))
            }
        })
    }
}
