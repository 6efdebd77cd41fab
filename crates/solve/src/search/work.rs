//! The work limit. It counts steps, not seconds, so a level passes or fails alike everywhere.
//!
//! A step is about one turn of an inner loop. Dearer operations, and those that keep memory, are
//! charged several, so that the limit bounds both time and memory.

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::mechanic::stored::MechanicTable;

/// The steps that are left.
pub(crate) struct Work(pub u64);

/// The work limit was reached.
#[derive(Debug)]
pub(crate) struct OutOfWork;

impl Work {
    /// The work limit of a level. A campaign has it once for each of its levels.
    pub fn of(puzzle: &Puzzle) -> Self {
        let levels = MechanicTable(&puzzle.table).stage_count().max(1);
        Self(puzzle.options.work_limit.saturating_mul(levels as u64))
    }
    /// Runs something on at most `most` of the steps, and takes off what it used.
    pub fn lend<T>(&mut self, most: u64, run: impl FnOnce(&mut Self) -> T) -> T {
        let lent = most.min(self.0);
        let mut part = Self(lent);
        let result = run(&mut part);
        self.0 -= lent - part.0;
        result
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize) -> Result<(), OutOfWork> {
        if steps as u64 > self.0 {
            self.0 = 0;
            return Err(OutOfWork);
        }
        self.0 -= steps as u64;
        Ok(())
    }
}
