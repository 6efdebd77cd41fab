//! Levels drawn for people.

mod badges;
mod frame;
mod key;
mod labels;
mod milestones;
#[allow(missing_docs, reason = "`dungeon` does not export it")]
pub mod overlay;
mod scale;
pub mod svg;
pub mod text;
mod xml;
