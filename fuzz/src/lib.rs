//! The steps of the macros, compiled as an ordinary library: a macro crate exports only macros.

#![allow(dead_code, unused_imports)]

#[path = "../../dungeon-load/src/draft.rs"]
mod draft;
#[path = "../../dungeon-load/src/legend/mod.rs"]
mod legend;
#[path = "../../dungeon-load/src/diagnostic.rs"]
mod diagnostic;
#[path = "../../dungeon-macros/src/parse/mod.rs"]
mod parse;
#[path = "../../dungeon-load/src/pipeline.rs"]
mod pipeline;
#[path = "../../dungeon-load/src/read/mod.rs"]
mod read;
#[path = "../../dungeon-load/src/settings.rs"]
mod settings;
#[path = "../../dungeon-load/src/marked.rs"]
mod marked;
#[path = "../../dungeon-load/src/solve/mod.rs"]
mod solve;
#[path = "../../dungeon-load/src/words.rs"]
mod words;

/// Runs `levels!` on a file with these bytes, and plays the routes of what it reads.
pub fn read(name: &str, bytes: &[u8], options: &str) {
    let folder = std::env::temp_dir().join(format!("dungeon-fuzz-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join(name), bytes).unwrap();
    let input = format!("file = {name:?}, moves = right_down, {options}");
    let (request, _, mistakes) = parse::parse(settings::Macro::Levels, input.parse().unwrap());
    assert!(mistakes.is_empty());
    match pipeline::run(request, &mut read::Files::new(Some(folder)), mistakes) {
        Ok(levels) => {
            levels.iter().for_each(|level| play(dungeon_core::__private::unpack("", &level.packed)))
        }
        Err(mistakes) => assert!(!mistakes.into_report().is_empty()),
    }
}

/// Asserts that a level's route stays alive in open rooms, and ends in an exit.
pub fn play(level: dungeon_core::Level<'_>) {
    assert!(level.route().take(10_000).all(|step| step.hp > 0 && level.effect(step.at).is_some()));
    assert!(
        level.route().lowest().unwrap().hp > 0 && level.is_exit(level.route().last().unwrap().at)
    );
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
