//! A lower bound on the health that a state needs to win, by dual ascent.
//!
//! The arcs by which a winning walk first enters each node form a tree, and the walk loses at least
//! that tree's costs less its potions. The cheapest such tree is a prize-collecting Steiner tree. A
//! *prize* is a potion, a key, or a goal, which is an item that must be collected.
//!
//! A *moat* of width `w` is the nodes from which a prize is reached for less than `w`. It grows
//! until it reaches the player or is as wide as the prize is worth; the moats of goals and exits
//! have no such limit. A walk either crosses the moat and pays its width, or goes without the
//! prize, which is worth no less. Each moat takes what it uses off the costs of the arcs in it, and
//! the next grows in the *reduced costs* that are left. The invariant is that no reduced cost is
//! negative. So no cost is counted twice, and every winning walk loses at least the widths of all
//! moats less the worth of all prizes.
//!
//! Doors enter by a Lagrangian relaxation: each kind of key has a *price* in health, which its
//! doors cost and its keys pay back. No walk spends more keys than it has, so any prices of 0 or
//! more give a bound, and they are tuned for the highest.
//!
//! A `resist` counts as if the player held all that the level has.
//!
//! That sum lets a potion near the exit pay for damage on the way there, which the player would not
//! survive. So the bound is also taken for a walk up to its first step into a *zone*: the nodes
//! from which an exit is reached for no more damage than the zone's *radius*. The radius -1 stands
//! for no zone, and bounds the whole walk to a win.

use alloc::vec::Vec;
use core::cmp::Reverse;

use dungeon_blueprint::sorting::{sort, sort_by_key};

use crate::game::mechanics::{Tally, Traits};
use crate::game::memory::has;
use crate::search::queue::Queue;
use crate::search::space::graph::{Arc, Graph, NEVER};
use crate::search::work::{OutOfWork, Work};

/// The steps of the work limit that settling one node costs, and that looking at one arc costs.
const NODE_STEPS: usize = 9;
const ARC_STEPS: usize = 1;
/// The most zones that are tried, and the most that are kept besides the radius -1.
const ZONES_TRIED: usize = 12;
const ZONES_KEPT: usize = 2;
/// The most kinds of key that get a price.
const MOST_PRICED: usize = 8;

/// The price in health of one key, for each kind in [`LowerBound::priced`].
pub(super) type Prices = [i32; MOST_PRICED];

/// What a moat grows from. In `Keys`, `priced` is an index into [`Prices`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prize {
    Health(i64),
    Keys { priced: usize, count: i64 },
    Goal,
}

/// What a monster or a door adds to each arc into its node, until its bit is set.
#[derive(Clone, Copy)]
struct Charge {
    node: usize,
    bit: usize,
    /// A monster's damage, or the number of keys that a door takes.
    amount: i64,
    /// For a door, the index of its kind of key in [`Prices`].
    priced: Option<usize>,
}

/// The prizes and costs of one graph, and the buffers for bounding its states.
pub(super) struct LowerBound<'a> {
    graph: &'a Graph<'a>,
    /// Each prize, the bit that says it is taken, and the nodes that hold it. Moats grow in this
    /// order: potions, keys, goals.
    prizes: Vec<(Prize, usize, Vec<usize>)>,
    charges: Vec<Charge>,
    /// The kinds of item that have a price.
    pub priced: Vec<usize>,
    /// For each arc, its toll: the damage that it does on every crossing.
    tolls: Vec<i64>,
    /// For each node, the least damage on the way to an exit, with the monsters that live in the
    /// first memory. All are 0 in a level without exits.
    pub to_exit: Vec<i64>,
    /// The radii of the zones in use. The first is -1.
    pub radii: Vec<i64>,
    /// For each arc, its reduced cost: what the moats of the last [`need`](Self::need) left of its
    /// cost.
    pub left: Vec<i64>,
    /// The mean of the tolls and of the monsters' damage. Steps in prices and in health are sized
    /// by it.
    pub scale: i64,
    /// For each node, its distance to the prize of the growing moat. It is [`NEVER`] between moats.
    distances: Vec<i64>,
    /// The nodes whose distance is final.
    settled: Vec<usize>,
    /// All nodes whose distance has been set.
    touched: Vec<usize>,
    queue: Queue,
    /// The steps that moats have taken and that are not yet charged to the work limit.
    steps: usize,
    /// What one node costs, of the work limit.
    node_steps: usize,
}

