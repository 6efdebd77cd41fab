//! Held and Karp's lower bound on the health that collecting many things costs.
//!
//! A winning walk visits the goals that are left in some order, and then an exit. Its legs between
//! goals form a spanning tree, so it loses at least a minimum spanning tree, the cheapest first leg
//! and the cheapest last one. Locks and monsters are left out, which only makes legs cheaper.
//!
//! Each goal has two legs, counting the first and the last leg too. So adding a *penalty* to every
//! leg of a goal, and taking it off twice, leaves the cost of a real walk as it is, but changes the
//! tree. Any penalties give a bound. They are tuned once, for the first state, by raising those of
//! goals with more than two legs.
//!
//! Where a win may leave some goals out, its legs form a forest with that many fewer edges. The
//! cheapest such forest is the minimum spanning tree without its dearest edges. A goal that is left
//! out counts as having two legs to itself, which cost only their penalties.

use alloc::vec::Vec;

use super::quota::{MOST_ITEMS, Pickup, Quota};
use crate::game::memory::has;
use crate::search::queue::settle;
use crate::search::space::graph::{Graph, NEVER};
use crate::search::work::{OutOfWork, Work};

/// With fewer goals the search needs no bound.
const FEWEST_GOALS: usize = 3;
/// Costs are multiplied by this, so that penalties can be fractions of a point of health.
const SCALE: i64 = 256;
/// The cost of a leg that cannot be walked. It is above every health, and sums do not overflow.
const NO_WAY: i64 = 1 << 48;
const TUNING_ROUNDS: usize = 300;

/// An item of the level's [`Quota`].
struct Goal {
    bit: usize,
    /// For each node, the least cost from there to this goal.
    from: Vec<i64>,
    /// For each goal, the cost of the cheaper direction between the two.
    legs: Vec<i64>,
    to_exit: i64,
}

pub(super) struct TourBound {
    goals: Vec<Goal>,
    /// How many of them a win may leave out.
    spare: usize,
    penalties: Vec<i64>,
    /// For each node its index in `goals`, if it has one.
    goal_at: Vec<Option<usize>>,
    /// The goals that the last state had left, and how many legs each had in its bound.
    left: Vec<usize>,
    degrees: Vec<i64>,
    /// That state's bound without its first leg. [`need`](Self::need) also takes off all the healing
    /// that the state has left.
    rest: i64,
}

/// For each node, the least cost from there to one of some nodes. A room's damage is counted as if
/// the player held all that resists it. No arc costs less than 0, since no room heals on every entry.
fn costs_to(graph: &Graph<'_>, ends: &[usize], work: &mut Work) -> Result<Vec<i64>, OutOfWork> {
    work.spend(20 * graph.nodes.len() + 4 * graph.arcs.len())?;
    let mut costs = vec![NO_WAY; graph.nodes.len()];
    ends.iter().for_each(|&end| costs[end] = 0);
    settle(&mut costs, NO_WAY, &|node, relax| {
        for &arc in &graph.into[node] {
            let arc = graph.arcs[arc];
            relax(arc.from, SCALE * (arc.toll - arc.change - graph.nodes[node].most_relief));
        }
    });
    Ok(costs)
}

impl TourBound {
    /// The bound, if steps cost health and several items are left to pick up. No room may heal on
    /// every entry.
    pub fn new(
        graph: &Graph<'_>,
        memory: &[u64],
        work: &mut Work,
    ) -> Result<Option<Self>, OutOfWork> {
        let book = graph.book;
        if book.options.step_cost == 0 {
            return Ok(None);
        }
        let Quota { items, spare } = Quota::of(graph, memory, work)?;
        if items.len() - spare < FEWEST_GOALS {
            return Ok(None);
        }
        let is_end = |&node: &usize| book.can_end_in(graph.nodes[node].place);
        let to_exit =
            costs_to(graph, &Vec::from_iter((0..graph.nodes.len()).filter(is_end)), work)?;
        let mut goals: Vec<Goal> = Vec::new();
        let mut goal_at = vec![None; graph.nodes.len()];
        for &Pickup { bit, node, .. } in &items {
            let from = costs_to(graph, &[node], work)?;
            let mut legs = Vec::new();
            for (earlier, item) in goals.iter_mut().zip(&items) {
                legs.push(earlier.from[node].min(from[item.node]));
                earlier.legs.extend(legs.last());
            }
            legs.push(0);
            goal_at[node] = Some(goals.len());
            goals.push(Goal { bit, from, legs, to_exit: to_exit[node] });
        }
        let penalties = vec![0; goals.len()];
        let degrees = penalties.clone();
        let mut bound =
            Self { goals, spare, penalties, goal_at, left: Vec::new(), degrees, rest: 0 };
        bound.tune(memory, work)?;
        Ok(Some(bound))
    }

    /// Subgradient ascent, with a step that shrinks from about half a mean leg to nothing.
    fn tune(&mut self, memory: &[u64], work: &mut Work) -> Result<(), OutOfWork> {
        let mut best = (self.cost(0, memory, work)?, self.penalties.clone());
        let mut step = best.0 / self.goals.len() as i64 / 2;
        for _ in 0..if best.0 < NO_WAY / 2 { TUNING_ROUNDS } else { 0 } {
            if step == 0 || self.degrees.iter().all(|&degree| degree == 2) {
                break;
            }
            for (penalty, degree) in self.penalties.iter_mut().zip(&self.degrees) {
                *penalty += step * (degree - 2);
            }
            let cost = self.cost(0, memory, work)?;
            if cost > best.0 {
                best = (cost, self.penalties.clone());
            }
            step -= step / 50 + 1;
        }
        self.penalties = best.1;
        Ok(())
    }

