//! A lower bound on the health that a state needs, by dual ascent.
//!
//! The arcs by which a winning walk first enters each node form a tree, and the walk loses at least
//! that tree's costs less its potions. That is a prize-collecting Steiner tree. A moat grows
//! backwards from each potion out to its value, and then from what must be reached, and uses up the
//! costs that it crosses. No cost is used twice, so the moats' widths add up to a bound.
//!
//! Doors enter by a Lagrangian relaxation: each kind of key has a *price*, which its doors cost and
//! its keys pay back. Any prices give a bound, and they are tuned for the best.
//!
//! Potions near the exit do not help on the way there, so the same is done for some *zones* around
//! the exits, up to the first step into one.

use alloc::vec;
use alloc::vec::Vec;

use crate::game::memory::has;
use crate::mechanic::stored::Stored;
use crate::search::queue::Queue;
use crate::search::space::graph::{Arc, Graph, NEVER};
use crate::search::work::{OutOfWork, Work};

/// What settling one node and looking at one arc cost, of the work limit.
const NODE_STEPS: usize = 9;
const ARC_STEPS: usize = 1;
/// The most zones that are tried, and that are kept beside the exits themselves.
const ZONES_TRIED: usize = 12;
const ZONES_KEPT: usize = 2;
/// The most kinds of key that get a price.
const MOST_PRICED: usize = 8;

pub(super) type Prices = [i32; MOST_PRICED];

/// What a moat grows from.
#[derive(Clone, Copy, PartialEq)]
enum Prize {
    Health(i64),
    Keys { priced: usize, count: i64 },
    Goal,
}

/// What a node costs until its bit is set.
#[derive(Clone, Copy)]
struct Charge {
    node: usize,
    bit: usize,
    amount: i64,
    /// Whose price the amount is counted in, for a door.
    priced: Option<usize>,
}

pub(super) struct LowerBound<'a> {
    graph: &'a Graph<'a>,
    /// Each with its bit and its nodes.
    prizes: Vec<(Prize, usize, Vec<usize>)>,
    charges: Vec<Charge>,
    priced: Vec<usize>,
    /// For each arc, what it costs on every crossing.
    tolls: Vec<i64>,
    /// For each node, the least damage on the way to an exit.
    pub to_exit: Vec<i64>,
    /// Each zone is the nodes within its radius of an exit. A radius of -1 stands for winning.
    pub radii: Vec<i64>,
    /// For each arc, what the last bound left of its cost.
    pub left: Vec<i64>,
    /// The usual size of a cost.
    pub scale: i64,
    distances: Vec<i64>,
    settled: Vec<usize>,
    touched: Vec<usize>,
    queue: Queue,
    /// The work that has not been paid for yet.
    steps: usize,
}

