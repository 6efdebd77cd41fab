//! Settings and level files in, solved levels or mistakes out.

#![allow(missing_docs, missing_debug_implementations)]

pub mod diagnostic;
pub mod draft;
pub mod legend;
pub mod marked;
pub mod pipeline;
pub mod read;
pub mod settings;
pub mod solve;
pub mod words;
