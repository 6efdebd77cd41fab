//! Fails the build unless every level can be won and has no soft lock.
//!
//! To see it fail, paint ice on the crossing at x 9, y 5 of `levels/rink.tmx`. A player who steps
//! north or south from there can never stop on it again.

use dungeon::{LoadError, Loader, Search};

#[path = "src/rules.rs"]
mod rules;

fn main() -> Result<(), LoadError> {
    Loader::open("levels.dungeon")?.prove(Search::new(), rules::Rink::new).map(drop)
}
