//! A level that is being built at run time.

use alloc::vec::Vec;
use core::ops::{Bound, RangeBounds};

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::error::{raise, validate};
use dungeon_level::{Error, Limits, Pos, Rules, WALL};

use super::level_buf::slices;
use crate::search::margin::WantedMargin;

/// A level that is being built at run time, with a method for each meaning of a legend. No method
/// panics: the first wrong call is what [`solve`](Self::solve) returns.
///
/// ```
/// # use dungeon::{Layout, Moves, Rules};
/// let mut layout = Layout::new(2, 3);
/// layout.name("cellar").wall((0, 1)).effect((1, 1), -4).tag((1, 1), b'^').exit((0, 2));
/// let level = layout.solve(Rules::new().moves(Moves::FourWay))?;
/// assert_eq!((level.min_hp(), level.as_level().tag((1, 1))), (5, b'^'));
/// # Ok::<(), dungeon::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub(super) blueprint: Blueprint,
    pub(super) loot_hp: Option<u32>,
    /// What is asked of the margin. A `start_hp` that is missing counts as 0.
    pub(super) margin: Option<WantedMargin>,
    /// The first wrong call.
    pub(super) fault: Option<Error>,
}

impl Layout {
    /// A level of plain floor.
    #[must_use]
    pub fn new(rows: usize, cols: usize) -> Self {
        Self::of(validate::sides(rows, cols, Limits::Large).map(|()| (cols, vec![0; rows * cols])))
    }

    /// A level with these effects, in which [`WALL`] is a wall.
    #[must_use]
    pub fn from_rows(rows: &[impl AsRef<[i32]>]) -> Self {
        Self::from_slices(&slices(rows), Limits::Large)
    }

    pub(crate) fn from_slices(rows: &[&[i32]], limits: Limits) -> Self {
        let lengths = Vec::from_iter(rows.iter().map(|row| Some(row.len())));
        let cols = validate::first(|report| validate::shape(&lengths, limits, report));
        Self::of(cols.map(|cols| (cols, rows.concat())))
    }

    /// A level with these columns and effects, or else one of a single room that has this fault.
    fn of(grid: Result<(usize, Vec<i32>), Error>) -> Self {
        let fault = grid.as_ref().err().copied();
        let (cols, effects) = grid.unwrap_or((1, vec![0]));
        let blueprint = Blueprint { cols, effects, ..Blueprint::default() };
        Self { blueprint, loot_hp: None, margin: None, fault }
    }

    /// Sets the name.
    pub fn name(&mut self, name: &str) -> &mut Self {
        self.blueprint.name = name.into();
        self
    }

    /// Sets what entering a room adds to health. A wall becomes a room.
    pub fn effect(&mut self, at: Pos, effect: i32) -> &mut Self {
        self.change(at, |blueprint, room| blueprint.effects[room] = effect)
    }

    /// Makes a room a wall.
    pub fn wall(&mut self, at: Pos) -> &mut Self {
        self.effect(at, WALL)
    }

    /// Makes a wall plain floor. Any other room stays as it is.
    pub fn open(&mut self, at: Pos) -> &mut Self {
        self.change(at, |blueprint, room| {
            if blueprint.effects[room] == WALL {
                blueprint.effects[room] = 0;
            }
        })
    }

    /// Sets the start, in place of that of the rules.
    pub fn start(&mut self, at: Pos) -> &mut Self {
        self.blueprint.start = Some(at);
        self
    }

    /// Adds an exit. The exits of the rules count only for a layout that has none.
    pub fn exit(&mut self, at: Pos) -> &mut Self {
        self.blueprint.exits.push(at);
        self
    }

    /// Sets a room's loot.
    pub fn loot(&mut self, at: Pos, amount: u32) -> &mut Self {
        self.blueprint.loot.resize(self.blueprint.effects.len(), 0);
        self.change(at, |blueprint, room| blueprint.loot[room] = amount)
    }

    /// Sets the starting health from which the most loot is sought. The default is `start_hp`, or else
    /// `min_hp`.
    pub fn loot_hp(&mut self, hp: u32) -> &mut Self {
        self.loot_hp = Some(hp);
        self
    }

    /// Sets what [`Level::tag`](dungeon_level::Level::tag) gives for a room.
    pub fn tag(&mut self, at: Pos, tag: u8) -> &mut Self {
        self.blueprint.tags.resize(self.blueprint.effects.len(), 0);
        self.change(at, |blueprint, room| blueprint.tags[room] = tag)
    }

    /// Sets the health with which the game really starts. The level then fails unless it can be won
    /// from that health, and has a [margin](dungeon_level::Level::margin).
    ///
    /// ```
    /// # use dungeon::{Layout, Rules};
    /// let mut layout = Layout::from_rows(&[[0, 9, -6]]);
    /// let level = layout.start_hp(10).solve(Rules::new().max_hp(10))?;
    /// assert_eq!((level.min_hp(), level.as_level().margin()), (1, Some(3)));
    /// # Ok::<(), dungeon::Error>(())
    /// ```
    pub fn start_hp(&mut self, hp: u32) -> &mut Self {
        self.margin.get_or_insert(WantedMargin::any(0)).start_hp = hp;
        self
    }

    /// Fails the level unless its margin is in a range. Without [`start_hp`](Self::start_hp) it has
    /// none, and fails.
    pub fn expect_margin(&mut self, range: impl RangeBounds<u32>) -> &mut Self {
        let margin = self.margin.get_or_insert(WantedMargin::any(0));
        (margin.least, margin.most) = ends(range);
        self
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.blueprint.shape().0
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.blueprint.cols
    }

    /// What [`Level::effect`](dungeon_level::Level::effect) will give for a room.
    #[must_use]
    pub fn effect_at(&self, at: Pos) -> Option<i32> {
        self.blueprint.effect_at(at)
    }

    pub(crate) fn change(
        &mut self,
        at: Pos,
        change: impl FnOnce(&mut Blueprint, usize),
    ) -> &mut Self {
        match self.blueprint.index(at) {
            Some(room) => change(&mut self.blueprint, room),
            None => {
                let last = (self.rows() - 1, self.cols() - 1);
                self.fault.get_or_insert(raise::room_outside(at, last));
            }
        }
        self
    }

    /// The level if it is well formed, or else the first wrong call or fault.
    pub(super) fn puzzle(&self, rules: Rules<'_>) -> Result<Puzzle, Error> {
        let puzzle = self.fault.map_or_else(|| Puzzle::new(&self.blueprint, rules), Err)?;
        let max_hp = puzzle.options.max_hp;
        match self.margin.filter(|wanted| !(1..=max_hp).contains(&wanted.start_hp)) {
            Some(wanted) => Err(raise::start_hp_out_of_range(wanted.start_hp, max_hp)),
            None => Ok(puzzle),
        }
    }
}

/// The least and the most number in a range. If it is empty, the first is the greater.
pub(super) fn ends(range: impl RangeBounds<u32>) -> (u32, u32) {
    let least = match range.start_bound() {
        Bound::Included(&least) => Some(least),
        Bound::Excluded(below) => below.checked_add(1),
        Bound::Unbounded => Some(0),
    };
    let most = match range.end_bound() {
        Bound::Included(&most) => Some(most),
        Bound::Excluded(above) => above.checked_sub(1),
        Bound::Unbounded => Some(u32::MAX),
    };
    least.zip(most).unwrap_or((1, 0))
}

/// What a layout holds.
pub fn blueprint_of(layout: &Layout) -> &Blueprint {
    &layout.blueprint
}
