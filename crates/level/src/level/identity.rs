//! When two levels are the same. How their rooms are stored does not matter.

use core::hash::{Hash, Hasher};

use super::Level;

impl Level<'_> {
    /// What two equal levels share besides their rooms and their needs.
    fn heading(&self) -> impl PartialEq + Hash {
        let richest = self.data.richest.map(|richest| (richest.moves, richest.total, richest.hp));
        (
            self.data.name,
            self.data.rows,
            self.data.cols,
            self.data.options,
            self.data.min_hp,
            self.data.margins,
            self.data.table.without_spellings(),
            self.data.moves,
            richest,
        )
    }
}

impl PartialEq for Level<'_> {
    fn eq(&self, other: &Self) -> bool {
        let need = |level: &Self, at| level.needs().map(|needs| needs.get(at));
        self.heading() == other.heading()
            && self.rooms().eq(other.rooms())
            && self.places().all(|at| need(self, at) == need(other, at))
    }
}

impl Eq for Level<'_> {}

impl Hash for Level<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.heading().hash(state);
        self.rooms().for_each(|room| room.hash(state));
    }
}