impl<'a> LowerBound<'a> {
    pub fn new(graph: &'a Graph<'a>, memory: &[u64]) -> Self {
        let book = graph.book;
        let shared = graph.book.shared_bits();
        let max_hp = i64::from(graph.book.options.max_hp);
        let has_doors = |&kind: &usize| book.item_kinds[kind].can_be_spent();
        let priced: Vec<usize> =
            (0..book.item_kinds.len()).filter(has_doors).take(MOST_PRICED).collect();
        let price_of = |kind| priced.iter().position(|&own| own == kind);
        let mut prizes = Vec::<(Prize, usize, Vec<usize>)>::new();
        let mut charges = Vec::new();
        let mut prizes_of = vec![Vec::new(); book.bits];
        let mut tolls = vec![0; graph.arcs.len()];
        for (node, own) in graph.nodes.iter().enumerate() {
            let mut healing = 0;
            let mut damage = 0;
            // No step gains more than this, after all that it costs.
            let costs = own.mechanics.iter().map(|mechanic| (-mechanic.first_effect()).max(0));
            let most = max_hp - 1 + costs.sum::<i64>() + i64::from(book.options.step_cost)
                - book.effect(own.place).min(0);
            for &mechanic in own.mechanics {
                let mut add = |prize: Prize, bit: usize| match prizes_of[bit]
                    .iter()
                    .find(|&&i: &&usize| prizes[i].0 == prize)
                {
                    Some(&known) => prizes[known].2.push(node),
                    None => {
                        prizes_of[bit].push(prizes.len());
                        prizes.push((prize, bit, vec![node]));
                    }
                };
                match mechanic {
                    Stored::Once { bit, effect: effect @ 1.. } => {
                        add(Prize::Health(effect.min(most)), bit);
                        healing += effect;
                    }
                    Stored::Once { bit, effect } if !has(&shared, bit) && !has(memory, bit) => {
                        charges.push(Charge { node, bit, amount: -effect, priced: None });
                        damage -= effect;
                    }
                    Stored::Door { bit, kind, count } if !has(&shared, bit) => {
                        charges.extend(price_of(kind).map(|priced| Charge {
                            node,
                            bit,
                            amount: count,
                            priced: Some(priced),
                        }));
                    }
                    Stored::Item { bit, kind, count, is_goal } => {
                        price_of(kind)
                            .into_iter()
                            .for_each(|priced| add(Prize::Keys { priced, count }, bit));
                        if is_goal {
                            add(Prize::Goal, bit);
                        }
                    }
                    // Leaving out a cost or a lock only lowers the bound. A gain must never be left out.
                    Stored::Once { .. }
                    | Stored::Door { .. }
                    | Stored::Gate { .. }
                    | Stored::SwitchGate { .. } => {}
                    Stored::Switch { .. } | Stored::Loot { .. } | Stored::Passage(_) => {}
                }
            }
            for &i in &graph.into[node] {
                let Arc { toll, change, .. } = graph.arcs[i];
                // What no health survives is as good as a wall.
                let is_deadly = toll
                    .max(toll - change - healing)
                    .max(damage - healing - book.effect(own.place))
                    >= max_hp;
                tolls[i] = if is_deadly { NEVER } else { toll + (-change).max(0) };
            }
        }
        let rank = |prize: &Prize| match prize {
            Prize::Health(_) => 0,
            Prize::Keys { .. } => 1,
            Prize::Goal => 2,
        };
        let prizes = (0..3)
            .flat_map(|wanted| prizes.iter().filter(move |prize| rank(&prize.0) == wanted).cloned())
            .collect();
        let costs = charges
            .iter()
            .filter(|charge| charge.priced.is_none())
            .map(|charge| charge.amount)
            .chain(tolls.iter().copied());
        let (sum, count) = costs
            .filter(|cost| (1..NEVER).contains(cost))
            .fold((0, 0), |(sum, count), cost| (sum + cost, count + 1));
        let nodes = graph.nodes.len();
        let mut bound = Self {
            graph,
            prizes,
            charges,
            priced,
            left: tolls.clone(),
            tolls,
            to_exit: vec![0; nodes],
            radii: vec![-1],
            scale: (sum / count.max(1)).clamp(1, 1 << 24),
            distances: vec![NEVER; nodes],
            settled: Vec::new(),
            touched: Vec::new(),
            queue: Queue::default(),
            steps: 0,
        };
        if book.options.has_exits {
            bound.reset(memory, &[0; MOST_PRICED], -1);
            bound.spread(&bound.zone(-1), usize::MAX, NEVER);
            bound.to_exit = core::mem::replace(&mut bound.distances, vec![NEVER; nodes]);
            bound.touched.clear();
        }
        bound
    }

    /// Chooses the zones that bound a first state best, and gives the prices for each.
    pub fn choose_zones(
        &mut self,
        node: usize,
        memory: &[u64],
        work: &mut Work,
    ) -> Result<Vec<Prices>, OutOfWork> {
        let mut prices = [0; MOST_PRICED];
        let whole = self.need(node, memory, -1, &prices, work)?;
        let whole = self.tune((node, memory), -1, &mut prices, whole, (NEVER, true), work)?;
        let mut by_radius = Queue::default();
        let mut by_need = Queue::default();
        let mut tried = Vec::new();
        let potions = self.prizes.iter().filter(|prize| matches!(prize.0, Prize::Health(_)));
        for near in potions
            .flat_map(|prize| &prize.2)
            .flat_map(|&potion| &self.graph.into[potion])
            .map(|&arc| self.graph.arcs[arc])
        {
            by_radius.push(self.to_exit[near.to].min(self.to_exit[near.from]) as u64, 0);
        }
        while let Some((radius, _)) = by_radius.pop().filter(|_| tried.len() < ZONES_TRIED) {
            let radius = radius as i64;
            let mut own = prices;
            if radius < self.to_exit[node]
                && tried.last().is_none_or(|last: &(i64, Prices)| last.0 != radius)
            {
                let need = self.need(node, memory, radius, &own, work)?;
                let need =
                    self.tune((node, memory), radius, &mut own, need, (NEVER, true), work)?;
                if need + 2 * self.scale > whole {
                    by_need.push((NEVER - need) as u64, tried.len());
                }
                tried.push((radius, own));
            }
        }
        let kept: Vec<_> = core::iter::from_fn(|| by_need.pop())
            .take(ZONES_KEPT)
            .map(|best| tried[best.1])
            .collect();
        self.radii = [-1].into_iter().chain(kept.iter().map(|zone| zone.0)).collect();
        Ok([prices].into_iter().chain(kept.iter().map(|zone| zone.1)).collect())
    }

