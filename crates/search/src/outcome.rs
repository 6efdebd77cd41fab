//! What a search under a game's own rules proves, and the replay of moves.

use alloc::format;
use alloc::vec::Vec;
use core::fmt;

use dungeon_level::grid::pos::Pos;
use dungeon_level::grid::room::need_before;

use crate::game::Game;

/// A level that can be won, from [`Search::solve`](crate::Search::solve).
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Win<M> {
    pub(super) min_hp: u32,
    pub(super) moves: Vec<M>,
    pub(super) rooms: Vec<Pos>,
    pub(super) is_exact: bool,
    pub(super) are_fewest: bool,
}

impl<M> Win<M> {
    /// Whether it is proven that no less health than [`min_hp`](Self::min_hp) wins.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Whether it is proven that no fewer moves win, so that their number is a par.
    pub fn are_fewest(&self) -> bool {
        self.are_fewest
    }

    /// A starting health that wins. It is the least if it [`is_exact`](Self::is_exact).
    #[must_use]
    pub fn min_hp(&self) -> u32 {
        self.min_hp
    }

    /// Moves that win from [`min_hp`](Self::min_hp).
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
            .field("is_exact", &self.is_exact)
            .field("moves", &self.moves.len())
            .field("are_fewest", &self.are_fewest)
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
    /// The search stopped at `max_states` or `max_memory`, or the route would have more moves than that. If the bounds
    /// meet, then `min_hp` is known, and what is missing is the route or the proof against soft locks.
    #[non_exhaustive]
    TooManyStates {
        /// The limit in force.
        max_states: usize,
        /// The limit on bytes, if it was that one that was reached.
        max_memory: Option<usize>,
        /// How many states were seen. If neither limit was reached, it was the moves that were too many.
        states: usize,
        /// Whether some move that was seen changes health.
        has_health: bool,
        /// The cap in force. If `at_least` is above it, no route can be survived.
        max_hp: u32,
        /// No smaller starting health wins.
        at_least: u32,
        /// A starting health that is known to win, if one was found.
        at_most: Option<u32>,
    },
    /// [`Game::moves`](crate::Game::moves) gave different moves for one state, so nothing is proven.
    Unrepeatable,
    /// A move of a replay is not allowed.
    #[non_exhaustive]
    MoveRefused {
        /// The moves before it.
        moves: Vec<M>,
        /// Their rooms from the start on.
        rooms: Vec<Pos>,
    },
    /// The moves of a replay end before a win.
    #[non_exhaustive]
    WalkEndsEarly {
        /// All of them.
        moves: Vec<M>,
        /// Their rooms from the start on.
        rooms: Vec<Pos>,
    },
    /// The moves of a replay lead to a win, but cannot be survived under `max_hp`.
    #[non_exhaustive]
    WalkIsDeadly {
        /// The cap in force.
        max_hp: u32,
    },
    /// The moves of a replay win, but soft locks are denied, and only a search can rule them out.
    SoftLocksUnproven,
}

impl<M> Failure<M> {
    /// The walk that it is about, and that walk's rooms. Both are empty if there is none.
    pub fn walk(&self) -> (&[M], &[Pos]) {
        match self {
            Self::SoftLock { moves, rooms }
            | Self::MoveRefused { moves, rooms }
            | Self::WalkEndsEarly { moves, rooms } => (moves, rooms),
            _ => (&[], &[]),
        }
    }
}

impl<M> fmt::Display for Failure<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |n: usize, noun: &str| format!("{n} {noun}{}", if n == 1 { "" } else { "s" });
        match *self {
            Self::NoWay { states } => write!(
                f,
                "the level cannot be won: its moves lead to {} in all, and none is \
                 a win; change the level, or check the game's `moves` and `is_won`",
                count(states, "state")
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
                "the level has a soft lock: after a walk of {} it can no longer be won; \
                 open a way back, or rule out the last move",
                count(moves.len(), "move")
            ),
            Self::TooManyStates { max_states, max_hp, at_least, .. } if at_least > max_hp => {
                write!(
                    f,
                    "no route can be survived with a `max_hp` of {max_hp}, and up to the \
                     `max_states` of {max_states} none leads to a win at all: change the level, \
                     or raise `max_hp`"
                )
            }
            Self::TooManyStates {
                max_states,
                max_memory,
                states,
                has_health,
                at_least,
                at_most,
                ..
            } => {
                match max_memory {
                    Some(bytes) => write!(
                        f,
                        "the search stopped after {states} states, at the `max_memory` of {bytes} bytes: "
                    ),
                    None => write!(f, "the search stopped at the `max_states` of {max_states}: "),
                }?;
                let known = match at_most {
                    None if !has_health => "it is not known whether the level can be won",
                    Some(_) if !has_health => {
                        "the level can be won, but soft locks are not ruled out"
                    }
                    None => {
                        &format!("`min_hp` is at least {at_least}, if the level can be won at all")
                    }
                    Some(most) if most > at_least => {
                        &format!("`min_hp` is at least {at_least} and at most {most}")
                    }
                    Some(_) if states < max_states => &format!("`min_hp` is {at_least}"),
                    Some(_) => &format!(
                        "`min_hp` is {at_least}, but the route is too long or soft locks are not \
                         ruled out"
                    ),
                };
                let advice = match max_memory {
                    Some(_) => "raise `max_memory`, or keep less in the game's `State`",
                    None if states < max_states => &format!(
                        "it saw only {}, but that limit also bounds the moves of a route and the \
                         moves that are tried: raise it, or let the game need fewer moves",
                        count(states, "state")
                    ),
                    None => "raise `max_states`, or keep less in the game's `State`",
                };
                write!(f, "{known}; {advice}")
            }
            Self::MoveRefused { ref moves, .. } => write!(
                f,
                "move {} of the walk is not allowed: mend the walk, or the level",
                moves.len() + 1
            ),
            Self::WalkEndsEarly { ref moves, .. } => write!(
                f,
                "the walk ends after {}, before a win: add the rest",
                count(moves.len(), "move")
            ),
            Self::WalkIsDeadly { max_hp } => write!(
                f,
                "the walk cannot be survived with a `max_hp` of {max_hp}: find one that does less harm"
            ),
            Self::SoftLocksUnproven => f.write_str(
                "the walk wins, but no one walk rules out soft locks: search with `solve`",
            ),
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

/// A replay looks at no more moves of one state than this, since a game may offer them without end.
const MOST_OFFERED: usize = 1 << 20;

/// Moves that have been played from the start.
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
