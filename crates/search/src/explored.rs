//! The states of a game, numbered in the order in which they are found.
//!
//! Unless an estimate leads the search, that order is breadth first, so a state's number never comes
//! before that of a state which is fewer moves from the start. Nothing depends on the hash function.
//! Moves are not kept: the game is asked again for those of a route.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use core::hint::black_box;

use dungeon_solve::search::plans::Edge;
use dungeon_solve::search::queue::Queue;
use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::game::Game;
use crate::heap::heap_bytes;
use crate::outcome::{Failure, Played, Walked};

/// How many moves the search looks at for each state that it may keep. This ends a game that has
/// endless moves among few states.
const MOVES_PER_STATE: usize = 32;
const LEAST_MOVES: usize = 1 << 20;

/// How many states are looked up together.
const BATCH: usize = 64;

/// A beam is given up for a wider one after this many moves in which its best estimate has not fallen.
const BEAM_PATIENCE: usize = 256;

/// The most bytes that a state takes beside itself: in the table and as a parent, in the queue of a
/// best-first search, and in the graph with all that is worked out from that.
const TABLE_BYTES: usize = 36;
const QUEUE_BYTES: usize = 32;
const GRAPH_BYTES: usize = 128;
/// The bytes of a move in the graph, forwards and backwards.
const EDGE_BYTES: usize = 16;

/// How much a search may keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Budget {
    pub states: usize,
    pub bytes: usize,
}

impl Budget {
    /// Makes room for one more in a list. It doubles while it is small, so little lies spare.
    fn make_room<T>(self, list: &mut Vec<T>) {
        if list.len() == list.capacity() {
            list.reserve_exact(list.len().min(self.bytes / 16 / size_of::<T>().max(1)).max(1));
        }
    }
}

/// A search that a game's estimate leads.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    /// It goes on from the state with the least estimate, and of equal ones from the oldest.
    Oldest,
    /// The same, but from the newest.
    Newest,
    /// After each move it keeps this many states with the least estimates, and drops the others.
    Beam(usize),
}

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

pub(super) struct Explored<'a, G: Game> {
    pub game: &'a G,
    states: Vec<G::State>,
    /// For each state, the one from which it was first reached.
    parents: Vec<u32>,
    table: HashTable<Slot>,
    pub budget: Budget,
    /// How many states the budget has room for, the way that they are being searched.
    most_states: usize,
    /// What each state takes for that, and what all of them hold on the heap.
    extra_bytes: usize,
    heap_bytes: usize,
    moves_left: usize,
    /// Whether some move that was looked at changes health.
    pub has_health: bool,
    /// The states that win, in ascending order. They need not have been expanded.
    pub wins: Vec<u32>,
    /// The moves of the states that [`extend`](Self::extend) has expanded, and where those of each end.
    pub edges: Vec<Edge>,
    pub ends: Vec<u32>,
}

impl<'a, G: Game> Explored<'a, G> {
    /// It holds the start as state 0, whatever the budget.
    pub fn new(game: &'a G, budget: Budget) -> Self {
        let mut explored = Self {
            game,
            states: Vec::new(),
            parents: Vec::new(),
            table: HashTable::new(),
            budget: Budget { states: budget.states.min(u32::MAX as usize - 1), ..budget },
            most_states: 1,
            extra_bytes: 0,
            heap_bytes: 0,
            moves_left: 0,
            has_health: false,
            wins: Vec::new(),
            edges: Vec::new(),
            ends: Vec::new(),
        };
        explored.moves_left = explored.most_moves();
        _ = explored.number(Found::new(game.start(), 0));
        explored.count_bytes(0);
        explored
    }

    /// Works out how many states there is room for, if each takes this many bytes more.
    fn count_bytes(&mut self, more: usize) {
        self.extra_bytes = more;
        let taken = EDGE_BYTES * self.edges.len() + self.heap_bytes;
        // The other three tenths are for the spare room of lists, and for plans.
        let left = (self.budget.bytes / 10 * 7).saturating_sub(taken);
        self.most_states =
            self.budget.states.min(left / (size_of::<G::State>() + TABLE_BYTES + more));
    }

    /// Whether it is the bytes that leave no room for another state.
    pub fn is_out_of_memory(&self) -> bool {
        self.most_states < self.budget.states && self.len() >= self.most_states
    }

