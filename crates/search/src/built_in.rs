//! This crate's rules as a game, for a game that adds to them.

use alloc::boxed::Box;
use core::fmt;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::grid::direction::{DIRECTIONS, Way};
use dungeon_level::grid::pos::Pos;
use dungeon_level::grid::room::RoomWord;
use dungeon_level::grid::rules::{Moves, Options};
use dungeon_level::level::Level;
use dungeon_solve::game::rulebook::Rulebook;
use dungeon_solve::game::variants::pruned;

use crate::game::Game;

/// The place of a player who has not yet entered the start.
const OUTSIDE: u32 = u32::MAX;

/// A level under the built-in rules: its moves, effects, keys, doors, switches and jumps. It is a
/// [`Game`], and a game with one more rule can keep its [`Progress`] in its own state.
///
/// Two moves are [`forced`](Self::forced), since health is checked after each: [`Way::Teleport`]
/// after a step into a teleport, and [`Way::Start`] if the start changes health. The cap on health
/// belongs to the [`Search`](crate::Search).
///
/// ```
/// # use dungeon::{BuiltInRules, Layout, Moves, Rules, Search};
/// let mut layout = Layout::new(1, 4);
/// layout.item((0, 0), "key", 1).start((0, 1)).door((0, 2), "key", 1).once((0, 2), -4);
/// let level = layout.solve(Rules::new().moves(Moves::FourWay))?;
///
/// let win = Search::new().solve(&BuiltInRules::new(level.as_level()))?;
/// assert_eq!((win.min_hp(), win.moves().len()), (5, 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct BuiltInRules {
    book: Rulebook,
}

/// Where the player is under [`BuiltInRules`], and what has been used up or flipped. It needs no heap
/// in a level with fewer than 64 such things. It means something only to the rules that made it,
/// though others never panic on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    place: u32,
    memory: Memory,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Memory {
    One([u64; 1]),
    Many(Box<[u64]>),
}

impl Memory {
    #[inline]
    fn words(&self) -> &[u64] {
        match self {
            Self::One(words) => words,
            Self::Many(words) => words,
        }
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        match self {
            Self::One(words) => words,
            Self::Many(words) => words,
        }
    }
}

impl From<Level<'_>> for BuiltInRules {
    fn from(level: Level<'_>) -> Self {
        // A game's own moves may lead back to a potion, even if the level's cannot.
        let puzzle = Puzzle::of_level(level);
        let options = puzzle.options;
        let returning = Options { moves: Moves::FourWay, ..options };
        let mut book = Rulebook::of(&Puzzle { options: returning, ..puzzle });
        book.options = options;
        Self { book }
    }
}

/// The rules of a level that has not been solved.
#[doc(hidden)]
pub fn rules_of(puzzle: &Puzzle) -> BuiltInRules {
    puzzle.with_route(&[], 1).into()
}

impl BuiltInRules {
    /// Copies what it needs of a [`Level`], or of a `Board`.
    pub fn new(level: impl Into<Self>) -> Self {
        level.into()
    }

    /// Whether a state can be one of this level.
    fn knows(&self, state: &Progress) -> bool {
        (state.place == OUTSIDE || (state.place as usize) < self.book.places())
            && state.memory.words().len() == self.book.goals.len()
    }

    /// Leaves out the items that need not be collected and that no door, gate or `resist` wants, and
    /// the switches that no gate looks at. Each would double the number of states.
    /// [`held`](Self::held) and [`is_on`](Self::is_on) then know nothing of them.
    #[must_use]
    pub fn without_idle_things(self) -> Self {
        Self { book: pruned(&self.book) }
    }

    /// The only move that the player has, if there is no choice.
    #[must_use]
    pub fn forced(&self, state: &Progress) -> Option<Way> {
        match state.place {
            OUTSIDE => Some(Way::Start),
            place => (place as usize >= self.book.rooms.len()).then_some(Way::Teleport),
        }
    }

