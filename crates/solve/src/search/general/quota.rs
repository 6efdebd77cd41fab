//! Finds the items that every win picks up, either all of them or all but a few.
//!
//! Those are the items to collect, and the items that an unavoidable lock wants. If a flood cannot
//! win while the locks that want `count` or more of a kind stay shut, then every win passes such a
//! lock. So it leaves out at most what the level has of that kind beyond `count`.

use alloc::vec::Vec;

use crate::game::mechanics::{Demand, Tally, Traits};
use crate::game::memory::has;
use crate::search::space::flood::{Doors, Flood};
use crate::search::space::graph::Graph;
use crate::search::work::{OutOfWork, Work};

/// The most items of a quota, and the most floods that are spent on finding it.
pub(super) const MOST_ITEMS: usize = 100;
const MOST_FLOODS: usize = 100;

/// An item that lies in one node alone.
#[derive(Clone, Copy)]
pub(super) struct Pickup {
    pub bit: usize,
    pub node: usize,
    kind: usize,
    count: i64,
}

/// Items in different nodes, of which every win picks up all but `spare`.
pub(super) struct Quota {
    pub items: Vec<Pickup>,
    pub spare: usize,
}

impl Quota {
    /// The largest quota that is found for a player in node 0 with this memory.
    pub fn of(graph: &Graph<'_>, memory: &[u64], work: &mut Work) -> Result<Self, OutOfWork> {
        let book = graph.book;
        let pickups = pickups(graph, memory);
        let wanted = unavoidable_counts(graph, memory, work)?;
        // `most` counts all that is carried or lies in the level, as if no door had taken any.
        let surplus = |kind: usize| book.item_kinds[kind].most() - wanted[kind];
        let is_needed =
            |pickup: &Pickup| has(&book.goals, pickup.bit) || pickup.count > surplus(pickup.kind);
        let mut best = Self { items: choose(&pickups, &is_needed), spare: 0 };
        for kind in (0..wanted.len()).filter(|&kind| wanted[kind] > 0) {
            let items = choose(&pickups, &|pickup| pickup.kind == kind && pickup.count > 0);
            let least = items.iter().fold(i64::MAX, |least, pickup| least.min(pickup.count));
            let spare = (surplus(kind) / least).clamp(0, items.len() as i64) as usize;
            if items.len() - spare > best.items.len() - best.spare {
                best = Self { items, spare };
            }
        }
        Ok(best)
    }
}

/// The items that have not been picked up, in the order of their nodes.
fn pickups(graph: &Graph<'_>, memory: &[u64]) -> Vec<Pickup> {
    let mut pickups = Vec::new();
    // For each bit, the first and the last node that has it. An object of several rooms is in
    // several nodes, and so is a teleport.
    let mut nodes = vec![(usize::MAX, 0); graph.book.bits];
    for (node, site) in graph.nodes.iter().enumerate() {
        for &mechanic in site.mechanics {
            if let Some(Tally { bit, kind, count }) = mechanic.item()
                && !has(memory, bit)
            {
                nodes[bit] = (nodes[bit].0.min(node), node);
                pickups.push(Pickup { bit, node, kind, count });
            }
        }
    }
    pickups.retain(|pickup| nodes[pickup.bit].0 == nodes[pickup.bit].1);
    pickups
}

/// The first of some items in each node that passes a test.
fn choose(pickups: &[Pickup], test: &dyn Fn(&Pickup) -> bool) -> Vec<Pickup> {
    let mut chosen: Vec<Pickup> = pickups.iter().copied().filter(test).collect();
    chosen.dedup_by_key(|pickup| pickup.node);
    chosen.truncate(MOST_ITEMS);
    chosen
}

/// For each kind of item, a count that the player holds at some time in every win.
fn unavoidable_counts(
    graph: &Graph<'_>,
    memory: &[u64],
    work: &mut Work,
) -> Result<Vec<i64>, OutOfWork> {
    let mut counts = vec![0; graph.book.item_kinds.len()];
    let mut tried = Vec::new();
    let mut flood = Flood::new(graph, Doors::KeepKeys);
    for mechanic in graph.book.mechanics() {
        if let Some(Demand::Pay { kind, count, .. } | Demand::Hold { kind, count }) =
            Traits::of(mechanic).demand
            && count > counts[kind]
            && tried.len() < MOST_FLOODS
            && !tried.contains(&(kind, count))
        {
            tried.push((kind, count));
            flood.barred = Some((kind, count));
            flood.run(0, memory, None, work)?;
            if !flood.wins {
                counts[kind] = count;
            }
        }
    }
    Ok(counts)
}
