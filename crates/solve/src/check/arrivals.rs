//! The checks of a campaign, whatever the health.
//!
//! An *arrival* is a stage with the kept items that some walk enters it with. What can happen in a stage
//! depends on nothing else, so each check is made on each arrival as on a level of its own. If every
//! arrival can be won and has no soft lock, then so by induction can the campaign, from any state.

use alloc::vec;
use alloc::vec::Vec;

use dungeon_level::grid::pos::Pos;

use super::explorer::{Explorer, Pickups};
use super::required::walk_around;
use super::{reached, soft_lock};
use crate::game::campaign::{Campaign, Kept};
use crate::game::ending::watching;
use crate::game::mechanics::Traits;
use crate::game::memory::{bits_of, has, set};
use crate::game::rulebook::Rulebook;
use crate::game::variants::bare;
use crate::search::general::driver::any_walk;
use crate::search::work::{OutOfWork, Work};

pub(crate) struct Arrival {
    pub stage: usize,
    pub kept: Kept,
    /// The indices of the arrivals that a win of this one can lead to.
    pub next: Vec<usize>,
    /// The most stages that can be won in all by a player who has come here.
    pub stages_won: usize,
}

/// Every arrival, stage by stage. The last is one after the last stage, if the campaign can be won.
pub(crate) struct Arrivals<'a> {
    pub campaign: &'a Campaign<'a>,
    pub all: Vec<Arrival>,
}

/// How a campaign can be lost for good.
pub(crate) enum Lock {
    /// A walk in this arrival loses in this room of its stage.
    Within(usize, Pos),
    /// The first of these arrivals can win the game, and leads to the second, which cannot.
    Between(usize, usize),
}

