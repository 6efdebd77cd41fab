//! The counts of kept items with which one level of a campaign can be left, whatever the health.
//!
//! Floods bound each count, and a search over the level's states then lists the counts that really occur.
//! That search is exponential in the coins and the doors, so it gets only a little work. For each count that
//! it has not found, the solver is asked whether a player can leave with at least as much. More items
//! never shut a way, so that settles every check but the one for soft locks, and often that one too.

use alloc::vec::Vec;

use dungeon_level::Pos;

use super::bypassed::shut;
use super::explorer::Explorer;
use crate::game::campaign::{Kept, StagedPuzzle};
use crate::game::ending::{Legacy, watching};
use crate::game::mechanics::{Fixture, Tally};
use crate::game::memory::{bits_of, has, set};
use crate::game::rulebook::Rulebook;
use crate::game::variants::bare;
use crate::search::campaign::leaving::Errand;
use crate::search::general::driver::any_walk;
use crate::search::queue::Queue;
use crate::search::space::flood::{Doors, Flood};
use crate::search::space::graph::Graph;
use crate::search::work::{OutOfWork, Work};

pub(super) struct Departure {
    pub kept: Kept,
    /// Whether some walk is known to leave with just these items. Otherwise one leaves with more.
    pub is_sure: bool,
}

/// Whether some items are at least as many as others, of each kind.
pub(super) fn covers(more: &[u32], fewer: &[u32]) -> bool {
    more.iter().zip(fewer).all(|(more, fewer)| more >= fewer)
}

/// Every way to leave a stage without entering the `barred` rooms, and perhaps some poorer ones that are not
/// sure. The counts lie from `fewest` to `most`. The search over states may take `patience` steps.
pub(super) fn of(
    campaign: &StagedPuzzle<'_>,
    book: &Rulebook,
    (fewest, most): (Kept, Kept),
    barred: &[usize],
    patience: u64,
    work: &mut Work,
) -> Result<Vec<Departure>, OutOfWork> {
    let varying = (0..most.len()).filter(|&item| fewest[item] < most[item]);
    let kinds: Vec<usize> = varying.map(|item| campaign.kinds[item]).collect();
    let (book, memory) = shut(&watching(book, kinds.iter().copied()), barred);
    let book = &book;
    if any_walk(book, book.start(), &memory, work)?.is_none() {
        return Ok(Vec::new());
    }
    let mut lister = Lister { campaign, book, memory, kinds, fewest, most, found: Vec::new() };
    lister.narrow(work)?;
    if lister.fewest == lister.most {
        lister.found.push(Departure { kept: lister.most, is_sure: true });
    } else if work.lend(patience, |work| lister.explore(work)).is_err() {
        lister.ask_for_the_rest(work)?;
    }
    Ok(lister.found)
}

/// A walk that wins a stage with at most so many of some kinds of item. The walks that hold the fewest
/// are followed first, and of those the ones that do least.
pub(super) fn poor_walk(
    book: &Rulebook,
    most: &[(usize, i64)],
    work: &mut Work,
) -> Result<Option<Vec<Pos>>, OutOfWork> {
    let book = &bare(&watching(book, most.iter().map(|item| item.0)));
    let mut explorer = Explorer::at_start(book, work)?;
    let mut queue = Queue::default();
    queue.push(0, 0);
    while let Some((_, state)) = queue.pop() {
        if !explorer.is_won[state] {
            for new in explorer.expand(state, work)? {
                let held = most.iter().map(|item| book.held(item.0, explorer.states.memory(new)));
                queue.push(held.sum::<i64>() as u64, new);
            }
        } else if most.iter().all(|item| book.held(item.0, explorer.states.memory(state)) <= item.1)
        {
            return Ok(Some(
                explorer.walk_to(state, work)?.iter().map(|&at| book.pos(at)).collect(),
            ));
        }
    }
    Ok(None)
}

struct Lister<'a> {
    campaign: &'a StagedPuzzle<'a>,
    /// The stage without health, and the memory at its start.
    book: &'a Rulebook,
    memory: Vec<u64>,
    /// The kinds of kept item whose count may depend on the walk.
    kinds: Vec<usize>,
    /// Bounds on the counts. More than `most` are of no use.
    fewest: Kept,
    most: Kept,
    found: Vec<Departure>,
}

