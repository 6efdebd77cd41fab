//! What is in a level's rooms beyond their effects.

use super::{Level, LevelData};

use crate::grid::pos::Pos;
use crate::mechanic::view::Mechanic;

/// One of the levels that a world is made of, from [`Level::parts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Part<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its top left room in the world.
    pub first: Pos,
    /// The number of its rows.
    pub rows: usize,
    /// The number of its columns.
    pub cols: usize,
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

    /// The parts of a world. Any other level has none.
    pub fn parts(&self) -> impl Iterator<Item = Part<'a>> + Clone + use<'a> {
        let LevelData { table, cols, .. } = self.data;
        table.parts().map(move |part| Part {
            name: table.name(part.name).0,
            first: (part.first_room / cols, part.first_room % cols),
            rows: part.shape.0,
            cols: part.shape.1,
        })
    }
}
