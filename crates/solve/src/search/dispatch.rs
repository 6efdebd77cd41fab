//! Runs the solver that `choice` picks, and brings the results of all solvers into one form.

use alloc::vec::Vec;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::Error;
use dungeon_level::error::raise;
use dungeon_level::grid::room::{NO_NEED, RoomGrid};
use dungeon_level::heapless::choice::SolverChoice;
use dungeon_level::heapless::refill::{MOVES_PER_ROOM, Refill, RoomNotes};
use dungeon_level::heapless::right_down;
use dungeon_level::mechanic::stored::MechanicTable;

use super::answer::{Aim, Answer};
use super::campaign::driver as campaigns;
use super::general::driver as general;
use super::memoryless::PlaceNeeds;
use super::right_down_loot;
use super::work::Work;
use crate::game::campaign::StagedPuzzle;
use crate::game::rulebook::Rulebook;

/// Searches until the aim is met. `None` means that the level cannot be won.
pub(crate) fn answer(puzzle: &Puzzle, aim: Aim, work: &mut Work) -> Result<Option<Answer>, Error> {
    answer_up_to(puzzle, aim, puzzle.options.max_hp.into(), work)
}

/// The same as [`answer`], but a solver may give `None` for a level that needs more than `most`.
pub(super) fn answer_up_to(
    puzzle: &Puzzle,
    aim: Aim,
    most: i64,
    work: &mut Work,
) -> Result<Option<Answer>, Error> {
    let grid = puzzle.grid();
    let options = puzzle.options;
    if let Some(campaign) = StagedPuzzle::of(puzzle) {
        let found = campaigns::solve(&campaign, aim, work);
        return found.map_err(|sought| raise::work_limit(options.work_limit, sought));
    }
    let found = match SolverChoice::choose(&options, MechanicTable(&puzzle.table)) {
        SolverChoice::RightDown => Ok(right_and_down(grid)),
        SolverChoice::Refill => Ok(refilling(grid)),
        SolverChoice::Once => refilling(grid)
            .map_or(Ok(None), |refilled| general::solve_once(puzzle, &refilled, aim, most, work)),
        SolverChoice::General => general::solve(puzzle, aim, most, work),
    };
    found.map_err(|sought| raise::work_limit(options.work_limit, sought))
}

/// Whether a room's need is independent of the past, so that a level can keep its needs.
pub fn has_needs(puzzle: &Puzzle) -> bool {
    puzzle.is_plain() || !Rulebook::of(puzzle).has_memory()
}

/// Every room's need, for a level whose solver gave none. `None` if they depend on the past.
pub(crate) fn needs(puzzle: &Puzzle) -> Option<Vec<u32>> {
    if puzzle.is_plain() || puzzle.is_campaign() {
        return None;
    }
    let book = Rulebook::of(puzzle);
    (!book.has_memory()).then(|| PlaceNeeds::of(&book).of_rooms())
}

/// The most loot from a health that wins, and its moves. The error holds the bounds on that.
pub(crate) fn richest(
    puzzle: &Puzzle,
    answer: &Answer,
    hp: u32,
) -> Result<(u64, Vec<u8>), (u64, u64)> {
    let Puzzle { cols, options, table, loot, .. } = puzzle;
    let work = &mut Work(puzzle.options.work_limit);
    let mut left = loot.clone();
    let gathered =
        |(row, col): (usize, usize)| u64::from(core::mem::take(&mut left[row * cols + col]));
    let known = answer.level(puzzle).route().outline().map(|step| step.at).map(gathered).sum();
    let richer =
        if let SolverChoice::RightDown = SolverChoice::choose(options, MechanicTable(table)) {
            let needs = answer.needs.clone().unwrap_or_else(|| right_down_needs(puzzle.grid()));
            right_down_loot::richest(puzzle.grid(), &needs, loot, hp, known, work)?
        } else {
            general::richest(&Rulebook::with_loot(puzzle, loot).simplified(), hp, known, work)?
        };
    Ok(richer.unwrap_or((known, answer.moves.clone())))
}

fn right_down_needs(grid: RoomGrid<'_>) -> Vec<u32> {
    let mut needs = vec![NO_NEED; grid.rooms.len()];
    right_down::fill_needs(grid, &mut needs);
    needs
}

fn right_and_down(grid: RoomGrid<'_>) -> Option<Answer> {
    let needs = right_down_needs(grid);
    let min_hp = needs[grid.start_index()];
    (min_hp != NO_NEED).then(|| {
        let mut moves = vec![0; needs.len() / grid.cols + grid.cols];
        let count = right_down::trace(grid, &needs, &mut moves);
        moves.truncate(count);
        Answer::exact(min_hp, moves, Some(needs))
    })
}

fn refilling(grid: RoomGrid<'_>) -> Option<Answer> {
    let len = grid.rooms.len();
    let mut needs = vec![NO_NEED; len];
    let mut moves = vec![0; MOVES_PER_ROOM * len];
    let notes = &mut vec![RoomNotes::BLANK; len];
    let heap = &mut vec![0; len];
    let count = Refill { grid, notes, heap, needs: &mut needs }.solve(&mut moves)?;
    Some(Answer::exact(needs[grid.start_index()], moves[..count].to_vec(), Some(needs)))
}
