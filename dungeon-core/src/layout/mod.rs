//! The fronts that call every earlier folder: `solve` in a const, and `Layout` and `LevelBuf` at
//! run time.

#[cfg(feature = "alloc")]
pub(crate) mod builder;
#[cfg(feature = "alloc")]
pub(crate) mod diagnosis;
#[cfg(feature = "alloc")]
pub(crate) mod level_buf;
#[cfg(feature = "alloc")]
mod mechanics;
#[cfg(feature = "alloc")]
pub(crate) mod rows;
pub(crate) mod solution;
