//! Fails the build unless every level can be solved, and writes each one's par.

use std::{env, error::Error, fs};

use dungeon::{Loader, Search};

#[path = "src/rules.rs"]
mod rules;

fn main() -> Result<(), Box<dyn Error>> {
    let proven = Loader::open("levels.dungeon")?.prove(Search::new(), rules::Sokoban::new)?;
    let pars: Vec<_> =
        proven.iter().map(|own| (own.level.as_level().name(), own.win.moves().len())).collect();
    fs::write(env::var("OUT_DIR")? + "/pars.rs", format!("&{pars:?}"))?;
    Ok(())
}