    /// Where a move leads and what it adds to health, or `None` if it is not allowed.
    #[must_use]
    pub fn step(&self, state: &Progress, way: Way) -> Option<(Progress, i32)> {
        let book = &self.book;
        let place = state.place as usize;
        let to = match (way, self.forced(state)) {
            _ if !self.knows(state) => return None,
            (Way::Start, Some(Way::Start)) => book.start(),
            (Way::Teleport, Some(Way::Teleport)) => book.at(place).teleport?,
            (Way::Step(direction), None) => book.step(place, direction as usize).ok()?,
            (Way::Stairs, None) => book.at(place).stairs?,
            _ => return None,
        };
        self.arrive(state, (state.place != OUTSIDE).then_some(place), to)
    }

    /// Puts the player in any room, for a move of the game's own such as a leap. The room acts as it
    /// does on a player who arrives by stairs, but no `step_cost` is taken. It gives `None` for a
    /// wall, a place outside the level, and a door or a gate that stays shut.
    #[must_use]
    pub fn enter(&self, state: &Progress, (row, col): Pos) -> Option<(Progress, i32)> {
        let book = &self.book;
        let room = (col < book.cols && row < book.rooms.len() / book.cols)
            .then(|| row * book.cols + col)?;
        if RoomWord(book.rooms[room]).is_wall() { None } else { self.arrive(state, None, room) }
    }

    fn arrive(&self, state: &Progress, from: Option<usize>, to: usize) -> Option<(Progress, i32)> {
        if !self.knows(state)
            || self.book.lock(&self.book.at(to).mechanics, state.memory.words()).is_some()
        {
            return None;
        }
        let mut memory = state.memory.clone();
        let change = self.book.arrive(from, to, memory.words_mut());
        Some((Progress { place: to as u32, memory }, change as i32))
    }

    /// Where the player is.
    #[must_use]
    pub fn at(&self, state: &Progress) -> Pos {
        if state.place == OUTSIDE || !self.knows(state) {
            self.book.options.start
        } else {
            self.book.pos(state.place as usize)
        }
    }

    /// How many of an item the player holds. The name ignores letter case.
    #[must_use]
    pub fn held(&self, state: &Progress, item: &str) -> u64 {
        self.book
            .kind_called(item)
            .filter(|_| self.knows(state))
            .map_or(0, |kind| self.book.held(kind, state.memory.words()).max(0) as u64)
    }

    /// Whether a switch is on. The name ignores letter case.
    #[must_use]
    pub fn is_on(&self, state: &Progress, switch: &str) -> bool {
        self.knows(state) && self.book.is_on(switch, state.memory.words())
    }
}

impl Game for BuiltInRules {
    type State = Progress;
    type Move = Way;

    fn start(&self) -> Progress {
        let memory = match self.book.blank() {
            words if words.len() == 1 => Memory::One([0]),
            words => Memory::Many(words.into()),
        };
        let outside = Progress { place: OUTSIDE, memory };
        match self.step(&outside, Way::Start) {
            Some((entered, 0)) => entered,
            _ => outside,
        }
    }

    fn moves(&self, state: &Progress) -> impl IntoIterator<Item = (Way, Progress, i32)> {
        let steps = DIRECTIONS.into_iter().take(self.book.directions()).map(Way::Step);
        let ways = steps.chain([self.forced(state).unwrap_or(Way::Stairs)]);
        ways.filter_map(|way| self.step(state, way).map(|(next, change)| (way, next, change)))
    }

    fn is_won(&self, state: &Progress) -> bool {
        state.place != OUTSIDE
            && self.knows(state)
            && self.book.is_won(state.place as usize, state.memory.words())
    }

    fn room(&self, state: &Progress) -> Option<Pos> {
        (state.place != OUTSIDE).then(|| self.at(state))
    }
}

impl fmt::Debug for BuiltInRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BuiltInRules").finish_non_exhaustive()
    }
}
