//! The levels that are built in, as one game.

use dungeon::{Level, level};

pub const CAMPAIGN: Level = level! { include = "examples/crawl/levels.dungeon" };
