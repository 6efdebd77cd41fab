//! Plays stored moves back as steps.

use core::fmt;
use core::iter::{self, FusedIterator};

use super::Level;
use super::stored_route::{Hop, MoveReader, StoredMove};
use crate::grid::Pos;
use crate::grid::direction::Way;
use crate::grid::room::health_after;

impl<'a> Level<'a> {
    /// A route that wins from [`min_hp`](Self::min_hp), from the start to an exit. With the option
    /// `start_hp` it is played from that health instead, and keeps the [`margin`](Self::margin).
    ///
    /// It is the shortest such route where a modest search finds that, and else has its detours cut.
    /// It is the same on every machine. Which of several best routes is given may change between
    /// versions. It lists both ends of a jump.
    ///
    /// ```
    /// # use dungeon::{Level, Rules, solve};
    /// const HALL: Level = solve(&[[-2, 5, -4]], Rules::new()).as_level();
    /// let steps: Vec<_> = HALL.route().map(|step| (step.at, step.hp)).collect();
    /// assert_eq!(steps, [((0, 0), 1), ((0, 1), 6), ((0, 2), 2)]);
    /// ```
    pub fn route(&self) -> Route<'a> {
        Route::new(*self, self.data.moves, self.start_hp())
    }

    /// What entering the start adds to health, given what the player carries.
    fn start_change(&self) -> i64 {
        let carried = |wanted| {
            self.data.table.carried().find(|held| held.0 == wanted).map_or(0, |held| held.1.into())
        };
        let mut change = self.first_effect(self.start());
        for index in self.data.table.of_room(self.start().0 * self.data.cols + self.start().1) {
            change = self.data.table.stored(index).resisted(change, &carried);
        }
        change
    }
}

/// The steps that a player takes on a level's route, which the start and a teleport's jump are not.
pub fn steps_taken(level: &Level<'_>) -> u64 {
    MoveReader(level.data.moves).count(|hop| hop.way != Way::Teleport)
}

/// One room of a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// The room.
    pub at: Pos,
    /// The health after entering it.
    pub hp: u32,
    /// How it is entered.
    pub way: Way,
}

/// The rooms of a route in order, from the start to an exit.
///
/// A route that paces beside a refilling potion, or circles back to it, may have billions of steps. They are made one at
/// a time, and [`steps`](Self::steps), [`lowest`](Self::lowest), `count`, `last` and `nth` jump
/// over the repeats.
#[derive(Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Route<'a> {
    level: Level<'a>,
    moves: MoveReader<'a>,
    here: Step,
    started: bool,
    /// The hops of the circuit that is being walked.
    circuit: MoveReader<'a>,
    /// How many trips around that circuit have not begun.
    trips: u64,
    /// The rest of the trip that has begun.
    trip: MoveReader<'a>,
}

impl<'a> Route<'a> {
    /// Plays stored moves from a level's start with this health.
    #[doc(hidden)]
    pub fn new(level: Level<'a>, moves: &'a [u8], hp: u32) -> Self {
        let here = Step { at: level.start(), hp, way: Way::Start };
        Self {
            level,
            moves: MoveReader(moves),
            here,
            started: false,
            circuit: MoveReader(&[]),
            trips: 0,
            trip: MoveReader(&[]),
        }
    }

    /// How many steps are left, the start included. Unlike `count`, it cannot overflow on a
    /// 32-bit target.
    #[must_use]
    pub fn steps(&self) -> u64 {
        let len = |moves: MoveReader<'_>| moves.count(|_| true);
        u64::from(!self.started) + len(self.trip) + self.trips * len(self.circuit) + len(self.moves)
    }

    /// The first of the steps left at which health is lowest; `None` when none are left.
    ///
    /// ```
    /// # use dungeon::{Level, Rules, solve};
    /// const HALL: Level = solve(&[[-1, -4, 9, -2]], Rules::new()).as_level();
    /// let lowest = HALL.route().lowest().unwrap();
    /// assert_eq!((lowest.at, lowest.hp), ((0, 1), 1));
    /// ```
    #[must_use]
    pub fn lowest(&self) -> Option<Step> {
        self.clone().outline().min_by_key(|step| step.hp)
    }

