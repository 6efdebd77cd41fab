//! Proves that a player cannot run short of keys, or says on which doors they might.
//!
//! Think of a state that is a lock. Whoever has paid a door has also reached all that is *certain* after it:
//! what a flood finds through it and through the doors on every way to it. A door after which a win is
//! certain has not been paid. Now take a step into a shut door from a place that is reached. If that door
//! can be given keys that are certain before the step, while each other door is given keys of its own that
//! are certain after it, then the player holds enough, whichever of the others are paid. That is a
//! matching in Hall's sense. So the door is not shut in a lock, and floods may take that step. More is
//! then certain, and so on. If a flood from the start wins in the end, there is no lock.
//!
//! Where regions hang on doors like a tree and each door takes one key, this is exact.

use alloc::vec::Vec;

use super::terrain::Terrain;
use crate::game::mechanics::Tally;
use crate::game::memory::{clear, has, set};
use crate::search::work::{OutOfWork, Work};

/// The steps of the work limit that looking at one key or one share of a key costs.
const KEY_STEPS: usize = 5;

pub(super) struct Shortage<'a> {
    terrain: &'a Terrain<'a>,
    /// Each door once, with its node if it has only one.
    doors: Vec<(Tally, Option<usize>)>,
    /// Each item once.
    items: Vec<Tally>,
    pub has_shared_keys: bool,
    /// For each node, the bits of the doors on every way to it. It is worked out when it is first needed.
    behind: Vec<Vec<u64>>,
    /// For a trap: the memory that every walk has in each node. With it, the keys and the doors outside the
    /// trap are counted too.
    pub landmarks: Option<&'a [Vec<u64>]>,
}

/// The bits of doors that want more keys than are certain.
pub(super) struct Lead(Vec<u64>);

impl Lead {
    /// Of some doors that can be paid, the index of the one from which one of these is nearest.
    pub fn first_door(
        &self,
        terrain: &Terrain<'_>,
        nodes: &[usize],
        paid: &[u64],
        work: &mut Work,
    ) -> Option<usize> {
        let graph = terrain.graph;
        let mut open: Vec<(usize, usize)> = nodes.iter().copied().zip(0..).collect();
        let mut is_seen = vec![false; graph.nodes.len()];
        nodes.iter().for_each(|&node| is_seen[node] = true);
        let mut done = 0;
        while let Some(&(node, first)) = open.get(done) {
            done += 1;
            work.spend(30).ok()?;
            let is_wanted = |door: &Tally| has(&self.0, door.bit) && !has(paid, door.bit);
            if terrain.sites[node].doors.iter().any(is_wanted) {
                return Some(first);
            }
            for arc in graph.arcs_from(node) {
                if !core::mem::replace(&mut is_seen[arc.to], true) {
                    open.push((arc.to, first));
                }
            }
        }
        None
    }
}

impl<'a> Shortage<'a> {
    pub fn new(terrain: &'a Terrain<'a>) -> Self {
        let mut doors: Vec<(Tally, Option<usize>)> = Vec::new();
        let mut items = Vec::new();
        let mut has_shared_keys = false;
        // For each bit, the index of its door, or the first node that has its item.
        let mut known = vec![None; terrain.graph.book.bits];
        for (node, site) in terrain.sites.iter().enumerate() {
            for &door in &site.doors {
                match *known[door.bit].get_or_insert(doors.len()) {
                    index if index == doors.len() => doors.push((door, Some(node))),
                    index => doors[index].1 = None,
                }
            }
            for &item in &site.items {
                let is_first = *known[item.bit].get_or_insert(node) == node;
                items.extend(is_first.then_some(item));
                has_shared_keys |=
                    !is_first && terrain.graph.book.item_kinds[item.kind].can_be_spent();
            }
        }
        Self { terrain, doors, items, has_shared_keys, behind: Vec::new(), landmarks: None }
    }

    fn find_what_is_behind(&mut self, work: &mut Work) -> Result<(), OutOfWork> {
        let Terrain { graph, sites, .. } = self.terrain;
        work.spend(self.doors.len().saturating_mul(12 * (graph.nodes.len() + graph.arcs.len())))?;
        self.behind = vec![graph.book.blank(); graph.nodes.len()];
        for (door, _) in &self.doors {
            let has_it = |node: usize| sites[node].doors.iter().any(|other| other.bit == door.bit);
            let is_reached = graph.reached_until(self.terrain.root(), &has_it);
            for node in (0..graph.nodes.len()).filter(|&node| !is_reached[node]) {
                set(&mut self.behind[node], door.bit);
            }
        }
        Ok(())
    }

