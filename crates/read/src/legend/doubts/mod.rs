//! Finds what the legend may have misread in a level. `verdict` decides which of it matters.
//!
//! Apart from those of `absent`, a level's doubts do not depend on which other levels are read.

pub mod absent;
mod arms;
mod footprint;
mod geometry;
mod list;
pub mod reading;
mod stand_ins;
mod wiring;

use crate::diagnostic::doubt::Doubt;
use list::Doubts;
use reading::Reading;

pub fn find(reading: Reading<'_>) -> Vec<Doubt> {
    let mut doubts = Doubts::new(reading);
    stand_ins::find(reading, &mut doubts);
    if !reading.legend.arms.is_empty() {
        let lost_reference = wiring::find(reading, &mut doubts);
        arms::find(reading, lost_reference.as_deref(), &mut doubts);
    }
    geometry::find(reading, &mut doubts);
    doubts.finish()
}
