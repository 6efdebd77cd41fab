//! A solved level that owns its data.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use dungeon_blueprint::pack::words_of;
use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::error::{raise, validate};
use dungeon_level::grid::per_room::PerRoom;
use dungeon_level::grid::room::RoomWord;
use dungeon_level::level::{LevelData, Margins, StoredLoot};
use dungeon_level::{Check, Error, Level};

use crate::check;
use crate::diagnose::obstacle::why_unwinnable;
use crate::search::answer::{Aim, Answer};
use crate::search::dispatch;
use crate::search::margin::Margin;
use crate::search::work::Work;

/// A solved level that owns its data: from [`solve_rows`](crate::solve_rows), from a [`Layout`](crate::Layout),
/// from a loader, or copied from a [`Level`]. It compares and prints as its `Level` does.
#[derive(Clone)]
pub struct LevelBuf {
    pub(crate) puzzle: Puzzle,
    answer: Answer,
    richest: Option<RichestRoute>,
    /// With a `start_hp`, the margins and the moves that keep the best one.
    margins: Option<(Margins, Vec<u8>)>,
    difficulty: Option<String>,
}

#[derive(Clone)]
struct RichestRoute {
    moves: Vec<u8>,
    total: u64,
    hp: u32,
}

/// Asks each row for its slice once, so that what is checked is also what is read.
pub(super) fn slices<T>(rows: &[impl AsRef<[T]>]) -> Vec<&[T]> {
    rows.iter().map(AsRef::as_ref).collect()
}

/// Searches until the aim is met.
///
/// # Errors
///
/// When the level cannot be won, or the search reaches the work limit.
pub fn answer(puzzle: &Puzzle, aim: Aim) -> Result<Answer, Error> {
    dispatch::answer(puzzle, aim, &mut Work::of(puzzle))?.ok_or_else(|| why_unwinnable(puzzle))
}

/// The level with an exact answer and its most loot.
///
/// # Errors
///
/// As [`LevelBuf::with_loot`].
pub fn into_level(
    puzzle: Puzzle,
    answer: Answer,
    loot_hp: Option<u32>,
    keep_needs: bool,
) -> Result<LevelBuf, Error> {
    let richest =
        if puzzle.loot.is_empty() { None } else { Some(richest(&puzzle, &answer, loot_hp)?) };
    let answer = Answer {
        needs: if keep_needs { answer.needs.or_else(|| dispatch::needs(&puzzle)) } else { None },
        ..answer
    };
    Ok(LevelBuf { puzzle, answer, richest, margins: None, difficulty: None })
}

/// The level with the walk that keeps its margin, if it has one, and with the margin of a player who
/// skips what is optional.
pub fn with_margin(
    level: LevelBuf,
    best: Option<Margin>,
    without_optional: Option<Margin>,
) -> LevelBuf {
    let exact = without_optional.filter(|margin| margin.at_least == margin.at_most);
    let without_optional = exact.map(|margin| margin.at_least);
    let margins = best.map(|best| {
        let Answer { min_hp: start_hp, moves, .. } = best.route();
        (Margins { start_hp, best: best.at_least, without_optional }, moves)
    });
    LevelBuf { margins, ..level }
}

/// The level with the name of its difficulty.
pub fn on_difficulty(level: LevelBuf, difficulty: Option<String>) -> LevelBuf {
    LevelBuf { difficulty, ..level }
}

/// A level with the richest route of another, which has the same rooms.
pub fn with_richest_of(level: LevelBuf, other: LevelBuf) -> LevelBuf {
    LevelBuf { richest: other.richest, ..level }
}

/// Checks what is asked of the loot, and gives the health from which it is sought.
///
/// # Errors
///
/// When `hp` is outside `min_hp..=max_hp`.
pub fn loot_hp(puzzle: &Puzzle, min_hp: u32, hp: Option<u32>) -> Result<u32, Error> {
    let max_hp = puzzle.options.max_hp;
    let hp = hp.unwrap_or(min_hp);
    if (min_hp..=max_hp).contains(&hp) {
        Ok(hp)
    } else {
        Err(raise::loot_hp_out_of_range(hp, min_hp, max_hp))
    }
}

fn richest(puzzle: &Puzzle, answer: &Answer, hp: Option<u32>) -> Result<RichestRoute, Error> {
    let hp = loot_hp(puzzle, answer.min_hp, hp)?;
    if puzzle.is_campaign() {
        return Err(raise::loot_in_campaign());
    }
    let (total, moves) = dispatch::richest(puzzle, answer, hp).map_err(|(at_least, at_most)| {
        raise::work_limit(puzzle.options.work_limit, raise::most_loot(at_least, at_most))
    })?;
    Ok(RichestRoute { moves, total, hp })
}

