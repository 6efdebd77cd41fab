//! This crate's rules as a game, for a game that adds to them.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::grid::direction::DIRECTIONS;
use dungeon_level::grid::room::RoomWord;
use dungeon_level::grid::rules::RuleOptions;
use dungeon_level::{Level, Moves, Pos, Way};
use dungeon_solve::game::campaign::StagedPuzzle;
use dungeon_solve::game::rulebook::Rulebook;
use dungeon_solve::game::variants::pruned;

use crate::game::Game;

/// The place of a player who has not yet entered the start.
const OUTSIDE: u32 = u32::MAX;

/// A level under the built-in rules: its moves, effects, keys, doors, switches and jumps. It is a
/// [`Game`], and a game with one more rule can keep its [`Progress`] in its own state.
///
/// Two moves are [`forced`](Self::forced), since health is checked after each: [`Way::Teleport`]
/// after a step into a teleport or a win in any level of a campaign but the last, and [`Way::Start`]
/// if the start changes health.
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
    /// The level, or each level of a campaign, with the row in which it begins.
    stages: Vec<(Rulebook, usize)>,
    /// The kind of each item that a campaign keeps, and how many the player has at first.
    kept: Vec<(usize, u32)>,
}

/// Where the player is under [`BuiltInRules`], and what has been used up or flipped. It needs no heap
/// in a level with fewer than 64 such things. It means something only to the rules that made it,
/// though others never panic on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    stage: u32,
    place: u32,
    memory: MemoryWords,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum MemoryWords {
    One([u64; 1]),
    Many(Box<[u64]>),
}

/// It writes no length, so that a single word is not counted as a list on the heap.
impl Hash for MemoryWords {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        u64::hash_slice(self.words(), hasher);
    }
}

impl MemoryWords {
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
        let moves = puzzle.options.moves;
        let puzzle =
            Puzzle { options: RuleOptions { moves: Moves::FourWay, ..puzzle.options }, ..puzzle };
        let mut rules = match StagedPuzzle::of(&puzzle) {
            Some(campaign) => Self {
                stages: (0..campaign.stages.len())
                    .map(|stage| (campaign.book_for_any_kept(stage), campaign.top(stage)))
                    .collect(),
                kept: campaign.kinds.iter().copied().zip(campaign.first_kept()).collect(),
            },
            None => Self { stages: vec![(Rulebook::of(&puzzle), 0)], kept: Vec::new() },
        };
        rules.stages.iter_mut().for_each(|(book, _)| book.options.moves = moves);
        rules
    }
}

/// The rules of a level that has not been solved.
pub fn rules_of(puzzle: &Puzzle) -> BuiltInRules {
    puzzle.with_route(&[], 1).into()
}

impl BuiltInRules {
    /// Copies what it needs of a [`Level`], or of a `Board`.
    pub fn new(level: impl Into<Self>) -> Self {
        level.into()
    }

    /// The rules of the level that a state is in, if it can be a state of this game.
    fn book(&self, state: &Progress) -> Option<&Rulebook> {
        let (book, _) = self.stages.get(state.stage as usize)?;
        let fits = (state.place == OUTSIDE || (state.place as usize) < book.places())
            && state.memory.words().len() == book.goals.len();
        fits.then_some(book)
    }

    /// The state of a player who is about to enter a level with these counts of the kept items.
    fn outside(&self, stage: u32, kept: impl Iterator<Item = u64>) -> Progress {
        let mut words = self.stages[stage as usize].0.blank();
        words.truncate(words.len() - self.kept.len());
        words.extend(kept);
        let memory = if let [word] = words[..] {
            MemoryWords::One([word])
        } else {
            MemoryWords::Many(words.into())
        };
        Progress { stage, place: OUTSIDE, memory }
    }

    fn has_won_its_level(&self, state: &Progress) -> bool {
        let is_won = |book: &Rulebook| book.is_won(state.place as usize, state.memory.words());
        state.place != OUTSIDE && self.book(state).is_some_and(is_won)
    }

    fn is_between_levels(&self, state: &Progress) -> bool {
        (state.stage as usize) < self.stages.len() - 1 && self.has_won_its_level(state)
    }

    /// Leaves out the items that need not be collected and that no door, gate or `resist` wants, and
    /// the switches that no gate looks at. Each would double the number of states.
    /// [`held`](Self::held) and [`is_on`](Self::is_on) then know nothing of them. A campaign with a
    /// `keep` stays as it is.
    #[must_use]
    pub fn without_idle_things(mut self) -> Self {
        if self.kept.is_empty() {
            self.stages.iter_mut().for_each(|(book, _)| *book = pruned(book));
        }
        self
    }

