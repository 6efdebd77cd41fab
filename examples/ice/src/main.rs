//! Ice and a guard on top of the built-in keys and doors. `build.rs` has proven the levels by the
//! rules in `rules.rs`, and this prints a way through each.

mod rules;

use dungeon::{LoadError, Loader, Search};

fn main() -> Result<(), LoadError> {
    let loader = Loader::open(concat!(env!("CARGO_MANIFEST_DIR"), "/levels.dungeon"))?;
    for proven in loader.prove(Search::new(), rules::Rink::new)? {
        println!("{}: {:?}", proven.outcome.name, proven.win.moves());
    }
    Ok(())
}
