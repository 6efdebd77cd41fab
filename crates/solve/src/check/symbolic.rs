//! Finds a soft lock among all the states of a level, by symbolic model checking.
//!
//! Where steps cannot be taken back, it matters which keys were left lying and how each lever was left,
//! and the states are all the combinations of those. So each node has one *set* of memories, and a step
//! is taken with a whole set at once. The memories that a player can have spread forwards from the start,
//! and those of them that win spread backwards from the exits. Any that is left over is a lock.
//!
//! *Coins*, the things to collect that no lock wants, are kept out of the states. A walk that has not
//! won has left one coin lying or has collected it last, so the level has a lock exactly if it has one
//! with some single coin as its only one. A coin needs no such search if every state of the level
//! without coins can reach both it and a win.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use dungeon_blueprint::sorting::sort_by_key;

use super::memory_sets::SetOperation::{
    self, BeforeRaise, Difference, Flip, Intersection, Raise, Union,
};
use super::memory_sets::{EVERY_MEMORY, MemorySet, MemorySets, NO_MEMORY};
use crate::game::mechanics::{Demand, Fixture, Traits};
use crate::game::memory::{bits_of, clear, has};
use crate::game::rulebook::Rulebook;
use crate::game::variants::with_goals;
use crate::search::queue::{Queue, ranked};
use crate::search::space::graph::{Arc, Graph, NO_NODE};
use crate::search::space::states::States;
use crate::search::space::walker::{Walker, Waypoint};
use crate::search::work::{OutOfWork, Work};

/// An operation on sets recurses once for each bit, so more bits than this could overflow the stack.
const MOST_BITS: usize = 2000;

/// A walk from the start after which the level cannot be won. The book must be without health.
pub(super) fn find_lock(book: &Rulebook, work: &mut Work) -> Result<Option<Vec<usize>>, OutOfWork> {
    let wanted = book.wanted_kinds();
    // What a lock wants is in the states anyway, so a search of its own would save nothing.
    let mut coins = book.goals.clone();
    for item in book.mechanics().filter_map(Fixture::item).filter(|item| wanted[item.kind]) {
        clear(&mut coins, item.bit);
    }
    if bits_of(&coins).len() < 2 {
        return lost_walk(book, work);
    }
    for coin in doubtful_coins(book, &coins, work)? {
        work.spend(book.copy_steps())?;
        if let Some(walk) =
            lost_walk(&with_goals(book, &|bit| bit == coin || !has(&coins, bit)), work)?
        {
            return Ok(Some(walk));
        }
    }
    Ok(None)
}

fn lost_walk(book: &Rulebook, work: &mut Work) -> Result<Option<Vec<usize>>, OutOfWork> {
    let graph = Graph::merged(book, book.start()).0.linked();
    let mut model = Model::new(&graph, work)?;
    let history = model.history()?;
    let Some((node, lost)) = model.cut_off(&history, &|node, model| model.won_in(book, node))?
    else {
        return Ok(None);
    };
    let stops = model.stops_to(&history, node, lost)?;
    let walker = Walker::new(book, book.start(), &book.first_memory());
    Ok(Some(walker.follow(&stops, &[], work)?.places))
}

/// The bits of the coins that some state cannot reach, or of all if some state cannot win.
fn doubtful_coins(
    book: &Rulebook,
    coins: &[u64],
    work: &mut Work,
) -> Result<Vec<usize>, OutOfWork> {
    let endless = with_goals(book, &|bit| !has(coins, bit)).never_ending();
    let (graph, node_of) = Graph::merged(&endless, book.start());
    let graph = graph.linked();
    let mut model = Model::new(&graph, work)?;
    let history = model.history()?;
    let mut coins_in = vec![Vec::new(); graph.nodes.len()];
    for (place, &node) in node_of.iter().enumerate().filter(|entry| *entry.1 != NO_NODE) {
        let items = book.at(place).mechanics.iter().filter_map(|mechanic| mechanic.item());
        coins_in[node as usize].extend(items.map(|item| item.bit).filter(|&bit| has(coins, bit)));
    }
    let mut doubtful = coins.to_vec();
    if model.cut_off(&history, &|node, model| model.won_in(book, node))?.is_none() {
        for (home, bits) in coins_in.iter().enumerate().filter(|entry| !entry.1.is_empty()) {
            let is_home = |node, _: &Model<'_>| if node == home { EVERY_MEMORY } else { NO_MEMORY };
            if model.cut_off(&history, &is_home)?.is_none() {
                bits.iter().for_each(|&bit| clear(&mut doubtful, bit));
            }
        }
    }
    Ok(bits_of(&doubtful))
}