    /// The only move that the player has, if there is no choice.
    #[must_use]
    pub fn forced(&self, state: &Progress) -> Option<Way> {
        if state.place == OUTSIDE {
            return Some(Way::Start);
        }
        let is_in_a_teleport = state.place as usize >= self.book(state)?.rooms.len();
        (is_in_a_teleport || self.is_between_levels(state)).then_some(Way::Teleport)
    }

    /// Where a move leads and what it adds to health, or `None` if it is not allowed.
    #[must_use]
    pub fn step(&self, state: &Progress, way: Way) -> Option<(Progress, i32)> {
        let book = self.book(state)?;
        let place = state.place as usize;
        let to = match (way, self.forced(state)) {
            (Way::Teleport, _) if self.is_between_levels(state) => {
                let held = self.kept.iter().map(|kept| book.held(kept.0, state.memory.words()));
                let kept = held.map(|count| count.clamp(0, u32::MAX.into()) as u64);
                return self.step(&self.outside(state.stage + 1, kept), Way::Start);
            }
            (Way::Start, Some(Way::Start)) => book.start(),
            (Way::Teleport, Some(Way::Teleport)) => book.at(place).teleport?,
            (Way::Step(direction), None) => book.step(place, direction as usize).ok()?,
            (Way::Stairs, None) => book.at(place).stairs?,
            _ => return None,
        };
        arrive(book, state, (state.place != OUTSIDE).then_some(place), to)
    }

    /// Puts the player in any room, for a move of the game's own such as a leap. The room acts as it
    /// does on a player who arrives by stairs, but no `step_cost` is taken. It gives `None` for a
    /// wall, a place outside the level that is played, and a door or a gate that stays shut.
    #[must_use]
    pub fn enter(&self, state: &Progress, (row, col): Pos) -> Option<(Progress, i32)> {
        let book = self.book(state)?;
        let row = row.checked_sub(self.stages[state.stage as usize].1)?;
        let room = (col < book.cols && row < book.rooms.len() / book.cols)
            .then(|| row * book.cols + col)?;
        if RoomWord(book.rooms[room]).is_wall() { None } else { arrive(book, state, None, room) }
    }

    /// Where the player is.
    #[must_use]
    pub fn at(&self, state: &Progress) -> Pos {
        let Some(book) = self.book(state).filter(|_| state.place != OUTSIDE) else {
            return self.stages[0].0.options.start;
        };
        let (row, col) = book.pos(state.place as usize);
        (self.stages[state.stage as usize].1 + row, col)
    }

    /// How many of an item the player holds. The name ignores letter case.
    #[must_use]
    pub fn held(&self, state: &Progress, item: &str) -> u64 {
        let held = |book: &Rulebook| Some(book.held(book.kind_called(item)?, state.memory.words()));
        self.book(state).and_then(held).map_or(0, |count| count.max(0) as u64)
    }

    /// Whether a switch is on. The name ignores letter case.
    #[must_use]
    pub fn is_on(&self, state: &Progress, switch: &str) -> bool {
        self.book(state).is_some_and(|book| book.is_on(switch, state.memory.words()))
    }
}

fn arrive(
    book: &Rulebook,
    state: &Progress,
    from: Option<usize>,
    to: usize,
) -> Option<(Progress, i32)> {
    if book.lock(&book.at(to).mechanics, state.memory.words()).is_some() {
        return None;
    }
    let mut memory = state.memory.clone();
    let change = book.arrive(from, to, memory.words_mut());
    Some((Progress { stage: state.stage, place: to as u32, memory }, change as i32))
}

impl Game for BuiltInRules {
    type State = Progress;
    type Move = Way;

    fn start(&self) -> Progress {
        let outside = self.outside(0, self.kept.iter().map(|kept| kept.1.into()));
        match self.step(&outside, Way::Start) {
            Some((entered, 0)) => entered,
            _ => outside,
        }
    }

    fn moves(&self, state: &Progress) -> impl IntoIterator<Item = (Way, Progress, i32)> {
        let steps = DIRECTIONS.into_iter().take(self.stages[0].0.directions()).map(Way::Step);
        let ways = steps.chain([self.forced(state).unwrap_or(Way::Stairs)]);
        ways.filter_map(|way| self.step(state, way).map(|(next, change)| (way, next, change)))
    }

    fn is_won(&self, state: &Progress) -> bool {
        state.stage as usize == self.stages.len() - 1 && self.has_won_its_level(state)
    }

    fn max_hp(&self) -> Option<u32> {
        Some(self.stages[0].0.options.max_hp)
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
