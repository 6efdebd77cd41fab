//! Decides whether a step with no free way back can lead into a trap, in a level without switches.
//!
//! Let a player who cannot win walk on and pay doors until nothing new can be reached. The region in which
//! that ends is closed. If it holds the start, the player has all that `doors` assumes, and that search
//! finds the lock. Otherwise it is a *trap*. Since doors stay open, nobody who has been in a trap has ever
//! left it. So on the step into it all its keys still lie there, and the walk to that step has kept out of it.
//!
//! Thus `shortage` can rule the trap out, for a player who comes in with no key. A flood counts as a win
//! once it has covered so much that no walk from the start to the step could have gone around it.
//! Where the trap has too few keys, those that no walk can miss may still be enough for all the doors.

use alloc::vec;
use alloc::vec::Vec;

use super::shortage::Shortage;
use super::terrain::{Terrain, TrapEntry};
use crate::game::mechanics::Tally;
use crate::search::space::graph::Graph;
use crate::search::work::{OutOfWork, Work};

/// Whether it is proven that this step is not the one into a trap. Every walk has the memory `certain`
/// after it, and that of `landmarks` in each node.
pub(super) fn is_ruled_out(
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
    if !has_shared_keys(&terrain) && shortage.find(certain, &no_door, work)?.is_none() {
        return Ok(true);
    }
    shortage.landmarks = Some(landmarks);
    Ok(shortage.find(certain, &no_door, work)?.is_none())
}

/// Whether a key lies in several places, so that it may have been taken outside a trap.
fn has_shared_keys(terrain: &Terrain<'_>) -> bool {
    let book = terrain.graph.book;
    let mut node_of: Vec<Option<usize>> = vec![None; book.bits];
    for (node, site) in terrain.sites.iter().enumerate() {
        for &Tally { bit, kind, .. } in &site.items {
            if book.item_kinds[kind].can_be_spent() && *node_of[bit].get_or_insert(node) != node {
                return true;
            }
        }
    }
    false
}
