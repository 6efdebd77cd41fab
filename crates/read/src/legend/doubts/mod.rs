//! Finds what the legend may have misread in a level. `verdict` decides which of it matters.
//!
//! Apart from those of `absent`, a level's doubts do not depend on which other levels are read.

pub mod absent;
mod arms;
mod footprint;
mod geometry;
mod list;
mod open_locks;
pub mod reading;
mod stand_ins;
mod unpainted;
mod wiring;

use crate::diagnostic::doubt::Doubt;
use crate::marks::HAS_EDITORS;
use list::Doubts;
use reading::Reading;
use wiring::LooseEnds;

pub fn find(reading: Reading<'_>) -> Vec<Doubt> {
    let mut doubts = Doubts::new(reading);
    stand_ins::find(reading, &mut doubts);
    if !reading.legend.arms.is_empty() {
        let ends =
            if HAS_EDITORS { wiring::find(reading, &mut doubts) } else { LooseEnds::default() };
        open_locks::find(reading, &ends, &mut doubts);
        arms::find(reading, ends.of_object.as_deref(), &mut doubts);
    }
    if HAS_EDITORS {
        geometry::find(reading, &mut doubts);
    }
    unpainted::find(reading, &mut doubts);
    doubts.finish()
}