    /// The steps, with only the first and the last trip of each circuit. A trip never ends lower
    /// than the one before it, so no room and no low point is lost.
    #[doc(hidden)]
    pub fn outline(mut self) -> impl Iterator<Item = Step> + Clone + use<'a> {
        let mut is_first = true;
        iter::from_fn(move || {
            if self.trip.0.is_empty() && self.trips > 0 && !core::mem::take(&mut is_first) {
                self.skip_trips(self.trips - 1, u64::MAX);
            }
            // A circuit that is read from now on begins its first trip at once.
            is_first &= self.trips > 0;
            self.next()
        })
    }

    /// Skips whole trips around the circuit, within both limits, and gives the number of steps that
    /// it skipped. It does nothing in the middle of a trip.
    fn skip_trips(&mut self, most_trips: u64, most_steps: u64) -> u64 {
        if !self.trip.0.is_empty() || most_trips == 0 {
            return 0;
        }
        // A trip adds `gain`, but ends no higher than `ceiling`, at which it ends from full health.
        let max_hp = i64::from(self.level.max_hp());
        let mut at = self.here.at;
        let mut gain = 0;
        let mut ceiling = max_hp;
        let mut len = 0;
        for hop in self.circuit.hops() {
            at = hop.after(at, self.level.data.cols);
            let change = self.change(hop, at);
            gain += change;
            ceiling = health_after(ceiling, change, max_hp);
            len += 1;
        }
        let trips = most_trips.min(most_steps / len);
        if trips > 0 {
            self.here.hp = health_after(self.here.hp.into(), gain * trips as i64, ceiling) as u32;
            self.trips -= trips;
        }
        trips * len
    }

    fn change(&self, hop: Hop, at: Pos) -> i64 {
        let plain = self.level.room(at).effect() - i64::from(self.level.data.options.step_cost);
        hop.change.map_or(plain, i64::from)
    }

    fn enter(&mut self, at: Pos, change: i64, way: Way) -> Step {
        let hp = health_after(self.here.hp.into(), change, self.level.max_hp().into());
        self.here = Step { at, hp: hp.max(0) as u32, way };
        self.here
    }

    /// The same moves from a room that has been entered.
    #[doc(hidden)]
    pub fn resumed(self, at: Pos) -> Self {
        Self { here: Step { at, ..self.here }, started: true, ..self }
    }
}

impl Iterator for Route<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if !self.started {
            self.started = true;
            return Some(self.enter(self.here.at, self.level.start_change(), Way::Start));
        }
        loop {
            if self.trip.0.is_empty() && self.trips > 0 {
                self.trip = self.circuit;
                self.trips -= 1;
            }
            match self.trip.read().or_else(|| self.moves.read())? {
                StoredMove::Hop(hop) => {
                    let at = hop.after(self.here.at, self.level.data.cols);
                    return Some(self.enter(at, self.change(hop, at), hop.way));
                }
                StoredMove::Circuit { trips, hops } => {
                    (self.circuit, self.trips) = (hops, trips.into())
                }
            }
        }
    }

    fn nth(&mut self, n: usize) -> Option<Step> {
        let mut left = n as u64;
        loop {
            left -= self.skip_trips(self.trips, left);
            let step = self.next()?;
            if left == 0 {
                return Some(step);
            }
            left -= 1;
        }
    }

    fn count(self) -> usize {
        usize::try_from(self.steps()).unwrap_or(usize::MAX)
    }

    fn last(self) -> Option<Step> {
        self.outline().last()
    }
}

impl FusedIterator for Route<'_> {}

impl fmt::Debug for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route").field("steps", &self.steps()).finish_non_exhaustive()
    }
}
