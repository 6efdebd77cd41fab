//! The macros with every source and option. This folder turns the compiler's tokens into
//! those of `dungeon-load`, and its results back.

mod cargo;
pub mod constants;
pub mod expand;
#[cfg(test)]
mod tests;
mod tokens;
