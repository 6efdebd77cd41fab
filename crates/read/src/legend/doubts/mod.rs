//! Finds what the legend may have misread in a level. `verdict` decides which of it matters.
//!
//! Apart from asking what no level has, a level's doubts do not depend on which other levels are read.

pub mod absent;
mod geometry;
mod list;
mod missed_tests;
mod open_locks;
pub mod reading;
mod stand_ins;
mod unpainted;
mod wide_arms;
mod wiring;

use super::unmatched::Unmatched;
use crate::diagnostic::doubt::Doubt;
use crate::marks::HAS_EDITORS;
use list::Doubts;
use reading::Reading;
use wiring::LooseEnds;

/// The marks that are in doubt for want of an arm are added to `offers`.
pub fn find(reading: Reading<'_>, offers: &mut Unmatched) -> Vec<Doubt> {
    let mut doubts = Doubts::new(reading);
    stand_ins::find(reading, &mut doubts);
    if !reading.legend.arms.is_empty() {
        let ends =
            if HAS_EDITORS { wiring::find(reading, &mut doubts) } else { LooseEnds::default() };
        open_locks::find(reading, &ends, &mut doubts);
        missed_tests::find(reading, ends.of_object.as_deref(), &mut doubts);
        wide_arms::find(reading, &mut doubts, offers);
    }
    if HAS_EDITORS {
        geometry::find(reading, &mut doubts);
    }
    geometry::opened_exits(reading, &mut doubts);
    unpainted::find(reading, &mut doubts);
    doubts.finish()
}