impl LevelBuf {
    /// The least starting health that reaches an exit alive.
    #[must_use]
    pub fn min_hp(&self) -> u32 {
        self.answer.min_hp
    }

    /// The level with its route, its needs and its loot.
    #[must_use]
    pub fn as_level(&self) -> Level<'_> {
        LevelData {
            difficulty: self.difficulty.as_deref(),
            margins: self.margins.as_ref().map(|margins| margins.0),
            moves: self.margins.as_ref().map_or(&self.answer.moves, |margins| &margins.1),
            needs: self.answer.needs.as_deref().map(PerRoom::Words),
            richest: self.richest.as_ref().map(|richest| StoredLoot {
                amounts: PerRoom::Words(&self.puzzle.loot),
                moves: &richest.moves,
                total: richest.total,
                hp: richest.hp,
            }),
            ..LevelData::of(self.answer.level(&self.puzzle))
        }
        .into_level()
    }

    /// Puts `loot` in the rooms, in place of any before, and finds the route that collects the
    /// most from a starting health of `hp`, or else of `start_hp` or `min_hp`.
    ///
    /// ```
    /// # use dungeon::{Rules, solve_rows};
    /// let level = solve_rows(&[[0, -5], [0, 0]], Rules::new())?;
    /// let level = level.with_loot(&[[0, 100], [1, 0]], Some(6))?;
    /// assert_eq!(level.as_level().loot().unwrap().total(), 100);
    /// # Ok::<(), dungeon::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When `loot` has not the level's shape, an amount is above 1,000,000 or
    /// in a wall, `hp` is outside `min_hp..=max_hp`, or the search reaches the work limit.
    pub fn with_loot(self, loot: &[impl AsRef<[u32]>], hp: Option<u32>) -> Result<Self, Error> {
        let loot = slices(loot);
        let Self { mut puzzle, mut answer, margins, difficulty, .. } = self;
        let rooms = &puzzle.rooms;
        let cols = puzzle.cols;
        let lengths: Vec<usize> = loot.iter().map(|row| row.len()).collect();
        validate::first(|report| {
            validate::loot_shape(&lengths, (rooms.len() / cols, cols), report)
        })?;
        puzzle.loot = loot.concat();
        let is_wall = |room: usize| RoomWord(rooms[room]).is_wall();
        validate::first(|report| validate::loot(&puzzle.loot, cols, &is_wall, report))?;
        let keep_needs = answer.needs.is_some();
        // A copy of a level with a margin has no route that wins from `min_hp`.
        if margins.is_some() {
            answer = self::answer(&puzzle, Aim::LeastHealth)?;
        }
        let hp = hp.or(margins.as_ref().map(|margins| margins.0.start_hp));
        Ok(Self { margins, difficulty, ..into_level(puzzle, answer, hp, keep_needs)? })
    }

    /// Runs a check of the level's layout.
    ///
    /// ```
    /// # use dungeon::{Check, Rules, WALL, solve_rows};
    /// let level = solve_rows(&[[0, 0, 0], [0, WALL, 0]], Rules::new())?;
    /// assert!(level.deny(Check::UnreachableRooms).is_ok());
    /// assert!(level.deny(Check::DeadEnds).is_err());
    /// # Ok::<(), dungeon::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When the check finds a room, does not apply to this level, or reaches the work limit.
    pub fn deny(&self, check: Check) -> Result<(), Error> {
        check::Test::Deny(check).faults(&self.puzzle).pop().map_or(Ok(()), Err)
    }
}

impl From<Level<'_>> for LevelBuf {
    fn from(level: Level<'_>) -> Self {
        let puzzle = Puzzle::of_level(level);
        let level = LevelData::of(level);
        let words = |column| words_of(column, level.rows, level.cols);
        let richest = level.richest.map(|StoredLoot { moves, total, hp, .. }| RichestRoute {
            moves: moves.into(),
            total,
            hp,
        });
        Self {
            puzzle,
            answer: Answer::exact(level.min_hp, level.moves.into(), level.needs.map(words)),
            richest,
            difficulty: level.difficulty.map(String::from),
            margins: level.margins.map(|margins| (margins, level.moves.into())),
        }
    }
}

impl PartialEq for LevelBuf {
    fn eq(&self, other: &Self) -> bool {
        self.as_level() == other.as_level()
    }
}

impl Eq for LevelBuf {}

impl Hash for LevelBuf {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_level().hash(state);
    }
}

impl fmt::Display for LevelBuf {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_level().fmt(f)
    }
}

impl fmt::Debug for LevelBuf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LevelBuf").field(&self.as_level()).finish()
    }
}
