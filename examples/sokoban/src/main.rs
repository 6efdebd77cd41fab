//! Sokoban, whose levels `build.rs` has proven by the rules in `rules.rs`. It prints each level's par,
//! and the first push of a solution as a hint. With `--record` it writes new solutions into
//! `levels.solutions`.

mod rules;

use std::error::Error;

use dungeon::{Loader, Prover, Search};

/// For each level, the fewest pushes that solve it, if they are known.
const PARS: &[Option<usize>] = include!(concat!(env!("OUT_DIR"), "/pars.rs"));

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env!("CARGO_MANIFEST_DIR");
    let mut prover = Prover::new(Search::new()).solutions(format!("{folder}/levels.solutions"));
    if std::env::args().any(|argument| argument == "--record") {
        prover = prover.record().on_progress(|outcome| eprintln!("{outcome}"));
    }
    let proven =
        Loader::open(format!("{folder}/levels.dungeon"))?.prove(prover, rules::Sokoban::new)?;
    for (par, level) in PARS.iter().zip(proven) {
        let par = par.map_or("no par".to_owned(), |par| format!("par {par}"));
        println!("{}: {par}; hint: {:?}", level.outcome.name, level.win.moves().first());
    }
    Ok(())
}
