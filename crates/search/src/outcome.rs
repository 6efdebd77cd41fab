//! What a search under a game's own rules proves, and the replay of moves.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

use dungeon_level::Pos;

use crate::game::{Game, Replay};

pub(crate) type Searched<M> = Result<Win<M>, Failure<M>>;
pub(crate) type Walked<M> = Result<Played<M>, Failure<M>>;

/// A level that can be won, from [`Search::solve`](crate::Search::solve).
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Win<M> {
    pub(super) min_hp: u32,
    pub(super) moves: Vec<M>,
    pub(super) rooms: Vec<Pos>,
    /// No smaller starting health wins.
    pub(super) at_least: u32,
    pub(super) are_fewest: bool,
    /// The margin that the moves keep, if there is a `start_hp`, and one that no walk exceeds.
    pub(super) margin: Option<u32>,
    pub(super) most_margin: u32,
}

impl<M> Win<M> {
    /// Whether it is proven that no less health than [`min_hp`](Self::min_hp) wins.
    pub fn is_exact(&self) -> bool {
        self.at_least == self.min_hp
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

    /// With a [`start_hp`](crate::Search::start_hp), the proven bounds on the margin: the most that a winning
    /// walk can keep above 1 at its lowest point. They meet unless the win is a replay, or a limit was reached.
    pub fn margin(&self) -> Option<RangeInclusive<u32>> {
        self.margin.map(|kept| kept..=self.most_margin)
    }

    /// Moves that win from [`min_hp`](Self::min_hp). With a `start_hp` they win from that instead, and keep
    /// the lower bound of the [`margin`](Self::margin).
    #[must_use]
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The rooms of that walk from the start on, as far as [`Game::room`](crate::Game::room) tells them.
    #[must_use]
    pub fn rooms(&self) -> &[Pos] {
        &self.rooms
    }

    pub(crate) fn has_exact_margin(&self) -> bool {
        self.margin.is_none_or(|kept| kept == self.most_margin)
    }

    /// Adds the knowledge that no less health than this wins.
    pub(crate) fn bounded(self, at_least: u32, health: Health) -> Self {
        let most_margin = self.most_margin.min(health.start().saturating_sub(at_least));
        Self { at_least: self.at_least.max(at_least), most_margin, ..self }
    }

    /// All that two wins of one level prove. It has the moves of the first, unless the other's keep more.
    pub(crate) fn joined(self, other: Self) -> Self {
        Self {
            min_hp: self.min_hp.min(other.min_hp),
            at_least: self.at_least.max(other.at_least),
            most_margin: self.most_margin.min(other.most_margin),
            ..if other.margin > self.margin { other } else { self }
        }
    }
}

/// It only counts the moves, so that they need not be `Debug`.
impl<M> fmt::Debug for Win<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Win")
            .field("min_hp", &self.min_hp)
            .field("is_exact", &self.is_exact())
            .field("margin", &self.margin())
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
    /// No walk that wins can be survived from `start_hp`.
    #[non_exhaustive]
    StartHpTooLow {
        /// The starting health in force.
        start_hp: u32,
        /// No smaller starting health wins.
        at_least: u32,
    },
    /// The level can be won, but its margin is not proven to be within `expect_margin`.
    #[non_exhaustive]
    UnexpectedMargin {
        /// The proven bounds on the margin. There are none without a `start_hp`.
        margin: Option<RangeInclusive<u32>>,
        /// Whether they lie outside what is expected. Otherwise it is not known whether the level passes.
        is_refuted: bool,
        /// The range in force.
        expected: RangeInclusive<u32>,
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
        /// Whether the game has no [`estimate`](crate::Game::estimate), and one could decide the level.
        lacks_estimate: bool,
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
    /// The moves of a replay lead to a win, but cannot be survived from `start_hp` or under `max_hp`.
    #[non_exhaustive]
    WalkIsDeadly {
        /// The starting health in force, if there is one.
        start_hp: Option<u32>,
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
            Self::StartHpTooLow { start_hp, at_least } => write!(
                f,
                "the level cannot be won from a `start_hp` of {start_hp}, since it needs at least \
                 {at_least}: raise `start_hp`, or make the way to a win do less harm"
            ),
            Self::UnexpectedMargin { margin: None, .. } => f.write_str(
                "`expect_margin` needs the health with which the game starts: add `start_hp`",
            ),
            Self::UnexpectedMargin { margin: Some(ref margin), is_refuted, ref expected } => {
                let advice = match is_refuted {
                    true if margin.end() < expected.start() => "make the level easier",
                    true => "make the level harder",
                    false => "let a search with higher limits narrow it down",
                };
                let (margin, expected) = (in_words(margin), in_words(expected));
                write!(
                    f,
                    "the margin is {margin}, but {expected} is expected: {advice}, or change `expect_margin`"
                )
            }
            Self::SoftLock { ref moves, .. } => write!(
                f,
                "the level has a soft lock: after a walk of {} it can no longer be won; \
                 open a way back, or rule out the last move",
                count(moves.len(), "move")
            ),
            Self::TooManyStates { max_hp, at_least, states, .. } if at_least > max_hp => write!(
                f,
                "no route can be survived with a `max_hp` of {max_hp}, and among the first {states} \
                 states none leads to a win at all: change the level, or raise `max_hp`"
            ),
            Self::TooManyStates {
                max_states,
                max_memory,
                states,
                has_health,
                lacks_estimate,
                at_least,
                at_most,
                ..
            } => {
                let (name, limit) =
                    max_memory.map_or(("max_states", max_states), |bytes| ("max_memory", bytes));
                write!(f, "the search stopped at the `{name}` of {limit}: ")?;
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
                    None if states < max_states => format!(
                        "it saw only {}, but that limit also bounds the moves of a route and the \
                         moves that are tried: raise it, or let the game need fewer moves",
                        count(states, "state")
                    ),
                    _ => format!("raise `{name}`, or keep less in the game's `State`"),
                };
                let first =
                    "give the game an `estimate` of how far a state is from a win; or else ";
                write!(f, "{known}; {}{advice}", if lacks_estimate { first } else { "" })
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
            Self::WalkIsDeadly { start_hp, max_hp } => {
                let (name, hp) = start_hp.map_or(("max_hp", max_hp), |hp| ("start_hp", hp));
                write!(f, "the walk cannot be survived with a `{name}` of {hp}: find a safer one")
            }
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

fn in_words(range: &RangeInclusive<u32>) -> String {
    match (*range.start(), *range.end()) {
        (least, most) if least == most => format!("{least}"),
        (least, u32::MAX) => format!("at least {least}"),
        (least, most) => format!("from {least} to {most}"),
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

/// The health that a player is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Health {
    pub start_hp: Option<u32>,
    pub max_hp: u32,
}

impl Health {
    /// The most that the player can start with.
    pub fn start(self) -> u32 {
        self.start_hp.unwrap_or(u32::MAX).min(self.max_hp)
    }
}

/// How far health falls along a walk, with no cap. Under a cap, health at any point is the lower of two
/// sums: the start with all changes since, and the cap with all changes since the highest point.
#[derive(Default)]
struct Falls {
    below_start: i64,
    below_peak: i64,
    most_below_start: i64,
    most_below_peak: i64,
}

impl Falls {
    #[inline]
    fn add(&mut self, change: i32) {
        self.below_start -= i64::from(change);
        self.below_peak = (self.below_peak - i64::from(change)).max(0);
        self.most_below_start = self.most_below_start.max(self.below_start);
        self.most_below_peak = self.most_below_peak.max(self.below_peak);
    }
}

/// Moves that have been played from the start.
pub(crate) struct Played<M> {
    pub moves: Vec<M>,
    /// The rooms from the start on, as far as the game tells them.
    pub rooms: Vec<Pos>,
    falls: Falls,
}

impl<M> Played<M> {
    pub fn new(start: Option<Pos>) -> Self {
        Self { moves: Vec::new(), rooms: Vec::from_iter(start), falls: Falls::default() }
    }

    pub fn push(&mut self, action: M, change: i32, room: Option<Pos>) {
        self.moves.push(action);
        self.falls.add(change);
        self.rooms.extend(room);
    }

    /// What a walk that ends in a win proves by itself, if it can be survived.
    pub fn win(self, health: Health) -> Option<Win<M>> {
        let Self { moves, rooms, falls } = self;
        let lowest = (i64::from(health.start()) - falls.most_below_start)
            .min(i64::from(health.max_hp) - falls.most_below_peak);
        let kept = u32::try_from(lowest - 1).ok()?;
        Some(Win {
            min_hp: falls.most_below_start as u32 + 1,
            at_least: 1,
            are_fewest: moves.is_empty(),
            margin: health.start_hp.map(|_| kept),
            most_margin: health.start() - 1,
            moves,
            rooms,
        })
    }
}

/// Plays moves by a game's step function until the level is won.
#[inline]
pub(crate) fn step_through<R: Replay>(game: &R, moves: &[R::Move]) -> Walked<R::Move> {
    let mut state = game.start();
    let mut falls = Falls::default();
    let mut made = 0;
    while !game.is_won(&state) {
        let Some(action) = moves.get(made) else {
            return Err(Failure::WalkEndsEarly { moves: moves.to_vec(), rooms: Vec::new() });
        };
        let Some(change) = game.step(&mut state, action) else {
            return Err(Failure::MoveRefused { moves: moves[..made].to_vec(), rooms: Vec::new() });
        };
        if change != 0 {
            falls.add(change);
        }
        made += 1;
    }
    Ok(Played { moves: moves[..made].to_vec(), rooms: Vec::new(), falls })
}

/// Plays up to `len` moves until the level is won. `is_next` says whether a move that the game offers is
/// the one with an index.
pub(crate) fn follow<G: Game>(
    game: &G,
    len: usize,
    is_next: &dyn Fn(usize, &G::Move) -> bool,
) -> Walked<G::Move> {
    let mut state = game.start();
    let mut walk = Played::new(game.room(&state));
    while !game.is_won(&state) {
        let index = walk.moves.len();
        if index == len {
            return Err(Failure::WalkEndsEarly { moves: walk.moves, rooms: walk.rooms });
        }
        let is_it = |offered: &(G::Move, _, _)| is_next(index, &offered.0);
        let found = game.moves(&state).into_iter().take(MOST_OFFERED).find(is_it);
        let Some((action, next, change)) = found else {
            return Err(Failure::MoveRefused { moves: walk.moves, rooms: walk.rooms });
        };
        walk.push(action, change, game.room(&next));
        state = next;
    }
    Ok(walk)
}
