//! A level that is being built at run time.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use crate::error::validate::{self, Faults};
use crate::error::{Error, ErrorKind};
use crate::grid::pos::Pos;
use crate::grid::rules::{Limits, Options, Rules, WALL};
use crate::level::puzzle::Puzzle;
use crate::mechanic::placed::Mechanics;
use crate::mechanic::resolve::resolve;

/// A level that is being built at run time, with a method for each meaning of a legend. No method
/// panics: the first wrong call is what [`solve`](Self::solve) returns.
///
/// ```
/// # use dungeon_core::{Layout, Moves, Rules};
/// let mut layout = Layout::new(2, 3);
/// layout.name("cellar").wall((0, 1)).effect((1, 1), -4).tag((1, 1), b'^').exit((0, 2));
/// let level = layout.solve(Rules::new().moves(Moves::FourWay))?;
/// assert_eq!((level.min_hp(), level.as_level().tag((1, 1))), (5, b'^'));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub(crate) name: String,
    pub(crate) cols: usize,
    pub(crate) effects: Vec<i32>,
    /// One for each room, or nothing. So is `loot`.
    pub(crate) tags: Vec<u8>,
    pub(crate) loot: Vec<u32>,
    pub(crate) loot_hp: Option<u32>,
    pub(crate) start: Option<Pos>,
    pub(crate) exits: Vec<Pos>,
    pub(crate) mechanics: Mechanics,
    /// The first wrong call.
    pub(crate) fault: Option<Error>,
}

impl Layout {
    /// A level of plain floor.
    #[must_use]
    #[inline]
    pub fn new(rows: usize, cols: usize) -> Self {
        match validate::sides(rows, cols, Limits::Large) {
            Ok(()) => from_columns(cols, vec![0; rows * cols], Vec::new(), Vec::new()),
            Err(fault) => Self::failed(fault),
        }
    }

    /// A level with these effects, in which [`WALL`] is a wall.
    #[must_use]
    #[inline]
    pub fn from_rows(rows: &[impl AsRef<[i32]>]) -> Self {
        Self::from_slices(&slices(rows), Limits::Large)
    }

    #[inline]
    pub(crate) fn from_slices(rows: &[&[i32]], limits: Limits) -> Self {
        match columns(rows, limits) {
            Ok(cols) => from_columns(cols, rows.concat(), Vec::new(), Vec::new()),
            Err(fault) => Self::failed(fault),
        }
    }

    #[inline]
    fn failed(fault: Error) -> Self {
        Self { fault: Some(fault), ..from_columns(1, vec![0], Vec::new(), Vec::new()) }
    }

    /// Sets the name.
    #[inline]
    pub fn name(&mut self, name: &str) -> &mut Self {
        self.name = name.into();
        self
    }

    /// Sets what entering a room adds to health. A wall becomes a room.
    #[inline]
    pub fn effect(&mut self, at: Pos, effect: i32) -> &mut Self {
        self.change(at, |layout, room| layout.effects[room] = effect)
    }

    /// Makes a room a wall.
    #[inline]
    pub fn wall(&mut self, at: Pos) -> &mut Self {
        self.effect(at, WALL)
    }

    /// Makes a wall plain floor. Any other room stays as it is.
    #[inline]
    pub fn open(&mut self, at: Pos) -> &mut Self {
        self.change(at, |layout, room| {
            if layout.effects[room] == WALL {
                layout.effects[room] = 0;
            }
        })
    }

    /// Sets the start, in place of that of the rules.
    #[inline]
    pub fn start(&mut self, at: Pos) -> &mut Self {
        self.start = Some(at);
        self
    }

    /// Adds an exit. The exits of the rules count only for a layout that has none.
    #[inline]
    pub fn exit(&mut self, at: Pos) -> &mut Self {
        self.exits.push(at);
        self
    }

    /// Sets a room's loot.
    #[inline]
    pub fn loot(&mut self, at: Pos, amount: u32) -> &mut Self {
        self.loot.resize(self.effects.len(), 0);
        self.change(at, |layout, room| layout.loot[room] = amount)
    }

    /// Sets the starting health from which the most loot is sought. The default is `min_hp`.
    #[inline]
    pub fn loot_hp(&mut self, hp: u32) -> &mut Self {
        self.loot_hp = Some(hp);
        self
    }

    /// Sets what [`Level::tag`](crate::Level::tag) gives for a room.
    #[inline]
    pub fn tag(&mut self, at: Pos, tag: u8) -> &mut Self {
        self.tags.resize(self.effects.len(), 0);
        self.change(at, |layout, room| layout.tags[room] = tag)
    }

