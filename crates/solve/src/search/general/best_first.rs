//! One best-first search for the least starting health, within a range, that wins.
//!
//! A *state* is a node of the graph and a memory. A *label* is one walk from node 0 to a state, and
//! its *sum* is what that walk has added to health. Of two labels that reach a state alive, the one
//! with the greater sum dominates. A label is first *settled*: it takes all that can be had at no
//! cost. Then it is *expanded*: each leap from it, a walk to the next thing worth having, gives a
//! new label.
//!
//! The invariant is that no starting health in the range below `hp` wins. A label waits until `hp`
//! reaches a lower bound on the starting health that it needs, and `hp` rises only when no label
//! can go on with less. So the first win has the least health. Labels outlive a rise only because
//! their sums do not depend on the starting health. Under a cap, or with potions that refill, the
//! sums do depend on it, and the range must be a single health.

use alloc::vec::Vec;

use dungeon_level::grid::room::health_after;

use super::dominance::Dominance;
use super::frontier::CyclicFrontier;
use super::leaps::{Leap, LeapFinder, LeapQuery};
use super::lower_bound::{LowerBound, Prices};
use super::tour_bound::TourBound;

use crate::game::mechanics::Prospect;
use crate::game::memory::has;
use crate::search::queue::Queue;
use crate::search::space::free_floor::FreeFloor;
use crate::search::space::graph::{Arc, Graph, NEVER, Node};
use crate::search::space::states::{States, keeping_steps};
use crate::search::space::walk::PlaceWalk;
use crate::search::space::walker::{Walker, Waypoint};
use crate::search::work::{OutOfWork, Work};

/// The steps of the work limit that offering one label costs, and that keeping it costs.
const OFFER_STEPS: usize = 25;
const LABEL_STEPS: usize = 100;
const NO_LABEL: u32 = u32::MAX;
/// How many points of damage one point of healing lost to the cap counts as, in `health_wasted`.
const WASTE_WEIGHT: i64 = 4;
/// A label takes over the prices and the zone of the one before it. Prices are tuned for only one
/// state in the first of these, and all zones are tried for one in the second. On mazes of 150
/// monsters that halves the work, against doing both for every state.
const TUNED_EVERY: u32 = 16;
const ZONED_EVERY: u32 = 4;
/// The leaps that are found at once may need this many mean costs more than the health being tried.
const LOOKAHEAD: i64 = 3;

/// How a search treats the cap, `max_hp`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cap {
    /// Lets health rise above `max_hp`. A loss is a proof, but the walk of a win may fail under the
    /// cap.
    Ignored,
    /// Applies `max_hp`, but prunes as if there were no cap. A win is real. A loss is a proof only
    /// if the cap cut no gain.
    PrunedAsIfNone,
    /// Applies `max_hp`, and also tries to leave a potion for later or to take damage before
    /// drinking. It is slower, but both a win and a loss are proofs.
    Exact,
    /// Is exact until the walk first has a choice, and ignores the cap from there on. A loss is a
    /// proof, and counts the healing that every player wastes. A win says nothing.
    UntilAChoice,
}

/// What stays the same from one search to the next.
pub(super) struct SearchContext<'a> {
    pub graph: &'a Graph<'a>,
    /// The memory of the player in node 0, where every walk begins.
    pub memory: Vec<u64>,
    pub bound: LowerBound<'a>,
    /// The prices of keys for each zone of the [`LowerBound`], or `None` if the searches do without
    /// that bound.
    pub prices: Option<Vec<Prices>>,
    /// Whether some room heals on every entry.
    pub refills: bool,
    /// The bound for collecting many things where steps cost health.
    tour: Option<TourBound>,
    /// The bit and the effect of each `once` that heals.
    potions: Vec<(usize, i64)>,
    /// The most that the potions of one node heal together. It is `None` unless every arc costs
    /// nothing and every step can be walked back, so that a monster can always be fought later
    /// instead.
    greatest_gain: Option<i64>,
}

