//! The checks of a campaign, whatever the health.
//!
//! An *arrival* is a stage with the kept items that some walk enters it with. What can happen in a stage
//! depends on nothing else, so each check is made on each arrival as on a level of its own. If every
//! arrival can be won and has no soft lock, then so by induction can the campaign, from any state.

use alloc::vec::Vec;

use dungeon_level::Pos;

use super::departures::{self, Departure, covers};
use super::required::walk_around;
use super::{bypassed, reached, soft_lock};
use crate::game::campaign::{Kept, StagedPuzzle};
use crate::game::rulebook::Rulebook;
use crate::search::queue::ranked;
use crate::search::work::{OutOfWork, Work};

/// At first, listing the departures of one arrival may take the work limit divided by this.
const HASTY: u64 = 200;

pub(crate) struct StageArrival {
    pub stage: usize,
    pub kept: Kept,
    /// Whether some walk is known to come with just these items. Otherwise one comes with more.
    is_sure: bool,
    /// The indices of the arrivals that a win of this one can lead to.
    pub next: Vec<usize>,
    /// The most stages that can be won in all by a player who has come here.
    pub stages_won: usize,
}

/// Every arrival, stage by stage. The last is one after the last stage, if the campaign can be won.
pub(crate) struct Arrivals<'a> {
    pub campaign: &'a StagedPuzzle<'a>,
    pub all: Vec<StageArrival>,
    /// The steps that the search over one arrival's states may take.
    patience: u64,
}

/// How a campaign can be lost for good.
pub(crate) enum CampaignLock {
    /// A walk in this arrival loses in this room of its stage.
    Within(usize, Pos),
    /// The first of these arrivals can win the game, and leads to the second, which cannot.
    Between(usize, usize),
}

impl<'a> Arrivals<'a> {
    pub fn of(campaign: &'a StagedPuzzle<'a>, work: &mut Work) -> Result<Self, OutOfWork> {
        Self::new(campaign, campaign.whole.options.work_limit / HASTY, work)
    }

    /// A way to lose a campaign that can be won, with the arrivals that it refers to.
    pub fn with_a_lock(
        campaign: &'a StagedPuzzle<'a>,
        work: &mut Work,
    ) -> Result<Option<(Self, CampaignLock)>, OutOfWork> {
        let mut arrivals = Self::of(campaign, work)?;
        loop {
            if let Some(lock) = arrivals.lock(true, work)? {
                return Ok(Some((arrivals, lock)));
            } else if arrivals.lock(false, work)?.is_none() {
                return Ok(None);
            } else if arrivals.patience == u64::MAX {
                return Err(OutOfWork);
            }
            // The lock is in an arrival that no walk is known to make, so list the arrivals exactly.
            arrivals = Self::new(campaign, u64::MAX, work)?;
        }
    }

    fn new(
        campaign: &'a StagedPuzzle<'a>,
        patience: u64,
        work: &mut Work,
    ) -> Result<Self, OutOfWork> {
        let arrival = |stage, kept| StageArrival {
            stage,
            kept,
            is_sure: stage == 0,
            next: Vec::new(),
            stages_won: stage,
        };
        let first = arrival(0, campaign.useful(0, &campaign.first_kept()));
        let mut found = Self { campaign, all: vec![first], patience };
        let mut done = 0;
        while let Some(&StageArrival { stage, .. }) = found.all.get(done)
            && stage < campaign.stages.len()
        {
            for Departure { kept, is_sure } in found.departures(done, &[], work)? {
                let all = &mut found.all;
                let known =
                    (done..all.len()).find(|&at| all[at].stage > stage && all[at].kept == kept);
                let next = known.unwrap_or(all.len());
                if known.is_none() {
                    all.push(arrival(stage + 1, kept));
                }
                all[next].is_sure |= is_sure && all[done].is_sure;
                all[done].next.push(next);
            }
            done += 1;
        }
        for index in (0..found.all.len()).rev() {
            let onward = found.all[index].next.iter().map(|&next| found.all[next].stages_won).max();
            found.all[index].stages_won = onward.unwrap_or(found.all[index].stage);
        }
        Ok(found)
    }

    /// Whether the game can be won from an arrival.
    pub fn can_win(&self, arrival: usize) -> bool {
        self.all[arrival].stages_won == self.campaign.stages.len()
    }

