//! Says what stops the player of a level that fails, and how to mend it.

pub mod blame;
pub mod edits;
pub mod least_cap;
mod mend;
pub(crate) mod obstacle;
mod requirement;
pub mod story;

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::edit::{Edit, changes, rooms_of};
use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::{Check, Error, ErrorKind, Pos, Rules, Sought};
use edits::Editor;
use edits::judge::{Judge, Standards};
use least_cap::LeastCap;
use mend::MENDING;
use obstacle::{EXPLAINING, Reachable};
use requirement::Requirement;

use crate::check::bypassed::way_around;
use crate::check::required::walk_around;
use crate::check::{self, soft_lock};
use crate::game::campaign::StagedPuzzle;
use crate::game::rulebook::Rulebook;
use crate::game::variants::{bare, pruned};
use crate::search::answer::Answer;
use crate::search::space::walk::{PlaceWalk, ScoredWalk};
use crate::search::work::Work;

/// The work that the search for edits may always take: about a hundred trials of a small level.
const LEAST_EDITING: u64 = 12_000_000;
/// A longer route is cut off.
const MOST_STEPS: usize = 1 << 20;

/// All that is found out about one error.
#[derive(Clone, Default)]
pub struct Explanation {
    /// What stops the player.
    pub cause: String,
    /// A fact that helps to understand the error, or nothing.
    pub note: String,
    /// What is known of the least `max_hp` that wins, if the one in force is too low.
    pub least_cap: Option<LeastCap>,
    /// The level, unless it is not well formed.
    pub(crate) puzzle: Option<Puzzle>,
    pub(crate) route: Vec<Pos>,
    /// The stored form of the route, and the health that it is played from.
    pub(crate) moves: Vec<u8>,
    pub(crate) hp: u32,
    /// For each room whether it can be reached, or nothing where that is not known.
    pub(crate) reached: Vec<bool>,
    /// The rooms to turn into floor, and whether no fewer would do.
    pub(crate) clear: Vec<Pos>,
    pub(crate) is_fewest: bool,
    /// The ways to mend the level, the best first, and the rooms that the first one changes.
    pub(crate) edits: Vec<Edit>,
    pub(crate) changed: Vec<Pos>,
}

impl Explanation {
    /// An error in its own words, about which nothing more is known.
    pub(crate) fn bare(error: Error) -> Self {
        Self { cause: error.to_string(), hp: 1, ..Self::default() }
    }

    /// A line of help for each edit. The caller may have worded the edits anew.
    pub fn advice(&self, edits: &[Edit]) -> Vec<String> {
        let line = |(index, edit): (usize, &Edit)| match edit.changes.len() {
            _ if index > 0 => format!("or {edit}"),
            count @ 2.. if self.is_fewest && rooms_of(edit) == self.clear => {
                format!("{edit}, and this error is gone; {count} rooms are the fewest")
            }
            _ => format!("{edit}, and this error is gone"),
        };
        edits.iter().enumerate().map(line).collect()
    }
}