impl<'a> SearchContext<'a> {
    pub fn new(graph: &'a Graph<'a>, memory: Vec<u64>, work: &mut Work) -> Result<Self, OutOfWork> {
        let book = graph.book;
        let refills = graph.nodes.iter().any(|node| book.effect(node.place) > 0);
        let potions_in = |node: &Node<'a>| {
            node.mechanics.iter().filter_map(|it| it.once()).filter(|&(_, effect)| effect > 0)
        };
        let potions = graph.nodes.iter().flat_map(potions_in).collect();
        let gains = graph.nodes.iter().map(|node| potions_in(node).map(|potion| potion.1).sum());
        let is_free =
            graph.arcs.iter().all(|arc| arc.toll == 0 && arc.change == 0) && book.is_reversible();
        let greatest_gain = gains.max().filter(|_| is_free);
        let mut bound = LowerBound::new(graph, &memory);
        // Without a `once`, the bound is used only if rooms hurt and steps are free. It counts each
        // arc once, so with a `step_cost` it is too far below the cost of a real walk to repay its
        // time.
        let has_once = book.mechanics().any(|mechanic| mechanic.once().is_some());
        let has_costs = has_once
            || (book.options.step_cost == 0
                && graph.arcs.iter().any(|arc| arc.toll > 0 || arc.change < 0));
        let prices =
            (has_costs && !refills).then(|| bound.choose_zones(&memory, work)).transpose()?;
        let tour = if refills { None } else { TourBound::new(graph, &memory, work)? };
        Ok(Self { graph, memory, bound, prices, refills, tour, potions, greatest_gain })
    }
}

/// What is asked of one search. A starting health here is the health after entering node 0.
#[derive(Clone, Copy)]
pub(super) struct Task {
    /// The least and the greatest starting health to try.
    pub least: i64,
    pub most: i64,
    pub cap: Cap,
    /// Whether to do without the lower bound, which takes nine tenths of the work. Labels are then
    /// ranked by `health_wasted` plus the damage on the way to an exit, and by the [`TourBound`] if
    /// there is one.
    pub skips_bound: bool,
    /// Whether to take only the cheapest way to each thing. A loss then says nothing.
    pub is_hasty: bool,
    /// If the most loot is sought: the total that a win must beat, and a total that no walk
    /// exceeds.
    pub loot: Option<(u64, u64)>,
    /// Shuffles labels of nearly equal rank, unless it is 0.
    pub seed: u64,
}

impl Task {
    /// Asks whether one starting health wins.
    pub fn at(hp: i64, cap: Cap) -> Self {
        Self { least: hp, most: hp, cap, skips_bound: false, is_hasty: false, loot: None, seed: 0 }
    }
}

/// One walk from node 0 to a state.
#[derive(Clone, Copy, Default)]
struct WalkLabel {
    state: u32,
    /// The label that this one extends, or `NO_LABEL`.
    before: u32,
    /// Where the arcs walked since `before` begin in [`BestFirst::arcs`]. They are stored last
    /// first, and end where those of the next label begin. A label that was fetched from the free
    /// floor has none.
    arcs: u32,
    /// If this label closes a circuit that gains health, the earlier label at the same state, and
    /// else `NO_LABEL`. The sum then counts the circuit as repeated until it gains no more.
    circuit: u32,
    /// Where its prices, one set for each zone, begin in [`BestFirst::prices`]. It shares those of
    /// `before` until it is bounded.
    prices: u32,
    /// How many times the walk has spent or picked up something. The frontier takes the depths in
    /// turn.
    depth: u32,
    /// Its health less the starting health.
    sum: i64,
    /// The least starting health that survives the walk so far.
    need: i64,
    /// The damage that it has taken, plus [`WASTE_WEIGHT`] times the healing that the cap cut off.
    health_wasted: i64,
    /// Whether nothing free is left for it to take, so that it is ready to be expanded.
    is_settled: bool,
    /// The index of the zone that gave its highest bound, or that of the label before it.
    zone: u8,
    /// Whether it has been bounded before, and has waited for more health since.
    is_bounded: bool,
}

