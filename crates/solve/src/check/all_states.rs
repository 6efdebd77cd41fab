//! Finds a soft lock by visiting every state, where nothing quicker has decided.
//!
//! *Coins*, the things to collect that no lock wants, are kept out of the states. A walk that has not
//! won has left one coin lying or has collected it last, so the level has a lock exactly if it has one
//! with some single coin as its only one. A coin needs no such search if every state of the level
//! without coins can reach both it and a win.

use alloc::vec;
use alloc::vec::Vec;

use super::explorer::{Explorer, Pickups};
use crate::game::mechanics::Tally;
use crate::game::memory::{bits_of, clear, has};
use crate::game::rulebook::Rulebook;
use crate::game::variants::with_goals;
use crate::search::queue::flood;
use crate::search::space::graph::NO_NODE;
use crate::search::space::walk::PlaceWalk;
use crate::search::work::{OutOfWork, Work};

/// A walk from the start after which the level cannot be won. The book must be without health.
pub(super) fn find_lock(book: &Rulebook, work: &mut Work) -> Result<Option<PlaceWalk>, OutOfWork> {
    let wanted = book.wanted_kinds();
    // What a lock wants is in the states anyway, so a search of its own would save nothing.
    let mut coins = book.goals.clone();
    for mechanic in book.mechanics() {
        if let Some(Tally { bit, kind, .. }) = mechanic.item()
            && wanted[kind]
        {
            clear(&mut coins, bit);
        }
    }
    if bits_of(&coins).len() < 2 {
        return nearest_lock(book, work);
    }
    for coin in doubtful_coins(book, &coins, work)? {
        work.spend(book.copy_steps())?;
        if let Some(walk) =
            nearest_lock(&with_goals(book, &|bit| bit == coin || !has(&coins, bit)), work)?
        {
            return Ok(Some(walk));
        }
    }
    Ok(None)
}

/// The states of a level, with the steps between them.
struct StateGraph<'a> {
    explorer: Explorer<'a>,
    /// For each state, those that lead to it.
    before: Vec<Vec<u32>>,
}

impl<'a> StateGraph<'a> {
    fn new(book: &'a Rulebook, work: &mut Work) -> Result<Self, OutOfWork> {
        let explorer =
            Explorer::new(book, book.start(), &book.first_memory(), Pickups::None, work)?;
        Ok(Self { explorer, before: vec![Vec::new()] })
    }

    /// Adds the states that follow one, and gives whether there are any.
    fn expand(&mut self, state: usize, work: &mut Work) -> Result<bool, OutOfWork> {
        let openings = self.explorer.openings(state, work)?;
        for &opening in &openings {
            let next = self.explorer.take(state, opening, work)?;
            self.before.resize(self.explorer.states.len, Vec::new());
            self.before[next].push(state as u32);
        }
        Ok(!openings.is_empty())
    }

    /// The first state that leads to none of these.
    fn first_cut_off(&self, open: Vec<usize>, work: &mut Work) -> Result<Option<usize>, OutOfWork> {
        let mut steps = self.before.len();
        let leads_there = flood(self.before.len(), open, &mut |state, reach| {
            steps += 4 + 3 * self.before[state].len();
            self.before[state].iter().for_each(|&earlier| reach(earlier as usize));
        });
        work.spend(steps)?;
        Ok(leads_there.iter().position(|&leads_there| !leads_there))
    }
}

/// The walk to the nearest state that leads to no win.
fn nearest_lock(book: &Rulebook, work: &mut Work) -> Result<Option<PlaceWalk>, OutOfWork> {
    let mut graph = StateGraph::new(book, work)?;
    let mut won = Vec::new();
    let mut state = 0;
    while state < graph.before.len() {
        if graph.explorer.is_won[state] {
            won.push(state);
        } else if !graph.expand(state, work)? {
            return graph.explorer.walk_to(state, work).map(Some);
        }
        state += 1;
    }
    graph.first_cut_off(won, work)?.map(|state| graph.explorer.walk_to(state, work)).transpose()
}

/// The bits of the coins that some state cannot reach, or of all if some state cannot win.
fn doubtful_coins(
    book: &Rulebook,
    coins: &[u64],
    work: &mut Work,
) -> Result<Vec<usize>, OutOfWork> {
    let endless = with_goals(book, &|bit| !has(coins, bit)).never_ending();
    let mut graph = StateGraph::new(&endless, work)?;
    // For each node, the coins in it, and the states in which the player can stand there.
    let mut coins_in = vec![Vec::new(); graph.explorer.entered.len()];
    let mut states_at = vec![Vec::new(); coins_in.len()];
    for (place, &node) in
        graph.explorer.node_of.iter().enumerate().filter(|entry| *entry.1 != NO_NODE)
    {
        for mechanic in &book.at(place).mechanics {
            if let Some(Tally { bit, .. }) = mechanic.item()
                && has(coins, bit)
            {
                coins_in[node as usize].push(bit);
            }
        }
    }
    let mut winning = Vec::new();
    let mut state = 0;
    while state < graph.before.len() {
        graph.expand(state, work)?;
        let explorer = &graph.explorer;
        let has_all_goals = endless.has_all_goals(explorer.states.memory(state));
        for &node in &explorer.opened.found {
            if has_all_goals
                && book.can_end_in(explorer.graph.nodes[node].place)
                && winning.last() != Some(&state)
            {
                winning.push(state);
            }
            if !coins_in[node].is_empty() {
                states_at[node].push(state);
            }
        }
        state += 1;
    }
    let mut doubtful = coins.to_vec();
    if graph.first_cut_off(winning, work)?.is_none() {
        for (bits, states) in coins_in.iter().zip(states_at) {
            if !bits.is_empty() && graph.first_cut_off(states, work)?.is_none() {
                bits.iter().for_each(|&bit| clear(&mut doubtful, bit));
            }
        }
    }
    Ok(bits_of(&doubtful))
}
