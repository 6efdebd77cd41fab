//! Says what stops the player of a level that fails, and which rooms to change.

pub(crate) mod easing;
pub(crate) mod least_cap;
pub(crate) mod mend;
pub(crate) mod obstacle;
pub(crate) mod story;

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::ops::{Bound, RangeBounds};

use crate::check::EXPLAINING;
use crate::check::soft_lock;
use crate::error::{Error, ErrorKind};
use crate::grid::pos::Pos;
use crate::grid::rules::{Check, Rules};
use crate::layout::builder::Layout;
use crate::layout::level_buf::LevelBuf;
use crate::level::puzzle::Puzzle;
use crate::picture::overlay::Overlay;
use crate::picture::svg::Svg;
use crate::search::answer::{Aim, Answer};
use crate::search::space::walk::ScoredWalk;
use crate::search::work::Work;
use mend::{Mender, Requirement};
use obstacle::Reachable;

/// More rooms than this are only counted in the text.
const ROOMS_LISTED: usize = 12;
/// A longer route is cut off.
const MOST_STEPS: usize = 1 << 20;

/// Why a layout fails, and how to mend it, from [`Layout::check`]. `Display` tells it in words.
#[derive(Clone)]
pub struct Diagnosis(Box<Explanation>);

#[derive(Clone)]
struct Explanation {
    error: Error,
    words: String,
    route: Vec<Pos>,
    clear: Vec<Pos>,
    is_fewest: bool,
    /// For a layout that is well formed: it, the moves of `route` and their health, and what can
    /// be reached.
    drawing: Option<(Puzzle, Vec<u8>, u32, Vec<bool>)>,
}

impl Layout {
    /// Solves the level, and fails it unless `min_hp` is in a range and some checks find nothing.
    /// A level that passes costs no more than [`solve`](Self::solve) and the checks do.
    ///
    /// ```
    /// # use dungeon_core::{Check, Layout, Moves, Rules, WALL};
    /// let mut layout = Layout::from_rows(&[[0, WALL, 0], [WALL, WALL, 0]]);
    /// let rules = Rules::new().moves(Moves::FourWay);
    /// let why = layout.check(rules, 1..=20, &[Check::SoftLocks]).unwrap_err();
    /// assert_eq!(why.rooms_to_clear(), [(0, 1)]);
    /// assert!(layout.clear((0, 1)).check(rules, 1..=20, &[Check::SoftLocks]).is_ok());
    /// ```
    ///
    /// # Errors
    ///
    /// With the first thing that is wrong.
    #[inline]
    pub fn check(
        &self,
        rules: Rules<'_>,
        expect_hp: impl RangeBounds<u32>,
        deny: &[Check],
    ) -> Result<LevelBuf, Diagnosis> {
        let least = match expect_hp.start_bound() {
            Bound::Included(&least) => least,
            Bound::Excluded(below) => below.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let most = match expect_hp.end_bound() {
            Bound::Included(&most) => most,
            Bound::Excluded(above) => above.saturating_sub(1),
            Bound::Unbounded => u32::MAX,
        };
        let fail =
            |error, answer: Option<&Answer>| diagnose(self, rules, error, answer, (least, most));
        let puzzle = Puzzle::new(self, rules).map_err(|error| fail(error, None))?;
        let answer = puzzle.answer(Aim::LeastHealth).map_err(|error| fail(error, None))?;
        if !expect_hp.contains(&answer.min_hp) {
            return Err(fail(unexpected_hp(answer.min_hp, most), Some(&answer)));
        }
        deny.iter().try_for_each(|&check| puzzle.deny(check)).map_err(|error| fail(error, None))?;
        puzzle.into_level(answer, self.loot_hp, true).map_err(|error| fail(error, None))
    }
}

/// The error for a `min_hp` outside a range that ends at `most`.
#[must_use]
#[inline]
pub fn unexpected_hp(min_hp: u32, most: u32) -> Error {
    Error(ErrorKind::UnexpectedHp { min_hp, is_too_hard: min_hp > most })
}

/// Explains an error of a layout. `expected` is the least and the most `min_hp` that would pass.
#[must_use]
#[inline]
pub fn diagnose(
    layout: &Layout,
    rules: Rules<'_>,
    error: Error,
    answer: Option<&Answer>,
    expected: (u32, u32),
) -> Diagnosis {
    let mut found = Explanation {
        error,
        words: error.to_string(),
        route: Vec::new(),
        clear: Vec::new(),
        is_fewest: false,
        drawing: None,
    };
    let Ok(puzzle) = Puzzle::new(layout, rules) else { return Diagnosis(Box::new(found)) };
    let (mut moves, mut hp) =
        answer.map_or((Vec::new(), 1), |answer| (answer.moves.clone(), answer.min_hp));
    let book = puzzle.rulebook().without_health();
    let explaining = &mut Work(EXPLAINING);
    let mut reached = None;
    let requirement = match error.kind() {
        ErrorKind::WalledOff { .. } => Some(Requirement::Way),
        ErrorKind::Shut { .. } | ErrorKind::Uncollected { .. } => {
            let memory = soft_lock::memory_after(&book, &[book.start()]);
            let reachable = Reachable::new(&book, book.start(), &memory, explaining);
            found.words =
                format!("the level cannot be won: {}", story::obstacle(&reachable, false));
            reached = Some(reachable.reached);
            Some(Requirement::Way)
        }
        ErrorKind::MaxHpTooLow { max_hp } => Some(Requirement::Health(1, max_hp)),
        ErrorKind::UnexpectedHp { is_too_hard: true, .. } => {
            Some(Requirement::Health(expected.0, expected.1))
        }
        ErrorKind::SoftLock { .. } => soft_lock::find(&book, &mut Work(puzzle.options.work_limit))
            .ok()
            .flatten()
            .map(|walk| {
                let places = walk.places.clone();
                let memory = soft_lock::memory_after(&book, &walk.places);
                let reachable =
                    Reachable::new(&book, places[places.len() - 1], &memory, explaining);
                found.words = format!(
                    "the level has a soft lock: {}; now {}",
                    story::events(&book, &places),
                    story::obstacle(&reachable, true)
                );
                moves = ScoredWalk::new(&book, walk, &book.blank())
                    .map(|scored| scored.moves(1))
                    .unwrap_or_default();
                hp = 1;
                reached = Some(reachable.reached);
                Requirement::NoLock(places)
            }),
        _ => None,
    };
    if answer.is_some() || !moves.is_empty() {
        found.route = puzzle
            .with_route(&moves, hp)
            .route()
            .outline()
            .map(|step| step.at)
            .take(MOST_STEPS)
            .collect();
    }
    if let Some((rooms, is_fewest)) =
        requirement.and_then(|requirement| Mender::new(layout, rules, &puzzle, requirement).mend())
    {
        found.clear = rooms.into_iter().map(|room| book.pos(room)).collect();
        found.is_fewest = is_fewest;
    }
    let reached = reached.or_else(|| puzzle.entered(explaining).ok()).unwrap_or_default();
    found.drawing = Some((puzzle, moves, hp, reached));
    Diagnosis(Box::new(found))
}

impl Diagnosis {
    /// What is wrong.
    #[must_use]
    #[inline]
    pub fn error(&self) -> Error {
        self.0.error
    }

