//! Narrows the bounds on a campaign's `min_hp` until they meet the aim, by the cheapest means first.
//!
//! 1. The game in which every item of the earlier stages is held gives a lower bound.
//! 2. The planner is exact, and is quick where few sets of kept items matter. It gets a little work.
//! 3. The forward search proves that a health loses, or proposes the items to leave each stage with.
//! 4. The planner gets the work limit for each stage.
//!
//! The invariant is that no health below `lower` wins. Only walks that the planner has played under the
//! real rules count as a win.

use alloc::vec::Vec;

use dungeon_level::Sought;
use dungeon_level::error::raise;

use super::forward::ForwardSearch;
use super::planner::{StagePlace, StagePlan, StagePlanner};
use crate::game::campaign::StagedPuzzle;
use crate::search::answer::{Aim, Answer};
use crate::search::space::graph::NEVER;
use crate::search::work::{OutOfWork, Work};

/// A first try may take the work limit divided by this in each stage.
const QUICK: u64 = 400;
/// A first try for any win may take this much more for each room, which pays for a few floods.
const ROOM_STEPS: u64 = 600;

/// `None` means that the campaign cannot be won. The error holds the bounds, and the stage in which the
/// work ran out.
pub(crate) fn solve(
    campaign: &StagedPuzzle<'_>,
    aim: Aim,
    work: &mut Work,
) -> Result<Option<Answer>, Sought> {
    let player = StagePlace { stage: 0, kept: &campaign.first_kept(), at: None };
    let mut proof = CampaignProof::new(campaign, player, aim, campaign.whole.options.max_hp.into());
    let search = proof.prove(work);
    let (at_least, upper) = (proof.lower as u32, proof.upper());
    search.map_err(|stage| raise::least_health(at_least, upper.try_into().ok(), Some(stage)))?;
    Ok(proof.best.map(|plans| {
        let moves = proof.planner.moves(plans, upper, aim == Aim::LeastHealth);
        Answer { min_hp: upper as u32, at_least, moves, needs: None }
    }))
}

/// The moves that win the campaign from the middle of a stage with this health.
pub(crate) fn way_on(
    campaign: &StagedPuzzle<'_>,
    player: StagePlace<'_>,
    hp: i64,
    work: &mut Work,
) -> Result<Option<Vec<u8>>, OutOfWork> {
    let mut proof = CampaignProof::new(campaign, player, Aim::ANY_WIN, hp);
    proof.prove(work).map_err(|_| OutOfWork)?;
    Ok(proof.best.map(|plans| proof.planner.moves(plans, hp, true)))
}

/// What has been proven about the health that a player needs.
struct CampaignProof<'a> {
    aim: Aim,
    planner: StagePlanner<'a>,
    /// The greatest health of interest, which is at most the cap.
    most: i64,
    /// No less health wins. It is above `most` if none does.
    lower: i64,
    /// The plan for each stage of the win that needs the least health so far.
    best: Option<Vec<StagePlan>>,
}

impl<'a> CampaignProof<'a> {
    fn new(campaign: &'a StagedPuzzle<'a>, player: StagePlace<'a>, aim: Aim, most: i64) -> Self {
        let planner = StagePlanner::new(campaign, player, true);
        Self { aim, planner, most, lower: 1, best: None }
    }

    fn upper(&self) -> i64 {
        self.best.as_ref().map_or(NEVER, |plans| plans[0].need)
    }

    fn is_enough(&self) -> bool {
        self.aim.is_met(self.lower, self.upper()) || self.lower > self.most
    }

    fn offer(&mut self, plans: Option<Vec<StagePlan>>) {
        let better = plans.filter(|plans| plans[0].need < self.upper().min(self.most + 1));
        self.best = better.or(self.best.take());
    }

    /// Takes the module's steps until enough is known. The error is the stage in which the work ran out.
    fn prove(&mut self, work: &mut Work) -> Result<(), usize> {
        let StagePlanner { campaign, player, .. } = self.planner;
        let limit = campaign.whole.options.work_limit;
        if let Aim::Within(..=1, _) = self.aim {
            let rooms = campaign.stages.iter().map(|stage| stage.rooms.len() as u64).max();
            self.seek_any_win(limit / QUICK + ROOM_STEPS * rooms.unwrap_or(0), work);
            if self.is_enough() {
                return Ok(());
            }
        }
        let (floors, unsolved) = self.planner.floors(work);
        self.lower = floors[player.stage];
        if self.is_enough() || self.plan_exactly(limit / QUICK, work).is_ok() {
            return Ok(());
        }
        let share = (limit / 4).saturating_mul(campaign.stages.len() as u64);
        _ = work.lend(share, |work| self.play_forwards(&floors, work));
        if self.is_enough() {
            return Ok(());
        }
        // A stage that is too hard with plenty of everything is too hard for the planner.
        let exactly = |work: &mut Work| self.plan_exactly(limit, work);
        let result = unsolved.map_or_else(|| work.lend(work.0 - work.0 / 10, exactly), Err);
        if !self.is_enough() && self.best.is_none() {
            self.seek_any_win(limit, work);
        }
        if self.is_enough() { Ok(()) } else { result }
    }

    fn seek_any_win(&mut self, allowance: u64, work: &mut Work) {
        let StagePlanner { campaign, player, .. } = self.planner;
        let plans = StagePlanner::new(campaign, player, false).plan(allowance, work);
        self.offer(plans.ok().flatten());
    }

    fn plan_exactly(&mut self, allowance: u64, work: &mut Work) -> Result<(), usize> {
        let plans = self.planner.plan(allowance, work)?;
        self.lower = plans.as_ref().map_or(NEVER, |plans| plans[0].need);
        self.offer(plans);
        Ok(())
    }

    /// Tries one health after another. One that stays undecided is passed over for greater ones.
    fn play_forwards(&mut self, floors: &[i64], work: &mut Work) -> Result<(), OutOfWork> {
        let mut forward = ForwardSearch::new(self.planner.campaign, self.planner.player, floors);
        let mut undecided = 0;
        // The lower bound is often the answer.
        let mut hp = match self.aim {
            Aim::Within(..) => self.aim.probe(self.lower, self.upper(), self.most),
            Aim::LeastHealth => self.lower,
        };
        while !self.is_enough() && undecided < hp && hp < self.upper() {
            match work.lend(work.0 - work.0 / 3, |work| forward.win(hp, work)) {
                Ok(None) => self.lower = hp + 1,
                Ok(Some(proposal)) => {
                    let plans = self.planner.plan_along(&proposal, work)?;
                    self.offer(plans);
                    if self.upper() > hp && !core::mem::replace(&mut forward.is_capped, true) {
                        continue;
                    } else if self.upper() > hp {
                        undecided = hp;
                    }
                }
                Err(OutOfWork) => undecided = hp,
            }
            hp = self.aim.probe(self.lower.max(undecided + 1), self.upper(), self.most);
        }
        Ok(())
    }
}
