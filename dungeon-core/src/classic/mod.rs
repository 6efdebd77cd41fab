//! The original problem: a player moves right and down, and needs the least starting health.
//!
//! Begin with `min_hp`, which is the public face, and then read `sweep`, which is the reverse
//! dynamic program. `bands` is the same program arranged for a processor, behind `min_hp_rows`, and `right_down` keeps the
//! need of every room, so that a route can be traced. `reach` says why a level has no answer.

#[cfg(feature = "alloc")]
pub(crate) mod bands;
pub(crate) mod min_hp;
pub(crate) mod reach;
pub(crate) mod right_down;
mod sweep;