    /// Sets the bits of the doors on every way to a node.
    fn add_doors_before(&self, node: usize, memory: &mut [u64]) {
        memory.iter_mut().zip(&self.behind[node]).for_each(|(word, behind)| *word |= behind);
    }

    /// The memory that is certain for a player who has paid some doors and has come to a node, or `None`
    /// if a win is.
    fn certain(
        &self,
        paid: &[u64],
        node: Option<usize>,
        passes: &[bool],
        work: &mut Work,
    ) -> Result<Option<Vec<u64>>, OutOfWork> {
        let mut memory = paid.to_vec();
        if let Some(node) = node {
            self.add_doors_before(node, &mut memory);
            self.terrain.sites[node].doors.iter().for_each(|door| set(&mut memory, door.bit));
        }
        let reach = self.terrain.flood(&memory, passes, node, work)?;
        Ok((!reach.wins).then_some(reach.memory))
    }

    /// `None` means that no lock follows a state in which these doors are `paid`, unless one that is
    /// `banned` is paid on the way.
    pub fn find(
        &mut self,
        paid: &[u64],
        banned: &[u64],
        work: &mut Work,
    ) -> Result<Option<Lead>, OutOfWork> {
        if self.behind.is_empty() {
            self.find_what_is_behind(work)?;
        }
        let Terrain { graph, sites, .. } = self.terrain;
        let mut passes = vec![false; graph.arcs.len()];
        loop {
            let now = self.terrain.flood(paid, &passes, None, work)?;
            if now.wins {
                return Ok(None);
            }
            let mut matching = self.keys(paid, work)?;
            let mut short = vec![None; graph.book.item_kinds.len()];
            for &(door, node) in
                self.doors.iter().filter(|door| !has(paid, door.0.bit) && !has(banned, door.0.bit))
            {
                let mut with_it = paid.to_vec();
                set(&mut with_it, door.bit);
                let after = match self.landmarks {
                    _ if short[door.kind].is_some() => None,
                    Some(landmarks) => Some(node.map_or(with_it, |node| landmarks[node].clone())),
                    None => self.certain(&with_it, node, &passes, work)?,
                };
                if let Some(after) = after {
                    short[door.kind] = matching.add(door, after, work)?;
                }
            }
            let mut lead = None;
            let mut has_grown = false;
            // What is certain at the node that the last arc came from.
            let mut before = (usize::MAX, None);
            for (index, arc) in graph.arcs.iter().enumerate() {
                let [door] = sites[arc.to].doors[..] else { continue };
                if passes[index] || has(paid, door.bit) || has(&self.behind[arc.from], door.bit) {
                    continue;
                } else if before.0 != arc.from {
                    before = (arc.from, self.certain(paid, Some(arc.from), &passes, work)?);
                }
                let Some(certain) = &before.1 else { continue };
                let rivals = match &short[door.kind] {
                    None => matching.rivals_before(door, certain, work)?,
                    known => known.clone(),
                };
                passes[index] = rivals.is_none();
                has_grown |= rivals.is_none();
                if let Some(mut rivals) =
                    rivals.filter(|_| lead.is_none() && now.is_reached[arc.from])
                {
                    self.add_doors_before(arc.from, &mut rivals);
                    lead = Some(rivals);
                }
            }
            if !has_grown {
                return Ok(Some(Lead(lead.unwrap_or_else(|| graph.book.blank()))));
            }
        }
    }

    /// A matching that has no door yet.
    fn keys(&self, paid: &[u64], work: &mut Work) -> Result<Matching, OutOfWork> {
        let at_hand = &self.terrain.flood(paid, &[], None, work)?.memory;
        let kinds = &self.terrain.graph.book.item_kinds;
        let mut matching = Matching::default();
        for (kind, item_kind) in kinds.iter().enumerate().filter(|kind| kind.1.can_be_spent()) {
            let gone = if self.terrain.entry.is_some() && self.landmarks.is_none() {
                item_kind.held(paid)
            } else {
                0
            };
            matching.keys.push(Key { bit: None, kind, spare: item_kind.held(at_hand) - gone });
        }
        let is_a_key = |item: &&Tally| !has(at_hand, item.bit) && kinds[item.kind].can_be_spent();
        for item in self.items.iter().filter(is_a_key) {
            matching.keys.push(Key { bit: Some(item.bit), kind: item.kind, spare: item.count });
        }
        Ok(matching)
    }
}