    /// The scaled bound for a state, by Prim's method. Fills in `left`, `degrees` and `rest`.
    fn cost(&mut self, node: usize, memory: &[u64], work: &mut Work) -> Result<i64, OutOfWork> {
        let goals = self.goals.as_slice();
        let penalties = self.penalties.as_slice();
        let degrees = self.degrees.as_mut_slice();
        self.left.clear();
        self.rest = 0;
        // The cheapest first and last leg, each with its goal.
        let mut first = (NEVER, 0);
        let mut last = (NEVER, 0);
        for goal in 0..goals.len() {
            degrees[goal] = 0;
            if !has(memory, goals[goal].bit) {
                self.left.push(goal);
                self.rest -= 2 * penalties[goal];
                let to_here = goals[goal].from.as_slice()[node] + penalties[goal];
                let to_exit = goals[goal].to_exit + penalties[goal];
                first = if to_here < first.0 { (to_here, goal) } else { first };
                last = if to_exit < last.0 { (to_exit, goal) } else { last };
            }
        }
        let left = self.left.as_mut_slice();
        work.spend(3 * goals.len() + left.len() * left.len() / 3)?;
        if left.len() <= self.spare {
            self.left.clear();
            return Ok(0);
        }
        degrees[first.1] += 1;
        degrees[last.1] += 1;
        self.rest += last.0;
        // `left[..joined]` are in the tree, and `nearest` has the leg by which each joined it. For
        // each other goal it has the cheapest leg to one of those.
        let nearest = &mut [(NEVER, 0); MOST_ITEMS];
        for joined in 1..left.len() {
            let newest = left[joined - 1];
            let legs = goals[newest].legs.as_slice();
            let mut best = joined;
            let mut i = joined;
            while i < left.len() {
                let cost = legs[left[i]] + penalties[newest] + penalties[left[i]];
                if cost < nearest[i].0 {
                    nearest[i] = (cost, newest);
                }
                if nearest[i].0 < nearest[best].0 {
                    best = i;
                }
                i += 1;
            }
            self.rest += nearest[best].0;
            degrees[nearest[best].1] += 1;
            degrees[left[best]] += 1;
            left.swap(best, joined);
            nearest.swap(best, joined);
        }
        self.leave_out(nearest, work)?;
        Ok(first.0 + self.rest)
    }

    /// Takes the `spare` dearest legs out of the tree, and leaves out the `spare` goals with the least
    /// penalties. For each goal of `left` but the first, `tree` has a leg's cost and its other end.
    fn leave_out(&mut self, tree: &mut [(i64, usize)], work: &mut Work) -> Result<(), OutOfWork> {
        let left = self.left.as_slice();
        let penalties = self.penalties.as_slice();
        let degrees = self.degrees.as_mut_slice();
        work.spend(self.spare * left.len() / 2)?;
        let is_left_out = &mut [false; MOST_ITEMS];
        for _ in 0..self.spare {
            let mut dearest = 1;
            let mut cheapest = (NEVER, 0);
            let mut i = 0;
            while i < left.len() {
                if i > 0 && tree[i].0 > tree[dearest].0 {
                    dearest = i;
                }
                if !is_left_out[i] && penalties[left[i]] < cheapest.0 {
                    cheapest = (penalties[left[i]], i);
                }
                i += 1;
            }
            self.rest += 2 * cheapest.0 - tree[dearest].0;
            degrees[left[cheapest.1]] += 2;
            degrees[left[dearest]] -= 1;
            degrees[tree[dearest].1] -= 1;
            is_left_out[cheapest.1] = true;
            tree[dearest].0 = -NEVER;
        }
        Ok(())
    }

    /// A lower bound on the health with which a state wins, if potions give back at most `healing`.
    pub fn need(
        &mut self,
        node: usize,
        memory: &[u64],
        healing: i64,
        work: &mut Work,
    ) -> Result<i64, OutOfWork> {
        let cost = self.cost(node, memory, work)?;
        let healing = SCALE * healing.min(NO_WAY / SCALE);
        self.rest -= healing;
        Ok(Self::health(cost - healing))
    }

    /// The same for the state of the last [`need`](Self::need), if it goes on to `node`. `loss` is
    /// the health that this costs, less what `node` heals. Such healing is taken off in `rest` too,
    /// which only makes the bound lower.
    pub fn need_by(&self, node: usize, loss: i64, work: &mut Work) -> Result<i64, OutOfWork> {
        let first_leg = |&goal: &usize| self.goals[goal].from[node] + self.penalties[goal];
        let least = match self.goal_at[node] {
            Some(goal) if self.left.contains(&goal) => Some(self.penalties[goal]),
            _ => {
                work.spend(4 * self.left.len())?;
                self.left.iter().map(first_leg).min()
            }
        };
        Ok(least.map_or(1, |leg| loss + Self::health(leg + self.rest)))
    }

    /// The health that survives a scaled cost.
    fn health(cost: i64) -> i64 {
        1 + (cost + SCALE - 1).div_euclid(SCALE)
    }
}
