//! Levels drawn for people.

pub(crate) mod badges;
pub(crate) mod key;
pub(crate) mod milestones;
pub(crate) mod overlay;
pub(crate) mod scale;
pub(crate) mod svg;
pub(crate) mod text;
