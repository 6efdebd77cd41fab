//! The reverse DP over the stages of a campaign.
//!
//! A stage's *need* is the least health that wins the game from the stage's start, with some kept
//! items. It depends on the items with which the stage is left, and on the next stage's need for those.
//!
//! The counts to leave with are tried a range at a time. More health and more items never hurt. So a
//! search that must leave only the range's fewest items, and only the health that its most items need
//! afterwards, gives a lower bound for the whole range. If the walk that it finds leaves the most
//! items, the bound is met. Otherwise the range is split in two.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_blueprint::table_writer::write_checkpoint;
use dungeon_level::grid::room::{health_after, need_before};
use dungeon_level::level::stored_route::{CHANGE, JUMP};

use super::leaving::{Errand, WayOut};
use crate::game::campaign::{Kept, StageOutline, StagedPuzzle};
use crate::game::ending::Legacy;
use crate::game::rulebook::Rulebook;
use crate::search::answer::Answer;
use crate::search::space::graph::NEVER;
use crate::search::space::walk::{PlaceWalk, ScoredWalk};
use crate::search::work::{OutOfWork, Work};

/// Along a proposal, the search for a stage's least need may take the work limit divided by this.
const LEAST_SHARE: u64 = 100;

/// A player in some stage.
#[derive(Clone, Copy)]
pub(crate) struct StagePlace<'a> {
    pub stage: usize,
    /// The items with which the stage was entered.
    pub kept: &'a [u32],
    /// The place that has been entered and the memory there, or `None` before the start.
    pub at: Option<(usize, &'a [u64])>,
}

impl<'a> StagePlace<'a> {
    /// This place and the start of each later stage, with these kept items.
    fn with_later(self, kept: &'a [Kept]) -> impl DoubleEndedIterator<Item = Self> {
        kept.iter().enumerate().map(move |(index, kept)| Self {
            stage: self.stage + index,
            kept,
            at: self.at.filter(|_| index == 0),
        })
    }
}

/// The best way on from a [`StagePlace`].
#[derive(Clone)]
pub(super) struct StagePlan {
    pub need: i64,
    walk: PlaceWalk,
    /// The walk leaves at least these items, and the need of the next stage for them.
    next_kept: Kept,
    next_need: i64,
}

/// The health and the items with which to enter each stage, the player's own first.
pub(super) struct Proposal {
    pub healths: Vec<i64>,
    pub kept: Vec<Kept>,
}

/// Why a plan cannot be made now.
enum Pause {
    /// The next stage's plan for these items must be made first.
    Wants(Kept),
    OutOfWork,
}

/// One search of a stage.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Question {
    /// The health and the items to leave.
    leaves: (i64, Kept),
    /// The items that the stage is entered with, as far as it can tell them apart. They are `None` in
    /// the middle of the stage.
    seen: Option<Kept>,
    /// Any walk that wins from this health will do. Without one the walk must need the least.
    allowed: Option<i64>,
}

/// The need of a way out, its walk, and by how much it changes the count of each kept item.
type Reply = Option<(i64, PlaceWalk, Vec<i64>)>;

pub(super) struct StagePlanner<'a> {
    campaign: &'a StagedPuzzle<'a>,
    /// Whether each need must be the least. Otherwise any that wins will do.
    is_exact: bool,
    /// For each stage, the items that it has been entered with, and its plan if the game can then be won.
    plans: Vec<BTreeMap<Kept, Option<StagePlan>>>,
    replies: Vec<BTreeMap<Question, Reply>>,
}

impl<'a> StagePlanner<'a> {
    pub fn new(campaign: &'a StagedPuzzle<'a>, is_exact: bool) -> Self {
        let plans = vec![BTreeMap::new(); campaign.stages.len() + 1];
        let replies = vec![BTreeMap::new(); campaign.stages.len()];
        Self { campaign, is_exact, plans, replies }
    }

