//! A game in progress.

use alloc::vec::Vec;
use core::fmt;

use crate::error::{Error, ErrorKind};
use crate::game::mechanics::{Demand, Traits};
use crate::game::memory::has;
use crate::game::rulebook::{Barrier, Rulebook};
use crate::game::variants::pruned;
use crate::grid::direction::{Direction, Way};
use crate::grid::pos::Pos;
use crate::grid::room::health_after;
use crate::level::Level;
use crate::level::route::{Route, Step};
use crate::mechanic::stored::Stored;
use crate::search::general::driver::way_on;
use crate::search::shorten::routes::shorter_moves;
use crate::search::work::Work;

/// A game in progress, under the very rules that its level was solved by.
///
/// ```
/// # use dungeon_core::{Direction, Layout, Moves, Play, Refusal, Rules};
/// let mut layout = Layout::new(1, 4);
/// layout.item((0, 0), "key", 1).start((0, 1)).door((0, 2), "key", 1);
/// let level = layout.solve(Rules::new().moves(Moves::FourWay))?;
///
/// let mut play = Play::new(level.as_level(), 10);
/// assert!(matches!(play.step(Direction::Right), Err(Refusal::Door)));
/// for step in play.hint()?.unwrap().route() {
///     play.follow(step).unwrap();
/// }
/// assert!(play.is_won());
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Play<'a> {
    level: Level<'a>,
    book: Rulebook,
    place: usize,
    hp: i64,
    memory: Vec<u64>,
}

/// Why a step is not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Refusal {
    /// The level is won or lost.
    Over,
    /// The level's moves do not go that way.
    Moves,
    /// There is a wall, or the edge of the level.
    Wall,
    /// A diagonal step would cut a corner.
    Corner,
    /// A one-way room does not allow it.
    OneWay,
    /// The player holds too little for a door.
    Door,
    /// A gate's item is not held, or its switch is wrong.
    Gate,
    /// There are no stairs here.
    NoStairs,
}

impl fmt::Display for Refusal {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Over => "the game is over",
            Self::Moves => "no step goes that way",
            Self::Wall => "a wall is in the way",
            Self::Corner => "a corner is in the way",
            Self::OneWay => "that is against the one way",
            Self::Door => "the door is locked",
            Self::Gate => "the gate is shut",
            Self::NoStairs => "there are no stairs here",
        })
    }
}

impl core::error::Error for Refusal {}

impl<'a> Play<'a> {
    /// Enters the start with this health, which is cut to `max_hp`.
    #[must_use]
    #[inline]
    pub fn new(level: Level<'a>, hp: u32) -> Self {
        let book = Rulebook::new(
            level.rooms.to_vec(level.rows, level.cols),
            level.cols,
            level.options,
            level.table,
            &[],
        );
        let place = book.start();
        let hp = hp.min(level.max_hp()).into();
        let memory = book.blank();
        let mut play = Self { level, book, place, hp, memory };
        if hp > 0 {
            play.enter(None, place);
        }
        play
    }

    #[inline]
    fn enter(&mut self, from: Option<usize>, place: usize) {
        let mut memory = self.memory.clone();
        let change = self.book.arrive(from, place, &mut memory);
        self.place = place;
        self.hp = health_after(self.hp, change, self.level.max_hp().into());
        if self.hp > 0 {
            self.memory = memory;
        }
    }

    #[inline]
    fn go(&mut self, to: Result<usize, Refusal>) -> Result<(), Refusal> {
        let to = if self.is_won() || self.is_dead() { Err(Refusal::Over) } else { to }?;
        match self.book.lock(&self.book.at(to).mechanics, &self.memory) {
            Some(Demand::Pay { .. }) => return Err(Refusal::Door),
            Some(Demand::Hold { .. } | Demand::Switch { .. }) => return Err(Refusal::Gate),
            None => self.enter(Some(self.place), to),
        }
        if let Some(end) = self
            .book
            .at(to)
            .teleport
            .filter(|_| to != self.book.room(to) && !self.is_won() && !self.is_dead())
        {
            self.enter(Some(to), end);
        }
        Ok(())
    }

    /// Steps to a neighbour, and on to its far end if it is a teleport.
    ///
    /// # Errors
    ///
    /// When the step is not allowed. Then nothing changes.
    #[inline]
    pub fn step(&mut self, direction: Direction) -> Result<(), Refusal> {
        self.go(self.book.step(self.book.room(self.place), direction as usize).map_err(|barrier| {
            match barrier {
                Barrier::Moves => Refusal::Moves,
                Barrier::Wall => Refusal::Wall,
                Barrier::Corner => Refusal::Corner,
                Barrier::OneWay => Refusal::OneWay,
            }
        }))
    }

