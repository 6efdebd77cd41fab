//! Keys, doors, monsters that die, switches and jumps: as they are `stored` in a level, and the `view`
//! of them that games get.

#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub mod stored;
pub mod view;
