//! Fails the build unless every level can be solved, and writes each one's par.

use std::{env, error::Error, fs};

use dungeon::{Loader, Prover, Search};

#[path = "src/rules.rs"]
mod rules;

fn main() -> Result<(), Box<dyn Error>> {
    let search = Search::new().max_states(20_000);
    // The depot is too large to search. It has no par, and its recorded solution proves it.
    let prover =
        Prover::new(search.fewest_moves()).level("Depot", search).solutions("levels.solutions");
    let proven = Loader::open("levels.dungeon")?.prove(prover, rules::Sokoban::new)?;
    let pars: Vec<_> = proven
        .iter()
        .map(|level| level.win.are_fewest().then(|| level.win.moves().len()))
        .collect();
    fs::write(env::var("OUT_DIR")? + "/pars.rs", format!("&{pars:?}"))?;
    Ok(())
}
