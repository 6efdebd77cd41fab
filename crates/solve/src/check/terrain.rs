//! Where a player can get to with some doors open, in a level in which every step can be made good.
//!
//! A switch that gates want both ways is a *colour*, and a *setting* says of each colour whether it is on.
//! A flood keeps for each node the set of settings with which a player can stand there, as bits. Every
//! lever is steerable, so a player at one can leave it either way.

use alloc::vec::Vec;

use crate::game::mechanics::{Demand, Tally, Traits};
use crate::game::memory::{has, set};
use crate::search::space::graph::Graph;
use crate::search::work::{OutOfWork, Work};

/// With more colours than this the sets of settings are too large.
const MOST_COLOURS: usize = 14;

/// The steps of the work limit that looking at a node costs, and at one word of its settings.
const NODE_STEPS: usize = 30;
const WORD_STEPS: usize = 2;

/// What one node wants and gives.
#[derive(Default)]
pub(super) struct NodeRules {
    pub doors: Vec<Tally>,
    pub items: Vec<Tally>,
    /// The kinds of item that must be held, and how many.
    holds: Vec<(usize, i64)>,
    /// The settings with which it can be entered, if not all.
    settings: Option<Vec<u64>>,
    lever: Option<usize>,
}

pub(super) struct Terrain<'a> {
    pub graph: &'a Graph<'a>,
    pub sites: Vec<NodeRules>,
    /// The memory in node 0.
    pub memory: &'a [u64],
    pub has_colours: bool,
    /// If it is given, floods are about a trap that this step leads into. They begin at its end.
    pub entry: Option<TrapEntry>,
    /// The words of one set of settings. Setting 0 is that of the start.
    words: usize,
}

/// A step from one node to another.
#[derive(Clone, Copy)]
pub(super) struct TrapEntry {
    pub from: usize,
    pub to: usize,
}

/// The result of one flood.
pub(super) struct Reach {
    pub is_reached: Vec<bool>,
    /// The memory that it began with, and all the items that it reached.
    pub memory: Vec<u64>,
    /// The nodes that only a door keeps the player from.
    pub frontier: Vec<usize>,
    pub wins: bool,
    settings: Vec<u64>,
}

impl<'a> Terrain<'a> {
    /// The graph is linked and without health, and `memory` is that of node 0. It gives `None` if there are
    /// too many colours.
    pub fn new(graph: &'a Graph<'a>, memory: &'a [u64]) -> Option<Self> {
        let mut colours = Vec::new();
        for (bit, _) in graph.book.mechanics().filter_map(|mechanic| mechanic.switch()) {
            if !colours.contains(&bit) && colours.len() <= MOST_COLOURS {
                colours.push(bit);
            }
        }
        if colours.len() > MOST_COLOURS {
            return None;
        }
        let words = (1_usize << colours.len()).div_ceil(64);
        let colour = |bit: usize| colours.iter().position(|&known| known == bit);
        let mut sites = Vec::new();
        for node in &graph.nodes {
            let mut site = NodeRules::default();
            for &mechanic in node.mechanics {
                site.doors.extend(mechanic.price());
                site.items.extend(mechanic.item());
                site.lever = site.lever.or(mechanic.switch().and_then(|switch| colour(switch.0)));
                match Traits::of(mechanic).demand {
                    Some(Demand::Hold { kind, count }) => site.holds.push((kind, count)),
                    Some(Demand::Switch { bit, on })
                        if colour(bit).is_none() && has(memory, bit) == on => {}
                    Some(Demand::Switch { bit, on }) => {
                        let allowed = site.settings.get_or_insert_with(|| vec![u64::MAX; words]);
                        for (word, allowed) in allowed.iter_mut().enumerate() {
                            let flipped = colour(bit).map_or(0, |colour| flipped_in(word, colour));
                            *allowed &= if has(memory, bit) == on { !flipped } else { flipped };
                        }
                    }
                    Some(Demand::Pay { .. }) | None => {}
                }
            }
            sites.push(site);
        }
        Some(Self { graph, sites, memory, has_colours: !colours.is_empty(), entry: None, words })
    }

    /// The node in which floods begin.
    pub fn root(&self) -> usize {
        self.entry.map_or(0, |entry| entry.to)
    }

