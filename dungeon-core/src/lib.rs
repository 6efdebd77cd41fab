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

#[cfg(feature = "alloc")]
mod check;
mod column;
#[cfg(feature = "alloc")]
mod diagnose;
mod direction;
mod error;
mod exits;
#[cfg(feature = "alloc")]
mod layout;
#[cfg(feature = "alloc")]
mod layout_mechanics;
#[cfg(feature = "alloc")]
mod least_cap;
mod level;
#[cfg(feature = "alloc")]
mod level_buf;
mod mechanics;
mod message;
mod min_hp;
mod moves;
mod picture;
#[cfg(feature = "alloc")]
mod play;
mod pos;
#[cfg(feature = "alloc")]
mod puzzle;
mod reach;
mod room;
#[cfg(feature = "alloc")]
mod rows;
mod rules;
mod solution;
mod solve;
mod unrolled;
mod validate;

pub use direction::{Direction, Way};
pub use error::{Error, ErrorKind};
pub use exits::Exits;
pub use level::Level;
pub use level::loot::Loot;
pub use level::mechanics::{Mechanic, Part};
pub use level::needs::Needs;
pub use level::rooms::{Room, Rooms};
pub use level::route::{Route, Step};
pub use min_hp::{min_hp, try_min_hp};
pub use picture::svg::Svg;
pub use pos::Pos;
pub use rules::{Check, Limits, Moves, Potions, Rules, WALL};
pub use solution::{Solution, solve, try_solve};
#[cfg(feature = "alloc")]
pub use {
    diagnose::Diagnosis,
    layout::Layout,
    level_buf::LevelBuf,
    play::{Hint, Play, Refusal},
    rows::{min_hp_rows, solve_rows},
};

/// What the loader and the macros' expansions need. It may change in any version.
#[doc(hidden)]
pub mod __private {
    pub use crate::error::wording::{describe_effect, describe_loot};
    pub use crate::level::packed::unpack;
    pub use crate::message::printable;
    pub use crate::rules::MAX_LOOT;
    #[cfg(feature = "alloc")]
    pub use crate::{
        diagnose::{diagnose, has_a_way, unexpected_hp, words_of},
        layout::{faults, from_columns},
        layout_mechanics::{mechanics_of, signs_at},
        least_cap::{LeastCap, NO_HEALTH_IS_ENOUGH, least_cap},
        level::packed::pack,
        mechanics::placed::{Link, Mechanics, Placed, PlacedPart, Thing, Want},
        mechanics::resolve::MAX_COUNT,
        puzzle::Puzzle,
        solve::answer::{Aim, Answer},
    };

    pub mod validate {
        pub use crate::validate::*;
    }
}
