//! Plays a campaign forwards, to find out whether one starting health wins it.
//!
//! A *standing* is the health and the kept items with which a stage is entered. More of either never
//! hurts, so only the Pareto front of the standings matters. Even that is large, so a pass sorts it
//! into a few groups of like standings, and goes on with one for each group:
//!
//! - A *restricted* pass takes a member of the group, and only walks that were found. Its win is a win.
//! - A *relaxed* pass takes the most that any member has of each thing. Where the search of a stage was
//!   cut short, it leaves with full health and all the items. Its loss is a loss.
//!
//! These are the two kinds of decision diagram of those names. Round by round the groups get smaller
//! and the searches longer, until one pass decides. Once nothing is merged or cut short, they agree.
//!
//! At first the cap cuts health only between the stages, so that one search of a stage serves every
//! health. A cap never helps, so a loss is still a proof. A win is only a proposal for the planner.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use dungeon_blueprint::sorting::sort;
use dungeon_level::grid::room::{health_after, need_before};

use super::planner::{StagePlace, StageProposal};
use crate::game::campaign::{Kept, StagedPuzzle};
use crate::game::ending::watching;
use crate::game::variants::pruned;
use crate::search::general::all_wins::all_wins;
use crate::search::work::{OutOfWork, Work};

/// The steps of the work limit that making a standing costs, and that comparing two costs.
const STANDING_STEPS: usize = 60;
const COMPARISON_STEPS: usize = 3;
/// In the first round the search of a stage may take the work limit divided by this.
const FIRST_SHARE: u64 = 256;

/// The health, and then the count of each kept item.
type Standing = Vec<i64>;

/// The best ways through a stage that one search has found.
struct Crossings {
    /// What entering the start adds to health.
    first_change: i64,
    /// Each has the negated health that it needs before the start, and then what the walk from the
    /// start adds to a standing. So more is better in every position.
    ways: Vec<Vec<i64>>,
    /// The steps that the search was given, if it was cut short.
    cut_at: Option<u64>,
}

/// How one pass is made.
#[derive(Clone, Copy)]
struct ForwardPass {
    is_relaxed: bool,
    /// Each round has four times the groups of the one before, and four times the work for a search.
    round: u32,
}

pub(super) struct ForwardSearch<'a> {
    campaign: &'a StagedPuzzle<'a>,
    player: StagePlace<'a>,
    /// For each stage, a health below which it is entered in vain.
    floors: &'a [i64],
    /// Whether the cap applies within the stages too.
    pub is_capped: bool,
    /// By the stage, the items as far as it can tell them apart, and the health if `is_capped`.
    crossings: BTreeMap<(usize, Kept, Option<i64>), Crossings>,
}

impl<'a> ForwardSearch<'a> {
    pub fn new(campaign: &'a StagedPuzzle<'a>, player: StagePlace<'a>, floors: &'a [i64]) -> Self {
        let refills = |stage| {
            campaign.book(stage, player.kept).simplified().effects.iter().any(|&effect| effect > 0)
        };
        let is_capped = (player.stage..campaign.stages.len()).any(refills);
        Self { campaign, player, floors, is_capped, crossings: BTreeMap::new() }
    }

    /// How to win from this health. `None` means that it is proven that the health loses.
    pub fn win(&mut self, hp: i64, work: &mut Work) -> Result<Option<StageProposal>, OutOfWork> {
        for round in 0..8 {
            let restricted = ForwardPass { is_relaxed: false, round };
            if let Some(layers) = self.layers(hp, restricted, work)? {
                return self.traced(&layers, restricted, work).map(Some);
            } else if self.layers(hp, ForwardPass { is_relaxed: true, round }, work)?.is_none() {
                return Ok(None);
            }
        }
        Err(OutOfWork)
    }

    /// The standings before each stage and after the last, or `None` if some stage leaves none.
    fn layers(
        &mut self,
        hp: i64,
        pass: ForwardPass,
        work: &mut Work,
    ) -> Result<Option<Vec<Vec<Standing>>>, OutOfWork> {
        let first = [hp].into_iter().chain(self.player.kept.iter().map(|&count| count.into()));
        let mut layers = vec![vec![Standing::from_iter(first)]];
        for stage in self.player.stage..self.campaign.stages.len() {
            let mut all = Vec::new();
            for standing in &layers[layers.len() - 1] {
                all.append(&mut self.onward(stage, standing, pass, work)?);
            }
            if all.is_empty() {
                return Ok(None);
            }
            let front = pareto_front(all, work)?;
            let most = most_of(&front);
            let pick = |group: Vec<Standing>| {
                if pass.is_relaxed { most_of(&group) } else { best_member(group, &most) }
            };
            layers.push(groups(front, 2 * pass.round).into_iter().map(pick).collect());
        }
        Ok(Some(layers))
    }

    /// One standing in each layer but the last, each of which leads to the next.
    fn traced(
        &mut self,
        layers: &[Vec<Standing>],
        pass: ForwardPass,
        work: &mut Work,
    ) -> Result<StageProposal, OutOfWork> {
        let mut later = &layers[layers.len() - 1][0];
        let mut proposal = StageProposal::new();
        for (index, layer) in layers[..layers.len() - 1].iter().enumerate().rev() {
            for standing in layer {
                if self.onward(self.player.stage + index, standing, pass, work)?.contains(later) {
                    later = standing;
                    break;
                }
            }
            proposal.push((later[0], later[1..].iter().map(|&count| count as u32).collect()));
        }
        proposal.reverse();
        Ok(proposal)
    }

