//! Finds and opens files.

pub(crate) mod access;
pub(crate) mod paths;
pub(crate) mod store;
pub(crate) mod text;
mod wildcard;
