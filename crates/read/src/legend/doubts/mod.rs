//! Finds what the legend may have misread in a level. `verdict` decides which of it matters.
//!
//! Apart from asking what no level has, a level's doubts do not depend on which other levels are read.

pub mod absent;
#[cfg(feature = "editors")]
mod geometry;
mod list;
mod missed_tests;
mod open_locks;
mod opened_exits;
mod reach;
pub mod reading;
mod stand_ins;
mod unpainted;
mod wide_arms;
#[cfg(feature = "editors")]
mod wiring;

use super::unmatched::Unmatched;
use crate::diagnostic::doubt::Doubt;
use list::Doubts;
use reading::Reading;

/// The marks that are in doubt for want of an arm are added to `offers`.
pub fn find(reading: Reading<'_>, offers: &mut Unmatched) -> Vec<Doubt> {
    let mut doubts = Doubts::new(reading);
    stand_ins::find(reading, &mut doubts);
    if !reading.legend.arms.is_empty() {
        #[cfg(feature = "editors")]
        let ends = wiring::find(reading, &mut doubts);
        #[cfg(not(feature = "editors"))]
        let ends = open_locks::LooseEnds::default();
        open_locks::find(reading, &ends, &mut doubts);
        missed_tests::find(reading, ends.of_object.as_deref(), &mut doubts);
        wide_arms::find(reading, &mut doubts, offers);
        opened_exits::find(reading, &mut doubts);
    }
    #[cfg(feature = "editors")]
    geometry::find(reading, &mut doubts);
    unpainted::find(reading, &mut doubts);
    doubts.finish()
}
