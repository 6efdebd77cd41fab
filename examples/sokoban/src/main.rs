//! Sokoban, whose levels `build.rs` has proven by the rules in `rules.rs`. It prints each level's
//! par, and the first push of a solution as a hint.

mod rules;

use std::error::Error;

use dungeon::{Loader, Search};

/// Each level's name, and the fewest pushes that solve it.
const PARS: &[(&str, usize)] = include!(concat!(env!("OUT_DIR"), "/pars.rs"));

fn main() -> Result<(), Box<dyn Error>> {
    let loader = Loader::open(concat!(env!("CARGO_MANIFEST_DIR"), "/levels.dungeon"))?;
    for ((name, par), proven) in PARS.iter().zip(loader.prove(Search::new(), rules::Sokoban::new)?)
    {
        println!("{name}: par {par}; hint: {:?}", proven.win.moves().first());
    }
    Ok(())
}
