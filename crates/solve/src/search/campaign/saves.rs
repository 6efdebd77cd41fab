//! What each stage of a campaign needs of the best and of the worst equipped player who enters it alive.
//!
//! More items never raise a stage's need. So all the players between the fewest items of a range and
//! some corner need more than a given health, if a player with that corner's items does. `Living` is asked
//! for a player within the farthest such corner, and the rest of the range is then treated alike. The best
//! player is found in the same way from the most items.

use alloc::vec::Vec;

use dungeon_level::{Level, Need, Pos};

use super::living::{Lives, Living, Traversals, exactly};
use crate::game::campaign::{Kept, StagedPuzzle};
use crate::search::space::graph::NEVER;
use crate::search::work::{OutOfWork, Work};

/// A living player who enters a stage, and needs more there than a retry gives.
pub struct LostSave {
    pub stage: usize,
    pub kept: Kept,
    pub need: Need,
    pub retry_hp: u32,
    /// The kept items of which more would help.
    pub lacking: Vec<usize>,
    /// The walk through the earlier stages, and those of them that it crosses after a retry.
    pub walk: Vec<Pos>,
    pub retried: Vec<usize>,
}

/// The players of one campaign, and what they need in another that has the same stages and kept items.
/// The two differ only where rooms are in doubt.
pub struct Saves<'a> {
    living: Living<'a>,
    needs: Traversals<'a>,
    lives: Lives,
}

impl<'a> Saves<'a> {
    /// `won` is the campaign of the `players` with a route that wins, and with its checkpoints recorded.
    pub fn new(
        players: &'a StagedPuzzle<'a>,
        needs: &'a StagedPuzzle<'a>,
        lives: Lives,
        won: Option<Level<'_>>,
    ) -> Self {
        Self { living: Living::new(players, lives, won), needs: Traversals::new(needs), lives }
    }

    /// Each stage's need at best and at worst, as far as this many steps of work for each stage tell.
    pub fn figures(&mut self, steps: u64) -> Vec<[Need; 2]> {
        let stages = 0..self.living.entrants.len();
        let mut work = Work(0);
        let mut figure = |stage, is_worst| {
            work.0 = work.0.saturating_add(steps / 2);
            self.extreme(stage, is_worst, &mut work).map_or(Need::Unknown, |found| as_need(found.0))
        };
        stages.map(|stage| [figure(stage, false), figure(stage, true)]).collect()
    }

    /// The worst lost save in the first stage that has one, of the stages up to `last`.
    ///
    /// # Errors
    ///
    /// With the stage in which this many steps of work ran out.
    pub fn first_lost(&mut self, last: usize, steps: u64) -> Result<Option<LostSave>, usize> {
        let work = &mut Work(steps);
        let Some(retry_hp) = self.lives.retry_hp else { return Ok(None) };
        for stage in 0..=last {
            let found = self.beyond(stage, retry_hp.into(), true, work).map_err(|_| stage)?;
            let Some(found) = found else { continue };
            let worst = work.lend(work.0 / 8, |work| self.extreme(stage, true, work));
            return Ok(Some(self.lost_save(stage, retry_hp, worst.unwrap_or(found), work)));
        }
        Ok(None)
    }

    fn need(&mut self, stage: usize, kept: &[i64], work: &mut Work) -> Result<i64, OutOfWork> {
        let traversal = self.needs.best(stage, &exactly(kept), None, 1, work)?;
        Ok(traversal.map_or(NEVER, |traversal| traversal.need))
    }

    /// The need of the worst or the best equipped player, and that player's index among the entrants.
    fn extreme(
        &mut self,
        stage: usize,
        is_worst: bool,
        work: &mut Work,
    ) -> Result<(i64, usize), OutOfWork> {
        let anybody = if is_worst { 0 } else { NEVER + 1 };
        let mut found = self.beyond(stage, anybody, is_worst, work)?.ok_or(OutOfWork)?;
        while let Some(further) = self.beyond(stage, found.0, is_worst, work)? {
            found = further;
        }
        Ok(found)
    }

    /// The need and the index of a player who needs more than `hp`, or less if `is_worst` is false.
    fn beyond(
        &mut self,
        stage: usize,
        hp: i64,
        is_worst: bool,
        work: &mut Work,
    ) -> Result<Option<(i64, usize)>, OutOfWork> {
        let is_beyond = |need: i64| if is_worst { need > hp } else { need < hp };
        let onward = if is_worst { 1 } else { -1 };
        // Each range is given by its corner that is the likeliest to be beyond, and by the opposite one.
        let ends = |&(fewest, most)| if is_worst { (fewest, most) } else { (most, fewest) };
        let (near, far): (Vec<i64>, Vec<i64>) = self.living.bounds[stage].iter().map(ends).unzip();
        let mut open = vec![(near, far)];
        while let Some((near, mut far)) = open.pop() {
            if !is_beyond(self.need(stage, &near, work)?) {
                continue;
            }
            let mut corner = near.clone();
            for item in 0..corner.len() {
                let mut within = corner[item];
                let mut past = far[item] + onward;
                corner[item] = far[item];
                while within + onward != past {
                    let holds = is_beyond(self.need(stage, &corner, work)?);
                    *if holds { &mut within } else { &mut past } = corner[item];
                    corner[item] = within.midpoint(past);
                }
                corner[item] = within;
                if within != far[item] {
                    let mut rest = near.clone();
                    rest[item] = past;
                    open.push((rest, far.clone()));
                    far[item] = within;
                }
            }
            let wanted = near.iter().zip(&corner).map(|(&a, &b)| (a.min(b), a.max(b))).collect();
            if let Some(index) = self.living.find(stage, &wanted, 1, 0, work)? {
                let kept = counts(&self.living.entrants[stage][index].kept);
                return Ok(Some((self.need(stage, &kept, work)?, index)));
            }
        }
        Ok(None)
    }

    fn lost_save(
        &mut self,
        stage: usize,
        retry_hp: u32,
        (need, mut index): (i64, usize),
        work: &mut Work,
    ) -> LostSave {
        let kept = self.living.entrants[stage][index].kept.clone();
        // Each item in turn is made as plentiful as it can be, unless that helps.
        let mut richer = counts(&kept);
        let mut lacking = Vec::new();
        for item in 0..kept.len() {
            richer[item] = self.living.bounds[stage][item].1;
            if self.need(stage, &richer, work).is_ok_and(|less| less < need) {
                richer[item] = kept[item].into();
                lacking.push(item);
            }
        }
        let mut walks = Vec::new();
        let mut retried = Vec::new();
        for stage in (1..=stage).rev() {
            let entrant = &self.living.entrants[stage][index];
            walks.push(&entrant.walk[..]);
            retried.extend(entrant.has_retried.then_some(stage - 1));
            index = entrant.before;
        }
        walks.reverse();
        retried.reverse();
        let need = as_need(need);
        LostSave { stage, kept, need, retry_hp, lacking, walk: walks.concat(), retried }
    }
}

fn counts(kept: &[u32]) -> Vec<i64> {
    kept.iter().map(|&count| count.into()).collect()
}

fn as_need(need: i64) -> Need {
    u32::try_from(need).map_or(Need::Never, Need::Health)
}