/// Explains an error of a level. `answer` is given if the level has a route, and fails for its health.
pub(crate) fn explain(
    blueprint: &Blueprint,
    rules: Rules<'_>,
    error: Error,
    answer: Option<&Answer>,
    standards: Standards<'_>,
) -> Explanation {
    let found = Explanation::bare(error);
    let Ok(puzzle) = Puzzle::new(blueprint, rules) else { return found };
    let book = Rulebook::of(&puzzle).without_health();
    let mut inquiry =
        Inquiry { blueprint, rules, standards, puzzle: &puzzle, book: &book, found, reached: None };
    if let Some(answer) = answer {
        inquiry.show_route(answer.moves.clone(), answer.min_hp);
    }
    match error.kind() {
        ErrorKind::MaxHpTooLow { max_hp, .. } => inquiry.low_cap(max_hp),
        ErrorKind::UnexpectedHp { is_too_hard, .. } => {
            inquiry.tune(Requirement::Health(standards.hp.0, standards.hp.1), is_too_hard)
        }
        ErrorKind::StartHpTooLow { start_hp, .. } => {
            inquiry.tune(Requirement::Health(1, start_hp), true)
        }
        ErrorKind::UnexpectedMargin { is_too_hard, .. } => standards
            .margin
            .into_iter()
            .for_each(|wanted| inquiry.tune(Requirement::Margin(wanted), is_too_hard)),
        ErrorKind::WorkLimit { sought: Sought::LeastHealth { part, .. }, .. } => {
            let book = match StagedPuzzle::of(&puzzle).zip(part) {
                Some((campaign, stage)) => campaign.book(stage, &campaign.first_kept()),
                None => Rulebook::of(&puzzle),
            };
            inquiry.found.note = story::bulk(&pruned(&book))
        }
        // The other errors of a campaign are explained in the level that is to blame.
        _ if puzzle.is_campaign() => {}
        ErrorKind::WalledOff { nearest: at, .. }
        | ErrorKind::Shut { at, .. }
        | ErrorKind::Uncollected { at, .. } => inquiry.no_way(at, error),
        ErrorKind::SoftLock { .. } => inquiry.soft_lock(),
        ErrorKind::Skipped { at, .. } => inquiry.skipped(at),
        ErrorKind::Denied {
            check: Check::BypassedLocks, first: [Some((row, col)), ..], ..
        } => {
            let walk = way_around(&book, row * book.cols + col, &mut Work(EXPLAINING));
            walk.into_iter().for_each(|walk| inquiry.show_walk(&walk));
        }
        ErrorKind::WorkLimit { sought: Sought::Finding { .. } | Sought::Skip { .. }, .. } => {
            inquiry.found.note = story::bulk(&bare(&book))
        }
        _ => {}
    }
    let Inquiry { found, reached, .. } = inquiry;
    let reached =
        reached.or_else(|| check::entered(&puzzle, &mut Work(EXPLAINING)).ok()).unwrap_or_default();
    let changed = found.edits.first().map(rooms_of).unwrap_or_default();
    Explanation { puzzle: Some(puzzle), reached, changed, ..found }
}

/// A level that fails, and what has been found out about it so far.
struct Inquiry<'a> {
    blueprint: &'a Blueprint,
    rules: Rules<'a>,
    standards: Standards<'a>,
    puzzle: &'a Puzzle,
    /// The level without health.
    book: &'a Rulebook,
    found: Explanation,
    /// The `reached` of the explanation, once it has been looked for.
    reached: Option<Vec<bool>>,
}

impl<'a> Inquiry<'a> {
    fn show_route(&mut self, moves: Vec<u8>, hp: u32) {
        let steps = self.puzzle.with_route(&moves, hp).route().outline();
        self.found.route = steps.map(|step| step.at).take(MOST_STEPS).collect();
        self.found.moves = moves;
        self.found.hp = hp;
    }

    fn show_walk(&mut self, places: &[usize]) {
        let walk = PlaceWalk { places: places.to_vec(), circuits: Vec::new() };
        let scored = ScoredWalk::new(self.book, walk, &self.book.blank());
        self.show_route(scored.map(|scored| scored.moves(1)).unwrap_or_default(), 1);
    }

