//! What the search has proven so far.

use alloc::vec::Vec;

use super::stops::StopGraph;
use crate::search::answer::Aim;

pub(super) struct Progress {
    /// No less health wins.
    pub lower: i64,
    /// This health wins, or it is `NEVER`.
    pub upper: i64,
    /// The stops of the route that gave `upper`, unless that is still the first route.
    pub plan: Option<Vec<usize>>,
    pub aim: Aim,
}

impl Progress {
    pub fn are_settled(&self) -> bool {
        self.aim.is_met(self.lower, self.upper)
    }

    pub fn offer(&mut self, graph: &StopGraph, plan: Vec<usize>) {
        let need = graph.needs_along(&plan)[0];
        if need < self.upper {
            self.upper = need;
            self.plan = Some(plan);
        }
    }
}