/// How the set of a node grew: each set that it has had, and the node from which the new memories came.
type History = Vec<(MemorySet, usize)>;

fn latest(history: &History) -> MemorySet {
    history.last().map_or(NO_MEMORY, |entry| entry.0)
}

/// A level whose rules are put as operations on sets of memories.
struct Model<'a> {
    graph: &'a Graph<'a>,
    sets: MemorySets<'a>,
    /// For each node, its turn in a depth-first search. Of the nodes whose sets have grown, the earliest
    /// goes first.
    turns: Vec<usize>,
    /// For each node, the operations that entering it comes to.
    entries: Vec<Vec<(SetOperation, usize)>>,
    /// The one memory of the start, and the memories in which all is collected.
    first: MemorySet,
    complete: MemorySet,
}

impl<'a> Model<'a> {
    fn new(graph: &'a Graph<'a>, work: &'a mut Work) -> Result<Self, OutOfWork> {
        let book = graph.book;
        let turns = depth_first(graph);
        // The bits of nearby nodes get nearby ranks, which keeps the sets small.
        let mut bits = Vec::new();
        for node in ranked((0..turns.len()).collect(), &|node| turns[node] as i64) {
            for &mechanic in graph.nodes[node].mechanics {
                work.spend(4 * bits.len())?;
                bits.extend(Traits::of(mechanic).bit.filter(|bit| !bits.contains(bit)));
            }
        }
        if bits.len() > MOST_BITS {
            return Err(OutOfWork);
        }
        let mut sets = MemorySets::new(work);
        // The sums that have been asked for, and the set of each.
        let mut asked = States::new(bits.len() + 1);
        let mut known = Vec::new();
        let mut at_least = |weight: &dyn Fn(usize) -> i64, least: i64| {
            let weights: Vec<i64> = bits.iter().map(|&bit| weight(bit)).collect();
            let words: Vec<u64> = weights.iter().chain([&least]).map(|&word| word as u64).collect();
            sets.work.spend(10 * bits.len())?;
            let number = asked.number(0, &words);
            if number == known.len() {
                known.push(sets.at_least(&weights, least)?);
            }
            Ok(known[number])
        };
        let mut entries = Vec::new();
        for node in &graph.nodes {
            // Gates look at the memory as it was. Then doors are paid, which must leave no debt.
            let mut stages = [const { Vec::new() }; 4];
            for traits in node.mechanics.iter().map(|&mechanic| Traits::of(mechanic)) {
                let mut holding = |kind: usize, count: i64| {
                    let kind = &book.item_kinds[kind];
                    at_least(&|bit| kind.change_by(bit), count - kind.carried)
                };
                match traits.demand {
                    Some(Demand::Hold { kind, count }) => {
                        stages[0].push((Intersection, holding(kind, count)?))
                    }
                    Some(Demand::Pay { kind, .. }) => {
                        stages[2].push((Intersection, holding(kind, 0)?))
                    }
                    Some(Demand::Switch { bit, on }) => {
                        let is_on = at_least(&|other| (other == bit).into(), 1)?;
                        stages[0].push((if on { Intersection } else { Difference }, is_on));
                    }
                    None => {}
                }
                let rank = bits.iter().position(|&bit| Some(bit) == traits.bit);
                let change = rank.map(|rank| (if traits.toggles { Flip } else { Raise }, rank));
                stages[if traits.demand.is_some() { 1 } else { 3 }].extend(change);
            }
            entries.push(stages.concat());
        }
        let memory = book.first_memory();
        let first =
            at_least(&|bit| if has(&memory, bit) { 1 } else { -1 }, bits_of(&memory).len() as i64)?;
        let complete =
            at_least(&|bit| has(&book.goals, bit).into(), bits_of(&book.goals).len() as i64)?;
        Ok(Self { graph, sets, turns, entries, first, complete })
    }

    /// The memories that win in a node, by the exits of this book.
    fn won_in(&self, book: &Rulebook, node: usize) -> MemorySet {
        if book.can_end_in(self.graph.nodes[node].place) { self.complete } else { NO_MEMORY }
    }

