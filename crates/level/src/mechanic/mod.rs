//! Keys, doors, monsters that die, switches and jumps: as they are `stored` in a level, and the `view`
//! of them that games get.

#[doc(hidden)]
pub mod stored;
pub mod view;
