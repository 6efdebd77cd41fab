//! What the explored part of a game proves of its least health and its margin.
//!
//! The states at the edge of the graph count once as lost, which gives walks that really win, and once
//! as won, which gives a health that no walk can do without.
//!
//! A walk keeps a margin of `m` just if it wins with `m` less of both the starting health and the cap,
//! since its health is then `m` less after every move. So the margin is found by bisection.

use dungeon_solve::search::plans::Plans;

use crate::explored::Explored;
use crate::game::Game;
use crate::least_health::{Backwards, Unexpanded};
use crate::outcome::{Failure, Health, Played, Win};

type Walk<M> = Result<Option<Played<M>>, Failure<M>>;

/// A graph, and the limits on what is worked out from it.
pub(crate) struct Survey<'a, G: Game> {
    pub explored: &'a Explored<'a, G>,
    pub backwards: Backwards<'a>,
    pub most_plans: usize,
    pub most_moves: usize,
}

impl<G: Game> Survey<'_, G> {
    /// Needs that are enough under a cap.
    pub fn plans(&self, max_hp: u32) -> Plans {
        self.backwards.plans(Unexpanded::Lose, max_hp, self.most_plans)
    }

    /// A lower bound on `min_hp`, given the plans for this cap. It is `None` if no health within the cap wins.
    pub fn at_least(&self, plans: &Plans, max_hp: u32) -> Option<u32> {
        let least = |plans: &Plans| if plans.are_least { plans.need_of(0) } else { Some(1) };
        match plans.need_of(0) {
            Some(1) => Some(1),
            _ if self.explored.is_complete() => least(plans),
            _ => least(&self.backwards.plans(Unexpanded::Win, max_hp, self.most_plans)),
        }
    }

    /// The route of some plans, if they have one that is not too long.
    pub fn walk(&self, plans: &Plans) -> Walk<G::Move> {
        if plans.need_of(0).is_none() || plans.route(0).nth(self.most_moves).is_some() {
            return Ok(None);
        }
        let mut steps = plans.route(0).map(|edge| (edge.to as usize, Some(edge.change)));
        self.explored.tell(&mut steps).map(Some)
    }

    /// The win with the widest margin that the graph holds, and with the bounds on that margin.
    pub fn widen(
        &self,
        mut win: Win<G::Move>,
        health: Health,
    ) -> Result<Win<G::Move>, Failure<G::Move>> {
        let mut highest = win.most_margin;
        while let Some(kept) = win.margin.filter(|&kept| kept < highest) {
            let margin = kept + (highest - kept).div_ceil(2);
            let (start_hp, max_hp) = (health.start() - margin, health.max_hp - margin);
            let plans = self.plans(max_hp);
            let is_enough = |need: Option<u32>| need.is_some_and(|need| need <= start_hp);
            if is_enough(plans.need_of(0))
                && let Some(wider) = self.walk(&plans)?.and_then(|walk| walk.win(health))
            {
                win = win.joined(wider);
                continue;
            }
            highest = margin - 1;
            if !is_enough(self.at_least(&plans, max_hp)) {
                win.most_margin = highest;
            }
        }
        Ok(win)
    }
}