    /// The standings that a win of a stage leads to from this one.
    fn onward(
        &mut self,
        stage: usize,
        standing: &[i64],
        pass: ForwardPass,
        work: &mut Work,
    ) -> Result<Vec<Standing>, OutOfWork> {
        let Self { campaign, floors, .. } = *self;
        let limit = campaign.whole.options.work_limit;
        let max_hp = i64::from(campaign.whole.options.max_hp);
        let hp = standing[0];
        let kept: Kept = standing[1..].iter().map(|&count| count as u32).collect();
        let enough = &campaign.stages[stage].enough_here;
        let seen = kept.iter().zip(enough).map(|(&count, &enough)| count.min(enough)).collect();
        let key = (stage, seen, self.is_capped.then_some(hp));
        let steps = (limit / FIRST_SHARE).saturating_mul(1 << (2 * pass.round)).min(limit);
        let is_short = |known: &Crossings| known.cut_at.is_some_and(|cut| cut < steps);
        if self.crossings.get(&key).is_none_or(is_short) {
            let found = self.search(stage, &key.1, key.2, steps, work)?;
            self.crossings.insert(key.clone(), found);
        }
        let Crossings { first_change, ways, cut_at } = &self.crossings[&key];
        work.spend(STANDING_STEPS * (1 + ways.len()))?;
        let most = campaign.bounds_after(stage, &kept).1.into_iter().map(i64::from);
        let most: Standing = [max_hp].into_iter().chain(most).collect();
        if pass.is_relaxed && cut_at.is_some() {
            return Ok(vec![most]);
        }
        let mut entered = standing.to_vec();
        entered[0] = health_after(hp, *first_change, max_hp);
        let after = |way: &Vec<i64>| -> Standing {
            (0..most.len()).map(|thing| most[thing].min(entered[thing] + way[1 + thing])).collect()
        };
        let onward = ways.iter().filter(|way| hp >= -way[0]).map(after);
        Ok(onward.filter(|next| next[0] >= floors[stage + 1]).collect())
    }

    /// Searches a stage that is entered with these items, and with this health or else with any.
    fn search(
        &self,
        stage: usize,
        kept: &[u32],
        hp: Option<i64>,
        steps: u64,
        work: &mut Work,
    ) -> Result<Crossings, OutOfWork> {
        let campaign = self.campaign;
        let book = campaign.book(stage, kept).simplified();
        let from = book.outset(self.player.in_stage(stage, kept).at);
        let first_change = from.change;
        let useful = campaign.useful(stage + 1, &vec![1; kept.len()]);
        let wanted = (0..kept.len()).filter(|&item| useful[item] > 0);
        let level = pruned(&watching(&book, wanted.map(|item| campaign.kinds[item])));
        let hp = hp.map(|hp| from.entered(hp));
        if hp.is_some_and(|hp| hp < 1) {
            return Ok(Crossings { first_change, ways: Vec::new(), cut_at: None });
        }
        let mut ways = Vec::new();
        let record = &mut |need, sum, memory: &[u64]| {
            let held = campaign.held(&book, memory);
            let change = |item: usize| {
                (i64::from(held[item]) - i64::from(kept[item])) * i64::from(useful[item])
            };
            let health = [-need_before(first_change, need), sum];
            ways.push(health.into_iter().chain((0..kept.len()).map(change)).collect());
            false
        };
        let from = level.outset(Some((from.place, &from.memory)));
        let result = work.lend(steps, |work| all_wins(from, hp, record, work));
        let cut_at = result.err().map(|_| steps);
        Ok(Crossings { first_change, ways: pareto_front(ways, work)?, cut_at })
    }
}

/// The points of which no other has as much in every position, each once.
fn pareto_front(mut points: Vec<Vec<i64>>, work: &mut Work) -> Result<Vec<Vec<i64>>, OutOfWork> {
    sort(&mut points);
    let mut front: Vec<Vec<i64>> = Vec::new();
    for point in points.into_iter().rev() {
        work.spend(STANDING_STEPS + COMPARISON_STEPS * front.len())?;
        if !front.iter().rev().any(|other| (1..point.len()).all(|i| other[i] >= point[i])) {
            front.push(point);
        }
    }
    Ok(front)
}

/// The most that any of some standings has of each thing.
fn most_of(group: &[Standing]) -> Standing {
    let most = |thing: usize| group.iter().fold(0, |most, standing| standing[thing].max(most));
    (0..group[0].len()).map(most).collect()
}

/// An amount as a share of the most, so that one sword of two counts for more than one coin of forty.
fn share(amount: i64, most: i64) -> i64 {
    (amount << 20) / most.max(1)
}

/// The member that has the greatest shares in all.
fn best_member(group: Vec<Standing>, most: &[i64]) -> Standing {
    let shares = |standing: &Standing| -> i64 {
        standing.iter().zip(most).map(|(&amount, &most)| share(amount, most)).sum()
    };
    group.into_iter().max_by_key(shares).unwrap_or_default()
}

/// Splits a front in two by the thing in which it differs most, and so on to a depth of `splits`.
fn groups(front: Vec<Standing>, splits: u32) -> Vec<Vec<Standing>> {
    if splits == 0 || front.len() == 1 {
        return vec![front];
    }
    let most = most_of(&front);
    let least = |thing: usize| front.iter().fold(i64::MAX, |least, it| it[thing].min(least));
    let varying = (0..most.len()).filter(|&thing| least(thing) < most[thing]);
    let thing = varying.min_by_key(|&thing| share(least(thing), most[thing])).unwrap_or(0);
    let middle = least(thing).midpoint(most[thing]);
    let (low, high) = front.into_iter().partition(|standing| standing[thing] <= middle);
    [groups(low, splits - 1), groups(high, splits - 1)].concat()
}
