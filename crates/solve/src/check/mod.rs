//! The checks of a level's layout. They ignore health, and follow every other rule.

pub(crate) mod arrivals;
pub(crate) mod bypassed;
mod departures;
mod doors;
mod explorer;
mod memory_sets;
pub(crate) mod reached;
pub mod required;
mod shortage;
pub(crate) mod soft_lock;
mod symbolic;
mod terrain;
mod ways_back;

use alloc::vec::Vec;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::error::{raise, validate};
use dungeon_level::grid::room::RoomWord;
use dungeon_level::grid::rules::RuleOptions;
use dungeon_level::heapless::reach::{self, ENTERED};
use dungeon_level::mechanic::stored::MechanicTable;
use dungeon_level::{Check, Error, ErrorKind, Pos};

use arrivals::{Arrivals, CampaignLock};

use crate::game::campaign::StagedPuzzle;
use crate::game::mechanics::{Fixture, Traits};
use crate::game::rulebook::Rulebook;
use crate::search::answer::Aim;
use crate::search::dispatch;
use crate::search::general::driver::any_walk;
use crate::search::work::{OutOfWork, Work};

/// One of the checks that a level must pass once it is known to be winnable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Test {
    /// No required room can be skipped.
    Required,
    /// This check finds nothing.
    Deny(Check),
}

impl Test {
    /// The tests of a level, in the order in which they are made.
    pub fn all(puzzle: &Puzzle, deny: &[Check]) -> Vec<Self> {
        let required = (!puzzle.required.is_empty()).then_some(Self::Required);
        required.into_iter().chain(deny.iter().map(|&check| Self::Deny(check))).collect()
    }

    /// What it finds within the level's work limit.
    pub fn faults(self, puzzle: &Puzzle) -> Vec<Error> {
        self.faults_within(puzzle, &mut Work::of(puzzle))
    }

    pub(crate) fn faults_within(self, puzzle: &Puzzle, work: &mut Work) -> Vec<Error> {
        match self {
            Self::Required => match StagedPuzzle::of(puzzle) {
                Some(campaign) => match Arrivals::of(&campaign, work) {
                    Ok(arrivals) => required::faults(puzzle, &mut |group| {
                        Ok(arrivals.skipping(&puzzle.required[group], work)?.is_some())
                    }),
                    Err(OutOfWork) => required::faults(puzzle, &mut |_| Err(OutOfWork)),
                },
                None => required::faults_of_level(puzzle, work),
            },
            Self::Deny(check) => deny(puzzle, check, work).err().into_iter().collect(),
        }
    }
}

fn deny(puzzle: &Puzzle, check: Check, work: &mut Work) -> Result<(), Error> {
    let work_limit = puzzle.options.work_limit;
    let out_of_work = |OutOfWork| raise::work_limit(work_limit, raise::finding(check));
    let leads_out = match check {
        Check::SoftLocks => {
            let lock = losing_room(puzzle, work).map_err(out_of_work)?;
            return lock.map_or(Ok(()), |at| Err(raise::soft_lock(at)));
        }
        Check::BypassedLocks => {
            let rooms = bypassed_locks(puzzle, work).map_err(out_of_work)?;
            return if rooms.is_empty() { Ok(()) } else { Err(denied(check, &rooms, puzzle.cols)) };
        }
        Check::DeadEnds if !puzzle.has_plain_walks() => {
            return Err(raise::dead_ends_do_not_apply());
        }
        Check::DeadEnds => {
            validate::dead_end_moves(puzzle.options.moves).map(|()| leads_out(puzzle))?
        }
        _ => Vec::new(),
    };
    let entered = entered(puzzle, work).map_err(out_of_work)?;
    let is_found = |&i: &usize| {
        let room = RoomWord(puzzle.rooms[i]);
        let is_entered = entered[i];
        let unreachable = !is_entered && !room.is_wall();
        match check {
            Check::UnreachableRooms => unreachable,
            Check::UnreachableItems => {
                unreachable
                    && (room.is_exit()
                        || room.effect() != 0
                        || puzzle.loot.get(i) > Some(&0)
                        || has_thing(puzzle, i))
            }
            Check::DeadEnds => is_entered && !leads_out[i],
            _ => unreachable!("every other check has been made above"),
        }
    };
    let found: Vec<usize> = (0..entered.len()).filter(is_found).collect();
    if found.is_empty() { Ok(()) } else { Err(denied(check, &found, puzzle.cols)) }
}

