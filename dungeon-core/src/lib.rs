//! The rules and solvers behind the `dungeon` crate. Depend on `dungeon`, which re-exports all of
//! this beside the macros.
//!
//! This crate is `no_std` and has no dependencies by default. The `alloc` feature adds what needs a heap:
//! levels whose size is known at run time, four-way moves, loot and the layout checks. The
//! feature `search` adds the search under a game's own rules.

// What only a game runs is `#[inline]`, so that a cold build makes no machine code of it here. What
// the macros run is not, so that it is compiled while the compiler is still checking the loader.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod check;
mod classic;
#[cfg(feature = "alloc")]
mod diagnose;
mod error;
#[cfg(feature = "alloc")]
mod game;
mod grid;
mod layout;
mod level;
mod mechanic;
#[cfg(feature = "search")]
mod own_rules;
mod picture;
#[cfg(feature = "alloc")]
mod play;
mod search;

pub use classic::min_hp::{min_hp, try_min_hp};
pub use error::{Error, ErrorKind, MechanicFault};
pub use grid::direction::{Direction, Way};
pub use grid::exits::Exits;
pub use grid::pos::Pos;
pub use grid::rules::{Check, Limits, Moves, Potions, Rules, WALL};
pub use layout::solution::{Solution, solve, try_solve};
pub use level::Level;
pub use level::loot::Loot;
pub use level::mechanics::Part;
pub use level::needs::Needs;
pub use level::rooms::{Room, Rooms};
pub use level::route::{Route, Step};
pub use mechanic::view::Mechanic;
pub use picture::svg::Svg;
#[cfg(feature = "alloc")]
pub use {
    classic::bands::min_hp_rows,
    layout::builder::Layout,
    layout::diagnosis::Diagnosis,
    layout::level_buf::LevelBuf,
    layout::rows::solve_rows,
    level::edit::{Change, Edit},
    play::event::Event,
    play::holding::AsLevel,
    play::refusal::Refusal,
    play::snapshot::{OtherLevel, Snapshot},
    play::{Hint, OwnedPlay, Play},
};

#[cfg(feature = "search")]
pub use own_rules::{
    built_in::{BuiltInRules, Progress},
    game::Game,
    outcome::{Failure, Win},
    search::Search,
};

/// What the loader and the macros' expansions need. It may change in any version.
#[doc(hidden)]
pub mod __private {
    pub use crate::classic::min_hp::try_min_hp_flat;
    pub use crate::error::message::printable;
    pub use crate::error::wording::{describe_effect, describe_loot};
    pub use crate::grid::rules::{MAX_LOOT, without_squeezing};
    pub use crate::level::packed::unpack;
    pub use crate::level::route::steps_taken;
    pub use crate::picture::text::{Directions, spelling};
    #[cfg(feature = "alloc")]
    pub use crate::{
        check::deny,
        check::required::faults as required_faults,
        diagnose::edits::judge::Standards,
        diagnose::has_a_way,
        diagnose::least_cap::{LeastCap, NO_HEALTH_IS_ENOUGH},
        layout::builder::blueprint_of,
        layout::diagnosis::{diagnose, unexpected_hp, with_bounds, words_of},
        layout::level_buf::{answer, into_level, loot_hp},
        level::blueprint::Blueprint,
        level::edit::rooms_of,
        level::packed::pack,
        level::puzzle::Puzzle,
        mechanic::name::{Name, ObjectId, Word},
        mechanic::placed::{GateWants, Link, Mechanics, Placed, PlacedPart, Placement},
        mechanic::resolve::MAX_COUNT,
        search::answer::{Aim, Answer},
        search::dispatch::has_needs,
        search::shorten::routes::shortened,
    };

    #[cfg(feature = "search")]
    pub use crate::{
        layout::level_buf::{puzzle_of, unsolved},
        own_rules::search::capped,
    };

    pub mod validate {
        pub use crate::error::validate::*;
    }
}
