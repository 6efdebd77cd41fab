//! What the fuzz targets share.

use dungeon_load::Loader;
use dungeon_read::MemoryFiles;

/// Loads a file with these bytes, and plays the routes of what it reads.
pub fn read(name: &str, bytes: &[u8], options: &str) {
    let files = MemoryFiles::new().with(name, bytes);
    let rules = format!("file = {name:?}, moves = right_down, {options}");
    load(&Loader::new().with_files(files).with_rules(&rules).unwrap());
}

/// Asserts that the levels can be played, or that the error can be printed safely.
pub fn load(loader: &Loader) {
    match loader.levels() {
        Ok(levels) => levels.iter().for_each(|level| play(level.as_level())),
        Err(error) => {
            let text = error.to_string();
            assert!(!text.is_empty() && !text.contains(|c: char| c.is_control() && c != '\n'));
        }
    }
}

/// Asserts that a level's route stays alive in open rooms, and ends in an exit if it has any.
pub fn play(level: dungeon_level::Level<'_>) {
    assert!(level.route().take(10_000).all(|step| step.hp > 0 && level.effect(step.at).is_some()));
    assert!(level.route().lowest().unwrap().hp > 0);
    assert!(level.exits().next().is_none() || level.is_exit(level.route().last().unwrap().at));
}

/// Legends for an editor's file, chosen by its length so that seeds stay plain files.
pub fn editor_options(bytes: &[u8]) -> String {
    let legends = [
        "",
        "_ => each(-1)",
        r#"has("hp") => (-property("hp"), loot(property("hp"))), layer("walls") => wall, _ => 0, empty => -1"#,
    ];
    format!(
        "start = (0, 0), exits = [(0, 0)], legend = {{ {} }}",
        legends[bytes.len() % legends.len()]
    )
}
