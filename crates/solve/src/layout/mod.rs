//! The fronts that call every earlier folder: `solve` in a const, and `Layout` and `LevelBuf` at
//! run time.

pub mod builder;
pub mod diagnosis;
pub mod level_buf;
mod mechanics;
pub(crate) mod rows;
mod slices;
