//! One search over the states, from a range of starting healths.
//!
//! A label is a way to a state. The starting health rises only when no label can go on with less,
//! so the first win has the least. That needs a sum of effects that does not depend on the starting
//! health, so under a cap, or with potions that refill, the range is a single health.

use alloc::vec;
use alloc::vec::Vec;

use super::frontier::CyclicFrontier;
use super::leaps::{Leap, LeapFinder, LeapQuery};
use super::lower_bound::{LowerBound, Prices};
use crate::game::mechanics::{Prospect, enter};
use crate::game::memory::has;
use crate::game::rulebook::Rulebook;
use crate::grid::room::health_after;
use crate::mechanic::stored::Stored;
use crate::search::queue::Queue;
use crate::search::space::free_floor::FreeFloor;
use crate::search::space::graph::{Graph, NEVER};
use crate::search::space::states::States;
use crate::search::space::walk::Walk;
use crate::search::work::{OutOfWork, Work};

/// What offering one label and keeping it cost, of the work limit.
const OFFER_STEPS: usize = 25;
const LABEL_STEPS: usize = 100;
const NO_LABEL: u32 = u32::MAX;
const WASTE_WEIGHT: i64 = 4;
const TUNED_EVERY: u32 = 16;

/// How a search treats the cap.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cap {
    Ignored,
    /// It holds, but the prunings are those for none. Losing proves something only if it never bit.
    PrunedAsIfNone,
    Exact,
}

/// What stays the same from one search to the next.
pub(super) struct SearchContext<'a> {
    pub graph: &'a Graph<'a>,
    /// The memory in node 0.
    pub memory: Vec<u64>,
    pub bound: LowerBound<'a>,
    /// The prices for each zone, if the bound is used.
    pub prices: Option<Vec<Prices>>,
    /// Whether some room heals on every entry.
    pub refills: bool,
    /// The bit and the effect of each `once` that heals.
    potions: Vec<(usize, i64)>,
    /// The most that one step heals, if any room that was entered can be reached again for free.
    greatest_gain: Option<i64>,
}

impl<'a> SearchContext<'a> {
    pub fn new(graph: &'a Graph<'a>, memory: Vec<u64>, work: &mut Work) -> Result<Self, OutOfWork> {
        let book = graph.book;
        let refills = graph.nodes.iter().any(|node| book.effect(node.place) > 0);
        let gains = |mechanics: &'a [Stored]| {
            mechanics.iter().filter_map(|mechanic| {
                if let Stored::Once { bit, effect: effect @ 1.. } = *mechanic {
                    Some((bit, effect))
                } else {
                    None
                }
            })
        };
        let potions: Vec<_> = graph.nodes.iter().flat_map(|node| gains(node.mechanics)).collect();
        let is_free =
            graph.arcs.iter().all(|arc| arc.toll == 0 && arc.change == 0) && book.is_reversible();
        let greatest_gain = graph
            .nodes
            .iter()
            .map(|node| gains(node.mechanics).map(|gain| gain.1).sum())
            .max()
            .filter(|_| is_free);
        let mut bound = LowerBound::new(graph, &memory);
        // Where every step costs and nothing else does, a tree is so far below a tour that the
        // bound only takes time.
        let has_once = book.mechanics().any(|mechanic| matches!(mechanic, Stored::Once { .. }));
        let has_costs = has_once
            || (book.options.step_cost == 0
                && graph.arcs.iter().any(|arc| arc.toll > 0 || arc.change < 0));
        let prices =
            (has_costs && !refills).then(|| bound.choose_zones(0, &memory, work)).transpose()?;
        Ok(Self { graph, memory, bound, prices, refills, potions, greatest_gain })
    }
}

/// What is asked of one search. Its healths are those in node 0.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub least: i64,
    pub most: i64,
    pub cap: Cap,
    /// Whether to do without the bound, which takes nine tenths of the work, and to go on from the
    /// labels that have squandered least.
    pub skips_bound: bool,
    /// If the most loot is sought: a total that is known, and one that cannot be passed.
    pub loot: Option<(u64, u64)>,
}

