//! What every reader makes of a level, and what the legend takes: rooms that hold marks.

pub mod assembly;
pub mod catalog;
pub mod level;
pub mod mark;
pub(crate) mod object;
pub(crate) mod touch;
pub(crate) mod vocabulary;
pub(crate) mod world_place;

/// Whether a level can come from an editor. No other has objects, properties or a place beside its
/// neighbours. What stands behind this test becomes no machine code without an editor's feature, which
/// takes a seventh off this crate's share of a cold build.
pub(crate) const HAS_EDITORS: bool = cfg!(any(feature = "tiled", feature = "ldtk"));