    fn most_moves(&self) -> usize {
        self.budget.states.saturating_mul(MOVES_PER_STATE).clamp(LEAST_MOVES, u32::MAX as usize - 1)
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// The number of a state, which is added if it is new.
    #[inline]
    fn number(&mut self, Found { state, parent, hash }: Found<G::State>) -> Result<u32, TooMany> {
        let is_it = |slot: &Slot| slot.hash == hash && self.states[slot.state as usize] == state;
        if let Some(slot) = self.table.find(widened(hash), is_it) {
            return Ok(slot.state);
        } else if self.states.len() >= self.most_states {
            return Err(TooMany);
        }
        let number = self.states.len() as u32;
        self.table
            .insert_unique(widened(hash), Slot { state: number, hash }, |slot| widened(slot.hash));
        if self.game.is_won(&state) {
            self.wins.push(number);
        }
        if core::mem::needs_drop::<G::State>() {
            self.heap_bytes += heap_bytes(&state);
            self.count_bytes(self.extra_bytes);
        }
        self.budget.make_room(&mut self.states);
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
        while done < self.states.len() && self.wins.is_empty() {
            // The moves may borrow the state, while the list of states grows.
            let state = self.states[done].clone();
            let parent = self.parents[done] as usize;
            for (_, next, change) in game.moves(&state) {
                self.moves_left = self.moves_left.checked_sub(1).ok_or(TooMany)?;
                if change != 0 {
                    self.moves_left = self.most_moves();
                    self.has_health = true;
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
            self.number(found)?;
            if !self.wins.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Follows the estimate, whatever the health, until it finds a win or has no state to go on from. It
    /// gives whether it has dropped none on the way.
    pub fn seek_by_estimate(&mut self, pass: Pass) -> Result<bool, TooMany> {
        self.count_bytes(QUEUE_BYTES);
        let mut queue = Queue::default();
        queue.push(u64::MAX, 0);
        let mut layer = Vec::new();
        let mut best = u64::MAX;
        let mut stalled = 0;
        let mut is_whole = true;
        while self.wins.is_empty()
            && let Some((key, first)) = queue.pop()
        {
            layer.push(first);
            if let Pass::Beam(width) = pass {
                layer.extend((1..width).map_while(|_| Some(queue.pop()?.1)));
                is_whole &= queue.least().is_none();
                queue.clear();
                stalled = if key >> 32 < best { 0 } else { stalled + 1 };
                best = best.min(key >> 32);
                if stalled > BEAM_PATIENCE && !is_whole {
                    break;
                }
            }
            layer.drain(..).try_for_each(|from| self.enqueue_new(from, pass, &mut queue))?;
        }
        Ok(is_whole)
    }

    /// Queues the new states that the moves of a state lead to, until there is a win.
    fn enqueue_new(&mut self, from: usize, pass: Pass, queue: &mut Queue) -> Result<(), TooMany> {
        let game = self.game;
        let state = self.states[from].clone();
        for (_, next, change) in game.moves(&state) {
            if !self.wins.is_empty() {
                break;
            }
            self.moves_left = self.moves_left.checked_sub(1).ok_or(TooMany)?;
            self.has_health |= change != 0;
            let known = self.len();
            let to = self.number(Found::new(next, from))?;
            if self.len() > known && self.wins.is_empty() {
                let estimate = game.estimate(&self.states[known]).unwrap_or(u32::MAX);
                let tie = match pass {
                    Pass::Oldest => to,
                    Pass::Newest => !to,
                    // Scattering the ties keeps a beam from filling up with the children of a few states.
                    Pass::Beam(_) => to.wrapping_mul(0x9e37_79b9),
                };
                queue.push(u64::from(estimate) << 32 | u64::from(tie), known);
            }
        }
        Ok(())
    }

    /// Whether the graph has the moves of every state.
    pub fn is_complete(&self) -> bool {
        self.ends.len() == self.states.len()
    }

    /// Adds the moves of the next state to the graph: all of them, or at the limit none.
    pub fn extend(&mut self) -> Result<(), TooMany> {
        let game = self.game;
        let from = self.ends.len();
        if self.wins.binary_search(&(from as u32)).is_err() {
            let state = self.states[from].clone();
            for (_, next, change) in game.moves(&state) {
                self.moves_left = self.moves_left.checked_sub(1).ok_or(TooMany)?;
                self.has_health |= change != 0;
                self.count_bytes(GRAPH_BYTES);
                if self.len() > self.most_states {
                    return Err(TooMany);
                }
                let to = self.number(Found::new(next, from))?;
                self.budget.make_room(&mut self.edges);
                self.edges.push(Edge { to, change });
            }
        }
        self.ends.push(self.edges.len() as u32);
        Ok(())
    }

    /// The shortest walk to a state, if it may change health as it likes or else not at all.
    pub fn walk_to(&self, mut state: usize, is_free: bool) -> Walked<G::Move> {
        let mut trail = Vec::new();
        while state != 0 {
            trail.push(state);
            state = self.parents[state] as usize;
        }
        self.tell(&mut trail.into_iter().rev().map(|to| (to, is_free.then_some(0))))
    }

    /// Asks the game for the moves of a walk from the start. Each step is the state that it leads to,
    /// and its change of health if that matters.
    pub fn tell(&self, steps: &mut dyn Iterator<Item = (usize, Option<i32>)>) -> Walked<G::Move> {
        let mut from = &self.states[0];
        let mut walk = Played::new(self.game.room(from));
        for (to, change) in steps {
            let to = &self.states[to];
            let mut all = self.game.moves(from).into_iter().take(self.most_moves());
            let found = all.find(|offered| {
                offered.1 == *to && change.is_none_or(|change| change == offered.2)
            });
            let (action, _, change) = found.ok_or(Failure::Unrepeatable)?;
            walk.push(action, change, self.game.room(to));
            from = to;
        }
        Ok(walk)
    }
}
