//! The macros behind the `dungeon` crate. Depend on `dungeon`, which re-exports and documents them.
//!
//! `scan` reads plain rows, which `dungeon-core` then solves. Anything else goes to `full`, which has
//! every source, option and macro. Without that feature it goes to `grid`, which knows only rows.

#[cfg(feature = "full")]
mod full;
#[cfg(not(feature = "full"))]
mod grid;
mod scan;

use proc_macro::TokenStream;

#[cfg(feature = "full")]
use full::expand::{self, Macro};

/// The least starting health that wins a level, as a `u32` literal. A level that cannot be won is
/// a compile error.
///
/// ```
/// # use dungeon_macros::dungeon;
/// const HP: u32 = dungeon![[-2, -3, 3], [-5, -10, 1], [10, 30, -5]];
/// assert_eq!(HP, 7);
/// assert_eq!(dungeon![[-1, WALL], [-3, 4], max_hp = 10], 5);
/// ```
///
/// A cell is an integer literal or `WALL`; for Rust's constants use the const fn `min_hp`. With the
/// feature `macros` it takes arithmetic, and the same sources and options as `level!`. From a level
/// written in the call it expands to one literal, so it also works as a pattern and as a const
/// generic argument.
#[proc_macro]
pub fn dungeon(input: TokenStream) -> TokenStream {
    // What is not plain rows with an answer goes to a parser that can say what is wrong.
    if let Some(Ok(hp)) =
        scan::rows(input.clone().into()).map(|rows| dungeon_level::min_hp_rows(&rows))
    {
        return quote::quote!(#hp).into();
    }
    #[cfg(feature = "full")]
    return expand::call(Macro::Dungeon, input.into()).into();
    #[cfg(not(feature = "full"))]
    grid::expand(input.into()).unwrap_or_else(grid::compile_errors).into()
}

/// Fails the build unless every level passes, and adds nothing to the executable.
///
/// It is an item, for a game that loads its levels with its own engine. It takes the input of
/// `levels!`, and stops searching as soon as the bounds decide: one winning route settles
/// `expect_hp = ..=20`, also where the exact `min_hp` is out of reach.
///
/// ```
/// # use dungeon_macros::check;
/// check! { map = "S^+^E", legend = { '^' => -4, '+' => 6 }, moves = four_way, potions = once, expect_hp = ..=20 }
/// ```
#[cfg(feature = "full")]
#[proc_macro]
pub fn check(input: TokenStream) -> TokenStream {
    expand::call(Macro::Check, input.into()).into()
}

/// The `constants` and `difficulties` of some settings as Rust items, so that a game plays with the
/// numbers that its levels were proven with.
///
/// It expands to a `pub const` for each constant as it is written. With difficulties it adds
/// `pub enum Difficulty`, which has `ALL`, `name()`, and a `const fn` in lower case for each
/// constant. It usually takes the `include` that `check!` or `levels!` takes, and reads no level.
///
/// ```
/// # use dungeon_macros::constants;
/// constants! {
///     constants = { GOBLIN = 3, BOSS = 4 * GOBLIN + 2 },
///     difficulties = { easy = { GOBLIN = 1 }, normal = {} },
/// }
/// assert_eq!((BOSS, Difficulty::Easy.boss()), (14, 6));
/// assert_eq!(Difficulty::ALL.map(Difficulty::name), ["easy", "normal"]);
/// ```
#[cfg(feature = "full")]
#[proc_macro]
pub fn constants(input: TokenStream) -> TokenStream {
    full::constants::expand(input.into()).into()
}

/// What `dungeon::level!` calls, with its `$crate` before the input.
#[cfg(feature = "full")]
#[proc_macro]
pub fn __level(input: TokenStream) -> TokenStream {
    expand::call(Macro::Level, input.into()).into()
}

/// What `dungeon::levels!` calls, with its `$crate` before the input.
#[cfg(feature = "full")]
#[proc_macro]
pub fn __levels(input: TokenStream) -> TokenStream {
    expand::call(Macro::Levels, input.into()).into()
}
