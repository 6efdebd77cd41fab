//! Lists the ways to win a level, for a player who cares what is left afterwards.
//!
//! The search for the most loot takes no win and no goal as free, and drops a walk only for another
//! that comes to the same state with as much health, or that can do later what this one did. None of
//! that depends on what the loot is. So if no total can satisfy it, then for every winning walk it
//! records a win that needs no more health, and leaves no less health and no fewer items.

use super::best_first::{BestFirst, Cap, SearchContext, Task};
use crate::game::rulebook::Rulebook;
use crate::search::space::graph::Graph;
use crate::search::space::walk::PlaceWalk;
use crate::search::work::{OutOfWork, Work};

/// Shows the health that each win needs, what it adds to health and its memory, and gives the walk of
/// the first that `is_chosen`. If the work runs out, it still shows the wins that it has found.
///
/// With a health `hp` the wins are those from that health under the cap. Without one they are those
/// from any health up to the cap if it cut no gain, and then no room may heal on every entry.
pub(crate) fn all_wins(
    book: &Rulebook,
    (place, memory): (usize, &[u64]),
    hp: Option<i64>,
    is_chosen: &mut dyn FnMut(i64, i64, &[u64]) -> bool,
    work: &mut Work,
) -> Result<Option<PlaceWalk>, OutOfWork> {
    work.spend(book.copy_steps())?;
    let graph = Graph::shrunk(book, place, work);
    let mut context = SearchContext::new(&graph, memory.to_vec(), work)?;
    let task = Task {
        seed: 0,
        least: hp.unwrap_or(1),
        most: hp.unwrap_or(book.options.max_hp.into()),
        cap: if hp.is_some() { Cap::Exact } else { Cap::Ignored },
        skips_bound: true,
        loot: Some((u64::MAX, u64::MAX)),
    };
    let mut search = BestFirst::new(&mut context, task);
    let result = search.run(work);
    search.choose_win(is_chosen);
    result.and_then(|()| search.walk(work))
}
