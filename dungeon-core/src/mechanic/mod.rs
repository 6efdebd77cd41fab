//! Keys, doors, monsters that die, switches and jumps: as they are placed, stored and played.

#[cfg(feature = "alloc")]
pub(crate) mod far_ends;
#[cfg(feature = "alloc")]
pub(crate) mod placed;
#[cfg(feature = "alloc")]
pub(crate) mod resolve;
pub(crate) mod stored;