    /// Floods from the root, with the doors that are open in `memory`. `passes` is empty, or says of each
    /// arc whether it passes the door that it leads to. The player has `also` come to that node, with
    /// a setting that is not known.
    pub fn flood(
        &self,
        memory: &[u64],
        passes: &[bool],
        also: Option<usize>,
        work: &mut Work,
    ) -> Result<Reach, OutOfWork> {
        let Self { graph, words, .. } = *self;
        let book = graph.book;
        let len = graph.nodes.len();
        work.spend(100 + len * words / 8 + 10 * book.item_kinds.len())?;
        let mut reach = Reach {
            is_reached: vec![false; len],
            memory: memory.to_vec(),
            frontier: Vec::new(),
            wins: false,
            settings: vec![0; len * words],
        };
        let mut held: Vec<i64> = book.item_kinds.iter().map(|kind| kind.held(memory)).collect();
        // With nothing left to collect, every walk ends at the first exit.
        let stops_at_exits = book.has_all_goals(memory);
        let mut has_end = false;
        let mut open = [&[self.root()], also.as_slice()].concat();
        for &node in &open {
            reach.is_reached[node] = true;
        }
        reach.settings[self.root() * words] = 1;
        // The nodes beside a gate that wants more than is held so far.
        let mut waiting = Vec::new();
        let mut done = 0;
        while let Some(&node) = open.get(done) {
            done += 1;
            let site = &self.sites[node];
            let (first, end) = (graph.nodes[node].first, graph.nodes[node].end);
            work.spend(
                (NODE_STEPS + WORD_STEPS * words + book.room_steps) * (1 + end - first) / 2,
            )?;
            let mut has_gained = false;
            for item in site.items.iter().filter(|item| !has(&reach.memory, item.bit)) {
                held[item.kind] += item.count;
                has_gained = true;
            }
            if has_gained {
                site.items.iter().for_each(|item| set(&mut reach.memory, item.bit));
                open.append(&mut waiting);
            }
            if let Some(colour) = site.lever {
                flip_at_will(&mut reach.settings[node * words..][..words], colour);
            }
            let is_end = book.can_end_in(graph.nodes[node].place);
            has_end |= is_end;
            for arc in first..if is_end && stops_at_exits { first } else { end } {
                let to = graph.arcs[arc].to;
                let next = &self.sites[to];
                if !next.holds.is_empty()
                    && next.holds.iter().any(|&(kind, count)| held[kind] < count)
                {
                    waiting.extend((waiting.last() != Some(&node)).then_some(node));
                    continue;
                }
                let is_shut = !next.doors.is_empty()
                    && passes.get(arc) != Some(&true)
                    && next.doors.iter().any(|door| !has(memory, door.bit));
                let (may_enter, has_grown) = carry(
                    &mut reach.settings,
                    (node, to, words),
                    next.settings.as_deref(),
                    !is_shut,
                );
                if may_enter && is_shut {
                    reach.frontier.push(to);
                } else if may_enter
                    && (!core::mem::replace(&mut reach.is_reached[to], true) || has_grown)
                {
                    open.push(to);
                }
            }
        }
        let mut is_listed = reach.is_reached.clone();
        reach.frontier.retain(|&node| !core::mem::replace(&mut is_listed[node], true));
        reach.wins = has_end && book.has_all_goals(&reach.memory);
        if let Some(entry) = self.entry
            && !reach.wins
        {
            work.spend(12 * (len + graph.arcs.len()))?;
            let is_flooded = |node: usize| reach.is_reached[node];
            reach.wins = is_flooded(entry.from) || !graph.reached_until(0, &is_flooded)[entry.from];
        }
        Ok(reach)
    }

    /// Whether every setting with which a player can ever be in a node is one from which all steps can be
    /// walked back to the start, through the doors that are open in `certain`.
    pub fn leads_home(
        &self,
        node: usize,
        certain: &[u64],
        work: &mut Work,
    ) -> Result<bool, OutOfWork> {
        let all_open = vec![true; self.graph.arcs.len()];
        let possible = self.flood(self.memory, &all_open, None, work)?;
        let mut graph = Graph {
            book: self.graph.book,
            nodes: self.graph.nodes.clone(),
            arcs: self.graph.arcs.clone(),
            into: Vec::new(),
        };
        graph.arcs.iter_mut().filter(|arc| !arc.is_free).for_each(|arc| arc.to = arc.from);
        let mut both_ways = Terrain::new(&graph, self.memory).ok_or(OutOfWork)?;
        // Only what is certain is held: the way home is walked before anything is fetched.
        both_ways.sites.iter_mut().for_each(|site| site.items.clear());
        let home = both_ways.flood(certain, &[], None, work)?;
        let words = node * self.words..(node + 1) * self.words;
        Ok(home.is_reached[node]
            && words.into_iter().all(|word| possible.settings[word] & !home.settings[word] == 0))
    }
}

/// The settings within one word of a set in which a colour differs from the start.
fn flipped_in(word: usize, colour: usize) -> u64 {
    match colour {
        ..6 => !(u64::MAX / ((1 << (1 << colour)) + 1)),
        _ if word >> (colour - 6) & 1 == 1 => u64::MAX,
        _ => 0,
    }
}

/// Adds to a set each setting that differs from one in it by this colour alone.
fn flip_at_will(settings: &mut [u64], colour: usize) {
    for word in 0..settings.len() {
        let flipped = flipped_in(word, colour);
        settings[word] |= match colour {
            ..6 => {
                (settings[word] & flipped) >> (1 << colour)
                    | (settings[word] & !flipped) << (1 << colour)
            }
            _ => settings[word ^ 1 << (colour - 6)],
        };
    }
}

/// Whether some setting of one node is allowed in the next, and whether the next has gained any. It gains
/// them only if the step `is_taken`.
fn carry(
    settings: &mut [u64],
    (from, to, words): (usize, usize, usize),
    allowed: Option<&[u64]>,
    is_taken: bool,
) -> (bool, bool) {
    let mut may_enter = allowed.is_none();
    let mut has_grown = false;
    let mut word = 0;
    while word < words {
        let carried = settings[from * words + word]
            & if let Some(allowed) = allowed { allowed[word] } else { u64::MAX };
        may_enter |= carried != 0;
        if is_taken && carried & !settings[to * words + word] != 0 {
            settings[to * words + word] |= carried;
            has_grown = true;
        }
        word += 1;
    }
    (may_enter, has_grown)
}
