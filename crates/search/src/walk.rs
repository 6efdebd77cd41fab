//! Moves that have been played from the start.

use alloc::vec::Vec;

use dungeon_level::grid::pos::Pos;
use dungeon_level::grid::room::need_before;

use crate::game::Game;
use crate::outcome::Failure;

/// A replay looks at no more moves of one state than this, since a game may offer them without end.
const MOST_OFFERED: usize = 1 << 20;

pub(crate) struct Played<M> {
    pub moves: Vec<M>,
    /// The rooms from the start on, as far as the game tells them.
    pub rooms: Vec<Pos>,
    /// What each move adds to health.
    changes: Vec<i32>,
}

impl<M> Played<M> {
    pub fn new(start: Option<Pos>) -> Self {
        Self { moves: Vec::new(), rooms: Vec::from_iter(start), changes: Vec::new() }
    }

    pub fn push(&mut self, action: M, change: i32, room: Option<Pos>) {
        self.moves.push(action);
        self.changes.push(change);
        self.rooms.extend(room);
    }

    /// The least starting health that survives it, if any does under this cap.
    pub fn need(&self, max_hp: u32) -> Option<u32> {
        let within = |need: i64| u32::try_from(need).ok().filter(|&need| need <= max_hp);
        let before = |need: u32, &change: &i32| within(need_before(change.into(), need.into()));
        self.changes.iter().rev().try_fold(within(1)?, before)
    }
}

/// Plays up to `len` moves until the level is won. `is_next` says whether a move that the game offers is
/// the one with an index.
pub(crate) fn follow<G: Game>(
    game: &G,
    len: usize,
    is_next: &dyn Fn(usize, &G::Move) -> bool,
) -> Result<Played<G::Move>, Failure<G::Move>> {
    let mut state = game.start();
    let mut walk = Played::new(game.room(&state));
    while !game.is_won(&state) {
        let index = walk.moves.len();
        if index == len {
            return Err(Failure::WalkEndsEarly { moves: walk.moves, rooms: walk.rooms });
        }
        let mut offers = game.moves(&state).into_iter().take(MOST_OFFERED);
        let found = offers.find(|offered| is_next(index, &offered.0));
        drop(offers);
        let Some((action, next, change)) = found else {
            return Err(Failure::MoveRefused { moves: walk.moves, rooms: walk.rooms });
        };
        walk.push(action, change, game.room(&next));
        state = next;
    }
    Ok(walk)
}
