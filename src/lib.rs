//! Makes an unwinnable game level a compile error, and a winnable one a constant.
//!
//! A level is a grid of rooms, each of which adds or takes health. Its `min_hp` is the least
//! starting health with which some route reaches an exit alive.
//!
//! ```
//! use dungeon::{Level, dungeon, level, min_hp};
//!
//! const HP: u32 = dungeon![[-2, -3, 3], [-5, -10, 1], [10, 30, -5]];
//!
//! const TRAP: i32 = -5;
//! const ALSO: u32 = min_hp(&[[-2, -3, 3], [TRAP, -10, 1], [10, 30, TRAP]]);
//!
//! const CRYPT: Level = level! {
//!     map = "
//!         S.^#+
//!         .#^..
//!         .+^^E
//!     ",
//!     legend = { '^' => -4, '+' => 6 },
//!     moves = four_way,
//!     potions = once,
//!     expect_hp = 1..=5,
//! };
//! assert_eq!((HP, ALSO, CRYPT.min_hp()), (7, 7, 3));
//! ```
//!
//! | The level is | For the number | For a [`Level`] |
//! |---|---|---|
//! | a literal, a text map or a file | [`dungeon!`] | [`level!`], [`levels!`]; [`check!`] for only the proof |
//! | any const expression | [`min_hp`], [`try_min_hp`] | [`solve`], [`try_solve`] |
//! | made at run time | [`min_hp_rows`] | [`solve_rows`], [`Layout`] |
//! | a file at run time | | [`Loader`] |
//! | played by rules of your own | [`Search`], [`Prover`] | [`Loader::prove`], for a failing build |
//!
//! The [`manual`] has a [tutorial](manual::tutorial), the rules, the options and the file formats.
//!
//! # Features
//!
//! The crate is `no_std` with any of them but `load` and `std`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `grid` | [`dungeon!`] on rows of literals under the classic rules, for the lightest build |
//! | `macros` (default) | `grid`, every source and option, [`level!`], [`levels!`], [`check!`] and [`constants!`] |
//! | `alloc` | [`solve_rows`], [`Layout`], [`LevelBuf`] and [`Play`] |
//! | `load` | `alloc`, and [`Loader`] |
//! | `search` | `alloc`, [`Search`] and [`Game`], for a game's own rules; with `load`, also [`Loader::prove`] |
//! | `std` | with `search`, [`Prover`], which proves many levels and keeps their solutions; `load` has it too |
//! | `tiled` | Tiled maps in the macros and `Loader` |
//! | `ldtk` | LDtk projects in the macros and `Loader` |

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(
    not(all(feature = "macros", feature = "load", feature = "search")),
    allow(rustdoc::broken_intra_doc_links)
)]

#[cfg(feature = "alloc")]
#[doc(inline)]
pub use dungeon_blueprint::{Change, Edit};
#[doc(inline)]
pub use dungeon_level::{
    Check, Checkpoint, Direction, Error, ErrorKind, Exits, Level, Limits, Loot, Mechanic,
    MechanicFault, Moves, Need, Needs, Part, Pos, Potions, Room, Route, Rules, Solution, Sought,
    Step, Svg, WALL, Way, min_hp, min_hp_rows, solve, try_min_hp, try_solve,
};
#[cfg(all(feature = "load", feature = "search"))]
#[doc(inline)]
pub use dungeon_load::{Board, Object};
#[cfg(feature = "load")]
#[doc(inline)]
pub use dungeon_load::{LoadError, Loader};
#[cfg(feature = "grid")]
#[doc(inline)]
pub use dungeon_macros::dungeon;
#[cfg(feature = "macros")]
#[doc(inline)]
pub use dungeon_macros::{check, constants};
#[cfg(feature = "load")]
#[doc(inline)]
pub use dungeon_read::{Diagnostic, Files, MemoryFiles, Severity};
#[cfg(feature = "search")]
#[doc(inline)]
pub use dungeon_search::{BuiltInRules, Failure, Game, Progress, Replay, Search, Win};
#[cfg(all(feature = "std", feature = "search"))]
#[doc(inline)]
pub use dungeon_search::{Outcome, Proven, Prover, Status, Unproven};
#[cfg(feature = "alloc")]
#[doc(inline)]
pub use dungeon_solve::{
    BadSave, Diagnosis, Event, Hint, Layout, LevelBuf, OtherLevel, OwnedPlay, Play, Refusal, Save,
    Snapshot, solve_rows,
};