/// The best that is known of a state.
#[derive(Clone, Copy)]
struct Best {
    /// The sum and the need of the label with the greatest sum that a leap has brought here.
    offered: (i64, i64),
    /// The greatest sum of a label that was settled here.
    settled: i64,
}

/// The search for one [`Task`].
pub(super) struct BestFirst<'a, 'b> {
    context: &'b mut SearchContext<'a>,
    task: Task,
    /// The starting health being tried. No less in the task's range wins, unless the cap cut a gain
    /// under [`Cap::PrunedAsIfNone`].
    pub hp: i64,
    /// Whether the cap has cut a gain.
    pub cap_has_cut: bool,
    /// The label of the best win, and its loot.
    pub win: Option<(usize, u64)>,
    /// Where loot is sought, the label of every win, with the starting health at which it won.
    all_wins: Vec<(usize, i64)>,
    labels: Vec<WalkLabel>,
    /// The arcs and the prices of all labels, which hold offsets into these.
    arcs: Vec<u32>,
    prices: Vec<Prices>,
    states: States,
    /// Indexed by the numbers that `states` gives.
    best: Vec<Best>,
    /// The labels that can go on with `hp`.
    now: CyclicFrontier,
    /// The other labels, by the starting health that they need.
    later: Queue,
    floor: FreeFloor,
    /// Only an exact search under the cap fights monsters that it need not, and so gains by this.
    dominance: Option<Dominance>,
    leap_finder: LeapFinder<'a>,
}

impl<'a, 'b> BestFirst<'a, 'b> {
    pub fn new(context: &'b mut SearchContext<'a>, task: Task) -> Self {
        // The bound is rough, so ranks that rest on it count as tied within half a mean cost.
        let spread = if task.skips_bound { 1 } else { context.bound.scale as u64 / 2 + 1 };
        let fights_aside = task.cap == Cap::Exact && task.loot.is_none() && !context.refills;
        Self {
            task,
            hp: task.least,
            cap_has_cut: false,
            win: None,
            all_wins: Vec::new(),
            labels: Vec::new(),
            arcs: Vec::new(),
            prices: context.prices.clone().unwrap_or_default(),
            states: States::new(context.memory.len()),
            best: Vec::new(),
            now: CyclicFrontier::new(task.seed, spread),
            later: Queue::default(),
            floor: FreeFloor::new(context.graph),
            dominance: fights_aside.then(|| Dominance::new(context.graph.book)),
            leap_finder: LeapFinder::new(context.graph),
            context,
        }
    }

    /// Runs until it has the win that is sought, or knows that there is none.
    pub fn run(&mut self, work: &mut Work) -> Result<(), OutOfWork> {
        work.spend(LABEL_STEPS + self.context.graph.nodes.len())?;
        let mut memory = self.context.memory.clone();
        let state = self.state(0, &memory) as u32;
        self.labels.push(WalkLabel {
            state,
            before: NO_LABEL,
            circuit: NO_LABEL,
            need: 1,
            ..WalkLabel::default()
        });
        self.now.push(0, 0, 0);
        while self.win.is_none_or(|win| self.task.loot.is_some_and(|loot| win.1 < loot.1)) {
            let Some(label) = self.now.pop() else {
                let Some(need) = self.later.least() else { break };
                self.hp = need as i64;
                while self.later.least() == Some(need)
                    && let Some((_, label)) = self.later.pop()
                {
                    self.enqueue(label, self.hp, self.hp);
                }
                continue;
            };
            work.spend(core::mem::take(&mut self.now.passed) / 16)?;
            if let Some(label) = self.settle(label, &mut memory, work)? {
                self.expand(label, &memory, work)?;
            }
        }
        Ok(())
    }

