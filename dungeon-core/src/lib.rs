//! The rules and solvers behind the `dungeon` crate. Depend on `dungeon`, which re-exports all of
//! this beside the macros.
//!
//! This crate is `no_std` and has no dependencies. The `alloc` feature adds what needs a heap:
//! levels whose size is known at run time, four-way moves, loot and the layout checks.

// Every function is `#[inline]`, so that it becomes machine code only in a crate that calls it. The
// macros wait for this crate on a cold build, and that halves the wait.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;

mod error;
mod level;
mod message;
mod min_hp;
mod picture;
mod reach;
mod right_down;
mod room;
mod rules;
mod solution;
#[cfg(feature = "alloc")]
mod solve;
mod sweep;
mod unrolled;
mod validate;
mod wording;

pub use error::{Error, ErrorKind};
pub use level::Level;
pub use level::route::{Route, Step};
pub use level::views::{Exits, Loot, Needs};
pub use min_hp::{min_hp, try_min_hp};
pub use picture::svg::Svg;
pub use rules::{Check, Limits, Moves, Pos, Potions, Rules, WALL};
pub use solution::{Solution, solve, try_solve};
#[cfg(feature = "alloc")]
pub use solve::{
    level_buf::LevelBuf,
    rows::{min_hp_rows, solve_rows},
};

/// What the macros and their expansions need. It may change in any version.
#[doc(hidden)]
pub mod __private {
    pub use crate::level::packed::unpack;
    pub use crate::rules::MAX_LOOT;
    pub use crate::wording::{describe_effect, describe_loot};
    #[cfg(feature = "alloc")]
    pub use crate::{
        level::packed::pack,
        solve::least_cap::{LeastCap, least_cap},
    };

    pub mod validate {
        pub use crate::validate::*;
    }
}