    fn editor(&self, requirement: Requirement) -> Editor<'a> {
        let levels = self.blueprint.campaign.as_ref().map(|_| self.blueprint.mechanics.parts.len());
        let work = Work(LEAST_EDITING * levels.unwrap_or(1) as u64);
        let judge =
            Judge::new(self.blueprint, self.rules, self.book, requirement, self.standards, work);
        Editor::new(judge, self.book)
    }

    /// Finds the rooms to clear, and gives an editor that may take about as long as that took.
    fn mend(&mut self, requirement: Requirement, route: &[Pos]) -> Editor<'a> {
        let mut editor = self.editor(requirement);
        let judge = &mut editor.judge;
        let least = core::mem::replace(&mut judge.work.0, MENDING);
        (self.found.clear, self.found.is_fewest) =
            mend::rooms_to_clear(judge, self.puzzle, route).unwrap_or_default();
        judge.work.0 = least.max((MENDING - judge.work.0) / 2);
        editor
    }

    fn no_way(&mut self, (row, col): Pos, error: Error) {
        let book = self.book;
        let mut editor = self.mend(Requirement::Way, &[]);
        // Without mechanics no edit is better than the fewest walls, unless those are outer walls.
        if self.blueprint.mechanics.placed.is_empty() {
            editor.add_clearing(&self.found.clear);
        }
        if !editor.has_remedy() {
            let reachable = Reachable::from_the_start(book, &mut Work(EXPLAINING));
            if !matches!(error.kind(), ErrorKind::WalledOff { .. }) {
                self.found.cause =
                    format!("the level cannot be won: {}", story::obstacle(&reachable, false));
            }
            editor.open_a_way(&reachable, row * book.cols + col);
            editor.add_clearing(&self.found.clear);
            self.reached = Some(if reachable.is_exact { reachable.reached } else { Vec::new() });
        }
        self.found.edits = editor.finish();
    }

    fn low_cap(&mut self, max_hp: u32) {
        let (least_cap, route) = least_cap::least_cap(self.puzzle);
        let hp = self.standards.margin.map_or(max_hp, |wanted| wanted.start_hp);
        let mut editor = self.mend(Requirement::Health(1, hp), &route);
        editor.change_effects(&route, &self.found.clear, true);
        if let Some((to, _)) = least_cap.wins {
            editor.add_proven(&[changes::max_hp(to)]);
        }
        editor.add_clearing(&self.found.clear);
        self.found.least_cap = Some(least_cap);
        self.found.edits = editor.finish();
    }

    /// Finds edits along the route that is shown, for a level that is too hard or too easy.
    fn tune(&mut self, requirement: Requirement, is_too_hard: bool) {
        let route = self.found.route.clone();
        let mut editor =
            if is_too_hard { self.mend(requirement, &route) } else { self.editor(requirement) };
        editor.change_effects(&route, &self.found.clear, is_too_hard);
        editor.add_clearing(&self.found.clear);
        self.found.edits = editor.finish();
    }

    fn soft_lock(&mut self) {
        let book = self.book;
        let Ok(Some(places)) = soft_lock::find(book, &mut Work(self.puzzle.options.work_limit))
        else {
            return;
        };
        let places = soft_lock::shorter(book, &places, &mut Work(EXPLAINING)).unwrap_or(places);
        let last = places[places.len() - 1];
        let reachable = Reachable::after(book, &places, &mut Work(EXPLAINING));
        self.found.cause = format!(
            "the level has a soft lock: {}; now {}",
            story::events(book, &places),
            story::obstacle(&reachable, true)
        );
        self.show_walk(&places);
        let last_steps = book.positions(&places[places.len().saturating_sub(2)..]);
        let mut editor = self.mend(Requirement::NoLock(places.clone()), &last_steps);
        editor.open_a_way(&reachable, book.room(last));
        editor.block(&places, book.room(last));
        editor.add_clearing(&self.found.clear);
        self.found.edits = editor.finish();
        self.reached = Some(if reachable.is_exact { reachable.reached } else { Vec::new() });
    }

    fn skipped(&mut self, at: Pos) {
        let book = self.book;
        let work = &mut Work(self.puzzle.options.work_limit);
        for rooms in self.puzzle.required.iter().filter(|rooms| book.pos(rooms[0]) == at) {
            if let Ok(Some(places)) = walk_around(book, rooms, work) {
                self.show_walk(&places);
                let mut editor = self.editor(Requirement::Entered(rooms.clone()));
                editor.block(&places, rooms[0]);
                self.found.edits = editor.finish();
                return;
            }
        }
    }
}

/// Whether a walk is known to win, whatever the health.
pub fn has_a_way(blueprint: &Blueprint, rules: Rules<'_>) -> bool {
    Puzzle::new(blueprint, rules)
        .is_ok_and(|puzzle| check::is_connected(&puzzle, &mut Work(EXPLAINING)).unwrap_or(false))
}