    /// The plans for the player's stage and each later one, or `None` if the game cannot be won. Each
    /// stage may take `allowance` steps, and the error is the stage in which the work ran out.
    pub fn plan(
        &mut self,
        player: StagePlace<'_>,
        allowance: u64,
        work: &mut Work,
    ) -> Result<Option<Vec<StagePlan>>, usize> {
        let mut allowances = vec![allowance; self.campaign.stages.len()];
        // The plans that the player's rests on are made first. A long campaign would overflow a recursion.
        let mut later: Vec<Kept> = Vec::new();
        let first = loop {
            let stage = player.stage + later.len();
            let next = later.last().map_or(player, |kept| StagePlace { stage, kept, at: None });
            let before = work.0;
            match work.lend(allowances[stage], |work| self.try_plan(next, work)) {
                Ok(plan) => match later.pop() {
                    Some(kept) => _ = self.plans[stage].insert(kept, plan),
                    None => break plan,
                },
                Err(Pause::Wants(kept)) => later.push(kept),
                Err(Pause::OutOfWork) => return Err(stage),
            }
            allowances[stage] -= before - work.0;
        };
        let mut later = self.plans[player.stage + 1..].iter();
        let next = |plan: &StagePlan| later.next()?.get(&plan.next_kept)?.clone();
        Ok(first.map(|first| core::iter::successors(Some(first), next).collect()))
    }

    /// For each stage, and after the last, the need of a player who comes to every stage with all that
    /// the earlier ones give. No player needs less. If the search of a stage runs out of work, its need
    /// counts as 1, and the last such stage is given too.
    pub fn floors(&mut self, player: StagePlace<'_>, work: &mut Work) -> (Vec<i64>, Option<usize>) {
        let campaign = self.campaign;
        let mut plenty = vec![player.kept.to_vec()];
        for stage in player.stage + 1..campaign.stages.len() {
            plenty.push(campaign.bounds_after(stage - 1, &plenty[plenty.len() - 1]).1);
        }
        let mut floors = vec![NEVER; campaign.stages.len()];
        floors.push(1);
        let mut unsolved = None;
        for place in player.with_later(&plenty).rev() {
            // Once the answer cannot be exact, the other stages get less work.
            let share = campaign.whole.options.work_limit / if unsolved.is_some() { 8 } else { 1 };
            let hp = floors[place.stage + 1];
            floors[place.stage] =
                match work.lend(share, |work| self.ask(place, (hp, campaign.none()), None, work)) {
                    Ok(Some((need, ..))) => need,
                    Ok(None) => break,
                    Err(OutOfWork) => {
                        unsolved.get_or_insert(place.stage);
                        1
                    }
                };
        }
        (floors, unsolved)
    }

    /// Plans for a player who may count on this health and these items in each stage, and must leave
    /// each with the items that the later walks rely on.
    pub fn plan_along(
        &mut self,
        player: StagePlace<'_>,
        Proposal { healths, kept }: &Proposal,
        work: &mut Work,
    ) -> Result<Option<Vec<StagePlan>>, OutOfWork> {
        let mut plans: Vec<StagePlan> = Vec::new();
        let mut relied_on = self.campaign.none();
        for place in player.with_later(kept).rev() {
            let next_need = plans.last().map_or(1, |plan| plan.need);
            let fewest = self.campaign.bounds_after(place.stage, place.kept).0;
            let leaves = (next_need, above(&relied_on, &fewest));
            // The least need leaves the earlier stages the most slack, but may be hard to prove.
            let share = self.campaign.whole.options.work_limit / LEAST_SHARE;
            let least = work.lend(share, |work| self.ask(place, leaves.clone(), None, work));
            let hp = healths[place.stage - player.stage];
            let reply = least.or_else(|OutOfWork| self.ask(place, leaves, Some(hp), work))?;
            let Some((need, walk, changes)) = reply else { return Ok(None) };
            plans.push(StagePlan { need, walk, next_kept: relied_on.clone(), next_need });
            let enough = &self.campaign.stages[place.stage].enough_here;
            for (item, count) in relied_on.iter_mut().enumerate() {
                let used = place.kept[item].min(enough[item]);
                *count = (i64::from(*count) - changes[item]).max(used.into()) as u32;
            }
        }
        plans.reverse();
        Ok(Some(plans))
    }

