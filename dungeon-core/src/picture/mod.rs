//! Levels drawn for people.

mod key;
mod scale;
pub(crate) mod svg;
mod text;