#[derive(Clone, Copy)]
struct Key {
    /// The bit of its item. Without one it is what the player can hold without paying another door.
    bit: Option<usize>,
    kind: usize,
    spare: i64,
}

/// Part of a key that is given to a door.
#[derive(Clone, Copy)]
struct Share {
    door: usize,
    key: usize,
    count: i64,
}

/// Gives doors keys of their own, by augmenting paths.
#[derive(Default)]
struct Matching {
    keys: Vec<Key>,
    /// Each door, with the memory whose items it may be given.
    doors: Vec<(Tally, Vec<u64>)>,
    shares: Vec<Share>,
}

impl Matching {
    /// Adds a door. If the keys are too few, it gives the bits of the doors that compete for them.
    fn add(
        &mut self,
        door: Tally,
        certain: Vec<u64>,
        work: &mut Work,
    ) -> Result<Option<Vec<u64>>, OutOfWork> {
        let new = self.doors.len();
        self.doors.push((door, certain));
        let mut lacking = door.count;
        while lacking > 0 {
            // For each door that is come to, the door before it and the share that this one would give up.
            let mut came_from = vec![None; self.doors.len()];
            let mut is_seen = vec![false; self.keys.len()];
            let mut open = vec![new];
            let mut done = 0;
            let (mut taker, spare) = 'search: loop {
                let Some(&taker) = open.get(done) else {
                    let mut rivals = vec![0; self.doors[new].1.len()];
                    open.iter().for_each(|&rival| set(&mut rivals, self.doors[rival].0.bit));
                    return Ok(Some(rivals));
                };
                done += 1;
                work.spend(KEY_STEPS * (self.keys.len() + 2 * self.shares.len()))?;
                for (index, key) in self.keys.iter().enumerate() {
                    if key.kind == door.kind
                        && key.bit.is_none_or(|bit| has(&self.doors[taker].1, bit))
                    {
                        is_seen[index] = true;
                        if key.spare > 0 {
                            break 'search (taker, index);
                        }
                    }
                }
                for (index, share) in self.shares.iter().enumerate() {
                    if share.count > 0
                        && is_seen[share.key]
                        && share.door != new
                        && came_from[share.door].is_none()
                    {
                        came_from[share.door] = Some((taker, index));
                        open.push(share.door);
                    }
                }
            };
            let path = core::iter::successors(came_from[taker], |step| came_from[step.0]);
            let count = path.fold(lacking.min(self.keys[spare].spare), |least, step| {
                least.min(self.shares[step.1].count)
            });
            self.keys[spare].spare -= count;
            self.shares.push(Share { door: taker, key: spare, count });
            while let Some((before, share)) = came_from[taker] {
                self.shares[share].count -= count;
                self.shares.push(Share { door: before, key: self.shares[share].key, count });
                taker = before;
            }
            self.shares.retain(|share| share.count > 0);
            lacking -= count;
        }
        Ok(None)
    }

    /// The other doors that could leave a door without keys that are certain before it, if there are any.
    fn rivals_before(
        &mut self,
        door: Tally,
        certain: &[u64],
        work: &mut Work,
    ) -> Result<Option<Vec<u64>>, OutOfWork> {
        work.spend(KEY_STEPS * (self.keys.len() + self.shares.len()))?;
        let before = (self.keys.clone(), self.shares.clone());
        for share in self.shares.iter_mut().filter(|share| self.doors[share.door].0.bit == door.bit)
        {
            self.keys[share.key].spare += core::mem::take(&mut share.count);
        }
        let mut rivals = self.add(door, certain.to_vec(), work)?;
        self.doors.pop();
        (self.keys, self.shares) = before;
        rivals.iter_mut().for_each(|rivals| clear(rivals, door.bit));
        Ok(rivals)
    }
}
