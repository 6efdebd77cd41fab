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
const TEST_STEPS: usize = 60;
/// How many results are remembered before all are forgotten.
const MOST_RESULTS: usize = 1 << 18;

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

pub(super) struct MemorySets<'a> {
    /// For each set, the rank of the bit that it tests, and its two answers in one word.
    tests: States,
    /// The operations that have been done, and the result of each.
    asked: States,
    results: Vec<MemorySet>,
    pub work: &'a mut Work,
}

impl<'a> MemorySets<'a> {
    pub fn new(work: &'a mut Work) -> Self {
        let mut tests = States::new(1);
        for set in [NO_MEMORY, EVERY_MEMORY] {
            tests.number(usize::MAX, &[set as u64]);
        }
        Self { tests, asked: States::new(1), results: Vec::new(), work }
    }

    fn test(&mut self, rank: usize, off: MemorySet, on: MemorySet) -> MemorySet {
        if off == on { off } else { self.tests.number(rank, &[(off as u64) << 32 | on as u64]) }
    }

    /// What is left of a set with a bit off, and with it on. The set tests no earlier bit.
    fn answers(&self, set: MemorySet, rank: usize) -> (MemorySet, MemorySet) {
        let word = self.tests.memory(set)[0];
        if self.tests.node(set) == rank {
            ((word >> 32) as usize, word as u32 as usize)
        } else {
            (set, set)
        }
    }

    /// Does one operation.
    pub fn apply(
        &mut self,
        operation: SetOperation,
        set: MemorySet,
        operand: usize,
    ) -> Result<MemorySet, OutOfWork> {
        self.work.spend(CALL_STEPS)?;
        if self.results.len() > MOST_RESULTS {
            self.asked = States::new(1);
            self.results.clear();
        }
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
        let question =
            self.asked.number(operation as usize, &[(set as u64) << 32 | operand as u64]);
        if question < self.results.len() {
            return Ok(self.results[question]);
        }
        self.results.push(NO_MEMORY);
        self.work.spend(TEST_STEPS)?;
        let rank =
            self.tests.node(set).min(if takes_a_set { self.tests.node(operand) } else { operand });
        let (off, on) = self.answers(set, rank);
        let (off, on) = match operation {
            Flip if rank == operand => (on, off),
            Raise if rank == operand => (NO_MEMORY, self.work_out(Union, off, on)?),
            BeforeRaise if rank == operand => (on, on),
            _ => {
                let other =
                    if takes_a_set { self.answers(operand, rank) } else { (operand, operand) };
                (self.work_out(operation, off, other.0)?, self.work_out(operation, on, other.1)?)
            }
        };
        self.results[question] = self.test(rank, off, on);
        Ok(self.results[question])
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
