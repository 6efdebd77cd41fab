//! The macros behind the `dungeon` crate. Depend on `dungeon`, which re-exports and documents them.
//!
//! Data moves one way: `parse` → `read` → `legend` → `solve` → `expand`. Only the first and the
//! last step see tokens.

mod expand;
mod parse;
#[cfg(test)]
mod tests;

use dungeon_load::{diagnostic, legend, marked, pipeline, read, settings, solve, words};
use proc_macro::TokenStream;

use settings::Macro;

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
