//! Levels drawn for people.

mod key;
mod marks;
mod mechanics;
pub(crate) mod overlay;
mod scale;
pub(crate) mod svg;
mod text;
