//! The checks of how close a level comes to killing its player: the margin, and `optional`.

use alloc::vec::Vec;

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::placed::Placed;
use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::error::raise;
use dungeon_level::{Error, Sought};

use crate::game::campaign::StagedPuzzle;
use crate::search::answer::Answer;
use crate::search::campaign::driver::way_on;
use crate::search::campaign::planner::StagePlace;
use crate::search::margin::{self, Margin, WantedMargin, keeping};
use crate::search::shorten::shortened;
use crate::search::work::{OutOfWork, Work};

/// What one work limit proves of the margin. Without `is_exact` the search stops once the margin is known
/// to pass, and its walk need not be short.
///
/// # Errors
///
/// When the level cannot be won from `start_hp`. The answer must then be exact.
pub fn margin(
    puzzle: &Puzzle,
    answer: &Answer,
    wanted: WantedMargin,
    is_exact: bool,
) -> Result<Margin, Error> {
    if answer.min_hp > wanted.start_hp {
        return Err(raise::start_hp_too_low(wanted.start_hp, answer.min_hp));
    }
    let mut found = margin::margin(puzzle, answer, wanted, is_exact, &mut Work::of(puzzle));
    if is_exact {
        let held_back = puzzle.holding_back(found.at_least);
        found.walk = shortened(&held_back, found.walk);
        // The route of a campaign is made short only as it is planned.
        if let Some(campaign) = StagedPuzzle::of(&held_back) {
            let player = StagePlace { stage: 0, kept: &campaign.first_kept(), at: None };
            let short = way_on(&campaign, player, found.walk.min_hp.into(), &mut Work::of(puzzle));
            found.walk.moves = short.ok().flatten().unwrap_or(found.walk.moves);
        }
    }
    Ok(found)
}

/// The error for a margin that is not proven to pass, or that must be exact and is not.
pub fn margin_fault(
    puzzle: &Puzzle,
    margin: &Margin,
    wanted: WantedMargin,
    must_be_exact: bool,
) -> Option<Error> {
    let Margin { at_least, at_most, .. } = *margin;
    if margin.is_outside(wanted) {
        return Some(raise::unexpected_margin(at_least, at_most, at_most < wanted.least));
    }
    (!margin.is_within(wanted) || (must_be_exact && at_least < at_most))
        .then(|| raise::work_limit(puzzle.options.work_limit, raise::margin(at_least, at_most)))
}

/// The open rooms of each optional thing in a level.
pub fn optional_things(blueprint: &Blueprint) -> Vec<Vec<usize>> {
    let mut things = blueprint.rooms_of(&Placed::Optional);
    things.retain(|rooms| !rooms.is_empty());
    things
}

/// The margin of a player who enters none of the optional `things`. Without a `start_hp` the player has
/// full health, and no margin is claimed. `is_exact` is as for [`margin()`].
///
/// # Errors
///
/// When that player cannot win, or the search reaches the work limit.
pub fn without_optional(
    puzzle: &Puzzle,
    things: &[Vec<usize>],
    start_hp: Option<u32>,
    is_exact: bool,
) -> Result<Margin, Error> {
    let out_of_work = |_| raise::work_limit(puzzle.options.work_limit, Sought::WithoutOptional);
    let hp = start_hp.unwrap_or(puzzle.options.max_hp);
    let all = things.concat();
    if let Some(route) = avoiding(puzzle, &all, hp, &mut Work::of(puzzle)).map_err(out_of_work)? {
        return match start_hp {
            Some(_) => margin(&puzzle.avoiding(&all), &route, WantedMargin::any(hp), is_exact),
            None => Ok(Margin {
                at_least: 0,
                at_most: hp - 1,
                walk: Answer { min_hp: hp, at_least: 1, needs: None, ..route },
            }),
        };
    }
    // The level is won by a player who skips the first `wins` things, and lost by one who skips `loses`.
    let work = &mut Work::of(puzzle);
    let mut wins = 0;
    let mut loses = things.len();
    while wins + 1 < loses {
        let middle = wins.midpoint(loses);
        match avoiding(puzzle, &things[..middle].concat(), hp, work).map_err(out_of_work)? {
            Some(_) => wins = middle,
            None => loses = middle,
        }
    }
    let room = things[wins][0];
    let (short_by, is_exact) = shortfall(puzzle, &all, hp, work).unwrap_or((Some(1), false));
    Err(raise::not_optional((room / puzzle.cols, room % puzzle.cols), short_by, is_exact))
}

/// A route that wins from `hp` and keeps out of some rooms, if there is one.
fn avoiding(
    puzzle: &Puzzle,
    rooms: &[usize],
    hp: u32,
    work: &mut Work,
) -> Result<Option<Answer>, OutOfWork> {
    let stages = StagedPuzzle::of(puzzle).map(|campaign| campaign.stages).unwrap_or_default();
    let mut starts = stages.iter().map(|stage| stage.start).chain([puzzle.grid().start_index()]);
    if starts.any(|start| rooms.contains(&start)) {
        return Ok(None);
    }
    keeping(&puzzle.avoiding(rooms), hp, 0, work)
}

/// A lower bound on the health that a player lacks who loses from `hp` without some rooms, and whether
/// that much more is enough. It is `None` if no health is.
///
/// With enough more of both `hp` and the cap the player wins, and lacks that less the margin.
fn shortfall(
    puzzle: &Puzzle,
    rooms: &[usize],
    hp: u32,
    work: &mut Work,
) -> Result<(Option<u32>, bool), OutOfWork> {
    let mut raised = puzzle.clone();
    raised.options.max_hp = u32::MAX;
    let Some(route) = avoiding(&raised, rooms, u32::MAX, work)? else { return Ok((None, true)) };
    let more = route.outline(&raised).iter().fold(route.min_hp, |most, step| most.max(step.hp));
    raised.options.max_hp = puzzle.options.max_hp.saturating_add(more);
    let wanted = WantedMargin::any(hp.checked_add(more).ok_or(OutOfWork)?);
    let found = margin::margin(&raised.avoiding(rooms), &route, wanted, true, work);
    let short_by = more.saturating_sub(found.at_most).max(1);
    Ok((Some(short_by), short_by == more.saturating_sub(found.at_least)))
}