/// A solved level as a constant [`Level<'static>`](Level). A level that cannot be won is a
/// compile error.
///
/// The input is one source, then [options](manual::options) in any order. The source is rows of
/// literals, or a [`map`, `file` or `stack`](manual::level_files).
///
/// ```
/// use dungeon::{Level, level};
///
/// const HALL: Level = level![[-2, -3, 3], [-5, -10, 1], [10, 30, -5], keep_needs = true];
/// assert_eq!(HALL.min_hp(), 7);
/// assert_eq!(HALL.needs().unwrap().get((1, 1)), Some(11));
///
/// const PIT: Level = level! { map = "S^^E", legend = { '^' => -4 }, moves = four_way };
/// assert_eq!(PIT.route().last().map(|step| (step.at, step.hp)), Some(((0, 3), 1)));
/// assert_eq!(PIT.tag((0, 1)), b'^');
/// ```
#[cfg(feature = "macros")]
#[macro_export]
macro_rules! level {
    ($($input:tt)*) => {
        $crate::__private::level! { $crate $($input)* }
    };
}

/// Several solved levels under one legend and one set of rules, as a constant
/// `&'static [Level<'static>]`. Every level that fails is reported.
///
/// It takes the input of [`level!`], and also `files`, `except` and
/// `deny = [easier_than_previous]`.
///
/// ```
/// use dungeon::{Level, levels};
///
/// const CAMPAIGN: &[Level] = levels! {
///     files = ["docs/levels/cellar.txt", "docs/levels/crypt.txt"],
///     legend = { '^' => -4, '+' => 6 },
///     moves = four_way,
///     potions = once,
///     deny = [easier_than_previous],
/// };
/// assert_eq!(CAMPAIGN[1].name(), "crypt");
/// ```
#[cfg(feature = "macros")]
#[macro_export]
macro_rules! levels {
    ($($input:tt)*) => {
        $crate::__private::levels! { $crate $($input)* }
    };
}

/// What expansions need. It may change in any version.
#[cfg(feature = "macros")]
#[doc(hidden)]
pub mod __private {
    pub use dungeon_level::level::packed::unpack;
    pub use dungeon_macros::{__level as level, __levels as levels};
}

/// The pages of the manual. This module exists only in the documentation.
#[cfg(any(doc, doctest))]
pub mod manual {
    // The first definition of a link wins, so these replace the pages' links to `.md` files.
    macro_rules! pages {
        ($($name:ident $file:literal)*) => {$(
            /// [checks]: crate::manual::checks
            /// [balance]: crate::manual::balance
            /// [campaigns]: crate::manual::campaigns
            /// [doubts]: crate::manual::doubts
            /// [at run time]: crate::manual::run_time
            /// [your own rules]: crate::manual::own_rules
            /// [rules]: crate::manual::rules
            /// [mechanics]: crate::manual::mechanics
            /// [options]: crate::manual::options
            /// [game data tables]: crate::manual::game_data
            /// [level files]: crate::manual::level_files
            /// [rules file]: crate::manual::rules_files
            /// [loader]: crate::manual::loader
            /// [the command]: crate::manual::command
            /// [the report]: crate::manual::report
            /// [GitHub Actions]: crate::manual::github
            /// [Tiled]: crate::manual::tiled
            /// [LDtk]: crate::manual::ldtk
            ///
            #[doc = include_str!(concat!("../docs/", $file))]
            pub mod $name {}
        )*};
    }
    pages! {
        tutorial "tutorial.md"
        rules "rules.md"
        mechanics "mechanics.md"
        campaigns "campaigns.md"
        checks "checks.md"
        balance "balance.md"
        options "options.md"
        game_data "game-data.md"
        level_files "level-files.md"
        doubts "doubts.md"
        tiled "tiled.md"
        ldtk "ldtk.md"
        rules_files "rules-files.md"
        loader "loader.md"
        command "command.md"
        report "report.md"
        github "github.md"
        run_time "run-time.md"
        own_rules "own-rules.md"
    }

    #[cfg(doctest)]
    #[doc = include_str!("../README.md")]
    mod readme {}
}
