//! Sets of memories, as reduced ordered binary decision diagrams.
//!
//! A set is a test of one bit with a set for each answer, and the bits are tested in one fixed order.
//! Equal sets are stored once, so they have equal numbers. A bit that does not matter is not tested:
//! `n` keys that may each be taken or left make 2ⁿ memories, but hardly a larger diagram.

use alloc::vec::Vec;

use dungeon_blueprint::sorting::sort;

use crate::search::space::states::States;
use crate::search::work::{OutOfWork, Work};

/// The steps of the work limit that an operation costs, and each test of a diagram that it works out.
const CALL_STEPS: usize = 15;
const TEST_STEPS: usize = 38;
/// The table of results grows with the sets, up to this many slots.
const MOST_RESULTS: usize = 1 << 20;

/// The number of a set.
pub(super) type MemorySet = usize;
pub(super) const NO_MEMORY: MemorySet = 0;
pub(super) const EVERY_MEMORY: MemorySet = 1;

/// What can be done to a set. The first three take another set, and the others the rank of a bit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SetOperation {
    Union,
    Intersection,
    Difference,
    Flip,
    /// Turns the bit on.
    Raise,
    /// Gives the memories that `Raise` would put into the set.
    BeforeRaise,
}

/// The rank of the bit that a set tests, and what is left of the set with that bit off and on.
type BitTest = (usize, MemorySet, MemorySet);

pub(super) struct MemorySets<'a> {
    /// The test of each set, and the table that finds a set by its test.
    tests: Vec<BitTest>,
    numbers: States,
    /// Operations with their results. Each has one slot, and takes it from any other.
    results: Vec<(u64, MemorySet)>,
    pub work: &'a mut Work,
}

impl<'a> MemorySets<'a> {
    pub fn new(work: &'a mut Work) -> Self {
        let results = vec![(0, NO_MEMORY); 1 << 10];
        Self { tests: vec![(usize::MAX, 0, 0); 2], numbers: States::new(1), results, work }
    }

    fn test(&mut self, rank: usize, off: MemorySet, on: MemorySet) -> MemorySet {
        if off == on {
            return off;
        }
        let set = 2 + self.numbers.number(rank, &[(off as u64) << 32 | on as u64]);
        if set == self.tests.len() {
            self.tests.push((rank, off, on));
            if self.results.len() < MOST_RESULTS && self.results.len() < 2 * set {
                self.results = vec![(0, NO_MEMORY); 4 * self.results.len()];
            }
        }
        set
    }

    /// Does one operation.
    pub fn apply(
        &mut self,
        operation: SetOperation,
        set: MemorySet,
        operand: usize,
    ) -> Result<MemorySet, OutOfWork> {
        self.work.spend(CALL_STEPS)?;
        self.work_out(operation, set, operand)
    }

    fn work_out(
        &mut self,
        operation: SetOperation,
        set: MemorySet,
        operand: usize,
    ) -> Result<MemorySet, OutOfWork> {
        use SetOperation::{BeforeRaise, Difference, Flip, Intersection, Raise, Union};
        let takes_a_set = matches!(operation, Union | Intersection | Difference);
        match (operation, set, operand) {
            (Union, NO_MEMORY, _) | (Union, _, EVERY_MEMORY) => return Ok(operand),
            (Intersection, EVERY_MEMORY, _) | (Intersection, _, NO_MEMORY) => return Ok(operand),
            (_, NO_MEMORY, _) | (Union, EVERY_MEMORY, _) | (Intersection, _, EVERY_MEMORY) => {
                return Ok(set);
            }
            (Union | Difference, _, NO_MEMORY) => return Ok(set),
            (Union | Intersection, ..) if set == operand => return Ok(set),
            (Difference, ..) if set == operand || operand == EVERY_MEMORY => return Ok(NO_MEMORY),
            _ => {}
        }
        let question = (operation as u64) << 60 | (set as u64) << 30 | operand as u64;
        let slot = (question.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize
            & (self.results.len() - 1);
        let (asked, known) = self.results.as_slice()[slot];
        if asked == question {
            return Ok(known);
        } else if self.tests.len() >= 1 << 30 {
            return Err(OutOfWork);
        }
        self.work.spend(TEST_STEPS)?;
        let tests = self.tests.as_slice();
        let first = tests[set];
        let second = if takes_a_set { tests[operand] } else { (operand, operand, operand) };
        // A set that does not test the earlier of the two bits is the same with it off and on.
        let (rank, off, on) = if first.0 <= second.0 { first } else { (second.0, set, set) };
        let other = if second.0 == rank { second } else { (rank, operand, operand) };
        let (off, on) = match operation {
            Flip if rank == operand => (on, off),
            Raise if rank == operand => (NO_MEMORY, self.work_out(Union, off, on)?),
            BeforeRaise if rank == operand => (on, on),
            _ => (self.work_out(operation, off, other.1)?, self.work_out(operation, on, other.2)?),
        };
        let result = self.test(rank, off, on);
        self.results.as_mut_slice()[slot] = (question, result);
        Ok(result)
    }

    /// The memories in which the weights of the bits that are on add up to at least `least`. There is
    /// a weight for each rank.
    pub fn at_least(&mut self, weights: &[i64], least: i64) -> Result<MemorySet, OutOfWork> {
        self.work.spend(10 * weights.len())?;
        // For each sum that can still matter, in order, the memories in which the later bits come to at least that.
        let mut by_sum = Vec::from([(0, EVERY_MEMORY)]);
        let reaching = |by_sum: &[(i64, MemorySet)], sum: i64| {
            by_sum
                .get(by_sum.partition_point(|entry| entry.0 < sum))
                .map_or(NO_MEMORY, |entry| entry.1)
        };
        let mut needed = least - weights.iter().filter(|&&weight| weight > 0).sum::<i64>();
        for (rank, &weight) in weights.iter().enumerate().rev().filter(|entry| *entry.1 != 0) {
            self.work.spend(3 * TEST_STEPS * by_sum.len())?;
            needed += weight.max(0);
            let mut sums = Vec::new();
            by_sum.iter().for_each(|&(sum, _)| sums.extend([sum, sum + weight]));
            sums.retain(|&sum| sum >= needed);
            sort(&mut sums);
            sums.dedup();
            let later = |sum| reaching(&by_sum, sum);
            by_sum = sums
                .iter()
                .map(|&sum| (sum, self.test(rank, later(sum), later(sum - weight))))
                .collect();
        }
        Ok(reaching(&by_sum, least))
    }
}