    /// Changes the prices while that raises the `best` [`need`](Self::need), until it is above
    /// `enough`. Only a `thorough` tuning goes on after a first round. It may leave `left` stale.
    pub fn tune(
        &mut self,
        (node, memory): (usize, &[u64]),
        radius: i64,
        prices: &mut Prices,
        mut best: i64,
        (enough, thorough): (i64, bool),
        work: &mut Work,
    ) -> Result<i64, OutOfWork> {
        let mut step = if thorough { 2 * self.scale } else { self.scale / 2 + 1 } as i32;
        let mut rounds = if thorough { 24 } else { 1 };
        while step > 0 && rounds > 0 && best <= enough && best < NEVER {
            let before = best;
            for priced in 0..self.priced.len() {
                for change in [step, -step] {
                    let mut other = *prices;
                    other[priced] = (other[priced] + change).max(0);
                    if other != *prices && best <= enough {
                        let need = self.need(node, memory, radius, &other, work)?;
                        if need > best {
                            best = need;
                            *prices = other;
                            break;
                        }
                    }
                }
            }
            step = if best == before { step / 2 } else { step };
            rounds -= 1;
        }
        Ok(best)
    }

    /// A health that no walk from a state wins with less than. It may be below 1.
    pub fn need(
        &mut self,
        node: usize,
        memory: &[u64],
        radius: i64,
        prices: &Prices,
        work: &mut Work,
    ) -> Result<i64, OutOfWork> {
        let book = self.graph.book;
        work.spend(self.left.len() / 2 + 2 * ARC_STEPS * (self.charges.len() + self.prizes.len()))?;
        self.reset(memory, prices, radius);
        let mut need = 1;
        for (&kind, &price) in self.priced.iter().zip(prices) {
            need -= book.held(kind, memory).min(1 << 24) * i64::from(price);
            if price > 0 && book.held(kind, memory) > 1 << 24 {
                return Ok(-NEVER);
            }
        }
        let prizes = core::mem::take(&mut self.prizes);
        let mut rest = &prizes[..];
        while let [(prize, bit, nodes), later @ ..] = rest
            && self.steps as u64 <= work.0
            && need < NEVER / 2
        {
            let value = match *prize {
                _ if has(memory, *bit) => 0,
                Prize::Health(health) => health,
                Prize::Keys { priced, count } => count * prices[priced] as i64,
                Prize::Goal if radius < 0 => NEVER,
                Prize::Goal => 0,
            };
            if value > 0 {
                need += self.moat(nodes, node, value) - if value == NEVER { 0 } else { value };
            }
            rest = later;
        }
        self.prizes = prizes;
        if book.options.has_exits && need < NEVER / 2 {
            need += self.moat(&self.zone(radius), node, NEVER);
        }
        work.spend(core::mem::take(&mut self.steps))?;
        Ok(if need < NEVER / 2 { need } else { NEVER })
    }

    pub fn has_prices(&self) -> bool {
        !self.priced.is_empty()
    }

    /// Whether a node is in the zone of a radius.
    #[inline(always)]
    pub fn is_within(&self, node: usize, radius: i64) -> bool {
        self.to_exit.as_slice()[node] <= radius
    }

