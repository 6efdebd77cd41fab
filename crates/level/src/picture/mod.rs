//! Levels drawn for people.

mod badges;
mod frame;
mod key;
mod labels;
mod milestones;
#[doc(hidden)]
pub mod overlay;
mod scale;
pub mod svg;
pub mod text;
mod xml;
