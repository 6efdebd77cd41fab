//! What is in a level's rooms beyond their effects.

use super::{Level, LevelData};
use crate::grid::Pos;
use crate::mechanic::stored::{ENTRIES, MechanicTable, NEVER_FINISHED};
use crate::mechanic::view::Mechanic;

/// One of the levels that a world or a campaign is made of, from [`Level::parts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Part<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its top left room in the whole.
    pub first: Pos,
    /// The number of its rows.
    pub rows: usize,
    /// The number of its columns.
    pub cols: usize,
    /// How the route comes through it, if it is a level of a campaign.
    pub checkpoint: Option<Checkpoint<'a>>,
}

impl Part<'_> {
    /// The place in this part of a room of the whole, if the part holds that room.
    #[must_use]
    pub const fn room(&self, (row, col): Pos) -> Option<Pos> {
        let at = (row.wrapping_sub(self.first.0), col.wrapping_sub(self.first.1));
        if at.0 < self.rows && at.1 < self.cols { Some(at) } else { None }
    }
}

/// The least health with which one level of a campaign can be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Need {
    /// This health on entering the level finishes it, and no less does.
    Health(u32),
    /// It is proven that no health up to `max_hp` finishes it.
    Never,
    /// Nothing is proven: the work did not suffice, or the figure hangs on a room in doubt.
    Unknown,
}

impl Need {
    const fn from_word(word: u32) -> Self {
        match word {
            0 => Self::Unknown,
            NEVER_FINISHED => Self::Never,
            health => Self::Health(health),
        }
    }
}

/// How the route of a campaign comes through one of its levels, and what that level asks of any player.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Checkpoint<'a> {
    table: &'a [u8],
    stage: usize,
}

impl<'a> Checkpoint<'a> {
    const fn entry(&self) -> [u32; 4] {
        let table = MechanicTable(self.table);
        table.fields(table.of_room(ENTRIES as usize).start + self.stage)
    }

    /// The health before the level's start is entered.
    #[must_use]
    pub const fn hp(&self) -> u32 {
        self.entry()[0]
    }

    /// The lowest health in any of the level's rooms.
    #[must_use]
    pub const fn lowest_hp(&self) -> u32 {
        self.entry()[1]
    }

    /// The least health on entering the level that finishes it, with the best of the kept items with
    /// which a living player can get there. Later levels may ask for more.
    #[must_use]
    pub const fn need(&self) -> Need {
        Need::from_word(self.entry()[2])
    }

    /// The same as [`need`](Self::need), with the worst of those items.
    #[must_use]
    pub const fn need_at_worst(&self) -> Need {
        Need::from_word(self.entry()[3])
    }

    /// The items of `keep` that the player brings, and how many of each.
    pub fn kept(&self) -> impl Iterator<Item = (&'a str, u32)> + Clone + use<'a> {
        let table = MechanicTable(self.table);
        let held = table.kept(self.stage).filter(|held| held.1 > 0);
        held.map(move |(kind, count)| (table.name(kind).0, count))
    }
}

impl core::fmt::Debug for Checkpoint<'_> {
    #[inline]
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = f.debug_struct("Checkpoint");
        fields.field("hp", &self.hp()).field("lowest_hp", &self.lowest_hp()).finish_non_exhaustive()
    }
}

impl<'a> Level<'a> {
    /// One of a room's mechanics, counted from 0. `None` past the last, and outside the level.
    ///
    /// ```
    /// # use dungeon::{Layout, Mechanic, Rules};
    /// let level = Layout::new(1, 3).item((0, 1), "Key", 1).solve(Rules::new())?;
    /// assert!(matches!(level.as_level().mechanic((0, 1), 0), Some(Mechanic::Item { name: "key", .. })));
    /// # Ok::<(), dungeon::Error>(())
    /// ```
    #[must_use]
    pub const fn mechanic(&self, at: Pos, index: usize) -> Option<Mechanic<'a>> {
        if at.0 >= self.data.rows || at.1 >= self.data.cols {
            return None;
        }
        let records = self.data.table.of_room(at.0 * self.data.cols + at.1);
        if index >= records.end - records.start {
            return None;
        }
        Mechanic::read(self.data.table, records.start + index, self.data.cols)
    }

    /// All of a room's mechanics.
    pub fn mechanics(&self, at: Pos) -> impl Iterator<Item = Mechanic<'a>> + Clone + use<'a> {
        let level = *self;
        (0..).map_while(move |index| level.mechanic(at, index))
    }

    /// What the player holds at the start, and how many of each.
    pub fn carried(&self) -> impl Iterator<Item = (&'a str, u32)> + Clone + use<'a> {
        let table = self.data.table;
        table.carried().map(move |(kind, count)| (table.name(kind).0, count))
    }

    /// The parts of a world, or the levels of a campaign in their order. Any other level has none.
    pub fn parts(&self) -> impl Iterator<Item = Part<'a>> + Clone + use<'a> {
        let LevelData { table, cols, .. } = self.data;
        table.parts().enumerate().map(move |(stage, part)| Part {
            checkpoint: (table.stage_count() > 0).then_some(Checkpoint { table: table.0, stage }),
            name: table.name(part.name).0,
            first: (part.first_room / cols, part.first_room % cols),
            rows: part.shape.0,
            cols: part.shape.1,
        })
    }
}
