//! A level that is well formed, and not yet solved.

use alloc::string::String;
use alloc::vec::Vec;

use super::Level;
use crate::game::rulebook::Rulebook;
use crate::grid::per_room::PerRoom;
use crate::grid::room::Grid;
use crate::grid::rules::Options;
use crate::mechanic::stored::MechanicTable;

/// What the solvers and the checks take.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) name: String,
    pub(crate) rooms: Vec<u32>,
    pub(crate) cols: usize,
    pub(crate) options: Options,
    pub(crate) table: Vec<u8>,
    /// An amount for each room, or nothing.
    pub(crate) loot: Vec<u32>,
}

impl Puzzle {
    /// Whether it was given loot, even if none.
    #[must_use]
    #[inline]
    pub fn has_loot(&self) -> bool {
        !self.loot.is_empty()
    }

    /// Whether it has no mechanics and plain terms, as the fast solvers and `reach` need.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.options.are_plain() && !MechanicTable(&self.table).has_mechanics()
    }

    /// Whether a room's need is independent of the past.
    #[must_use]
    #[inline]
    pub fn has_needs(&self) -> bool {
        self.is_plain() || !self.rulebook().has_memory()
    }

    /// Its rules, without its loot.
    #[inline]
    pub(crate) fn rulebook(&self) -> Rulebook {
        Rulebook::new(self.rooms.clone(), self.cols, self.options, MechanicTable(&self.table), &[])
    }

    #[inline]
    pub(crate) fn grid(&self) -> Grid<'_> {
        let Options { start, max_hp, .. } = self.options;
        Grid { rooms: &self.rooms, cols: self.cols, start, max_hp }
    }

    /// The level with a route that is played from `hp`, and with neither needs nor loot.
    #[inline]
    pub(crate) fn with_route<'a>(&'a self, moves: &'a [u8], hp: u32) -> Level<'a> {
        Level {
            name: &self.name,
            rows: self.rooms.len() / self.cols,
            cols: self.cols,
            options: self.options,
            min_hp: hp,
            rooms: PerRoom::Words(&self.rooms),
            table: MechanicTable(&self.table),
            moves,
            needs: None,
            richest: None,
        }
    }
}
