//! The account of why a level fails.

use alloc::boxed::Box;
use core::fmt;

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::edit::Edit;
use dungeon_level::error::raise;
use dungeon_level::picture::scale::Overlay;
use dungeon_level::picture::svg::with_overlay;
use dungeon_level::{Error, ErrorKind, Pos, Rules, Sought, Svg};

use crate::diagnose::edits::judge::Standards;
use crate::diagnose::{Explanation, explain};
use crate::search::answer::Answer;

/// Why a layout fails, and how to mend it, from [`Layout::check`](crate::Layout::check). `Display` tells it in words.
#[derive(Clone)]
pub struct Diagnosis(pub(super) Box<Explanation>, pub(super) Error);

/// The error for a `min_hp` outside a range that ends at `most`.
pub fn unexpected_hp(min_hp: u32, most: u32) -> Error {
    raise::unexpected_hp(min_hp, min_hp > most)
}

/// The same error, with other bounds on `min_hp` if it is one that has bounds.
pub fn with_bounds(error: Error, at_least: u32, at_most: Option<u32>) -> Error {
    match error.kind() {
        ErrorKind::WorkLimit { work_limit, sought: Sought::LeastHealth { part, .. }, .. } => {
            raise::work_limit(work_limit, raise::least_health(at_least, at_most, part))
        }
        _ => error,
    }
}

/// Explains an error of a level. `answer` is given if the level has a route, and fails for its health.
pub fn diagnose(
    blueprint: &Blueprint,
    rules: Rules<'_>,
    error: Error,
    answer: Option<&Answer>,
    standards: Standards<'_>,
) -> Diagnosis {
    Diagnosis(Box::new(explain(blueprint, rules, error, answer, standards)), error)
}

impl Diagnosis {
    /// What is wrong.
    #[must_use]
    pub fn error(&self) -> Error {
        self.1
    }

    /// The walk into a soft lock, whose last step is the one that loses, the walk that skips a required
    /// room, or the best route of a level that is too hard or too easy. For other errors it is empty.
    #[must_use]
    pub fn route(&self) -> &[Pos] {
        &self.0.route
    }

    /// At most three ways to mend the level, the best first. [`Layout::apply`](crate::Layout::apply) makes one.
    ///
    /// An edit that takes away something that was placed, or that lets the player walk around a door
    /// or a gate, is offered only if no other was found. None opens the outer wall, or removes the
    /// start, an exit or a required room.
    pub fn edits(&self) -> &[Edit] {
        &self.0.edits
    }

    /// The rooms to [`clear`](crate::Layout::clear). The level has been solved again without them, and then
    /// has not this error. It is empty if none were found.
    #[must_use]
    pub fn rooms_to_clear(&self) -> &[Pos] {
        &self.0.clear
    }

    /// Whether it is proven that no fewer rooms would do.
    #[must_use]
    pub fn is_fewest(&self) -> bool {
        self.0.is_fewest
    }

    /// A picture of what can be reached, the route and the rooms of the first edit, unless the layout is not
    /// well formed.
    #[must_use]
    pub fn svg(&self) -> Option<Svg<'_>> {
        let Explanation { puzzle, moves, hp, reached, changed, .. } = &*self.0;
        let caption = match self.error().kind() {
            ErrorKind::SoftLock { .. } => "a soft lock at the end of the walk",
            ErrorKind::Skipped { .. } => "a walk that skips a required room",
            ErrorKind::UnexpectedHp { is_too_hard: true, .. }
            | ErrorKind::UnexpectedMargin { is_too_hard: true, .. } => "harder than expected",
            ErrorKind::UnexpectedHp { .. } | ErrorKind::UnexpectedMargin { .. } => {
                "easier than expected"
            }
            _ if self.error().is_unwinnable() => "cannot be won",
            _ => "fails",
        };
        let has_health = matches!(self.error().kind(), ErrorKind::UnexpectedHp { .. });
        let blamed = match self.error().kind() {
            ErrorKind::Skipped { at, .. }
            | ErrorKind::SoftLock { at, .. }
            | ErrorKind::NotOptional { at, .. }
            | ErrorKind::Shut { at, .. } => Some(at),
            ErrorKind::Denied { first, .. } => first[0],
            _ => None,
        };
        Some(with_overlay(
            puzzle.as_ref()?.with_route(moves, *hp),
            Overlay { caption, has_health, reached, blamed, changed },
        ))
    }
}

/// All that a diagnosis has found out.
pub fn explanation(diagnosis: &Diagnosis) -> &Explanation {
    &diagnosis.0
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Explanation { cause, note, edits, .. } = &*self.0;
        f.write_str(cause)?;
        if !note.is_empty() {
            write!(f, "\nnote: {note}")?;
        }
        self.0.advice(edits).iter().try_for_each(|line| write!(f, "\nhelp: {line}"))
    }
}

impl fmt::Debug for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Diagnosis {}
