//! Plays stored moves back as steps.

use core::fmt;
use core::iter::{self, FusedIterator};

use super::Level;
use crate::moves::{Move, MoveReader, neighbour, opposite};
use crate::pos::Pos;
use crate::room::health_after;

impl<'a> Level<'a> {
    /// A route that wins from [`min_hp`](Self::min_hp), from the start to an exit.
    ///
    /// It is the same on every machine. Which of several best routes is given may change between
    /// versions, and under future options steps may not be adjacent.
    ///
    /// ```
    /// # use dungeon_core::{Level, Rules, solve};
    /// const HALL: Level = solve(&[[-2, 5, -4]], Rules::new()).as_level();
    /// let steps: Vec<_> = HALL.route().map(|step| (step.at, step.hp)).collect();
    /// assert_eq!(steps, [((0, 0), 1), ((0, 1), 6), ((0, 2), 2)]);
    /// ```
    #[inline]
    pub fn route(&self) -> Route<'a> {
        Route::new(*self, self.moves, self.min_hp)
    }
}

/// One room of a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// The room.
    pub at: Pos,
    /// The health after entering it.
    pub hp: u32,
}

/// The rooms of a route in order, from the start to an exit.
///
/// A route that paces beside a refilling potion may have billions of steps. They are made one at
/// a time, and [`steps`](Self::steps), [`lowest`](Self::lowest), `count`, `last` and `nth` jump
/// over the pacing.
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Route<'a> {
    level: Level<'a>,
    moves: MoveReader<'a>,
    here: Step,
    started: bool,
    /// The steps of pacing that are left: even in the room where it began, odd in its neighbour.
    pacing: u64,
    pace_direction: u8,
}

impl<'a> Route<'a> {
    #[inline]
    pub(crate) fn new(level: Level<'a>, moves: &'a [u8], hp: u32) -> Self {
        let here = Step { at: level.start(), hp };
        Self { level, moves: MoveReader(moves), here, started: false, pacing: 0, pace_direction: 0 }
    }

    /// How many steps are left, the start included. Unlike `count`, it cannot overflow on a
    /// 32-bit target.
    #[must_use]
    #[inline]
    pub fn steps(&self) -> u64 {
        let stored = self.moves.clone().map(|stored| match stored {
            Move::Step { .. } => 1,
            Move::Pace { trips, .. } => 2 * u64::from(trips),
        });
        u64::from(!self.started) + self.pacing + stored.sum::<u64>()
    }

    /// The first of the steps left at which health is lowest; `None` when none are left.
    ///
    /// ```
    /// # use dungeon_core::{Level, Rules, solve};
    /// const HALL: Level = solve(&[[-1, -4, 9, -2]], Rules::new()).as_level();
    /// let lowest = HALL.route().lowest().unwrap();
    /// assert_eq!((lowest.at, lowest.hp), ((0, 1), 1));
    /// ```
    #[must_use]
    #[inline]
    pub fn lowest(&self) -> Option<Step> {
        self.clone().outline().min_by_key(|step| step.hp)
    }

    /// The steps, less the middle of each stretch of pacing. A trip never ends lower than the one
    /// before it, so no room and no low point is lost.
    #[inline]
    pub(crate) fn outline(mut self) -> impl Iterator<Item = Step> + Clone + use<'a> {
        let mut paced = 0;
        iter::from_fn(move || {
            if paced >= 2 {
                self.skip_pacing(self.pacing.saturating_sub(2));
            }
            let step = self.next();
            paced = if self.pacing == 0 { 0 } else { paced + 1 };
            step
        })
    }

    /// Skips as many whole trips as fit in `most` steps, and returns the steps skipped.
    #[inline]
    fn skip_pacing(&mut self, most: u64) -> u64 {
        let trips = most.min(self.pacing) / 2;
        if trips == 0 || self.pacing % 2 == 1 {
            return 0;
        }
        let Step { at, hp } = self.here;
        let other = neighbour(at, self.pace_direction);
        let gain = self.level.room(at).effect() + self.level.room(other).effect();
        self.here.hp =
            health_after(hp.into(), gain * trips as i64, self.level.max_hp().into()) as u32;
        self.pacing -= 2 * trips;
        2 * trips
    }

    #[inline]
    fn enter(&mut self, at: Pos, spent: bool) -> Step {
        let effect = if spent { 0 } else { self.level.room(at).effect() };
        let hp = health_after(self.here.hp.into(), effect, self.level.max_hp().into());
        self.here = Step { at, hp: hp as u32 };
        self.here
    }
}

impl Iterator for Route<'_> {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        if !self.started {
            self.started = true;
            return Some(self.enter(self.here.at, false));
        }
        if self.pacing == 0 {
            match self.moves.next()? {
                Move::Step { direction, spent } => {
                    return Some(self.enter(neighbour(self.here.at, direction), spent));
                }
                Move::Pace { direction, trips } => {
                    (self.pace_direction, self.pacing) = (direction, 2 * u64::from(trips));
                }
            }
        }
        self.pacing -= 1;
        let out = self.pace_direction;
        let direction = if self.pacing % 2 == 1 { out } else { opposite(out) };
        Some(self.enter(neighbour(self.here.at, direction), false))
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Step> {
        let mut left = n as u64;
        loop {
            left -= self.skip_pacing(left);
            let step = self.next()?;
            if left == 0 {
                return Some(step);
            }
            left -= 1;
        }
    }

    #[inline]
    fn count(self) -> usize {
        usize::try_from(self.steps()).unwrap_or(usize::MAX)
    }

    #[inline]
    fn last(self) -> Option<Step> {
        self.outline().last()
    }
}

impl FusedIterator for Route<'_> {}

impl fmt::Debug for Route<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route").field("steps", &self.steps()).finish_non_exhaustive()
    }
}
