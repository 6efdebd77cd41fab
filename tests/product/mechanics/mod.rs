//! Levels with mechanics, against a brute force of their own.

mod balance;
mod brute;
mod campaigns;
mod caps;
mod edits;
mod locks;
mod many_doors;
mod mending;
mod play;
mod prunings;
mod random;
mod required;
mod routes;
mod search;
