//! The levels that are built in.

use dungeon::{Level, levels};

pub const CAMPAIGN: &[Level] = levels! { include = "examples/crawl/levels.dungeon" };
