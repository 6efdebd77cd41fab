//! Settings and level files in, solved levels or mistakes out.

#![allow(missing_docs, missing_debug_implementations)]

pub mod draft;
pub mod legend;
pub mod mistake;
pub mod pipeline;
pub mod read;
pub mod request;
pub mod sheet;
pub mod solve;
pub mod words;
