//! Finds the level that is to blame for an error of a campaign, so that it can be explained alone.

use alloc::string::String;
use alloc::vec::Vec;

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::puzzle::Puzzle;
use dungeon_blueprint::sorting::sort;
use dungeon_blueprint::words::quoted;
use dungeon_level::error::raise;
use dungeon_level::{Check, Error, ErrorKind, Pos, Rules};

use super::obstacle::why_unwinnable;
use crate::check::arrivals::{Arrivals, CampaignLock, StageArrival};
use crate::check::denied;
use crate::game::campaign::StagedPuzzle;
use crate::search::work::Work;

/// One level of a campaign, which fails for a player who comes to it in some way.
pub struct Blame {
    /// Its index among the levels.
    pub stage: usize,
    /// The level, with what that player carries.
    pub blueprint: Blueprint,
    /// Its error, in its own positions.
    pub error: Error,
    /// The words that go before the error's message.
    pub lead: String,
    /// What the player has of the kept items, or nothing if none are of use.
    pub note: String,
    /// How the campaign as a whole may be mended, or nothing.
    pub help: String,
    /// If an earlier level is left with too little, the walk that does so and then the next start, in
    /// the positions of the whole. It is only that start if the work ran out.
    pub route: Option<Vec<Pos>>,
}

/// `None` means that the error is about the whole, or that the level is no campaign.
pub fn blame(blueprint: &Blueprint, rules: Rules<'_>, error: Error) -> Option<Blame> {
    let is_local = matches!(
        error.kind(),
        ErrorKind::Unwinnable
            | ErrorKind::SoftLock { .. }
            | ErrorKind::Skipped { .. }
            | ErrorKind::Denied { check: Check::BypassedLocks, .. }
    );
    blueprint.campaign.as_ref().filter(|_| is_local)?;
    let puzzle = Puzzle::new(blueprint, rules).ok()?;
    let campaign = &StagedPuzzle::of(&puzzle)?;
    let work = &mut Work::of(&puzzle);
    let (arrivals, lock) = match error.kind() {
        ErrorKind::SoftLock { .. } => {
            Arrivals::with_a_lock(campaign, work).ok()?.map(|found| (found.0, Some(found.1)))?
        }
        _ => (Arrivals::of(campaign, work).ok()?, None),
    };
    let name = |arrival: usize| quoted(campaign.name(arrivals.all[arrival].stage));
    let mut lead = None;
    let mut help = String::new();
    let mut route = None;
    let (arrival, error) = match error.kind() {
        ErrorKind::Skipped { at, .. } => {
            let room = at.0 * puzzle.cols + at.1;
            let mut groups = puzzle.required.iter().filter(|rooms| rooms[0] == room);
            let arrival = groups.find_map(|rooms| arrivals.skipping(rooms, work).ok()?)?;
            (arrival, Some(raise::skipped((at.0 - campaign.top(campaign.stage_at(at)), at.1))))
        }
        ErrorKind::Denied { check, first, .. } => {
            let stage = campaign.stage_at(first[0]?);
            let rooms = arrivals.bypassed_locks(stage, work).ok()?;
            (*arrivals.in_stage(stage).first()?, Some(denied(check, &rooms, puzzle.cols)))
        }
        ErrorKind::SoftLock { .. } => match lock? {
            CampaignLock::Within(arrival, at) => (arrival, Some(raise::soft_lock(at))),
            CampaignLock::Between(from, to) => {
                let end = dead_end(&arrivals, to);
                let next = arrivals.all[to].stage;
                let walk =
                    arrivals.walk_to(to, &mut Work(puzzle.options.work_limit)).unwrap_or_default();
                let walk = walk.into_iter().map(|(row, col)| (campaign.top(next - 1) + row, col));
                route = Some(walk.chain([campaign.start(next)]).collect());
                let lacking = shortfall(&arrivals, from, to);
                help = collect_help(campaign, &lacking);
                lead = Some(format!(
                    "the campaign has a soft lock: a player can leave {} {}, and then in {}",
                    name(from),
                    lack(campaign, &arrivals.all[to].kept, &lacking),
                    name(end)
                ));
                (end, None)
            }
        },
        _ => (dead_end(&arrivals, 0), None),
    };
    let StageArrival { stage, ref kept, .. } = arrivals.all[arrival];
    let level = entered_with(blueprint, campaign, stage, kept);
    let mut held = Vec::new();
    for (item, &count) in kept.iter().enumerate() {
        if campaign.stages[stage].enough_here[item] > 0 {
            let least = if count < campaign.stages[stage].enough[item] { "" } else { "at least " };
            held.push(amount(campaign, item, count, least));
        }
    }
    let error = error.or_else(|| Some(why_unwinnable(&Puzzle::new(&level, rules).ok()?)))?;
    let note =
        format!("this is for a player who enters {} with {}", name(arrival), held.join(" and "));
    let note = if held.is_empty() { String::new() } else { note };
    let lead = lead.unwrap_or_else(|| format!("in {}", name(arrival)));
    Some(Blame { stage, blueprint: level, error, lead, note, help, route })
}