    /// The indices of the arrivals in the stages, without the one after the last.
    fn indices(&self) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(|&index| self.all[index].stage < self.campaign.stages.len())
    }

    /// Runs one search of an arrival's stage, within the work limit of one search.
    fn search<T>(
        &self,
        arrival: usize,
        work: &mut Work,
        run: &mut dyn FnMut(&Rulebook, &mut Work) -> Result<T, OutOfWork>,
    ) -> Result<T, OutOfWork> {
        let book = self.campaign.book(self.all[arrival].stage, &self.all[arrival].kept);
        work.spend(book.copy_steps())?;
        work.lend(book.options.work_limit, |work| run(&book, work))
    }

    /// The ways in which an arrival can be left without entering the `barred` rooms.
    fn departures(
        &self,
        arrival: usize,
        barred: &[usize],
        work: &mut Work,
    ) -> Result<Vec<Departure>, OutOfWork> {
        let StageArrival { stage, ref kept, .. } = self.all[arrival];
        self.search(arrival, work, &mut |book, work| {
            let bounds = self.campaign.bounds_after(stage, kept);
            departures::of(self.campaign, book, bounds, barred, self.patience, work)
        })
    }

    /// Whether some of these departures has at least the items of an arrival.
    fn is_covered(&self, arrival: usize, departures: &[Departure]) -> bool {
        departures.iter().any(|departure| covers(&departure.kept, &self.all[arrival].kept))
    }

    /// The first room of each lock of a stage that guards nothing, not even a kept item.
    pub fn bypassed_locks(&self, stage: usize, work: &mut Work) -> Result<Vec<usize>, OutOfWork> {
        let mut rooms = Vec::new();
        'locks: for lock in bypassed::locks(&self.books(stage), work)? {
            for arrival in self.in_stage(stage) {
                let without = self.departures(arrival, &lock, work)?;
                if !self.all[arrival].next.iter().all(|&next| self.is_covered(next, &without)) {
                    continue 'locks;
                }
            }
            rooms.push(lock[0]);
        }
        Ok(rooms)
    }

    /// For each room of the whole, whether some walk enters it.
    pub fn entered(&self, work: &mut Work) -> Result<Vec<bool>, OutOfWork> {
        let mut entered = vec![false; self.campaign.whole.rooms.len()];
        for arrival in self.indices() {
            let more = self.search(arrival, work, &mut |book, work| {
                reached::from_the_start(book.clone(), work)
            })?;
            let rooms = self.campaign.stages[self.all[arrival].stage].rooms.clone();
            entered[rooms].iter_mut().zip(more).for_each(|(known, more)| *known |= more);
        }
        Ok(entered)
    }

    /// The indices of the arrivals in one stage, those with the most kept items first.
    pub fn in_stage(&self, stage: usize) -> Vec<usize> {
        let first = |stage| self.all.partition_point(|arrival| arrival.stage < stage);
        ranked((first(stage)..first(stage + 1)).collect(), &|index| {
            -self.all[index].kept.iter().map(|&count| i64::from(count)).sum::<i64>()
        })
    }

    /// A stage as each player can find it.
    fn books(&self, stage: usize) -> Vec<Rulebook> {
        let book = |arrival: usize| self.campaign.book(stage, &self.all[arrival].kept);
        self.in_stage(stage).into_iter().map(book).collect()
    }

    /// A walk through the stage before an arrival that leaves no more than that arrival's items.
    pub fn walk_to(&self, to: usize, work: &mut Work) -> Option<Vec<Pos>> {
        let StageArrival { stage, ref kept, .. } = self.all[to];
        let leads_there =
            |&from: &usize| self.all[from].is_sure && self.all[from].next.contains(&to);
        self.in_stage(stage - 1).into_iter().rev().filter(leads_there).find_map(|from| {
            let enough = &self.campaign.stages[stage].enough;
            let scarce = (0..kept.len()).filter(|&item| kept[item] < enough[item]);
            let most: Vec<_> =
                scarce.map(|item| (self.campaign.kinds[item], kept[item].into())).collect();
            self.search(from, work, &mut |book, work| departures::poor_walk(book, &most, work))
                .ok()?
        })
    }

    /// A way to lose, among the arrivals that are sure or among the others.
    fn lock(&self, is_sure: bool, work: &mut Work) -> Result<Option<CampaignLock>, OutOfWork> {
        for from in self.indices().filter(|&from| self.can_win(from)) {
            let is_lost = |&&to: &&usize| self.all[to].is_sure == is_sure && !self.can_win(to);
            if let Some(&to) = self.all[from].next.iter().find(is_lost) {
                return Ok(Some(CampaignLock::Between(from, to)));
            }
        }
        for arrival in self.indices().filter(|&at| self.all[at].is_sure == is_sure) {
            if let Some(at) = self.search(arrival, work, &mut soft_lock::losing_room)? {
                return Ok(Some(CampaignLock::Within(arrival, at)));
            }
        }
        Ok(None)
    }

    /// An arrival from which the game can be won without entering any of these rooms of the whole.
    pub fn skipping(&self, rooms: &[usize], work: &mut Work) -> Result<Option<usize>, OutOfWork> {
        let stage = self.campaign.stage_at((rooms[0] / self.campaign.whole.cols, 0));
        let first_room = self.campaign.stages[stage].rooms.start;
        let rooms: Vec<usize> = rooms.iter().map(|room| room - first_room).collect();
        for arrival in self.in_stage(stage) {
            let may_skip = &mut |book: &Rulebook, work: &mut Work| {
                Ok(walk_around(book, &rooms, work)?.is_some())
            };
            if !self.can_win(arrival) || !self.search(arrival, work, may_skip)? {
                continue;
            }
            let without = self.departures(arrival, &rooms, work)?;
            let is_as_good = |&next: &usize| self.can_win(next) && self.is_covered(next, &without);
            if self.all[arrival].next.iter().any(is_as_good) {
                return Ok(Some(arrival));
            }
        }
        Ok(None)
    }
}
