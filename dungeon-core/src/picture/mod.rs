//! Levels drawn for people.
//!
//! Every function here is `#[inline]`, so that only a crate that draws compiles it to machine code.

mod key;
mod scale;
pub(crate) mod svg;
mod text;