#[derive(Clone, Copy)]
struct Label {
    state: u32,
    before: u32,
    /// Its arcs are in `arcs` from here up to those of the next label, the last first.
    arcs: u32,
    /// The label from which a circuit led here, which is repeated until it gains no more.
    circuit: u32,
    /// The offset of its prices, once it has been looked at; before that, of those that it inherits.
    prices: u32,
    depth: u32,
    /// Its health less the starting health.
    sum: i64,
    /// The least starting health that survives it.
    need: i64,
    /// The health that it has lost, with what the cap cut off counted several times.
    health_wasted: i64,
    is_settled: bool,
}

/// The best that is known of a state.
#[derive(Clone, Copy)]
struct Best {
    /// The sum and the need of the best label offered.
    offered: (i64, i64),
    /// The sum of the best label settled.
    settled: i64,
}

pub(super) struct BestFirst<'a, 'b> {
    context: &'b mut SearchContext<'a>,
    task: Task,
    /// The starting health in hand. No less wins, unless the cap bit a hasty search.
    pub hp: i64,
    pub cap_has_cut: bool,
    /// The best win, with its loot.
    pub win: Option<(usize, u64)>,
    labels: Vec<Label>,
    arcs: Vec<u32>,
    prices: Vec<Prices>,
    states: States,
    best: Vec<Best>,
    /// The labels that can go on with `hp`, and the rest by the health that they need.
    now: CyclicFrontier,
    later: Queue,
    floor: FreeFloor,
    leap_finder: LeapFinder<'a>,
}

impl<'a, 'b> BestFirst<'a, 'b> {
    pub fn new(context: &'b mut SearchContext<'a>, task: Task) -> Self {
        Self {
            task,
            hp: task.least,
            cap_has_cut: false,
            win: None,
            labels: Vec::new(),
            arcs: Vec::new(),
            prices: context.prices.clone().unwrap_or_default(),
            states: States::new(context.memory.len()),
            best: Vec::new(),
            now: CyclicFrontier::default(),
            later: Queue::default(),
            floor: FreeFloor::new(context.graph),
            leap_finder: LeapFinder::new(context.graph),
            context,
        }
    }

    /// Runs until it has the win that is sought, or knows that there is none.
    pub fn run(&mut self, work: &mut Work) -> Result<(), OutOfWork> {
        work.spend(LABEL_STEPS + self.context.graph.nodes.len())?;
        let mut memory = self.context.memory.clone();
        let state = self.state(0, &memory) as u32;
        self.labels.push(Label {
            state,
            before: NO_LABEL,
            arcs: 0,
            circuit: NO_LABEL,
            prices: 0,
            depth: 0,
            sum: 0,
            need: 1,
            health_wasted: 0,
            is_settled: false,
        });
        self.now.push(0, 0, 0);
        while self.win.is_none_or(|win| self.task.loot.is_some_and(|loot| win.1 < loot.1)) {
            let label = match self.now.pop() {
                Some(label) => label,
                None => {
                    let Some(need) = self.later.least() else { break };
                    self.hp = need as i64;
                    while self.later.least() == Some(need)
                        && let Some((_, label)) = self.later.pop()
                    {
                        self.wait(label, self.hp, 0);
                    }
                    continue;
                }
            };
            if let Some(label) = self.settle(label, &mut memory, work)? {
                self.expand(label, &memory, work)?;
            }
        }
        Ok(())
    }