/// One level of a campaign as a level of its own, for a player who enters it with these kept items.
pub fn entered_with(
    whole: &Blueprint,
    campaign: &StagedPuzzle<'_>,
    stage: usize,
    kept: &[u32],
) -> Blueprint {
    let mut level = whole.stages().swap_remove(stage);
    for (item, &count) in kept.iter().enumerate().filter(|_| stage > 0) {
        level.mechanics.carry(campaign.item_name(item), count);
    }
    level
}

/// "without the `sword` and with only one `key`"
pub fn lack(campaign: &StagedPuzzle<'_>, kept: &[u32], lacking: &[usize]) -> String {
    let words = |&item: &usize| match kept[item] {
        0 => format!("without the {}", quoted(campaign.item_name(item))),
        count => format!("with {}", amount(campaign, item, count, "only ")),
    };
    Vec::from_iter(lacking.iter().map(words)).join(" and ")
}

/// The help for a campaign in which a player can lack these kept items.
pub fn collect_help(campaign: &StagedPuzzle<'_>, lacking: &[usize]) -> String {
    let names: Vec<&str> = lacking.iter().map(|&item| campaign.item_name(item)).collect();
    format!("`collect = {names:?}` lets no player leave any of that behind in a level")
}

/// The arrival with the most items in the first stage that cannot be won after this one.
fn dead_end(arrivals: &Arrivals<'_>, from: usize) -> usize {
    let mut layer = Vec::from([from]);
    while arrivals.all[layer[0]].stage < arrivals.all[from].stages_won {
        core::mem::take(&mut layer).iter().for_each(|&at| layer.extend(&arrivals.all[at].next));
        sort(&mut layer);
        layer.dedup();
    }
    layer.into_iter().max_by_key(|&arrival| &arrivals.all[arrival].kept).unwrap_or(from)
}

/// The kept items that a player lacks in the lost arrival `to`, compared with a player who leaves `from`
/// and can still win.
fn shortfall(arrivals: &Arrivals<'_>, from: usize, to: usize) -> Vec<usize> {
    let lost = &arrivals.all[to].kept;
    let lacking = |&next: &usize| -> Vec<usize> {
        (0..lost.len()).filter(|&item| lost[item] < arrivals.all[next].kept[item]).collect()
    };
    let winners = arrivals.all[from].next.iter().filter(|&&next| arrivals.can_win(next));
    winners.map(lacking).filter(|items| !items.is_empty()).min_by_key(Vec::len).unwrap_or_default()
}

/// "no `key`", or "one `key`" or "2 of `key`" after a `qualifier`.
fn amount(campaign: &StagedPuzzle<'_>, item: usize, count: u32, qualifier: &str) -> String {
    let name = quoted(campaign.item_name(item));
    match count {
        0 => format!("no {name}"),
        1 => format!("{qualifier}one {name}"),
        _ => format!("{qualifier}{count} of {name}"),
    }
}