impl<'a> Arrivals<'a> {
    pub fn of(campaign: &'a Campaign<'a>, work: &mut Work) -> Result<Self, OutOfWork> {
        let arrival = |stage, kept| Arrival { stage, kept, next: Vec::new(), stages_won: stage };
        let first = arrival(0, campaign.useful(0, &campaign.first_kept()));
        let mut found = Self { campaign, all: vec![first] };
        let mut done = 0;
        while let Some(&Arrival { stage, .. }) = found.all.get(done)
            && stage < campaign.stages.len()
        {
            for kept in found.search(done, work, |book, work| found.wins(done, book, &[], work))? {
                let all = &mut found.all;
                let known =
                    (done..all.len()).find(|&at| all[at].stage > stage && all[at].kept == kept);
                let next = known.unwrap_or(all.len());
                all.extend(known.is_none().then(|| arrival(stage + 1, kept)));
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
        run: impl FnOnce(&Rulebook, &mut Work) -> Result<T, OutOfWork>,
    ) -> Result<T, OutOfWork> {
        let book = self.campaign.book(self.all[arrival].stage, &self.all[arrival].kept);
        work.spend(book.copy_steps())?;
        work.lend(book.options.work_limit, |work| run(&book, work))
    }

    /// The kept items with which an arrival can be won, without entering the `barred` rooms.
    ///
    /// More items never shut a way, so all but the kept ones are picked up at once. Only the thing that
    /// is collected last can end a walk early, so each is left lying in turn.
    fn wins(
        &self,
        arrival: usize,
        book: &Rulebook,
        barred: &[usize],
        work: &mut Work,
    ) -> Result<Vec<Kept>, OutOfWork> {
        let campaign = self.campaign;
        let Arrival { stage, kept, .. } = &self.all[arrival];
        let (fewest, most) = campaign.bounds_after(*stage, kept);
        let open: Vec<usize> = (0..kept.len()).filter(|&item| fewest[item] < most[item]).collect();
        let kinds: Vec<usize> = open.iter().map(|&item| campaign.kinds[item]).collect();
        let unbarred = bare(&watching(book, &kinds));
        let book = &unbarred.with_barriers(&[barred.to_vec()]);
        let mut memory = book.first_memory();
        if !barred.is_empty() {
            set(&mut memory, unbarred.bits);
        }
        if any_walk(book, book.start(), &memory, work)?.is_none() {
            return Ok(Vec::new());
        } else if open.is_empty() {
            return Ok(vec![most]);
        }
        let mut counted = book.blank();
        for traits in book.mechanics().map(Traits::of) {
            if let (Some(bit), Some((kind, _))) = (traits.bit, traits.count_change())
                && kinds.contains(&kind)
            {
                set(&mut counted, bit);
            }
        }
        let choices = open.iter().map(|&item| u64::from(most[item] - fewest[item]) + 1);
        let choices = choices.fold(1, u64::saturating_mul);
        let mut lasts: Vec<_> =
            bits_of(&book.goals).into_iter().filter(|&bit| !has(&memory, bit)).map(Some).collect();
        lasts.extend(lasts.is_empty().then_some(None));
        let mut wins = Vec::new();
        for last in lasts {
            let mut lying = counted.clone();
            last.into_iter().for_each(|bit| set(&mut lying, bit));
            work.spend(book.copy_steps())?;
            let mut explorer =
                Explorer::new(book, book.start(), &memory, Pickups::But(&lying), work)?;
            let mut unseen = vec![0];
            while let Some(state) = unseen.pop() {
                if explorer.is_won[state] {
                    let mut left = most.clone();
                    let held = campaign.held(book, explorer.states.memory(state));
                    open.iter().for_each(|&item| left[item] = held[item].min(most[item]));
                    wins.extend((!wins.contains(&left)).then_some(left));
                    if wins.len() as u64 == choices {
                        return Ok(wins);
                    }
                    continue;
                }
                for opening in explorer.openings(state, work)? {
                    let known = explorer.states.len;
                    unseen.extend((explorer.take(state, opening, work)? == known).then_some(known));
                }
            }
        }
        Ok(wins)
    }

    /// For each room of the whole, whether some walk enters it.
    pub fn entered(&self, work: &mut Work) -> Result<Vec<bool>, OutOfWork> {
        let mut entered = vec![false; self.campaign.whole.rooms.len()];
        for arrival in self.indices() {
            let own = self
                .search(arrival, work, |book, work| reached::from_the_start(book.clone(), work))?;
            let rooms = self.campaign.stages[self.all[arrival].stage].rooms.clone();
            entered[rooms].iter_mut().zip(own).for_each(|(known, is_entered)| *known |= is_entered);
        }
        Ok(entered)
    }

    /// A stage as each player can find it.
    pub fn books(&self, stage: usize) -> Vec<Rulebook> {
        let own = self.all.iter().filter(|arrival| arrival.stage == stage);
        own.map(|arrival| self.campaign.book(stage, &arrival.kept)).collect()
    }

    /// A way to lose a campaign that can be won.
    pub fn lock(&self, work: &mut Work) -> Result<Option<Lock>, OutOfWork> {
        for from in self.indices().filter(|&from| self.can_win(from)) {
            if let Some(&to) = self.all[from].next.iter().find(|&&to| !self.can_win(to)) {
                return Ok(Some(Lock::Between(from, to)));
            }
        }
        for arrival in self.indices() {
            let last_room = |book: &Rulebook, work: &mut Work| {
                let walk = soft_lock::find(book, work)?;
                Ok(walk.and_then(|walk| Some(book.pos(*walk.places.last()?))))
            };
            if let Some(at) = self.search(arrival, work, last_room)? {
                return Ok(Some(Lock::Within(arrival, at)));
            }
        }
        Ok(None)
    }

    /// An arrival from which the game can be won without entering any of these rooms of the whole.
    pub fn skipping(&self, rooms: &[usize], work: &mut Work) -> Result<Option<usize>, OutOfWork> {
        let stage = self.campaign.stage_at((rooms[0] / self.campaign.whole.cols, 0));
        let first_room = self.campaign.stages[stage].rooms.start;
        let rooms: Vec<usize> = rooms.iter().map(|room| room - first_room).collect();
        for arrival in self.indices().filter(|&at| self.all[at].stage == stage && self.can_win(at))
        {
            let skips = |book: &Rulebook, work: &mut Work| {
                if walk_around(book, &rooms, work)?.is_none() {
                    return Ok(false);
                }
                let wins = self.wins(arrival, book, &rooms, work)?;
                let mut next = self.all[arrival].next.iter();
                Ok(next.any(|&next| self.can_win(next) && wins.contains(&self.all[next].kept)))
            };
            if self.search(arrival, work, skips)? {
                return Ok(Some(arrival));
            }
        }
        Ok(None)
    }
}
