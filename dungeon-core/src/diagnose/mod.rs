//! Says what stops the player of a level that fails, and which rooms to change.

mod bulk;
mod easing;
pub(crate) mod least_cap;
mod mend;
mod obstacle;
mod story;
pub(crate) mod unwinnable;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::check::{self, soft_lock};
use crate::error::{Error, ErrorKind};
use crate::game::rulebook::Rulebook;
use crate::game::variants::{bare, pruned};
use crate::grid::pos::Pos;
use crate::grid::rules::Rules;
use crate::level::blueprint::Blueprint;
use crate::level::puzzle::Puzzle;
use crate::search::answer::Answer;
use crate::search::space::walk::ScoredWalk;
use crate::search::work::Work;
use mend::{Mender, Requirement};
use obstacle::{EXPLAINING, Reachable};

/// More rooms than this are only counted in the text.
const ROOMS_LISTED: usize = 12;
/// A longer route is cut off.
const MOST_STEPS: usize = 1 << 20;

/// All that is found out about one error.
#[derive(Clone)]
pub(crate) struct Explanation {
    pub error: Error,
    /// What stops the player.
    pub words: String,
    /// A fact that helps to understand the error, or nothing.
    pub note: String,
    pub route: Vec<Pos>,
    /// The rooms to turn into floor, and whether no fewer would do.
    pub clear: Vec<Pos>,
    pub is_fewest: bool,
    /// It is missing for a level that is not well formed.
    pub scene: Option<Scene>,
}

/// What the picture of a failing level shows.
#[derive(Clone)]
pub(crate) struct Scene {
    pub puzzle: Puzzle,
    /// The stored form of the route, and the health that it is played from.
    pub moves: Vec<u8>,
    pub hp: u32,
    /// For each room whether it can be reached, or nothing where that is not known.
    pub reached: Vec<bool>,
}

impl Explanation {
    /// An error in its own words, about which nothing more is known.
    pub fn bare(error: Error) -> Self {
        Self {
            error,
            words: error.to_string(),
            note: String::new(),
            route: Vec::new(),
            clear: Vec::new(),
            is_fewest: false,
            scene: None,
        }
    }

    /// The advice to clear some rooms, which is empty if none were found.
    pub fn advice(&self) -> String {
        let rooms = story::list(&self.clear, ROOMS_LISTED);
        let advice = format!("turn {rooms} into plain floor, and this error is gone");
        match self.clear.len() {
            0 => String::new(),
            count @ 2.. if self.is_fewest => format!("{advice}; {count} rooms are the fewest"),
            _ => advice,
        }
    }
}

/// Explains an error of a level. `expected` is the least and the most `min_hp` that would pass.
pub(crate) fn explain(
    blueprint: &Blueprint,
    rules: Rules<'_>,
    error: Error,
    answer: Option<&Answer>,
    expected: (u32, u32),
) -> Explanation {
    let mut found = Explanation::bare(error);
    let Ok(puzzle) = Puzzle::new(blueprint, rules) else { return found };
    let (mut moves, mut hp) =
        answer.map_or((Vec::new(), 1), |answer| (answer.moves.clone(), answer.min_hp));
    let book = Rulebook::of(&puzzle).without_health();
    let explaining = &mut Work(EXPLAINING);
    let mut reached = None;
    let requirement = match error.kind() {
        ErrorKind::WalledOff { .. } => Some(Requirement::Way),
        ErrorKind::Shut { .. } | ErrorKind::Uncollected { .. } => {
            let memory = book.first_memory();
            let reachable = Reachable::new(&book, book.start(), &memory, explaining);
            found.words =
                format!("the level cannot be won: {}", story::obstacle(&reachable, false));
            reached = Some(if reachable.is_exact { reachable.reached } else { Vec::new() });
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
                let memory = book.memory_after(&walk.places);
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
                reached = Some(if reachable.is_exact { reachable.reached } else { Vec::new() });
                Requirement::NoLock(places)
            }),
        ErrorKind::WorkLimit { .. } | ErrorKind::CheckWorkLimit { .. } => {
            let has_health = matches!(error.kind(), ErrorKind::WorkLimit { .. });
            found.note =
                bulk::of(&if has_health { pruned(&Rulebook::of(&puzzle)) } else { bare(&book) });
            None
        }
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
    if let Some((rooms, is_fewest)) = requirement
        .and_then(|requirement| Mender::new(blueprint, rules, &puzzle, requirement).mend())
    {
        found.clear = rooms.into_iter().map(|room| book.pos(room)).collect();
        found.is_fewest = is_fewest;
    }
    let reached = reached.or_else(|| check::entered(&puzzle, explaining).ok()).unwrap_or_default();
    found.scene = Some(Scene { puzzle, moves, hp, reached });
    found
}

/// Whether a walk is known to win, whatever the health.
#[must_use]
pub fn has_a_way(blueprint: &Blueprint, rules: Rules<'_>) -> bool {
    Puzzle::new(blueprint, rules)
        .is_ok_and(|puzzle| check::is_connected(&puzzle, &mut Work(EXPLAINING)).unwrap_or(false))
}
