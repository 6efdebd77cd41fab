//! Levels drawn for people.

mod badges;
mod key;
mod labels;
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub mod scale;
pub mod svg;
pub mod text;