    /// The walk into a soft lock, whose last step is the one that loses, or the best route of a level
    /// that is too hard or too easy. For other errors it is empty.
    #[must_use]
    #[inline]
    pub fn route(&self) -> &[Pos] {
        &self.0.route
    }

    /// The rooms to [`clear`](Layout::clear). The level has been solved again without them, and then
    /// has not this error. It is empty if none were found.
    #[must_use]
    #[inline]
    pub fn rooms_to_clear(&self) -> &[Pos] {
        &self.0.clear
    }

    /// Whether it is proven that no fewer rooms would do.
    #[must_use]
    #[inline]
    pub fn is_fewest(&self) -> bool {
        self.0.is_fewest
    }

    /// A picture of what can be reached, the route and the rooms to clear, unless the layout is not
    /// well formed.
    #[must_use]
    #[inline]
    pub fn svg(&self) -> Option<Svg<'_>> {
        let (puzzle, moves, hp, reached) = self.0.drawing.as_ref()?;
        let caption = match self.0.error.kind() {
            ErrorKind::SoftLock { .. } => "a soft lock at the end of the walk",
            ErrorKind::UnexpectedHp { is_too_hard: true, .. } => "harder than expected",
            ErrorKind::UnexpectedHp { .. } => "easier than expected",
            _ if self.0.error.is_unwinnable() => "cannot be won",
            _ => "fails",
        };
        let has_health = matches!(self.0.error.kind(), ErrorKind::UnexpectedHp { .. });
        Some(Svg {
            level: puzzle.with_route(moves, *hp),
            overlay: Some(Overlay { caption, has_health, reached, clear: &self.0.clear }),
        })
    }
}

/// What stops the player, and the advice that [`Diagnosis::rooms_to_clear`] makes, which may be empty.
#[must_use]
#[inline]
pub fn words_of(diagnosis: &Diagnosis) -> (&str, String) {
    let Explanation { words, clear, is_fewest, .. } = &*diagnosis.0;
    let advice = match (clear.len(), is_fewest) {
        (0, _) => String::new(),
        (1, _) => format!("turn {:?} into plain floor, and this error is gone", clear[0]),
        (count, true) => format!(
            "turn {} into plain floor, and this error is gone; {count} rooms are the fewest",
            story::list(clear, ROOMS_LISTED)
        ),
        (_, false) => format!(
            "turn {} into plain floor, and this error is gone",
            story::list(clear, ROOMS_LISTED)
        ),
    };
    (words, advice)
}

impl fmt::Display for Diagnosis {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (words, advice) = words_of(self);
        write!(f, "{words}{}{advice}", if advice.is_empty() { "" } else { "\nhelp: " })
    }
}

impl fmt::Debug for Diagnosis {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Diagnosis {}

/// Whether a walk is known to win, whatever the health.
#[must_use]
#[inline]
pub fn has_a_way(layout: &Layout, rules: Rules<'_>) -> bool {
    Puzzle::new(layout, rules).is_ok_and(|puzzle| puzzle.is_connected(&mut Work(EXPLAINING)))
}
