//! Levels drawn for people.

mod badges;
mod key;
mod milestones;
pub(crate) mod overlay;
mod scale;
pub(crate) mod svg;
pub(crate) mod text;
