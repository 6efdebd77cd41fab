//! A solved level that owns its data.

use alloc::vec::Vec;
use core::fmt;

use super::rows::slices;
use super::work::Work;
use super::{Answer, loot, walks};
use crate::error::{Error, ErrorKind};
use crate::level::Level;
use crate::level::column::Column;
use crate::level::views::Haul;
use crate::room::{Grid, RoomWord};
use crate::rules::{Check, Rules};
use crate::validate;

/// A level solved at run time, from [`solve_rows`](crate::solve_rows). It borrows nothing.
#[derive(Clone)]
pub struct LevelBuf {
    pub(crate) rooms: Vec<u32>,
    cols: usize,
    /// Without their exits, which are marked in `rooms`.
    rules: Rules<'static>,
    pub(crate) answer: Answer,
    pub(crate) haul: Option<HaulBuf>,
}

#[derive(Clone)]
pub(crate) struct HaulBuf {
    pub amounts: Vec<u32>,
    pub moves: Vec<u8>,
    pub total: u64,
    pub hp: u32,
}

impl LevelBuf {
    #[inline]
    pub(crate) fn new(rooms: Vec<u32>, cols: usize, rules: &Rules<'_>, answer: Answer) -> Self {
        let Rules { moves, potions, start, exits: _, max_hp, limits, work_limit } = *rules;
        let rules = Rules { moves, potions, start, exits: None, max_hp, limits, work_limit };
        Self { rooms, cols, rules, answer, haul: None }
    }

    /// The least starting health that reaches an exit alive.
    #[must_use]
    #[inline]
    pub fn min_hp(&self) -> u32 {
        self.answer.min_hp
    }

    /// The level with its route, its needs and its loot.
    #[must_use]
    #[inline]
    pub fn as_level(&self) -> Level<'_> {
        Level {
            name: "",
            rows: self.rooms.len() / self.cols,
            cols: self.cols,
            start: self.rules.start,
            min_hp: self.answer.min_hp,
            max_hp: self.rules.max_hp,
            rooms: Column::Words(&self.rooms),
            moves: &self.answer.moves,
            needs: self.answer.needs.as_deref().map(Column::Words),
            haul: self.haul.as_ref().map(|haul| Haul {
                amounts: Column::Words(&haul.amounts),
                moves: &haul.moves,
                total: haul.total,
                hp: haul.hp,
            }),
        }
    }

    /// Puts `loot` in the rooms, in place of any before, and finds the route that collects the
    /// most from a starting health of `hp`, or else of `min_hp`.
    ///
    /// ```
    /// # use dungeon_core::{Rules, solve_rows};
    /// let level = solve_rows(&[[0, -5], [0, 0]], Rules::new())?;
    /// let level = level.with_loot(&[[0, 100], [1, 0]], Some(6))?;
    /// assert_eq!(level.as_level().loot().unwrap().total(), 100);
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When moves are four-way, `loot` has not the level's shape, an amount is above 1,000,000 or
    /// in a wall, `hp` is outside `min_hp..=max_hp`, or the search reaches the work limit.
    #[inline]
    pub fn with_loot(self, loot: &[impl AsRef<[u32]>], hp: Option<u32>) -> Result<Self, Error> {
        let haul = self.haul(&slices(loot), hp)?;
        Ok(Self { haul: Some(haul), ..self })
    }

    #[inline]
    fn haul(&self, loot: &[&[u32]], hp: Option<u32>) -> Result<HaulBuf, Error> {
        let Rules { moves, max_hp, work_limit, .. } = self.rules;
        validate::loot_moves(moves)?;
        validate::loot_rows(loot.len(), self.rooms.len() / self.cols)?;
        loot.iter()
            .enumerate()
            .try_for_each(|(r, row)| validate::loot_row(r, row.len(), self.cols))?;
        let amounts = loot.concat();
        for (i, (&amount, &room)) in amounts.iter().zip(&self.rooms).enumerate() {
            validate::loot(amount, (i / self.cols, i % self.cols), RoomWord(room).is_wall())?;
        }
        let min_hp = self.min_hp();
        let hp = hp.unwrap_or(min_hp);
        if !(min_hp..=max_hp).contains(&hp) {
            return Err(Error(ErrorKind::LootHpOutOfRange { hp, min_hp, max_hp }));
        }
        match loot::richest(self.grid(), &self.answer, &amounts, hp, &mut Work(work_limit)) {
            Ok((total, moves)) => Ok(HaulBuf { amounts, moves, total, hp }),
            Err((at_least, at_most)) => {
                Err(Error(ErrorKind::LootWorkLimit { work_limit, at_least, at_most }))
            }
        }
    }

    /// Runs a check of the level's layout.
    ///
    /// ```
    /// # use dungeon_core::{Check, Rules, WALL, solve_rows};
    /// let level = solve_rows(&[[0, 0, 0], [0, WALL, 0]], Rules::new())?;
    /// assert!(level.deny(Check::UnreachableRooms).is_ok());
    /// assert!(level.deny(Check::DeadEnds).is_err());
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When the check finds a room, and for [`Check::DeadEnds`] under four-way moves.
    #[inline]
    pub fn deny(&self, check: Check) -> Result<(), Error> {
        let loot = self.haul.as_ref().map_or(&[][..], |haul| &haul.amounts);
        walks::deny(self.grid(), self.rules.moves, loot, check)
    }

    #[inline]
    fn grid(&self) -> Grid<'_> {
        Grid {
            rooms: &self.rooms,
            cols: self.cols,
            start: self.rules.start,
            max_hp: self.rules.max_hp,
        }
    }
}

impl fmt::Debug for LevelBuf {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LevelBuf").field(&self.as_level()).finish()
    }
}
