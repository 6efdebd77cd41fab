//! What a search under a game's own rules proves.

use alloc::vec::Vec;
use core::fmt;

use dungeon_level::grid::pos::Pos;

/// A level that can be won, from [`Search::solve`](crate::Search::solve).
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Win<M> {
    pub(super) min_hp: u32,
    pub(super) moves: Vec<M>,
    pub(super) rooms: Vec<Pos>,
}

impl<M> Win<M> {
    /// The least starting health that wins.
    #[must_use]
    pub fn min_hp(&self) -> u32 {
        self.min_hp
    }

    /// Moves that win from [`min_hp`](Self::min_hp). They are the fewest if no move changes health.
    #[must_use]
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The rooms of that walk from the start on, as far as [`Game::room`](crate::Game::room) tells them.
    #[must_use]
    pub fn rooms(&self) -> &[Pos] {
        &self.rooms
    }
}

/// It only counts the moves, so that they need not be `Debug`.
impl<M> fmt::Debug for Win<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Win")
            .field("min_hp", &self.min_hp)
            .field("moves", &self.moves.len())
            .finish_non_exhaustive()
    }
}

/// Why a level does not pass, from [`Search::solve`](crate::Search::solve).
#[derive(Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Failure<M> {
    /// No walk wins, whatever the health.
    #[non_exhaustive]
    NoWay {
        /// How many states can be reached.
        states: usize,
    },
    /// Some walk wins, but none that can be survived under `max_hp`.
    #[non_exhaustive]
    MaxHpTooLow {
        /// The cap in force.
        max_hp: u32,
    },
    /// The level can be won, but after some walk it no longer can, health aside.
    #[non_exhaustive]
    SoftLock {
        /// The shortest such walk. Its last move is the one that loses.
        moves: Vec<M>,
        /// Its rooms from the start on, as far as [`Game::room`](crate::Game::room) tells them.
        rooms: Vec<Pos>,
    },
    /// The search stopped at `max_states`, or the route would have more moves than that. If the bounds
    /// meet, then `min_hp` is known, and what is missing is the route or the proof against soft locks.
    #[non_exhaustive]
    TooManyStates {
        /// The limit in force.
        max_states: usize,
        /// How many states were seen. If that is fewer, then it was the moves that were too many.
        states: usize,
        /// The cap in force. If `at_least` is above it, no route can be survived.
        max_hp: u32,
        /// No smaller starting health wins.
        at_least: u32,
        /// A starting health that is known to win, if one was found.
        at_most: Option<u32>,
    },
    /// [`Game::moves`](crate::Game::moves) gave different moves for one state, so nothing is proven.
    Unrepeatable,
}

impl<M> fmt::Display for Failure<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        match *self {
            Self::NoWay { states } => write!(
                f,
                "the level cannot be won: its moves lead to {states} state{} in all, and none is \
                 a win; change the level, or check the game's `moves` and `is_won`",
                plural(states)
            ),
            Self::MaxHpTooLow { max_hp: u32::MAX } => f.write_str(
                "every route needs more health than the 4294967295 that a player can have: make \
                 the way to a win do less harm",
            ),
            Self::MaxHpTooLow { max_hp } => write!(
                f,
                "no route can be survived with a `max_hp` of {max_hp}, although one leads to a \
                 win: raise `max_hp`, or make the way there do less harm"
            ),
            Self::SoftLock { ref moves, .. } => write!(
                f,
                "the level has a soft lock: after a walk of {} move{} it can no longer be won; \
                 open a way back, or rule out the last move",
                moves.len(),
                plural(moves.len())
            ),
            Self::TooManyStates { max_states, max_hp, at_least, .. } if at_least > max_hp => {
                write!(
                    f,
                    "no route can be survived with a `max_hp` of {max_hp}, and up to the \
                     `max_states` of {max_states} none leads to a win at all: change the level, \
                     or raise `max_hp`"
                )
            }
            Self::TooManyStates { max_states, states, at_least, at_most, .. } => {
                write!(f, "the search stopped at the `max_states` of {max_states}: ")?;
                match at_most {
                    None => {
                        write!(f, "`min_hp` is at least {at_least}, if the level can be won at all")
                    }
                    Some(most) if most > at_least => {
                        write!(f, "`min_hp` is at least {at_least} and at most {most}")
                    }
                    Some(_) if states < max_states => write!(f, "`min_hp` is {at_least}"),
                    Some(_) => write!(
                        f,
                        "`min_hp` is {at_least}, but the route is too long or soft locks are not \
                         ruled out"
                    ),
                }?;
                if states < max_states {
                    write!(
                        f,
                        "; it saw only {states} state{}, but that limit also bounds the moves of a \
                         route and the moves that are tried: raise it, or let the game need fewer moves",
                        plural(states)
                    )
                } else {
                    f.write_str("; raise `max_states`, or keep less in the game's `State`")
                }
            }
            Self::Unrepeatable => f.write_str(
                "the game gave different moves for one state, so nothing is proven: let `moves` \
                 depend on the state alone, and let `Eq` and `Hash` see all of it",
            ),
        }
    }
}

/// As `Display`, since `unwrap` and `main` print this.
impl<M> fmt::Debug for Failure<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<M> core::error::Error for Failure<M> {}
