//! The states of a game, numbered in the order of a breadth-first search.
//!
//! So a state's number never comes before that of a state which is fewer moves from the start, and
//! nothing depends on the hash function. Moves are not kept: those of a route are asked for again.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use core::hint::black_box;

use dungeon_level::grid::pos::Pos;
use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::game::Game;
use crate::least_health::{Edge, MoveGraph};
use crate::outcome::Failure;

/// How many moves the search looks at for each state that it may keep. This ends a game that has
/// endless moves among few states.
const MOVES_PER_STATE: usize = 32;
const LEAST_MOVES: usize = 1 << 20;

/// How many states are looked up together.
const BATCH: usize = 64;

/// The limit was reached.
pub(super) struct TooMany;

/// An entry of the hash table. With the hash in it, growing the table touches no state.
#[derive(Clone, Copy)]
struct Slot {
    state: u32,
    hash: u32,
}

/// The table takes its buckets from the low bits of a hash, and its tags from the high ones.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// A state that a move leads to, and that has not been looked up yet.
struct Found<S> {
    state: S,
    parent: u32,
    hash: u32,
}

impl<S: Hash> Found<S> {
    #[inline]
    fn new(state: S, parent: usize) -> Self {
        let hash = FixedState::default().hash_one(&state);
        Self { state, parent: parent as u32, hash: (hash ^ hash >> 32) as u32 }
    }
}

/// Moves, and the rooms of the states from the start on.
pub(super) type Told<M> = (Vec<M>, Vec<Pos>);

pub(super) struct Explored<'a, G: Game> {
    game: &'a G,
    states: Vec<G::State>,
    /// For each state, the one from which it was first reached.
    parents: Vec<u32>,
    table: HashTable<Slot>,
    max_states: usize,
    moves_left: usize,
    /// The wins, and the moves of the states that [`extend`](Self::extend) has expanded.
    pub graph: MoveGraph,
}

impl<'a, G: Game> Explored<'a, G> {
    pub fn new(game: &'a G, max_states: usize) -> Result<Self, TooMany> {
        let max_states = max_states.min(u32::MAX as usize - 1);
        let mut explored = Self {
            game,
            states: Vec::new(),
            parents: Vec::new(),
            table: HashTable::new(),
            max_states,
            moves_left: 0,
            graph: MoveGraph::default(),
        };
        explored.moves_left = explored.most_moves();
        explored.number(game.start(), 0)?;
        Ok(explored)
    }

    fn most_moves(&self) -> usize {
        self.max_states.saturating_mul(MOVES_PER_STATE).clamp(LEAST_MOVES, u32::MAX as usize - 1)
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    fn number(&mut self, state: G::State, parent: usize) -> Result<u32, TooMany> {
        self.number_hashed(Found::new(state, parent))
    }

    #[inline]
    fn number_hashed(
        &mut self,
        Found { state, parent, hash }: Found<G::State>,
    ) -> Result<u32, TooMany> {
        let is_it = |slot: &Slot| slot.hash == hash && self.states[slot.state as usize] == state;
        if let Some(slot) = self.table.find(widened(hash), is_it) {
            return Ok(slot.state);
        } else if self.states.len() == self.max_states {
            return Err(TooMany);
        }
        let number = self.states.len() as u32;
        self.table
            .insert_unique(widened(hash), Slot { state: number, hash }, |slot| widened(slot.hash));
        if self.game.is_won(&state) {
            self.graph.wins.push(number);
        }
        self.states.push(state);
        self.parents.push(parent);
        Ok(number)
    }

    /// Searches without keeping the graph, until it finds a win or has seen every state. It gives
    /// `false` if it first meets a move that changes health.
    pub fn seek_a_free_win(&mut self) -> Result<bool, TooMany> {
        let game = self.game;
        let mut batch = Vec::with_capacity(BATCH);
        let mut done = 0;
        while done < self.states.len() && self.graph.wins.is_empty() {
            // The moves may borrow the state, while the list of states grows.
            let state = self.states[done].clone();
            let parent = self.parents[done] as usize;
            for (_, next, change) in game.moves(&state) {
                self.moves_left = self.moves_left.checked_sub(1).ok_or(TooMany)?;
                if change != 0 {
                    self.moves_left = self.most_moves();
                    return Ok(false);
                }
                // In most games a move can be taken back, and that needs no look into the table.
                if next != self.states[parent] {
                    batch.push(Found::new(next, done));
                }
                if batch.len() == BATCH && self.number_until_a_win(&mut batch)? {
                    return Ok(true);
                }
            }
            done += 1;
            if done == self.states.len() {
                self.number_until_a_win(&mut batch)?;
            }
        }
        Ok(true)
    }

    /// Empties a batch, and gives whether it had a win.
    ///
    /// A large table is slow because each look into it waits for memory. The first loop only touches
    /// it, so that the processor waits for many at once.
    fn number_until_a_win(&mut self, batch: &mut Vec<Found<G::State>>) -> Result<bool, TooMany> {
        for found in batch.iter() {
            let bucket = found.hash as usize & (self.table.num_buckets() - 1);
            black_box(self.table.get_bucket(bucket).map(|slot| slot.hash));
        }
        for found in batch.drain(..) {
            self.number_hashed(found)?;
            if !self.graph.wins.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the graph has the moves of every state.
    pub fn is_complete(&self) -> bool {
        self.graph.expanded() == self.states.len()
    }

    /// Adds the moves of the next state to the graph: all of them, or at the limit none.
    pub fn extend(&mut self) -> Result<(), TooMany> {
        let game = self.game;
        let from = self.graph.expanded();
        if self.graph.wins.binary_search(&(from as u32)).is_err() {
            let state = self.states[from].clone();
            for (_, next, change) in game.moves(&state) {
                self.moves_left = self.moves_left.checked_sub(1).ok_or(TooMany)?;
                let to = self.number(next, from)?;
                self.graph.edges.push(Edge { to, change });
            }
        }
        self.graph.ends.push(self.graph.edges.len() as u32);
        Ok(())
    }

    /// The shortest walk to a state, if it may change health as it likes or else not at all.
    pub fn walk_to(
        &self,
        mut state: usize,
        is_free: bool,
    ) -> Result<Told<G::Move>, Failure<G::Move>> {
        let mut trail = Vec::new();
        while state != 0 {
            trail.push(state);
            state = self.parents[state] as usize;
        }
        self.tell(&mut trail.into_iter().rev().map(|to| (to, is_free.then_some(0))))
    }

    /// Asks the game for the moves of a walk from the start. Each step is the state that it leads to,
    /// and its change of health if that matters.
    pub fn tell(
        &self,
        steps: &mut dyn Iterator<Item = (usize, Option<i32>)>,
    ) -> Result<Told<G::Move>, Failure<G::Move>> {
        let mut from = &self.states[0];
        let mut moves = Vec::new();
        let mut rooms = Vec::from_iter(self.game.room(from));
        for (to, change) in steps {
            let to = &self.states[to];
            let mut all = self.game.moves(from).into_iter().take(self.most_moves());
            let found = all.find(|offered| {
                offered.1 == *to && change.is_none_or(|change| change == offered.2)
            });
            moves.push(found.ok_or(Failure::Unrepeatable)?.0);
            rooms.extend(self.game.room(to));
            from = to;
        }
        Ok((moves, rooms))
    }
}
