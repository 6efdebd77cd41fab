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
use alloc::vec::Vec;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_blueprint::table_writer::write_checkpoint;
use dungeon_level::level::stored_route::{CHANGE, JUMP};

use super::leaving::{Errand, Traversal};
use crate::game::campaign::{Kept, StagedPuzzle};
use crate::game::ending::Legacy;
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
    /// This player in this stage or at the start of a later one, which was entered with these items.
    pub(super) fn in_stage(self, stage: usize, kept: &'a [u32]) -> Self {
        Self { stage, kept, at: self.at.filter(|_| stage == self.stage) }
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
pub(super) type StageProposal = Vec<(i64, Kept)>;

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

pub(super) struct StagePlanner<'a> {
    pub campaign: &'a StagedPuzzle<'a>,
    pub player: StagePlace<'a>,
    /// Whether each need must be the least. Otherwise any that wins will do.
    is_exact: bool,
    /// For each stage, the items that it has been entered with, and its plan if the game can then be won.
    plans: Vec<BTreeMap<Kept, Option<StagePlan>>>,
    replies: Vec<BTreeMap<Question, Option<Traversal>>>,
}

impl<'a> StagePlanner<'a> {
    pub fn new(campaign: &'a StagedPuzzle<'a>, player: StagePlace<'a>, is_exact: bool) -> Self {
        let plans = (0..=campaign.stages.len()).map(|_| BTreeMap::new()).collect();
        let replies = campaign.stages.iter().map(|_| BTreeMap::new()).collect();
        Self { campaign, player, is_exact, plans, replies }
    }