    /// The memories of a node with which the game goes on.
    fn going_on(&mut self, node: usize, set: MemorySet) -> Result<MemorySet, OutOfWork> {
        self.sets.apply(Difference, set, self.won_in(self.graph.book, node))
    }

    /// The memories that entering a node turns into these.
    fn before(&mut self, node: usize, set: MemorySet) -> Result<MemorySet, OutOfWork> {
        self.entries[node].iter().try_rfold(set, |set, &(operation, operand)| {
            self.sets.apply(if operation == Raise { BeforeRaise } else { operation }, set, operand)
        })
    }

    /// Spreads the memories that a player can have over all the nodes.
    fn history(&mut self) -> Result<Vec<History>, OutOfWork> {
        let mut history = vec![History::new(); self.turns.len()];
        history[0].push((self.first, 0));
        let mut open = Queue::default();
        open.push(0, 0);
        while let Some(from) = open.pop_all_copies() {
            let going = self.going_on(from, latest(&history[from]))?;
            for &Arc { to, .. } in self.graph.arcs_from(from) {
                let after = self.entries[to]
                    .iter()
                    .try_fold(going, |set, step| self.sets.apply(step.0, set, step.1))?;
                let grown = self.sets.apply(Union, latest(&history[to]), after)?;
                if grown != latest(&history[to]) {
                    history[to].push((grown, from));
                    open.push(self.turns[to] as u64, to);
                }
            }
        }
        Ok(history)
    }

    /// The first node in which a player can have memories that lead to no `target`, and those memories.
    fn cut_off(
        &mut self,
        history: &[History],
        target: &dyn Fn(usize, &Self) -> MemorySet,
    ) -> Result<Option<(usize, MemorySet)>, OutOfWork> {
        let mut lost = Vec::new();
        let mut open = Queue::default();
        for (node, reached) in history.iter().map(latest).enumerate() {
            lost.push(self.sets.apply(Difference, reached, target(node, self))?);
            if lost[node] != reached {
                open.push(self.turns[node] as u64, node);
            }
        }
        while let Some(to) = open.pop_all_copies() {
            let saved = self.sets.apply(Difference, latest(&history[to]), lost[to])?;
            let saved = self.before(to, saved)?;
            for from in self.graph.into[to].iter().map(|&arc| self.graph.arcs[arc].from) {
                let left = self.sets.apply(Difference, lost[from], saved)?;
                if core::mem::replace(&mut lost[from], left) != left {
                    open.push(self.turns[from] as u64, from);
                }
            }
        }
        Ok(lost.into_iter().enumerate().find(|entry| entry.1 != NO_MEMORY))
    }

    /// The stops of a walk that comes to a node with one of these memories. It goes back along the steps
    /// by which they first appeared, so each step is earlier than the last.
    fn stops_to(
        &mut self,
        history: &[History],
        mut node: usize,
        mut set: MemorySet,
    ) -> Result<Vec<Waypoint>, OutOfWork> {
        let mut stops = Vec::new();
        let mut index = 0;
        loop {
            let (known, from) = history[node][index];
            let common = self.sets.apply(Intersection, set, known)?;
            if common == NO_MEMORY {
                index += 1;
            } else if node == 0 && index == 0 {
                return Ok(stops.into_iter().rev().collect());
            } else {
                stops.push(Waypoint { place: self.graph.nodes[node].place, is_free: false });
                set = self.before(node, common).and_then(|set| self.going_on(from, set))?;
                (node, index) = (from, 0);
            }
        }
    }
}

/// For each node, its turn in a depth-first search that takes one-way steps last, and what lies in a
/// room before the locks that lead out of it.
fn depth_first(graph: &Graph<'_>) -> Vec<usize> {
    let mut turns = vec![usize::MAX; graph.nodes.len()];
    let mut turn = 0;
    let mut open = VecDeque::from([0]);
    while let Some(node) = open.pop_back() {
        if turns[node] == usize::MAX {
            turns[node] = turn;
            turn += 1;
            let mut arcs = graph.arcs_from(node).to_vec();
            sort_by_key(&mut arcs, |arc| {
                graph.nodes[arc.to].mechanics.iter().any(|&it| Traits::of(it).demand.is_none())
            });
            for arc in arcs {
                if arc.is_free { open.push_back(arc.to) } else { open.push_front(arc.to) }
            }
        }
    }
    turns
}