impl<'a> LowerBound<'a> {
    pub fn new(graph: &'a Graph<'a>, memory: &[u64]) -> Self {
        let book = graph.book;
        let shared = graph.book.shared_bits();
        let max_hp = i64::from(graph.book.options.max_hp);
        let has_doors = |&kind: &usize| book.item_kinds[kind].can_be_spent();
        let priced: Vec<usize> =
            (0..book.item_kinds.len()).filter(has_doors).take(MOST_PRICED).collect();
        let price_of = |kind| priced.iter().position(|&other| other == kind);
        let mut prizes = Vec::<(Prize, usize, Vec<usize>)>::new();
        let mut charges = Vec::new();
        // For each bit, the indices of its prizes.
        let mut of_bit = vec![Vec::<usize>::new(); book.bits];
        let mut tolls = vec![0; graph.arcs.len()];
        for (node, site) in graph.nodes.iter().enumerate() {
            let mut healing = 0;
            let mut damage = 0;
            // What the room costs before the next monster, without any `resist` and with all.
            let mut whole = book.effect(site.place).min(0);
            let mut resisted = whole + site.most_relief;
            // A potion is worth no more than lifts health from 1 to the cap and pays for the step
            // into its room.
            let onces = site.mechanics.iter().filter_map(|mechanic| mechanic.once());
            let costs = onces.map(|(_, effect)| (-effect).max(0));
            let most = max_hp - 1 + costs.sum::<i64>() + i64::from(book.options.step_cost)
                - book.effect(site.place).min(0);
            for &mechanic in site.mechanics {
                let mut add = |prize: Prize, bit: usize| {
                    if let Some(&known) =
                        of_bit[bit].iter().find(|&&known| prizes[known].0 == prize)
                    {
                        return prizes[known].2.push(node);
                    }
                    of_bit[bit].push(prizes.len());
                    prizes.push((prize, bit, vec![node]));
                };
                // Leaving out a cost or a lock only lowers the bound. No gain may be left out.
                match mechanic.once() {
                    Some((bit, effect @ 1..)) => {
                        add(Prize::Health(effect.min(most)), bit);
                        healing += effect;
                    }
                    Some((bit, effect)) if !has(&shared, bit) && !has(memory, bit) => {
                        whole += effect;
                        let amount = resisted - book.resisted(site.place, whole, None);
                        charges.push(Charge { node, bit, amount, priced: None });
                        resisted -= amount;
                        damage += amount;
                    }
                    _ => {}
                }
                if let Some(Tally { bit, kind, count }) = mechanic.price()
                    && !has(&shared, bit)
                    && let Some(priced) = price_of(kind)
                {
                    charges.push(Charge { node, bit, amount: count, priced: Some(priced) });
                }
                if let Some(Tally { bit, kind, count }) = mechanic.item() {
                    if let Some(priced) = price_of(kind) {
                        add(Prize::Keys { priced, count }, bit);
                    }
                    if Traits::of(mechanic).is_goal {
                        add(Prize::Goal, bit);
                    }
                }
            }
            for &i in &graph.into[node] {
                let Arc { toll, change, .. } = graph.arcs[i];
                let change = change + site.most_relief;
                // An arc that even full health does not survive counts as a wall.
                let is_deadly = toll
                    .max(toll - change - healing)
                    .max(damage - healing - book.effect(site.place) - site.most_relief)
                    >= max_hp;
                tolls[i] = if is_deadly { NEVER } else { toll + (-change).max(0) };
            }
        }
        // Small potions go first, and of equal prizes the one farthest from the start.
        sort_by_key(&mut prizes, |(prize, _, nodes)| match *prize {
            Prize::Health(health) => (health, Reverse(nodes[0])),
            Prize::Keys { .. } => (NEVER - 1, Reverse(nodes[0])),
            Prize::Goal => (NEVER, Reverse(nodes[0])),
        });
        let monsters = charges.iter().filter(|charge| charge.priced.is_none());
        let costs = tolls.iter().copied().chain(monsters.map(|monster| monster.amount));
        let costs: Vec<i64> = costs.filter(|cost| (1..NEVER).contains(cost)).collect();
        let mean_cost = costs.iter().sum::<i64>() / costs.len().max(1) as i64;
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
            scale: mean_cost.clamp(1, 1 << 24),
            distances: vec![NEVER; nodes],
            settled: Vec::new(),
            touched: Vec::new(),
            queue: Queue::default(),
            steps: 0,
            node_steps: NODE_STEPS + graph.queue_steps(),
        };
        if book.options.has_exits {
            bound.reset(memory, &[0; MOST_PRICED], -1);
            bound.spread(&bound.zone(-1), usize::MAX, NEVER);
            bound.to_exit = core::mem::replace(&mut bound.distances, vec![NEVER; nodes]);
            bound.touched.clear();
        }
        bound
    }

    /// Sets `radii` to the zones that give the highest bounds for the first state, and gives the
    /// tuned prices for each. The radii tried are the smallest that just take in a potion or a node
    /// before one.
    pub fn choose_zones(
        &mut self,
        memory: &[u64],
        work: &mut Work,
    ) -> Result<Vec<Prices>, OutOfWork> {
        let mut tuned = |bound: &mut Self, radius, mut prices: Prices| {
            let need = bound.need(0, memory, radius, &prices, work)?;
            Ok((bound.tune((0, memory), radius, &mut prices, need, (NEVER, true), work)?, prices))
        };
        let (whole, prices) = tuned(self, -1, [0; MOST_PRICED])?;
        let potions = self.prizes.iter().filter(|prize| matches!(prize.0, Prize::Health(_)));
        let arcs = potions.flat_map(|prize| &prize.2).flat_map(|&node| &self.graph.into[node]);
        let radius = |arc: Arc| self.to_exit[arc.to].min(self.to_exit[arc.from]);
        let mut radii: Vec<i64> = arcs.map(|&arc| radius(self.graph.arcs[arc])).collect();
        radii.retain(|&radius| radius < self.to_exit[0]);
        sort(&mut radii);
        radii.dedup();
        let mut tried = Vec::new();
        for radius in radii.into_iter().take(ZONES_TRIED) {
            let (need, tuned) = tuned(self, radius, prices)?;
            if need + 2 * self.scale > whole {
                tried.push((need, radius, tuned));
            }
        }
        sort_by_key(&mut tried, |&(need, ..)| Reverse(need));
        let best = tried.into_iter().take(ZONES_KEPT).map(|(_, radius, tuned)| (radius, tuned));
        let (radii, kept) = [(-1, prices)].into_iter().chain(best).unzip();
        self.radii = radii;
        Ok(kept)
    }

    /// Moves each price up or down while that raises the bound, and gives the highest bound found.
    /// `best` is the [`need`](Self::need) at the given prices. It stops once the bound is above
    /// `enough`, or after one round unless it is `thorough`. Afterwards `left` may belong to prices
    /// that were rejected.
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
                    other[priced] = other[priced].saturating_add(change).max(0);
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

    /// A lower bound on the health with which a state wins, or reaches the zone of `radius`. It may
    /// be below 1, and is [`NEVER`] if no health is enough. Fills in `left`.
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
            // So many keys could overflow the sum, so the bound claims nothing.
            if price > 0 && book.held(kind, memory) > 1 << 24 {
                return Ok(-NEVER);
            }
        }
        let prizes = core::mem::take(&mut self.prizes);
        for (prize, bit, nodes) in &prizes {
            if self.steps as u64 > work.0 || need >= NEVER / 2 {
                break;
            }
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
        }
        self.prizes = prizes;
        if book.options.has_exits && need < NEVER / 2 {
            need += self.moat(&self.zone(radius), node, NEVER);
        }
        work.spend(core::mem::take(&mut self.steps))?;
        Ok(if need < NEVER / 2 { need } else { NEVER })
    }

    /// Whether a node is in the zone of a radius. None is for the radius -1.
    #[inline(always)]
    pub fn is_within(&self, node: usize, radius: i64) -> bool {
        self.to_exit.as_slice()[node] <= radius
    }

    /// The nodes at which the bounded walk ends: those of the zone, or for the radius -1 the exits.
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

    /// Sets `left` to each arc's whole cost: its toll, and the monsters and doors still at its end.
    /// Arcs from the zone's nodes cost [`NEVER`], since the bounded walk ends there.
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

    /// Grows a moat from some nodes until it reaches the player's node `root` or is `most` wide.
    /// Takes what it used off `left`, and gives its width.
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

    /// Dijkstra backwards from `nodes` over the reduced costs. Gives the distance of `root`, or
    /// `most` if that is less.
    fn spread(&mut self, nodes: &[usize], root: usize, most: i64) -> i64 {
        let graph = self.graph;
        let distances = self.distances.as_mut_slice();
        let left = self.left.as_slice();
        let all = graph.arcs.as_slice();
        let into = graph.into.as_slice();
        let mut width = most;
        let mut steps = self.node_steps;
        self.queue.clear();
        self.settled.clear();
        for &node in nodes {
            if distances[node] != 0 {
                distances[node] = 0;
                self.settled.push(node);
                self.touched.push(node);
            }
        }
        // A node reached over an arc that costs 0 is settled at once, which spares most nodes the
        // queue.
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
            steps = steps + self.node_steps + 2 * ARC_STEPS * arcs.len();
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