    fn book(&self) -> &'a Rulebook {
        self.context.graph.book
    }

    fn state(&mut self, node: usize, memory: &[u64]) -> usize {
        let state = self.states.number(node, memory);
        if state == self.best.len() {
            self.best.push(Best { offered: (-NEVER, NEVER), settled: -NEVER });
        }
        state
    }

    /// Queues a label that is thought to need this starting health, had the cap not cut off `waste`.
    fn wait(&mut self, label: usize, need: i64, waste: i64) {
        if need <= self.hp {
            let own = &self.labels.as_slice()[label];
            let rank = if self.task.skips_bound {
                own.health_wasted + self.context.bound.to_exit[self.states.node(own.state as usize)]
            } else {
                need + waste
            };
            self.now.push(own.depth as usize, (rank + NEVER) as u64, label);
        } else if need <= self.task.most {
            self.later.push(need as u64, label);
        }
    }

    /// The greatest sum that the cap allows.
    fn ceiling(&self) -> i64 {
        if self.task.cap == Cap::Ignored {
            NEVER
        } else {
            self.book().options.max_hp as i64 - self.hp
        }
    }

    /// Whether the cap could bite on some walk from a label.
    fn is_cap_in_reach(&self, sum: i64, memory: &[u64]) -> bool {
        let left = self.context.potions.iter().filter(|potion| !has(memory, potion.0));
        self.context.refills || sum + left.map(|potion| potion.1).sum::<i64>() > self.ceiling()
    }

    /// Takes all that is free to take, and gives the label that is then to go on, with its memory.
    fn settle(
        &mut self,
        mut index: usize,
        memory: &mut [u64],
        work: &mut Work,
    ) -> Result<Option<usize>, OutOfWork> {
        let graph = self.context.graph;
        let ceiling = self.ceiling();
        let seeks_loot = self.task.loot.is_some();
        let mut label = self.labels.as_slice()[index];
        memory.copy_from_slice(self.states.memory(label.state as usize));
        if label.is_settled || label.sum <= self.best.as_slice()[label.state as usize].settled {
            return Ok(label.is_settled.then_some(index));
        }
        loop {
            let node = self.states.node(label.state as usize);
            let mut cost = LABEL_STEPS / 4;
            if graph.book.is_won(graph.nodes.as_slice()[node].place, memory) {
                self.record_win(index, memory);
                return Ok(None);
            }
            let may_drink = self.task.cap != Cap::Exact || !self.is_cap_in_reach(label.sum, memory);
            let mut declined = false;
            let wanted = &mut |node: usize, prospect: Prospect| {
                let fits = !prospect.heals
                    || label.sum + enter(graph.nodes[node].mechanics, &mut memory.to_vec())
                        <= ceiling;
                declined |= !fits;
                // Where loot is sought, a win must not come any earlier.
                let may_end =
                    prospect.has_goal || graph.book.is_won(graph.nodes[node].place, memory);
                fits && (may_drink || !prospect.heals) && !(seeks_loot && may_end)
            };
            let found = self.floor.flood(graph, node, memory, wanted, &mut cost);
            self.cap_has_cut |= declined;
            work.spend(cost + if found { LABEL_STEPS + 4 * memory.len() } else { 0 })?;
            if !found {
                break;
            }
            let last = self.floor.found.len() - 1;
            let arcs = self.arcs.len() as u32;
            let node = self.floor.found[last].0;
            self.arcs.extend(self.floor.arcs_to(last).iter().rev().map(|&arc| arc as u32));
            let sum = label.sum + enter(graph.nodes[node].mechanics, memory);
            label = Label {
                state: self.state(node, memory) as u32,
                before: index as u32,
                arcs,
                circuit: NO_LABEL,
                depth: label.depth + 1,
                sum,
                ..label
            };
            index = self.labels.len();
            self.labels.push(label);
        }
        let shared = if self.floor.found.len() > 1 {
            self.state(self.floor.least(), memory)
        } else {
            label.state as usize
        };
        let best = self.best.as_mut_slice();
        if label.sum <= best[shared].settled {
            return Ok(None);
        }
        best[shared].settled = label.sum;
        self.labels.as_mut_slice()[index].is_settled = true;
        Ok(Some(index))
    }

    fn record_win(&mut self, label: usize, memory: &[u64]) {
        let Some((known, _)) = self.task.loot else { return self.win = Some((label, 0)) };
        let loot = self.book().mechanics().map(|mechanic| match mechanic {
            Stored::Loot { bit, amount } if has(memory, bit) => amount,
            _ => 0,
        });
        let loot = loot.sum();
        if loot > self.win.map_or(known, |win| win.1) {
            self.win = Some((label, loot));
        }
    }

    /// Bounds a label, and offers its leaps.
    fn expand(&mut self, index: usize, memory: &[u64], work: &mut Work) -> Result<(), OutOfWork> {
        let mut label = self.labels.as_slice()[index];
        let node = self.states.node(label.state as usize);
        let health = self.hp + label.sum;
        let mut zone = None;
        if self.context.prices.is_some() && !self.task.skips_bound {
            let (radius, need) = self.bound(&mut label, node, memory, work)?;
            self.labels[index] = label;
            if need > health {
                self.wait(index, need - label.sum, 0);
                return Ok(());
            }
            zone = Some((radius, need));
        }
        // With a bound most leaps are never needed, so they are found as the health rises.
        let most = if zone.is_some() {
            self.task.most.min(self.hp + self.context.bound.scale / 2)
        } else {
            self.task.most
        };
        let ends_at_costs = self.task.cap == Cap::Exact
            && self.context.greatest_gain.is_none_or(|gain| label.sum + gain > self.ceiling())
            && self.is_cap_in_reach(label.sum, memory);
        let bound = zone.map(|(radius, need)| (&self.context.bound, radius, need));
        let left_out = self.leap_finder.find(
            &LeapQuery { node, memory, most: most + label.sum, ends_at_costs, bound },
            work,
        )?;
        self.wait(index, left_out - label.sum, 0);
        self.now.turn_to(label.depth as usize + 1);
        let mut i = 0;
        while i < self.leap_finder.leaps.len() {
            self.offer(index, &label, self.leap_finder.leaps.as_slice()[i], work)?;
            i += 1;
        }
        Ok(())
    }

    /// The zone that bounds a label best and its need. Unless that is too much, the bound's costs
    /// are left as that zone leaves them.
    fn bound(
        &mut self,
        label: &mut Label,
        node: usize,
        memory: &[u64],
        work: &mut Work,
    ) -> Result<(i64, i64), OutOfWork> {
        let bound = &mut self.context.bound;
        let health = self.hp + label.sum;
        let first = self.prices.len();
        self.prices
            .extend_from_within(label.prices as usize..label.prices as usize + bound.radii.len());
        label.prices = first as u32;
        let mut best = (0, -NEVER);
        let mut last = 0;
        for zone in 0..bound.radii.len() {
            if best.1 <= health && !bound.is_within(node, bound.radii[zone]) {
                let need = bound.need(
                    node,
                    memory,
                    bound.radii[zone],
                    &self.prices[first + zone],
                    work,
                )?;
                best = if need > best.1 { (zone, need) } else { best };
                last = zone;
            }
        }
        let radius = bound.radii[best.0];
        let prices = &mut self.prices[first + best.0];
        // Once the cap has bitten, it decides more than the keys do.
        let is_due = !self.cap_has_cut || label.state.is_multiple_of(TUNED_EVERY);
        if best.1 <= health && bound.has_prices() && is_due {
            best.1 = bound.tune((node, memory), radius, prices, best.1, (health, false), work)?;
            last = usize::MAX;
        }
        if best.1 <= health && last != best.0 {
            bound.need(node, memory, radius, prices, work)?;
        }
        Ok((radius, best.1))
    }

    fn offer(
        &mut self,
        index: usize,
        from: &Label,
        leap: Leap,
        work: &mut Work,
    ) -> Result<(), OutOfWork> {
        let words = self.context.memory.len();
        work.spend(OFFER_STEPS + 2 * words)?;
        let mut sum = from.sum - leap.loss + leap.change;
        let ceiling = self.ceiling();
        let mut waste = 0;
        if sum > ceiling {
            // What would not fit even at 1 health is no fault of this leap.
            waste = (sum - ceiling).min(from.sum - leap.loss + self.hp - 1);
            sum = ceiling;
            self.cap_has_cut = true;
        }
        let lowest = from.sum - leap.loss + if leap.change < 0 { leap.change } else { 0 };
        let need = if 1 - lowest > from.need { 1 - lowest } else { from.need };
        let state = self.states.number(
            leap.node,
            &self.leap_finder.memories.as_slice()[leap.memory..leap.memory + words],
        );
        if state == self.best.len() {
            self.best.push(Best { offered: (-NEVER, NEVER), settled: -NEVER });
        }
        let best = self.best.as_slice()[state];
        if sum <= best.settled
            || (sum <= best.offered.0 && (best.offered.1 <= need || best.offered.1 <= self.hp))
        {
            return Ok(());
        }
        work.spend(LABEL_STEPS + 4 * words)?;
        let arcs = self.arcs.len() as u32;
        let depth = from.depth + leap.is_progress as u32;
        self.leap_finder.arcs_of(&leap, &mut self.arcs);
        let mut label = Label {
            state: state as u32,
            before: index as u32,
            arcs,
            circuit: NO_LABEL,
            prices: from.prices,
            depth,
            sum,
            need,
            health_wasted: from.health_wasted + from.sum - lowest + WASTE_WEIGHT * waste,
            is_settled: false,
        };
        self.labels.push(label);
        let mut estimate = leap.need - from.sum;
        if self.context.refills {
            label = self.repeat_circuit(work)?;
            estimate = self.hp.min(self.context.bound.to_exit[leap.node].min(1 << 40) - label.sum);
        }
        if label.sum >= best.offered.0 {
            self.best.as_mut_slice()[state].offered = (label.sum, need);
        }
        self.wait(self.labels.len() - 1, estimate, waste);
        Ok(())
    }

    /// If the newest label closes a circuit that gains health, gives it all that repeating gains.
    fn repeat_circuit(&mut self, work: &mut Work) -> Result<Label, OutOfWork> {
        let index = self.labels.len() - 1;
        let label = self.labels[index];
        let mut circuit = vec![index];
        let mut earlier = if self.best[label.state as usize].offered.0 > -NEVER || label.state == 0
        {
            label.before
        } else {
            NO_LABEL
        };
        while let Some(other) =
            self.labels.get(earlier as usize).filter(|other| other.depth == label.depth)
        {
            work.spend(OFFER_STEPS / 4)?;
            if other.state == label.state && other.sum < label.sum {
                let ceiling = self.ceiling();
                let arcs = &self.context.graph.arcs;
                let way =
                    circuit.iter().rev().flat_map(|&own| self.arcs_of(own)).map(|arc| arcs[arc]);
                let sum =
                    way.fold(ceiling, |sum, arc| health_after(sum - arc.toll, arc.change, ceiling));
                self.labels[index] = Label { sum, circuit: earlier, ..label };
                self.cap_has_cut = true;
                break;
            } else if other.circuit != NO_LABEL {
                // What comes out of a circuit does not depend on what went in.
                break;
            }
            circuit.push(earlier as usize);
            earlier = other.before;
        }
        Ok(self.labels[index])
    }

    fn arcs_of(&self, label: usize) -> impl Iterator<Item = usize> {
        let end = self.labels.get(label + 1).map_or(self.arcs.len(), |next| next.arcs as usize);
        self.arcs[self.labels[label].arcs as usize..end].iter().rev().map(|&arc| arc as usize)
    }

    /// The walk of the best win.
    pub fn walk(&self) -> Option<Walk> {
        let before = |&label: &usize| {
            Some(self.labels[label].before as usize).filter(|&before| before != NO_LABEL as usize)
        };
        let mut chain: Vec<usize> = core::iter::successors(Some(self.win?.0), before).collect();
        chain.reverse();
        let graph = self.context.graph;
        let mut stops = Walk { places: vec![graph.nodes[0].place], circuits: Vec::new() };
        let mut ends = Vec::new();
        for &label in &chain {
            let nodes = self.arcs_of(label).map(|arc| graph.nodes[graph.arcs[arc].to]);
            stops.places.extend(nodes.filter(|node| !node.is_plain).map(|node| node.place));
            ends.push(stops.places.len() - 1);
            if let Ok(first) = chain.binary_search(&(self.labels[label].circuit as usize)) {
                stops.circuits.push((ends[first], stops.places.len() - 1));
            }
        }
        Some(stops.filled_in(graph.book))
    }
}