    fn zone(&self, radius: i64) -> Vec<usize> {
        let nodes = self.graph.nodes.as_slice();
        let mut zone = Vec::new();
        let mut node = 0;
        while node < nodes.len() {
            if self.is_within(node, radius)
                || (radius < 0 && self.graph.book.is_exit(nodes[node].place))
            {
                zone.push(node);
            }
            node += 1;
        }
        zone
    }

    /// Gives each arc its whole cost. None leads out of the zone.
    fn reset(&mut self, memory: &[u64], prices: &Prices, radius: i64) {
        self.left.copy_from_slice(&self.tolls);
        let graph = self.graph;
        let left = self.left.as_mut_slice();
        let mut charges = self.charges.as_slice();
        while let [charge, rest @ ..] = charges {
            if !has(memory, charge.bit) {
                let price =
                    if let Some(priced) = charge.priced { prices[priced] as i64 } else { 1 };
                let mut arcs = graph.into.as_slice()[charge.node].as_slice();
                while let [arc, others @ ..] = arcs {
                    left[*arc] += charge.amount * price;
                    arcs = others;
                }
            }
            charges = rest;
        }
        let nodes = graph.nodes.as_slice();
        let to_exit = self.to_exit.as_slice();
        let mut node = 0;
        while radius >= 0 && node < nodes.len() {
            if to_exit[node] <= radius {
                left[nodes[node].first..nodes[node].end].fill(NEVER);
            }
            node += 1;
        }
    }

    /// Grows a moat from some nodes until it reaches `root` or is `most` wide, and gives its width.
    fn moat(&mut self, nodes: &[usize], root: usize, most: i64) -> i64 {
        let width = self.spread(nodes, root, most);
        let graph = self.graph;
        let distances = self.distances.as_mut_slice();
        let left = self.left.as_mut_slice();
        let all = graph.arcs.as_slice();
        let mut settled = self.settled.as_slice();
        while let [node, rest @ ..] = settled
            && width < NEVER
        {
            let mut arcs = graph.into.as_slice()[*node].as_slice();
            while let [arc, others @ ..] = arcs {
                let outer = distances[all[*arc].from];
                let used = if outer < width { outer } else { width } - distances[*node];
                if used > 0 {
                    left[*arc] -= used;
                }
                arcs = others;
            }
            settled = rest;
        }
        let mut touched = self.touched.as_slice();
        while let [node, rest @ ..] = touched {
            distances[*node] = NEVER;
            touched = rest;
        }
        self.touched.clear();
        width
    }

    /// Dijkstra backwards. Gives the distance of `root`, or `most` if that is less.
    fn spread(&mut self, nodes: &[usize], root: usize, most: i64) -> i64 {
        let graph = self.graph;
        let distances = self.distances.as_mut_slice();
        let left = self.left.as_slice();
        let all = graph.arcs.as_slice();
        let into = graph.into.as_slice();
        let mut width = most;
        let mut steps = NODE_STEPS;
        self.queue.clear();
        self.settled.clear();
        for &node in nodes {
            if distances[node] != 0 {
                distances[node] = 0;
                self.settled.push(node);
                self.touched.push(node);
            }
        }
        // A node at the distance in hand is settled at once, which spares most of them the queue.
        let mut done = 0;
        loop {
            if done == self.settled.len() {
                match self.queue.pop() {
                    Some((distance, node)) if distance as i64 == distances[node] => {
                        self.settled.push(node)
                    }
                    Some(_) => continue,
                    None => break,
                }
            }
            let node = self.settled.as_slice()[done];
            let distance = distances[node];
            let mut arcs = into[node].as_slice();
            done += 1;
            steps = steps + NODE_STEPS + 2 * ARC_STEPS * arcs.len();
            if node == root {
                width = distance;
                break;
            }
            while let [arc, rest @ ..] = arcs {
                let from = all[*arc].from;
                let further = distance + left[*arc];
                if further < distances[from] && further < most && further < NEVER / 2 {
                    if distances[from] == NEVER {
                        self.touched.push(from);
                    }
                    distances[from] = further;
                    if further == distance {
                        self.settled.push(from)
                    } else {
                        self.queue.push(further as u64, from)
                    }
                }
                arcs = rest;
            }
        }
        self.steps += steps;
        width
    }
}