/// The error for the rooms that a check has found.
pub(crate) fn denied(check: Check, rooms: &[usize], cols: usize) -> Error {
    let pos = |index: usize| rooms.get(index).map(|room| (room / cols, room % cols));
    raise::denied(check, rooms.len(), [pos(0), pos(1), pos(2)])
}

/// The first room of each lock that guards nothing in its own level.
fn bypassed_locks(puzzle: &Puzzle, work: &mut Work) -> Result<Vec<usize>, OutOfWork> {
    let Some(campaign) = StagedPuzzle::of(puzzle) else {
        let locks = bypassed::locks(&[Rulebook::of(puzzle)], work)?;
        return Ok(locks.iter().map(|lock| lock[0]).collect());
    };
    let arrivals = Arrivals::of(&campaign, work)?;
    let mut rooms = Vec::new();
    for (index, stage) in campaign.stages.iter().enumerate().take(arrivals.all[0].stages_won) {
        let found = arrivals.bypassed_locks(index, work)?;
        rooms.extend(found.iter().map(|room| stage.rooms.start + room));
    }
    Ok(rooms)
}

/// The room in which some walk loses for good. Where a level of a campaign is left with too little,
/// that is the start of the next.
fn losing_room(puzzle: &Puzzle, work: &mut Work) -> Result<Option<Pos>, OutOfWork> {
    let Some(campaign) = StagedPuzzle::of(puzzle) else {
        return soft_lock::losing_room(&Rulebook::of(puzzle), work);
    };
    Ok(Arrivals::with_a_lock(&campaign, work)?.map(|(arrivals, lock)| match lock {
        CampaignLock::Within(arrival, (row, col)) => {
            (campaign.top(arrivals.all[arrival].stage) + row, col)
        }
        CampaignLock::Between(_, to) => {
            let start = campaign.stages[arrivals.all[to].stage].start;
            (start / puzzle.cols, start % puzzle.cols)
        }
    }))
}

/// The rooms that some walk enters.
pub(crate) fn entered(puzzle: &Puzzle, work: &mut Work) -> Result<Vec<bool>, OutOfWork> {
    if let Some(campaign) = StagedPuzzle::of(puzzle) {
        return Arrivals::of(&campaign, work)?.entered(work);
    } else if puzzle.has_plain_walks() {
        let mut flooded = puzzle.rooms.clone();
        reach::flood(&mut flooded, puzzle.cols, &puzzle.options);
        return Ok(flooded.into_iter().map(|room| room & ENTERED != 0).collect());
    }
    reached::from_the_start(Rulebook::of(puzzle), work)
}

/// Whether a room has a `once`, an item or a switch.
fn has_thing(puzzle: &Puzzle, room: usize) -> bool {
    let table = MechanicTable(&puzzle.table);
    table.of_room(room).any(|index| Traits::of(Fixture::read(table, index)).is_worth_reaching)
}

/// Whether some walk wins, whatever the health.
pub(crate) fn is_connected(puzzle: &Puzzle, work: &mut Work) -> Result<bool, OutOfWork> {
    if let Some(campaign) = StagedPuzzle::of(puzzle) {
        // A win without the cap is much easier to find than every arrival.
        let options = RuleOptions { max_hp: u32::MAX, ..puzzle.options };
        let uncapped = Puzzle { options, ..puzzle.clone() };
        let win = work.lend(work.0 / 2, |work| dispatch::answer(&uncapped, Aim::ANY_WIN, work));
        return Ok(matches!(win, Ok(Some(_))) || Arrivals::of(&campaign, work)?.can_win(0));
    } else if puzzle.has_plain_walks() {
        let error = reach::why_unwinnable(&mut puzzle.rooms.clone(), puzzle.cols, &puzzle.options);
        return Ok(matches!(error.kind(), ErrorKind::MaxHpTooLow { .. }));
    }
    let book = Rulebook::of(puzzle);
    Ok(any_walk(&book, book.start(), &book.first_memory(), work)?.is_some())
}

/// The rooms from which a right/down walk reaches an exit.
fn leads_out(puzzle: &Puzzle) -> Vec<bool> {
    let mut leads_out = vec![false; puzzle.rooms.len() + puzzle.cols];
    for i in (0..puzzle.rooms.len()).rev() {
        let room = RoomWord(puzzle.rooms[i]);
        let has_right = i % puzzle.cols + 1 < puzzle.cols;
        leads_out[i] = !room.is_wall()
            && (room.is_exit() || (has_right && leads_out[i + 1]) || leads_out[i + puzzle.cols]);
    }
    leads_out
}
