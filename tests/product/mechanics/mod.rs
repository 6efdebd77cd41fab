//! Levels with mechanics, against a brute force of their own.

mod brute;
mod mending;
mod prunings;
mod random;
mod routes;
mod search;
