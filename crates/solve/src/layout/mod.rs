//! `Layout` and `LevelBuf`, which solve, check and diagnose a level at run time.

pub mod balance;
#[cfg(feature = "run-time")]
pub mod builder;
pub mod diagnosis;
pub mod level_buf;
#[cfg(feature = "run-time")]
mod mechanics;
#[cfg(feature = "run-time")]
pub mod solving;
