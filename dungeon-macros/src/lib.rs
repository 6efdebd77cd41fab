//! The macros behind the `dungeon` crate. Depend on `dungeon`, which re-exports and documents them.
//!
//! They turn the compiler's tokens into those of `dungeon-load`, and its results back.

mod call;
mod cargo;
mod expand;
mod scan;
#[cfg(test)]
mod tests;
mod tokens;

use proc_macro::TokenStream;

use call::Macro;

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
/// A cell is an integer literal or `WALL`; for constants and expressions use the const fn
/// `min_hp`. It takes the same sources and options as `level!`. From a level written in the call
/// it expands to one literal, so it also works as a pattern and as a const generic argument.
#[proc_macro]
pub fn dungeon(input: TokenStream) -> TokenStream {
    expand::call(Macro::Dungeon, input.into()).into()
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
#[proc_macro]
pub fn check(input: TokenStream) -> TokenStream {
    expand::call(Macro::Check, input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn __level(input: TokenStream) -> TokenStream {
    expand::call(Macro::Level, input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn __levels(input: TokenStream) -> TokenStream {
    expand::call(Macro::Levels, input.into()).into()
}
