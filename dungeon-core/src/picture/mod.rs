//! Levels drawn for people.

mod badges;
mod frame;
mod key;
mod labels;
mod milestones;
pub(crate) mod overlay;
mod scale;
pub(crate) mod svg;
pub(crate) mod text;
mod xml;
