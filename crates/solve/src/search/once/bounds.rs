//! What the search has proven so far.

use alloc::vec::Vec;

use super::stops::StopGraph;
use crate::search::answer::Aim;

/// The bounds on `min_hp`, and the plan behind the upper one.
pub(super) struct PlanBounds {
    /// No less health wins.
    pub lower: i64,
    /// This health wins, or it is `NEVER`.
    pub upper: i64,
    /// The stops of the route that gave `upper`, or `None` while no plan beats the route taken from
    /// the answer for potions that refill.
    pub plan: Option<Vec<usize>>,
    pub aim: Aim,
}

impl PlanBounds {
    /// Whether the bounds are close enough for the aim.
    pub fn are_settled(&self) -> bool {
        self.aim.is_met(self.lower, self.upper)
    }

    /// Keeps a plan if it needs less health than `upper`.
    pub fn offer(&mut self, graph: &StopGraph, plan: Vec<usize>) {
        let need = graph.needs_along(&plan)[0];
        if need < self.upper {
            self.upper = need;
            self.plan = Some(plan);
        }
    }
}
