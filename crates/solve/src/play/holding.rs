//! The two ways in which a game can hold its level.

use dungeon_level::level::Level;

use crate::layout::level_buf::LevelBuf;

/// A [`Level`], which borrows its data, or a [`LevelBuf`], which owns it. No other type can
/// implement this.
pub trait AsLevel: Clone + Sealed {
    /// The level.
    fn as_level(&self) -> Level<'_>;
}

/// Other crates cannot name this trait.
pub trait Sealed {}

impl Sealed for Level<'_> {}
impl Sealed for LevelBuf {}

impl AsLevel for Level<'_> {
    #[inline]
    fn as_level(&self) -> Level<'_> {
        *self
    }
}

impl AsLevel for LevelBuf {
    #[inline]
    fn as_level(&self) -> Level<'_> {
        Self::as_level(self)
    }
}