    /// The number of a state, which gets an entry in `best` if it is new.
    fn state(&mut self, node: usize, memory: &[u64]) -> usize {
        let state = self.states.number(node, memory);
        if state == self.best.len() {
            self.best.push(Best { offered: (-NEVER, NEVER), settled: -NEVER });
        }
        state
    }

    /// Queues a label that needs at least this starting health, or drops it if the task allows
    /// less. `rank` orders it among the labels that can go on with `hp`.
    fn enqueue(&mut self, label: usize, need: i64, rank: i64) {
        if need <= self.hp {
            self.now.push(self.labels.as_slice()[label].depth as usize, rank, label);
        } else if need <= self.task.most {
            self.later.push(need as u64, label);
        }
    }

    /// The greatest sum that the cap allows.
    fn ceiling(&self) -> i64 {
        let max_hp = self.context.graph.book.options.max_hp as i64;
        if self.task.cap == Cap::Ignored { NEVER } else { max_hp - self.hp }
    }

    /// Whether the search is exact, and the potions that are left could lift a label above the cap.
    fn must_heed_the_cap(&self, sum: i64, memory: &[u64]) -> bool {
        let left = self.context.potions.iter().filter(|potion| !has(memory, potion.0));
        matches!(self.task.cap, Cap::Exact | Cap::UntilAChoice)
            && (self.context.refills || sum + left.map(|it| it.1).sum::<i64>() > self.ceiling())
    }

