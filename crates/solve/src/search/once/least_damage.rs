//! Dijkstra on damage, one room at a time, for callers that decide where a walk may go on.

use alloc::vec;
use alloc::vec::Vec;

use dungeon_level::grid::room::{RoomWord, STEP_BITS};
use dungeon_level::level::stored_route::opposite;

use super::board::Board;
use crate::search::queue::Queue;

const UNSEEN: u64 = u64::MAX;

/// Finds the walks with the least damage, and of those the shortest. Potions count as 0.
pub(super) struct LeastDamage<'a> {
    board: &'a Board,
    from: usize,
    /// For each cell, the key of the best walk to it and the direction of that walk's last step. A
    /// key is the damage, shifted left by [`STEP_BITS`], plus the number of steps.
    best: Vec<(u64, u8)>,
    /// The cells whose entry in `best` the next walk must clear.
    seen: Vec<usize>,
    queue: Queue,
}

impl<'a> LeastDamage<'a> {
    pub fn new(board: &'a Board) -> Self {
        let best = vec![(UNSEEN, 0); board.rooms.len()];
        Self { board, from: 0, best, seen: Vec::new(), queue: Queue::default() }
    }

    /// Begins anew in a room, whose own effect does not count.
    pub fn begin(&mut self, cell: usize) {
        let best = &mut self.best[..];
        let mut seen = &self.seen[..];
        while let [cell, rest @ ..] = seen {
            best[*cell].0 = UNSEEN;
            seen = rest;
        }
        best[cell].0 = 0;
        self.from = cell;
        self.seen.clear();
        self.seen.push(cell);
        self.queue.clear();
        self.queue.push(0, cell);
    }

    /// The nearest room not yet given, and the damage up to and in it.
    pub fn nearest(&mut self) -> Option<(usize, i64)> {
        // Entering a room costs the same from every side, so the first way in is the best, and
        // the queue holds no stale entries.
        let (key, cell) = self.queue.pop()?;
        Some((cell, (key >> STEP_BITS) as i64))
    }

    /// Lets walks go on through a room that [`nearest`](Self::nearest) gave. A walk that full
    /// health would not survive is dropped.
    pub fn pass(&mut self, cell: usize) {
        let rooms = self.board.rooms.as_slice();
        let best = self.best.as_mut_slice();
        let around = self.board.around(cell);
        let mut direction = 0;
        while direction < 4 {
            let next = around[direction];
            let room = RoomWord(rooms[around[direction]]);
            if best[next].0 == UNSEEN && !room.is_wall() {
                let damage = if room.effect() < 0 { -room.effect() as u64 } else { 0 };
                let key = best[cell].0 + (damage << STEP_BITS) + 1;
                if ((key >> STEP_BITS) as i64) < self.board.max_hp {
                    best[next] = (key, direction as u8);
                    self.seen.push(next);
                    self.queue.push(key, next);
                }
            }
            direction += 1;
        }
    }

    /// The steps to a room that [`nearest`](Self::nearest) gave.
    pub fn steps_to(&self, mut cell: usize) -> Vec<u8> {
        let mut steps = Vec::new();
        while cell != self.from {
            steps.push(self.best[cell].1);
            cell = self.board.after(cell, opposite(self.best[cell].1));
        }
        steps.reverse();
        steps
    }
}
