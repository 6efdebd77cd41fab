//! Finds and opens files.

pub mod access;
pub mod paths;
pub mod store;
pub mod text;