    /// The plans for the player's stage and each later one, or `None` if the game cannot be won. Each
    /// stage may take `allowance` steps, and the error is the stage in which the work ran out.
    pub fn plan(
        &mut self,
        allowance: u64,
        work: &mut Work,
    ) -> Result<Option<Vec<StagePlan>>, usize> {
        let player = self.player;
        let mut allowances = vec![allowance; self.campaign.stages.len()];
        // The plans that the player's rests on are made first. A long campaign would overflow a recursion.
        let mut later: Vec<Kept> = Vec::new();
        let first = loop {
            let stage = player.stage + later.len();
            let next = later.last().map_or(player, |kept| player.in_stage(stage, kept));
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
    pub fn floors(&mut self, work: &mut Work) -> (Vec<i64>, Option<usize>) {
        let Self { campaign, player, .. } = *self;
        let mut plenty = vec![player.kept.to_vec()];
        for stage in player.stage + 1..campaign.stages.len() {
            plenty.push(campaign.bounds_after(stage - 1, &plenty[plenty.len() - 1]).1);
        }
        let mut floors = vec![NEVER; campaign.stages.len()];
        floors.push(1);
        let mut unsolved = None;
        for (stage, kept) in (player.stage..campaign.stages.len()).zip(&plenty).rev() {
            // Once the answer cannot be exact, the other stages get less work.
            let share = campaign.whole.options.work_limit / if unsolved.is_some() { 8 } else { 1 };
            let leaves = (floors[stage + 1], campaign.none());
            let place = player.in_stage(stage, kept);
            match work.lend(share, |work| self.ask(place, leaves, None, work)) {
                Ok(Some(traversal)) => floors[stage] = traversal.need,
                Ok(None) => break,
                Err(OutOfWork) => (floors[stage], unsolved) = (1, unsolved.or(Some(stage))),
            }
        }
        (floors, unsolved)
    }

    /// Plans for a player who may count on this health and these items in each stage, and must leave
    /// each with the items that the later walks rely on.
    pub fn plan_along(
        &mut self,
        proposal: &StageProposal,
        work: &mut Work,
    ) -> Result<Option<Vec<StagePlan>>, OutOfWork> {
        let mut plans: Vec<StagePlan> = Vec::new();
        let mut relied_on = self.campaign.none();
        for (index, &(hp, ref kept)) in proposal.iter().enumerate().rev() {
            let place = self.player.in_stage(self.player.stage + index, kept);
            let next_need = plans.last().map_or(1, |plan| plan.need);
            let fewest = self.campaign.bounds_after(place.stage, place.kept).0;
            let leaves = (next_need, above(&relied_on, &fewest));
            // The least need leaves the earlier stages the most slack, but may be hard to prove.
            let share = self.campaign.whole.options.work_limit / LEAST_SHARE;
            let least = work.lend(share, |work| self.ask(place, leaves.clone(), None, work));
            let reply = least.or_else(|OutOfWork| self.ask(place, leaves, Some(hp), work))?;
            let Some(Traversal { need, walk, changes }) = reply else { return Ok(None) };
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
            let reply = reply.map_err(|_| Pause::OutOfWork)?.filter(|reply| !is_beaten(reply.need));
            let Some(Traversal { need, walk, changes }) = reply else { continue };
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
    ) -> Result<Option<Traversal>, OutOfWork> {
        let StagePlace { stage, kept, at } = player;
        let enough_here = &self.campaign.stages[stage].enough_here;
        let seen = |item: usize| {
            if leaves.1[item] > 0 { kept[item] } else { kept[item].min(enough_here[item]) }
        };
        let seen = at.is_none().then(|| (0..kept.len()).map(seen).collect());
        let legacy = self.legacy(leaves.0, &leaves.1);
        let question = Question { leaves, seen, allowed };
        if let Some(reply) = self.replies[stage].get(&question) {
            return Ok(reply.clone());
        }
        let book = self.campaign.book(stage, kept);
        let reply = Errand { from: book.outset(at), legacy }.traversal(kept, allowed, work)?;
        self.replies[stage].insert(question, reply.clone());
        Ok(reply)
    }

    fn legacy(&self, hp: i64, items: &[u32]) -> Legacy {
        let items = self.campaign.kinds.iter().zip(items).filter(|item| *item.1 > 0);
        Legacy { hp, items: items.map(|(&kind, &count)| (kind, count.into())).collect() }
    }

    /// The stored route that follows the plans, from at least the need of the first.
    pub fn moves(&self, plans: Vec<StagePlan>, mut hp: i64, shortens: bool) -> Vec<u8> {
        let Self { campaign, player, .. } = *self;
        let mut moves = Vec::new();
        let mut kept = player.kept.to_vec();
        for (stage, plan) in (player.stage..).zip(plans) {
            let book = campaign.book(stage, &kept);
            let from = book.outset(player.at.filter(|_| stage == player.stage));
            if stage > player.stage {
                moves.push(CHANGE | JUMP | 1);
                moves.extend((campaign.stages[stage].start as u32).to_le_bytes());
                moves.extend((from.change as i32).to_le_bytes());
            }
            hp = from.entered(hp);
            let errand = Errand { from, legacy: self.legacy(plan.next_need, &plan.next_kept) };
            let scored = shortens.then(|| errand.shortened(&plan.walk, hp)).flatten();
            let scored = scored
                .or_else(|| {
                    ScoredWalk::leaving(&book, plan.walk, &errand.from.memory, plan.next_need)
                })
                .expect("more items than were planned for never hurt");
            hp = scored.append_moves(hp, campaign.stages[stage].rooms.start, &mut moves);
            kept = campaign.held(&book, &scored.memory);
        }
        moves
    }
}

/// The counts to ask a walk for. No walk leaves less than the fewest, so that need not be asked for.
fn above(counts: &[u32], fewest: &[u32]) -> Kept {
    (0..counts.len())
        .map(|item| if counts[item] > fewest[item] { counts[item] } else { 0 })
        .collect()
}

/// Writes the checkpoints of this answer's route into the puzzle, if it is a campaign.
pub fn record_checkpoints(puzzle: &mut Puzzle, answer: &Answer) {
    let Some(campaign) = StagedPuzzle::of(puzzle) else { return };
    let route = answer.outline(puzzle);
    let mut table = puzzle.table.clone();
    let mut hp = answer.min_hp;
    let mut kept = campaign.first_kept();
    let by_stage = route.chunk_by(|a, b| campaign.stage_at(a.at) == campaign.stage_at(b.at));
    for (stage, steps) in by_stage.enumerate() {
        let book = campaign.book(stage, &kept);
        let top = campaign.top(stage);
        let rooms: Vec<usize> =
            steps.iter().map(|step| (step.at.0 - top) * book.cols + step.at.1).collect();
        let lowest = steps.iter().fold(u32::MAX, |lowest, step| lowest.min(step.hp));
        write_checkpoint(&mut table, stage, hp, lowest, &kept);
        hp = steps[steps.len() - 1].hp;
        kept = campaign.held(&book, &book.memory_after(&rooms));
    }
    puzzle.table = table;
}
