//! Finds out whether a player may be unable to make some step good.
//!
//! A step *has a way back* if the opposite step exists, or if a flood from its end, with doors shut
//! and with only what every walk to there must hold, reaches its beginning or a win.
//! It is enough to reach the start, from where the player can walk the same way again, unless a lever has shut that.
//!
//! Suppose that every step has one, that all switches are steerable latches, and that no gate wants
//! a key which a door can take. Then any player can win, or get back to all places so far, without
//! paying a door. For let the player walk on until nothing new can be reached, in a region that is
//! then closed. If an earlier place were outside it, the last step into the region would have a flood
//! that stays within the region, and so would have no way back.
//!
//! With steerable switches that gates want both ways, the way back must also restore their setting. The
//! opposite step does, and so does a flood that passes none of their gates. A step after which every
//! possible setting leads back to the start is made good too.
//!
//! In a level without switches, a step with no way back may still be proven to lead into no trap.
//! Let a player who cannot win walk on and pay doors until nothing new can be reached. The region in which
//! that ends is closed. If it holds the start, the player has all that `doors` assumes, and that search
//! finds the lock. Otherwise it is a *trap*. Since doors stay open, nobody who has been in a trap has ever
//! left it. So on the step into it all its keys still lie there, and the walk to that step has kept out of it.
//!
//! Thus `shortage` can rule the trap out, for a player who comes in with no key. A flood counts as a win
//! once it has covered so much that no walk from the start to the step could have gone around it.
//! Where the trap has too few keys, those that no walk can miss may still be enough for all the doors.

use alloc::vec::Vec;

use super::shortage::Shortage;
use super::terrain::{Terrain, TrapEntry};
use crate::game::mechanics::{Deed, Demand, Traits};
use crate::game::memory::{clear, set};
use crate::search::space::flood::{Doors, Flood};
use crate::search::space::graph::{Arc, Graph};
use crate::search::space::states::keeping_steps;
use crate::search::work::{OutOfWork, Work};

/// What is known of the worst step of a level.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Risk {
    /// Every step has a way back.
    None,
    /// Some steps have none, but each is proven to lead into no trap.
    NoTrap,
    Unknown,
}

/// Judges every step of a terrain. `latches` has the bits of its latches.
pub(super) fn risk(
    terrain: &Terrain<'_>,
    latches: &[u64],
    work: &mut Work,
) -> Result<Risk, OutOfWork> {
    let Terrain { graph, memory, has_colours, .. } = *terrain;
    let book = graph.book;
    let mut risk = Risk::None;
    if graph.arcs.iter().all(|arc| arc.is_free) {
        return Ok(risk);
    }
    let possible = Flood::upper_bound(graph, memory);
    let least: Vec<u64> =
        memory.iter().zip(latches).map(|(word, latches)| word & !latches).collect();
    let mut flood = Flood::new(graph, Doors::StayShut);
    let can_walk_again = !has_colours && least == memory;
    let has_no_switch = !has_colours && *latches == book.blank();
    flood.shuns_switches = has_colours;
    // Most steps have a way back whatever is held, so this is worked out only when it is needed.
    let mut landmarks = Vec::new();
    for &Arc { from, to, is_free, .. } in &graph.arcs {
        if is_free
            || !possible.has_entered(from)
            || !possible.has_entered(to)
            || book.is_won(graph.nodes[from].place, &least)
        {
            continue;
        }
        let mut has_way_back = |memory: &[u64], work: &mut Work| {
            flood.run(to, memory, Some(from), work)?;
            Ok(flood.wins || flood.has_entered(from) || (can_walk_again && flood.has_entered(0)))
        };
        if has_way_back(&least, work)? {
            continue;
        } else if landmarks.is_empty() {
            landmarks = self::landmarks(graph, memory, work)?;
        }
        let mut certain = landmarks[from].clone();
        pass(graph, to, &mut certain, work)?;
        if has_way_back(&certain, work)?
            || (has_colours && terrain.leads_home(to, &certain, work)?)
        {
            continue;
        } else if !has_no_switch
            || !is_no_trap(graph, TrapEntry { from, to }, &certain, &landmarks, work)?
        {
            return Ok(Risk::Unknown);
        }
        risk = Risk::NoTrap;
    }
    Ok(risk)
}

/// For each node, the bits that are set whenever a player is there: the intersection over all paths,
/// as in a compiler's analysis of available expressions.
fn landmarks(
    graph: &Graph<'_>,
    memory: &[u64],
    work: &mut Work,
) -> Result<Vec<Vec<u64>>, OutOfWork> {
    work.spend(graph.nodes.len().saturating_mul(keeping_steps(memory.len())))?;
    let mut all = vec![Vec::new(); graph.nodes.len()];
    all[0] = memory.to_vec();
    let mut open = Vec::from([0]);
    while let Some(node) = open.pop() {
        for arc in graph.arcs_from(node) {
            let mut certain = all[node].clone();
            pass(graph, arc.to, &mut certain, work)?;
            certain.iter_mut().zip(&all[arc.to]).for_each(|(new, known)| *new &= known);
            if certain != all[arc.to] {
                all[arc.to] = certain;
                open.push(arc.to);
            }
        }
    }
    Ok(all)
}

/// Changes the bits that are certain before a node is entered into those that are certain after it.
fn pass(
    graph: &Graph<'_>,
    node: usize,
    certain: &mut [u64],
    work: &mut Work,
) -> Result<(), OutOfWork> {
    let kinds = &graph.book.item_kinds;
    let mechanics = graph.nodes[node].mechanics;
    work.spend(40 + 3 * certain.len() + 10 * mechanics.len() + 4 * graph.book.room_steps)?;
    for traits in mechanics.iter().map(|&mechanic| Traits::of(mechanic)) {
        if let Some(Demand::Hold { kind, count }) = traits.demand {
            // The player has each item without which all the others are too few.
            let items = kinds[kind].changes.iter().filter(|group| group.each > 0);
            let all = kinds[kind].most();
            items
                .filter(|group| all - group.each < count)
                .for_each(|group| certain[group.word] |= group.bits);
        }
    }
    for traits in mechanics.iter().map(|&mechanic| Traits::of(mechanic)) {
        let is_latch =
            matches!(traits.deed, Some(Deed::Takes { kind, .. }) if kinds[kind].is_latch);
        match traits.bit {
            Some(bit) if is_latch || traits.toggles => clear(certain, bit),
            Some(bit) => set(certain, bit),
            None => {}
        }
    }
    Ok(())
}

/// Whether it is proven that this step is not the one into a trap. Every walk has the memory `certain`
/// after it, and that of `landmarks` in each node.
fn is_no_trap(
    graph: &Graph<'_>,
    entry: TrapEntry,
    certain: &[u64],
    landmarks: &[Vec<u64>],
    work: &mut Work,
) -> Result<bool, OutOfWork> {
    work.spend(100 * graph.nodes.len())?;
    let Some(mut terrain) = Terrain::new(graph, certain) else { return Ok(false) };
    terrain.entry = Some(entry);
    let mut shortage = Shortage::new(&terrain);
    let no_door = graph.book.blank();
    // A key that lies in several places may have been taken outside the trap.
    if !shortage.has_shared_keys && shortage.find(certain, &no_door, work)?.is_none() {
        return Ok(true);
    }
    shortage.landmarks = Some(landmarks);
    Ok(shortage.find(certain, &no_door, work)?.is_none())
}
