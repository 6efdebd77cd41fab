//! What a game tells the search.

use alloc::string::String;
use alloc::vec::Vec;
use core::hash::Hash;

use dungeon_level::Pos;

/// One level under a game's own rules, for [`Search`](crate::Search).
///
/// The same state must always have the same moves. If they also always come in the same order, which
/// those from a `HashMap` do not, then every machine finds the same route.
pub trait Game {
    /// All that can differ between two moments of the level, except the health. The less it holds, the
    /// fewer states there are to search.
    type State: Clone + Eq + Hash;
    /// What the player does in one turn.
    type Move: Clone;

    /// The state in which the level begins.
    fn start(&self) -> Self::State;

    /// Each move that is allowed, where it leads, and what it adds to health.
    fn moves(
        &self,
        state: &Self::State,
    ) -> impl IntoIterator<Item = (Self::Move, Self::State, i32)>;

    /// Whether the level is won. A walk ends there, so such a state is never asked for its moves.
    fn is_won(&self, state: &Self::State) -> bool;

    /// The game's cap on health, if it has one. Where the `Search` has one too, the lower holds.
    fn max_hp(&self) -> Option<u32> {
        None
    }

    /// The room that the player is in, so that an error can draw a walk on the map. By default it is
    /// not known.
    fn room(&self, state: &Self::State) -> Option<Pos> {
        _ = state;
        None
    }

    /// A guess of how far this state is from a win. It orders the search, and never changes a verdict.
    fn estimate(&self, state: &Self::State) -> Option<u32> {
        _ = state;
        None
    }

    /// How a solutions file writes a move. By default it is the move's `Debug`, without spaces and
    /// without the quotes of a `char` or a string.
    fn notation(&self, action: &Self::Move) -> Option<String> {
        _ = action;
        None
    }

    /// A solution that came with the level. A `Prover` replays it if its solutions file has none that wins.
    fn solution(&self) -> Option<Vec<Self::Move>> {
        None
    }
}

/// One level of a game that is proven only by recorded moves, for [`Search::play`](crate::Search::play).
/// Its state is changed in place, and is never copied or compared.
pub trait Replay {
    /// All that changes in the level.
    type State;
    /// What the player does in one turn, or the input of one frame.
    type Move: Clone;

    /// The state in which the level begins.
    fn start(&self) -> Self::State;

    /// Makes a move, and gives what it adds to health. It gives `None` if the move is not allowed, or loses.
    fn step(&self, state: &mut Self::State, action: &Self::Move) -> Option<i32>;

    /// Whether the level is won. A walk ends there.
    fn is_won(&self, state: &Self::State) -> bool;
}