    fn try_plan(
        &mut self,
        player: StagePlace<'_>,
        work: &mut Work,
    ) -> Result<Option<StagePlan>, Pause> {
        let StagePlace { stage, kept, .. } = player;
        let (fewest, most) = self.campaign.bounds_after(stage, kept);
        let mut best = None::<StagePlan>;
        // Each range of items to leave has a bound on its needs.
        let mut ranges = vec![(1, fewest.clone(), most)];
        while let Some((bound, mut least, mut most)) = ranges.pop() {
            work.spend(400).map_err(|_| Pause::OutOfWork)?;
            let is_beaten = |need| best.as_ref().is_some_and(|best| best.need <= need);
            if is_beaten(bound) || (best.is_some() && !self.is_exact) {
                continue;
            }
            let next_need = match self.plans[stage + 1].get(&most) {
                _ if stage + 1 == self.campaign.stages.len() => 1,
                Some(Some(plan)) => plan.need,
                Some(None) => continue,
                None => return Err(Pause::Wants(most)),
            };
            let allowed = (!self.is_exact).then_some(NEVER);
            let reply = self.ask(player, (next_need, above(&least, &fewest)), allowed, work);
            let reply = reply.map_err(|_| Pause::OutOfWork)?;
            let Some((need, walk, changes)) = reply.filter(|reply| !is_beaten(reply.0)) else {
                continue;
            };
            let left = |item: usize| i64::from(kept[item]) + changes[item];
            match (0..kept.len()).find(|&item| left(item) < most[item].into()) {
                None => best = Some(StagePlan { need, walk, next_kept: most, next_need }),
                Some(item) => {
                    let middle = left(item).midpoint(most[item].into()) as u32;
                    let all = core::mem::replace(&mut most[item], middle);
                    ranges.push((need, least.clone(), most.clone()));
                    (least[item], most[item]) = (middle + 1, all);
                    ranges.push((need, least, most));
                }
            }
        }
        Ok(best)
    }

    /// Searches a stage, unless the same has been asked before.
    fn ask(
        &mut self,
        player: StagePlace<'_>,
        leaves: (i64, Kept),
        allowed: Option<i64>,
        work: &mut Work,
    ) -> Result<Reply, OutOfWork> {
        let StagePlace { stage, kept, at } = player;
        let campaign = self.campaign;
        let StageOutline { enough_here, .. } = &campaign.stages[stage];
        let seen = |item: usize| {
            if leaves.1[item] > 0 { kept[item] } else { kept[item].min(enough_here[item]) }
        };
        let seen = at.is_none().then(|| (0..kept.len()).map(seen).collect());
        let legacy = self.legacy(leaves.0, &leaves.1);
        let question = Question { leaves, seen, allowed };
        if let Some(reply) = self.replies[stage].get(&question) {
            return Ok(reply.clone());
        }
        let book = campaign.book(stage, kept);
        let (place, memory, change) = entered(&book, at);
        let errand = Errand { book: &book, place, memory: &memory, legacy };
        let max_hp = i64::from(book.options.max_hp);
        let allowed = allowed.map_or(1, |hp| health_after(hp, change, max_hp).max(1) as u32);
        let way = work.lend(book.options.work_limit, |work| errand.way_within(allowed, work))?;
        let reply = way.and_then(|WayOut { walk, need, memory }| {
            let need = Some(need_before(change, need)).filter(|&need| need <= max_hp)?;
            let change =
                |(&kind, &before): (&usize, &u32)| book.held(kind, &memory) - i64::from(before);
            Some((need, walk, campaign.kinds.iter().zip(kept).map(change).collect()))
        });
        self.replies[stage].insert(question, reply.clone());
        Ok(reply)
    }

