//! What the tests share.

pub mod brute;
