//! What became of each level of a run.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use dungeon_blueprint::words::quoted;

use crate::outcome::Win;

/// How a level came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// All that was asked is proven.
    Passed,
    /// Something is wrong with it, or its game panicked.
    Failed,
    /// The search reached a limit, so it is not known whether it passes.
    Undecided,
}

/// What became of one level. `Display` gives a line for a log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Its name, which no other level of the run has.
    pub name: String,
    /// Its file, if it was read from one.
    pub path: Option<String>,
    /// How it came out.
    pub status: Status,
    /// The most states that a search of it held. It is 0 if a recorded solution was enough.
    pub states: usize,
    /// How long it took.
    pub time: Duration,
}

/// A level that passes under a game's own rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proven<M> {
    /// Its name, its file, and what the proof took.
    pub outcome: Outcome,
    /// The moves that win it, and what is proven of them.
    pub win: Win<M>,
}

/// Why a run does not pass, from [`Prover::prove`](crate::Prover::prove).
#[derive(Clone, PartialEq, Eq)]
pub struct Unproven {
    pub(crate) errors: Vec<String>,
    pub(crate) outcomes: Vec<Outcome>,
}

impl Unproven {
    /// Every level in order, also those that pass.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }
}

/// Writes each error, and then counts the levels of each status.
pub fn write(f: &mut fmt::Formatter<'_>, errors: &[String], outcomes: &[Outcome]) -> fmt::Result {
    f.write_str(&errors.join("\n\n"))?;
    let count = |status| outcomes.iter().filter(|outcome| outcome.status == status).count();
    let [passed, failed, undecided] =
        [Status::Passed, Status::Failed, Status::Undecided].map(count);
    let all @ 2.. = outcomes.len() else { return Ok(()) };
    write!(f, "\n\nof {all} levels: {passed} passed, {failed} failed, {undecided} undecided")
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let status = format!("{:?}", self.status).to_lowercase();
        let seconds = self.time.as_secs_f64();
        write!(f, "{} {status}: {} states, {seconds:.2} s", quoted(&self.name), self.states)
    }
}

impl fmt::Display for Unproven {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(f, &self.errors, &self.outcomes)
    }
}

/// As `Display`, since `unwrap` and `main` print this.
impl fmt::Debug for Unproven {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Unproven {}
