//! `.dungeon` files, over the manual's levels.

#![no_main]

use dungeon_load::Loader;
use dungeon_read::MemoryFiles;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = MemoryFiles::new()
        .with("a.dungeon", bytes)
        .with("b.dungeon", "include = \"a.dungeon\", work_limit = 100_000")
        .with("c.dungeon", include_str!("../../docs/levels/levels.dungeon"))
        .with("crypt.txt", include_str!("../../docs/levels/crypt.txt"))
        .with("cellar.txt", include_str!("../../docs/levels/cellar.txt"))
        .with("a.csv", include_str!("../../docs/levels/hall.csv"))
        .with("a.tmx", include_str!("../../docs/levels/keep.tmx"))
        .with("a.ldtk", include_str!("../../docs/levels/world.ldtk"));
    match Loader::new().with_files(files).with_rules_file("b.dungeon") {
        Ok(loader) => dungeon_fuzz::load(&loader),
        Err(error) => assert!(!error.diagnostics().is_empty()),
    }
});