    /// Extends a label by each item and potion that it can fetch and come back from at no cost,
    /// since taking those at once loses nothing. Gives the label to expand and leaves its memory in
    /// `memory`, or gives `None` if the label has won or is dominated.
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
            let mut cost = LABEL_STEPS / 4 + memory.len() / 8 + self.context.potions.len() / 32;
            if graph.book.is_won(graph.nodes.as_slice()[node].place, memory) {
                self.record_win(index, memory);
                return Ok(None);
            }
            // If the cap is in reach, a potion may be worth more later, so an exact search leaves
            // it to a leap.
            let may_drink = !self.must_heed_the_cap(label.sum, memory);
            let wanted = &mut |node: usize, prospect: Prospect| {
                // A potion that would overflow is left to a leap too, which notes what the cap cuts.
                let fits = !prospect.heals
                    || label.sum
                        + graph.book.enter(graph.nodes[node].mechanics, &mut memory.to_vec())
                        <= ceiling;
                // Where loot is sought, a win or a goal is not free: it could end the walk before
                // all loot is taken.
                let may_end =
                    prospect.has_goal || graph.book.is_won(graph.nodes[node].place, memory);
                fits && (may_drink || !prospect.heals) && !(seeks_loot && may_end)
            };
            let found = self.floor.flood(graph, node, memory, wanted, &mut cost);
            work.spend(cost + if found { LABEL_STEPS + keeping_steps(memory.len()) } else { 0 })?;
            if !found {
                break;
            }
            let node = self.floor.found[self.floor.found.len() - 1];
            label.sum += graph.book.enter(graph.nodes[node].mechanics, memory);
            label.state = self.state(node, memory) as u32;
            label.depth += 1;
            let arcs = self.arcs.len() as u32;
            label = WalkLabel { before: index as u32, arcs, circuit: NO_LABEL, ..label };
            index = self.labels.len();
            self.labels.push(label);
        }
        // All nodes of one free floor are as good as each other, so their labels compete in one
        // state.
        let is_alone = self.floor.found.len() == 1;
        let shared =
            if is_alone { label.state as usize } else { self.state(self.floor.least(), memory) };
        let best = self.best.as_mut_slice();
        if label.sum <= best[shared].settled {
            return Ok(None);
        }
        best[shared].settled = label.sum;
        if let Some(dominance) = &mut self.dominance
            && !dominance.admits(self.floor.least(), memory, label.sum, work)?
        {
            return Ok(None);
        }
        self.labels.as_mut_slice()[index].is_settled = true;
        Ok(Some(index))
    }

    /// Keeps a win, unless loot is sought and the win has no more than the best so far.
    fn record_win(&mut self, label: usize, memory: &[u64]) {
        let Some((known, _)) = self.task.loot else { return self.win = Some((label, 0)) };
        self.all_wins.push((label, self.hp));
        if known == u64::MAX {
            return;
        }
        let loot = self.context.graph.book.mechanics().filter_map(|mechanic| mechanic.loot());
        let loot = loot.filter(|&(bit, _)| has(memory, bit)).map(|(_, amount)| amount).sum();
        if loot > self.win.map_or(known, |win| win.1) {
            self.win = Some((label, loot));
        }
    }

    /// Offers the leaps from a settled label. If the lower bound shows that the label cannot win
    /// with `hp`, or some leaps need more, the label is queued again for that health.
    fn expand(&mut self, index: usize, memory: &[u64], work: &mut Work) -> Result<(), OutOfWork> {
        let label = self.labels.as_slice()[index];
        let node = self.states.node(label.state as usize);
        let health = self.hp + label.sum;
        let mut zone = None;
        let mut need = -NEVER;
        if let Some(tour) = &mut self.context.tour {
            let potions = self.context.potions.iter().filter(|potion| !has(memory, potion.0));
            need = tour.need(node, memory, potions.map(|potion| potion.1).sum(), work)?;
        }
        if need <= health && self.context.prices.is_some() && !self.task.skips_bound {
            need = zone.insert(self.bound(index, memory, work)?).1;
        }
        if need > health {
            self.enqueue(index, need - label.sum, 0);
            return Ok(());
        }
        // With a bound most leaps are never needed, so only those that need little more than `hp`
        // are found now.
        let ahead = if zone.is_some() { LOOKAHEAD * self.context.bound.scale } else { NEVER };
        let most = self.task.most.min(self.hp + ahead) + label.sum;
        // Damage taken before a potion makes room for it under the cap, so a monster can be worth a
        // leap of its own.
        let gain = self.context.greatest_gain;
        let ends_at_costs = gain.is_none_or(|gain| label.sum + gain > self.ceiling())
            && self.must_heed_the_cap(label.sum, memory);
        let bound = zone.map(|(radius, need)| (&self.context.bound, radius, need));
        let query =
            LeapQuery { node, memory, most, ends_at_costs, is_hasty: self.task.is_hasty, bound };
        let left_out = self.leap_finder.find(&query, work)?;
        self.enqueue(index, left_out - label.sum, 0);
        if self.task.cap == Cap::UntilAChoice && self.leap_finder.leaps.len() > 1 {
            self.task.cap = Cap::Ignored;
        }
        self.now.turn = label.depth as usize + 1;
        for leap in 0..self.leap_finder.leaps.len() {
            self.offer(index, self.leap_finder.leaps.as_slice()[leap], work)?;
        }
        Ok(())
    }

    /// Gives the radius of the zone with the highest lower bound for a label, and that bound on its
    /// health. If the label has that much health, [`LowerBound::left`] then holds the reduced costs
    /// for that zone, which the leaps read.
    fn bound(
        &mut self,
        index: usize,
        memory: &[u64],
        work: &mut Work,
    ) -> Result<(i64, i64), OutOfWork> {
        let label = &mut self.labels.as_mut_slice()[index];
        let node = self.states.node(label.state as usize);
        let bound = &mut self.context.bound;
        let health = self.hp + label.sum;
        let first = self.prices.len();
        self.prices
            .extend_from_within(label.prices as usize..label.prices as usize + bound.radii.len());
        label.prices = first as u32;
        let is_new = !core::mem::replace(&mut label.is_bounded, true);
        let tries_all = (is_new && (label.depth < 2 || label.state.is_multiple_of(ZONED_EVERY)))
            || bound.is_within(node, bound.radii[label.zone as usize]);
        let mut best = (0, -NEVER);
        let mut last = 0;
        for zone in 0..bound.radii.len() {
            if (tries_all || zone == label.zone as usize)
                && best.1 <= health
                && !bound.is_within(node, bound.radii[zone])
            {
                let radius = bound.radii[zone];
                let need = bound.need(node, memory, radius, &self.prices[first + zone], work)?;
                best = if need > best.1 { (zone, need) } else { best };
                last = zone;
            }
        }
        label.zone = best.0 as u8;
        let radius = bound.radii[best.0];
        let prices = &mut self.prices[first + best.0];
        let is_due = is_new && label.state.is_multiple_of(TUNED_EVERY);
        if best.1 <= health && is_due && !bound.priced.is_empty() {
            best.1 = bound.tune((node, memory), radius, prices, best.1, (health, false), work)?;
            last = usize::MAX;
        }
        if best.1 <= health && last != best.0 {
            bound.need(node, memory, radius, prices, work)?;
        }
        Ok((radius, best.1))
    }

    /// Makes and queues the label that a leap from the label at `index` leads to, unless it is dominated.
    fn offer(&mut self, index: usize, leap: Leap, work: &mut Work) -> Result<(), OutOfWork> {
        let from = self.labels.as_slice()[index];
        let words = self.context.memory.len();
        work.spend(OFFER_STEPS + 2 * words)?;
        let mut sum = from.sum - leap.loss + leap.change;
        let ceiling = self.ceiling();
        let mut waste = 0;
        if sum > ceiling {
            // Healing that would overflow even from 1 health is lost on every walk, and is not
            // counted as waste.
            waste = (sum - ceiling).min(from.sum - leap.loss + self.hp - 1);
            sum = ceiling;
            self.cap_has_cut = true;
        }
        let lowest = from.sum - leap.loss + if leap.change < 0 { leap.change } else { 0 };
        let need = if 1 - lowest > from.need { 1 - lowest } else { from.need };
        let memory = &self.leap_finder.memories.as_slice()[leap.memory..leap.memory + words];
        let state = self.states.number(leap.node, memory);
        if state == self.best.len() {
            self.best.push(Best { offered: (-NEVER, NEVER), settled: -NEVER });
        }
        let best = self.best.as_slice()[state];
        if sum <= best.settled
            || (sum <= best.offered.0 && (best.offered.1 <= need || best.offered.1 <= self.hp))
        {
            return Ok(());
        }
        work.spend(LABEL_STEPS + keeping_steps(words))?;
        let arcs = self.arcs.len() as u32;
        self.leap_finder.arcs_of(&leap, &mut self.arcs);
        let mut label = WalkLabel {
            state: state as u32,
            before: index as u32,
            arcs,
            circuit: NO_LABEL,
            depth: from.depth + leap.is_progress as u32,
            sum,
            need,
            health_wasted: from.health_wasted + from.sum - lowest + WASTE_WEIGHT * waste,
            is_settled: false,
            is_bounded: false,
            ..from
        };
        self.labels.push(label);
        let to_exit = self.context.bound.to_exit.as_slice()[leap.node].min(1 << 40);
        let mut estimate = leap.need - from.sum;
        let mut rank = leap.outlook - from.sum + 2 * waste;
        if self.task.skips_bound {
            rank = label.health_wasted + to_exit;
        }
        if let Some(tour) = &self.context.tour {
            let need = tour.need_by(leap.node, leap.loss - leap.change, work)? - from.sum;
            estimate = estimate.max(need);
            // That bound counts the healing of this leap twice.
            let outlook = need + leap.change.max(0);
            let blend = rank + label.health_wasted + 2 * outlook;
            rank = if self.task.skips_bound { blend } else { rank.max(outlook + waste) };
        }
        if self.context.refills {
            label = self.repeat_circuit(work)?;
            estimate = self.hp.min(to_exit - label.sum);
            rank = estimate + waste;
        }
        if label.sum >= best.offered.0 {
            self.best.as_mut_slice()[state].offered = (label.sum, need);
        }
        self.enqueue(self.labels.len() - 1, estimate, rank);
        Ok(())
    }

    /// If the newest label has come back to a state with more health, raises its sum to what
    /// repeating that circuit reaches under the cap. Gives the label.
    fn repeat_circuit(&mut self, work: &mut Work) -> Result<WalkLabel, OutOfWork> {
        let index = self.labels.len() - 1;
        let label = self.labels[index];
        let mut circuit = vec![index];
        let is_known = self.best[label.state as usize].offered.0 > -NEVER || label.state == 0;
        let mut earlier = if is_known { label.before } else { NO_LABEL };
        while let Some(other) =
            self.labels.get(earlier as usize).filter(|other| other.depth == label.depth)
        {
            work.spend(OFFER_STEPS / 4)?;
            if other.state == label.state && other.sum < label.sum {
                let ceiling = self.ceiling();
                let Graph { book, nodes, arcs, .. } = self.context.graph;
                let memory = self.states.memory(label.state as usize);
                let mut sum = ceiling;
                for arc in circuit.iter().rev().flat_map(|&member| self.arcs_of(member)) {
                    let Arc { to, toll, change, .. } = arcs[arc];
                    let change = change + book.relief(nodes[to].place, memory);
                    sum = health_after(sum - toll, change, ceiling);
                }
                self.labels[index] = WalkLabel { sum, circuit: earlier, ..label };
                self.cap_has_cut = true;
                break;
            } else if other.circuit != NO_LABEL {
                // The health after a repeated circuit does not depend on the health before it.
                break;
            }
            circuit.push(earlier as usize);
            earlier = other.before;
        }
        Ok(self.labels[index])
    }

    /// The arcs from the label before this one to it, in the order walked.
    fn arcs_of(&self, label: usize) -> impl Iterator<Item = usize> {
        let end = self.labels.get(label + 1).map_or(self.arcs.len(), |next| next.arcs as usize);
        self.arcs[self.labels[label].arcs as usize..end].iter().rev().map(|&arc| arc as usize)
    }

    /// Shows the starting health, the sum and the memory of each win of a search for loot, and makes
    /// the first that `is_chosen` the best.
    pub fn choose_win(&mut self, is_chosen: &mut dyn FnMut(i64, i64, &[u64]) -> bool) {
        let chosen = self.all_wins.iter().find(|&&(label, hp)| {
            let WalkLabel { sum, state, .. } = self.labels[label];
            is_chosen(hp, sum, self.states.memory(state as usize))
        });
        self.win = chosen.map(|&(label, _)| (label, 0));
    }

    /// The walk of the best win.
    pub fn walk(&self, work: &mut Work) -> Result<Option<PlaceWalk>, OutOfWork> {
        let Some((win, _)) = self.win else { return Ok(None) };
        let before = |&label: &usize| (label > 0).then(|| self.labels[label].before as usize);
        let mut chain: Vec<usize> = core::iter::successors(Some(win), before).collect();
        chain.reverse();
        let graph = self.context.graph;
        let mut stops = Vec::new();
        let mut circuits = Vec::new();
        // For each label of the chain, how many stops lead to it.
        let mut counts = vec![0];
        let stop = |node: usize, is_free| Waypoint { place: graph.nodes[node].place, is_free };
        for &label in &chain[1..] {
            stops.extend(self.arcs_of(label).map(|arc| stop(graph.arcs[arc].to, false)));
            if counts.last() == Some(&stops.len()) {
                stops.push(stop(self.states.node(self.labels[label].state as usize), true));
            }
            counts.push(stops.len());
            if let Ok(first) = chain.binary_search(&(self.labels[label].circuit as usize)) {
                circuits.push((counts[first], stops.len()));
            }
        }
        Walker::new(graph.book, graph.nodes[0].place, &self.context.memory)
            .follow(&stops, &circuits, work)
            .map(Some)
    }
}