    /// The numbers of rows and of columns.
    #[must_use]
    #[inline]
    pub fn shape(&self) -> (usize, usize) {
        (self.effects.len() / self.cols, self.cols)
    }

    /// What entering a room adds to health, or `None` for a wall or a place outside the layout.
    #[must_use]
    #[inline]
    pub fn effect_at(&self, at: Pos) -> Option<i32> {
        self.index(at).map(|room| self.effects[room]).filter(|&effect| effect != WALL)
    }

    #[inline]
    pub(crate) fn index(&self, (row, col): Pos) -> Option<usize> {
        (row < self.shape().0 && col < self.cols).then(|| row * self.cols + col)
    }

    #[inline]
    pub(crate) fn change(&mut self, at: Pos, change: impl FnOnce(&mut Self, usize)) -> &mut Self {
        match self.index(at) {
            Some(room) => change(self, room),
            None => {
                let last = (self.shape().0 - 1, self.cols - 1);
                self.fault.get_or_insert(Error(ErrorKind::RoomOutside { at, last }));
            }
        }
        self
    }

    /// The rules with this layout's own start and exits.
    #[inline]
    pub(crate) fn place<'a>(&'a self, rules: Rules<'a>) -> Rules<'a> {
        let rules = self.start.map_or(rules, |start| rules.start(start));
        if self.exits.is_empty() || !rules.options.has_exits {
            rules
        } else {
            rules.exits(&self.exits)
        }
    }

    #[inline]
    fn table(&self, options: &Options, report: &mut dyn FnMut(Error)) -> Vec<u8> {
        resolve(&self.mechanics, &self.effects, self.cols, options, report)
    }

    #[inline]
    fn loot_faults(&self, report: &mut dyn FnMut(Error)) {
        validate::loot(&self.loot, self.cols, &|room| self.effects[room] == WALL, report);
    }
}

/// Asks each row for its slice once, so that what was checked is what is read.
#[inline]
pub(crate) fn slices<T>(rows: &[impl AsRef<[T]>]) -> Vec<&[T]> {
    rows.iter().map(AsRef::as_ref).collect()
}

/// The number of columns of rows that make a rectangle within the limits.
#[inline]
pub(crate) fn columns(rows: &[&[i32]], limits: Limits) -> Result<usize, Error> {
    let lengths: Vec<_> = rows.iter().map(|row| Some(row.len())).collect();
    validate::first(|report| validate::shape(&lengths, limits, report))
}

/// A layout from one value for each room. `tags` and `loot` may be empty.
#[must_use]
#[inline]
pub fn from_columns(cols: usize, effects: Vec<i32>, tags: Vec<u8>, loot: Vec<u32>) -> Layout {
    let name = String::new();
    let exits = Vec::new();
    Layout {
        name,
        cols,
        effects,
        tags,
        loot,
        loot_hp: None,
        start: None,
        exits,
        mechanics: Mechanics::default(),
        fault: None,
    }
}

/// Reports every fault of a layout whose sides have been checked.
#[inline]
pub fn faults(layout: &Layout, rules: Rules<'_>, report: &mut dyn FnMut(Error)) {
    let mut faults = Faults::of(&layout.effects, layout.cols, layout.place(rules));
    while let Some(fault) = faults.next() {
        report(fault);
    }
    layout.loot_faults(report);
    layout.table(&layout.place(rules).options, report);
}

impl Puzzle {
    /// Checks a layout.
    ///
    /// # Errors
    ///
    /// With its first fault.
    #[inline]
    pub fn new(layout: &Layout, rules: Rules<'_>) -> Result<Self, Error> {
        let rules = layout.place(rules);
        let (rows, cols) = layout.shape();
        layout.fault.map_or(Ok(()), Err)?;
        validate::sides(rows, cols, rules.options.limits)?;
        let mut rooms = vec![0; layout.effects.len()];
        validate::lay_out(&layout.effects, cols, rules, &mut rooms)?;
        validate::first(|report| layout.loot_faults(report))?;
        let table = validate::first(|report| layout.table(&rules.options, report))?;
        let tagged = &mut rooms[..];
        let tags = &layout.tags[..];
        let mut i = 0;
        while i < tags.len() {
            tagged[i] |= tags[i] as u32;
            i += 1;
        }
        Ok(Self {
            name: layout.name.clone(),
            rooms,
            cols,
            options: rules.options,
            table,
            loot: layout.loot.clone(),
        })
    }
}
