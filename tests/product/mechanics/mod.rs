//! Levels with mechanics, against a brute force of their own.

mod brute;
mod edits;
mod mending;
mod play;
mod prunings;
mod random;
mod required;
mod routes;
mod search;
