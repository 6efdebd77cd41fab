//! `Layout` and `LevelBuf`, which solve, check and diagnose a level at run time.

pub mod balance;
pub mod builder;
pub mod diagnosis;
pub mod level_buf;
mod mechanics;
mod slices;
