//! Keys, doors, monsters that die, switches and jumps.
//!
//! A mechanic is first `placed` in a level under a `name`. `resolve` checks what was placed, and
//! turns it into the form that is `stored`, of which games get a `view`. What a mechanic does to a
//! step is written in `game`.

#[cfg(feature = "alloc")]
mod far_ends;
#[cfg(feature = "alloc")]
pub(crate) mod name;
#[cfg(feature = "alloc")]
pub(crate) mod placed;
#[cfg(feature = "alloc")]
pub(crate) mod resolve;
pub(crate) mod stored;
pub(crate) mod view;
