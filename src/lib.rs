//! Levels.
#![no_std]
pub use dungeon_core::*;
