//! What a game holds: positions, rules, errors, a solved level and its pictures, and the solvers that
//! run in a const. Nothing here needs a heap.
//!
//! Depend on `dungeon`, which re-exports the items at this crate's root. The modules are public
//! only for `dungeon`'s other crates, and may change in any version.

// What only a game runs is `#[inline]`, so that a cold build makes no machine code of it here.

#![no_std]

mod classic;
pub mod error;
pub mod grid;
pub mod heapless;
pub mod level;
pub mod mechanic;
pub mod picture;

pub use classic::{min_hp, min_hp_rows, try_min_hp};
pub use dungeon_core::WALL;
pub use error::{Error, ErrorKind, MechanicFault, Sought};
pub use grid::Pos;
pub use grid::direction::{Direction, Way};
pub use grid::rules::{Check, Exits, Limits, Moves, Potions, Rules};
pub use heapless::solution::{Solution, solve, try_solve};
pub use level::Level;
pub use level::mechanics::{Checkpoint, Need, Part};
pub use level::rooms::{Loot, Needs, Room};
pub use level::route::{Route, Step};
pub use mechanic::view::Mechanic;
pub use picture::svg::Svg;