    fn legacy(&self, hp: i64, items: &[u32]) -> Legacy {
        let items = self.campaign.kinds.iter().zip(items).filter(|item| *item.1 > 0);
        Legacy { hp, items: items.map(|(&kind, &count)| (kind, count.into())).collect() }
    }

    /// The stored route that follows the plans, from at least the need of the first.
    pub fn moves(
        &self,
        player: StagePlace<'_>,
        plans: Vec<StagePlan>,
        mut hp: i64,
        shortens: bool,
    ) -> Vec<u8> {
        let campaign = self.campaign;
        let mut moves = Vec::new();
        let mut kept = player.kept.to_vec();
        for (stage, plan) in (player.stage..).zip(plans) {
            let book = campaign.book(stage, &kept);
            let (place, mut memory, change) =
                entered(&book, player.at.filter(|_| stage == player.stage));
            if stage > player.stage {
                moves.push(CHANGE | JUMP | 1);
                moves.extend((campaign.stages[stage].start as u32).to_le_bytes());
                moves.extend((change as i32).to_le_bytes());
            }
            hp = health_after(hp, change, book.options.max_hp.into());
            let StagePlan { mut walk, next_kept, next_need, .. } = plan;
            if shortens {
                let legacy = self.legacy(next_need, &next_kept);
                walk = Errand { book: &book, place, memory: &memory, legacy }.shortened(walk, hp);
            }
            let scored = ScoredWalk::leaving(&book, walk, &memory, next_need);
            let scored = scored.expect("more items than were planned for never hurt");
            hp = scored.append_moves(hp, campaign.stages[stage].rooms.start, &mut moves);
            for &place in &scored.walk.places[1..] {
                book.enter(&book.at(place).mechanics, &mut memory);
            }
            kept = campaign.held(&book, &memory);
        }
        moves
    }
}

/// The counts to ask a walk for. No walk leaves less than the fewest, so that need not be asked for.
fn above(counts: &[u32], fewest: &[u32]) -> Kept {
    counts
        .iter()
        .zip(fewest)
        .map(|(&count, &fewest)| if count > fewest { count } else { 0 })
        .collect()
}

/// The player's place and memory once the start is entered, and what that adds to health.
pub(super) fn entered(book: &Rulebook, at: Option<(usize, &[u64])>) -> (usize, Vec<u64>, i64) {
    let Some((place, memory)) = at else {
        let mut memory = book.blank();
        let change = book.arrive(None, book.start(), &mut memory);
        return (book.start(), memory, change);
    };
    (place, memory.to_vec(), 0)
}

/// Writes the checkpoints of this answer's route into the puzzle, if it is a campaign.
pub fn record_checkpoints(puzzle: &mut Puzzle, answer: &Answer) {
    let Some(campaign) = StagedPuzzle::of(puzzle) else { return };
    let route = answer.outline(puzzle);
    let mut checkpoints = Vec::new();
    let mut hp = answer.min_hp;
    let mut kept = campaign.first_kept();
    let by_stage = route.chunk_by(|a, b| campaign.stage_at(a.at) == campaign.stage_at(b.at));
    for (stage, steps) in by_stage.enumerate() {
        let book = campaign.book(stage, &kept);
        let top = campaign.top(stage);
        let rooms: Vec<usize> =
            steps.iter().map(|step| (step.at.0 - top) * book.cols + step.at.1).collect();
        let lowest = steps.iter().fold(u32::MAX, |lowest, step| lowest.min(step.hp));
        checkpoints.push((hp, lowest, kept));
        hp = steps[steps.len() - 1].hp;
        kept = campaign.held(&book, &book.memory_after(&rooms));
    }
    for (stage, (hp, lowest, kept)) in checkpoints.into_iter().enumerate() {
        write_checkpoint(&mut puzzle.table, stage, hp, lowest, &kept);
    }
}