    /// Takes the stairs of this room.
    ///
    /// # Errors
    ///
    /// As [`step`](Self::step).
    #[inline]
    pub fn take_stairs(&mut self) -> Result<(), Refusal> {
        self.go(self.book.at(self.place).stairs.ok_or(Refusal::NoStairs))
    }

    /// Takes a step of a route. The start and a teleport's jump happen by themselves, so for those
    /// it does nothing.
    ///
    /// # Errors
    ///
    /// As [`step`](Self::step).
    #[inline]
    pub fn follow(&mut self, step: Step) -> Result<(), Refusal> {
        match step.way {
            Way::Step(direction) => self.step(direction),
            Way::Stairs => self.take_stairs(),
            Way::Start | Way::Teleport => Ok(()),
        }
    }

    /// The level that is played.
    #[must_use]
    #[inline]
    pub fn level(&self) -> Level<'a> {
        self.level
    }

    /// Where the player is.
    #[must_use]
    #[inline]
    pub fn at(&self) -> Pos {
        self.book.pos(self.place)
    }

    /// The health, which is 0 once the level is lost.
    #[must_use]
    #[inline]
    pub fn hp(&self) -> u32 {
        self.hp.max(0) as u32
    }

    /// Whether the level is won.
    #[must_use]
    #[inline]
    pub fn is_won(&self) -> bool {
        self.hp > 0 && self.book.is_won(self.place, &self.memory)
    }

    /// Whether the player has died. To learn whether a living one can still win, ask for a hint.
    #[must_use]
    #[inline]
    pub fn is_dead(&self) -> bool {
        self.hp <= 0
    }

    /// The items that are held, and how many of each.
    #[inline]
    pub fn held(&self) -> impl Iterator<Item = (&str, u64)> {
        let counts = self
            .book
            .item_kinds
            .iter()
            .enumerate()
            .map(|(i, kind)| (kind.name.as_str(), self.book.held(i, &self.memory) as u64));
        counts.filter(|held| held.1 > 0)
    }

    /// Whether a switch is on.
    #[must_use]
    #[inline]
    pub fn is_on(&self, switch: &str) -> bool {
        let wanted = switch.to_lowercase();
        self.book.mechanics().any(|mechanic| matches!(mechanic, Stored::Switch { bit, name } if has(&self.memory, bit) && self.level.table.name(name).0 == wanted))
    }

    /// Whether a room had something that acts once, and all of that has: its monster is dead, its
    /// potion drunk, its item taken or its door open.
    #[must_use]
    #[inline]
    pub fn is_spent(&self, at: Pos) -> bool {
        let mechanics = if self.level.effect(at).is_some() {
            &self.book.at(at.0 * self.level.cols + at.1).mechanics[..]
        } else {
            &[]
        };
        let mut bits = mechanics.iter().filter_map(|&mechanic| Traits::of(mechanic).spent_bit());
        bits.clone().next().is_some() && bits.all(|bit| has(&self.memory, bit))
    }

    /// A route that wins from here, or `None` if none does. It is the shortest where a modest search
    /// finds that. In a large level it may not be, so keep it while the player follows it.
    ///
    /// # Errors
    ///
    /// When the search reaches the level's work limit.
    #[inline]
    pub fn hint(&self) -> Result<Option<Hint<'a>>, Error> {
        let work_limit = self.level.options.work_limit;
        let moves = if self.is_dead() {
            Ok(None)
        } else {
            way_on(&self.book, self.place, &self.memory, self.hp, &mut Work(work_limit))
        };
        let min_hp = self.level.min_hp;
        let out_of_work = ErrorKind::WorkLimit {
            work_limit,
            at_least: min_hp,
            at_most: Some(min_hp),
            is_hint: true,
        };
        let moves = moves.map_err(|_| Error(out_of_work))?;
        let Some(moves) = moves else { return Ok(None) };
        let hint = Hint { level: self.level, from: self.at(), hp: self.hp(), moves };
        let shorter =
            shorter_moves(&pruned(&self.book), self.place, &self.memory, self.hp, hint.route());
        Ok(Some(Hint { moves: shorter.unwrap_or(hint.moves), ..hint }))
    }
}

impl fmt::Debug for Play<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Play")
            .field("at", &self.at())
            .field("hp", &self.hp())
            .finish_non_exhaustive()
    }
}

/// A way to win a game in progress, from [`Play::hint`].
#[derive(Clone, Debug)]
pub struct Hint<'a> {
    level: Level<'a>,
    from: Pos,
    hp: u32,
    moves: Vec<u8>,
}

impl Hint<'_> {
    /// The steps that are still to be taken, without the room that the player is in.
    #[inline]
    pub fn route(&self) -> Route<'_> {
        Route::new(self.level, &self.moves, self.hp).resumed(self.from)
    }
}