impl Lister<'_> {
    /// Narrows the bounds by the items and the doors without which no flood wins.
    fn narrow(&mut self, work: &mut Work) -> Result<(), OutOfWork> {
        let book = self.book;
        // For the bit of each thing that changes a count, its rooms and the changes in the first of them.
        let mut things = vec![(Vec::new(), Vec::<Tally>::new()); book.bits];
        for room in 0..if self.kinds.is_empty() { 0 } else { book.rooms.len() } {
            let all = book.at(room).mechanics.iter().filter_map(|it| it.count_change());
            for it in all.filter(|it| self.kinds.contains(&it.kind) && !has(&self.memory, it.bit)) {
                let (rooms, changes) = &mut things[it.bit];
                rooms.extend((rooms.last() != Some(&room)).then_some(room));
                changes.extend((rooms[0] == room).then_some(it));
            }
        }
        let (groups, changes): (Vec<_>, Vec<_>) =
            things.into_iter().filter(|(rooms, _)| !rooms.is_empty()).unzip();
        if groups.is_empty() {
            return Ok(());
        }
        work.spend(2 * book.copy_steps())?;
        let barred = book.with_barriers(&groups);
        let graph = Graph::merged(&barred, barred.start()).0;
        let mut flood = Flood::new(&graph, Doors::KeepKeys);
        let mut least: Vec<i64> =
            (0..book.item_kinds.len()).map(|kind| book.held(kind, &self.memory)).collect();
        let mut most = least.clone();
        for (group, changes) in changes.iter().enumerate() {
            let mut memory = barred.blank();
            memory[..self.memory.len()].copy_from_slice(&self.memory);
            set(&mut memory, book.bits + group);
            flood.run(0, &memory, None, work)?;
            for &Tally { kind, count: change, .. } in changes {
                least[kind] += if flood.wins { change.min(0) } else { change };
                most[kind] += if flood.wins { change.max(0) } else { change };
            }
        }
        for (item, kind) in self.campaign.kinds.iter().enumerate() {
            if self.kinds.contains(kind) {
                let known = (i64::from(self.fewest[item]), i64::from(self.most[item]));
                self.fewest[item] = least[*kind].clamp(known.0, known.1) as u32;
                self.most[item] = most[*kind].clamp(known.0, known.1) as u32;
            }
        }
        Ok(())
    }

    /// Records what a win with this memory leaves.
    fn record(&mut self, memory: &[u64]) {
        let mut kept = self.campaign.held(self.book, memory);
        for (item, count) in kept.iter_mut().enumerate() {
            *count = (*count).clamp(self.fewest[item], self.most[item]);
        }
        if self.found.iter().all(|known| known.kept != kept) {
            self.found.push(Departure { kept, is_sure: true });
        }
    }

    /// Visits states until it has found every count within the bounds, or has seen all.
    ///
    /// All items but the kept ones are picked up at once. Only the thing that is collected last can end a
    /// walk early, so each is left lying in turn.
    fn explore(&mut self, work: &mut Work) -> Result<(), OutOfWork> {
        let book = self.book;
        let counts =
            self.most.iter().zip(&self.fewest).map(|(most, fewest)| u64::from(most - fewest) + 1);
        let choices = counts.fold(1, u64::saturating_mul);
        let mut counted = book.blank();
        for Tally { bit, kind, .. } in book.mechanics().filter_map(Fixture::count_change) {
            if self.kinds.contains(&kind) {
                set(&mut counted, bit);
            }
        }
        let goals = bits_of(&book.goals).into_iter().filter(|&bit| !has(&self.memory, bit));
        let lasts: Vec<Option<usize>> = goals.map(Some).collect();
        for &last in if lasts.is_empty() { &[None] } else { &lasts[..] } {
            let mut lying = counted.clone();
            last.into_iter().for_each(|bit| set(&mut lying, bit));
            work.spend(book.copy_steps())?;
            let mut explorer = Explorer::new(book, book.start(), &self.memory, lying, work)?;
            let mut unseen = Vec::new();
            let mut new = 0..1;
            loop {
                unseen.extend(new.clone().filter(|&state| !explorer.is_won[state]));
                new.filter(|&state| explorer.is_won[state])
                    .for_each(|won| self.record(explorer.states.memory(won)));
                if self.found.len() as u64 == choices {
                    return Ok(());
                }
                let Some(state) = unseen.pop() else { break };
                new = explorer.expand(state, work)?;
            }
        }
        Ok(())
    }

    /// Adds each count within the bounds that some walk leaves or exceeds, from the most down.
    fn ask_for_the_rest(&mut self, work: &mut Work) -> Result<(), OutOfWork> {
        let book = self.book;
        let mut kept = self.most.clone();
        loop {
            work.spend(200 + 20 * self.found.len())?;
            if !self.found.iter().any(|known| covers(&known.kept, &kept)) {
                let wanted = (0..kept.len()).filter(|&item| kept[item] > self.fewest[item]);
                let items =
                    wanted.map(|item| (self.campaign.kinds[item], kept[item].into())).collect();
                let legacy = Legacy { hp: 1, items };
                let errand =
                    Errand { from: book.outset(Some((book.start(), &self.memory))), legacy };
                if let Some(way) = errand.way_out(u32::MAX, work)? {
                    self.record(&way.memory);
                }
            }
            if self.found.iter().any(|known| covers(&known.kept, &kept))
                && self.found.iter().all(|known| known.kept != kept)
            {
                self.found.push(Departure { kept: kept.clone(), is_sure: false });
            }
            let Some(item) = (0..kept.len()).find(|&item| kept[item] > self.fewest[item]) else {
                return Ok(());
            };
            kept[item] -= 1;
            kept[..item].copy_from_slice(&self.most[..item]);
        }
    }
}
