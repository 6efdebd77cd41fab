//! Files that other projects saved. `DUNGEON_CORPUS` names their folder.

use std::path::{Path, PathBuf};

use dungeon_level::{Level, WALL};

use super::{Folder, Outcome};

fn corpus() -> PathBuf {
    std::env::var_os("DUNGEON_CORPUS").expect("DUNGEON_CORPUS is set").into()
}

fn levels(path: &Path, options: &str) -> Outcome {
    Folder::new().levels(&format!("file = {path:?}, moves = four_way, {options}"))
}

fn walls(level: &Level<'_>) -> usize {
    (0..level.rows() * level.cols())
        .filter(|i| level.effect((i / level.cols(), i % level.cols())).is_none())
        .count()
}

/// Makes any level winnable, by starting on the exit.
const ANY: &str = "start = (0, 0), exits = [(0, 0)], limits = large";

#[test]
#[ignore = "needs the folder that DUNGEON_CORPUS names"]
fn exported_tables() {
    let corpus = corpus();
    let layers =
        ["zelda/map_FloorBlocks.csv", "zelda/map_Entities.csv"].map(|path| corpus.join(path));
    let legend = "395 => wall, 394 => start, 392 => exit, 390..=393 => -10, empty => -1";
    let zelda = Folder::new()
        .level(&format!(
            "stack = {layers:?}, format = tiled_csv, moves = four_way, legend = {{ {legend} }}"
        ))
        .one();
    assert_eq!((zelda.rows(), zelda.cols(), walls(&zelda), zelda.min_hp()), (50, 57, 325, 21));
    let flame = corpus.join("flame_ldtk/Collisions.csv");
    levels(&flame, "potions = refill").fails(&["the ids of tiles"]);
    let flame = levels(&flame, "potions = refill, legend = { _ => value }").grid();
    assert_eq!((flame.len(), flame[0].len(), flame.concat().iter().sum::<i32>()), (20, 20, 42));
}

#[test]
#[ignore = "needs the folder that DUNGEON_CORPUS names"]
fn games() {
    let corpus = corpus();
    let bevy = corpus.join("bevy_ecs_ldtk/tile-based-game.ldtk");
    let legend = "legend = { Wall => wall, Player => start, Goal => exit }";
    levels(&bevy, legend).fails(&["level `Level_3` has no exit"]);
    let three = levels(&bevy, &format!("{legend}, except = [\"Level_3\"]"));
    let facts: Vec<_> = three
        .all()
        .iter()
        .map(|level| (walls(level), level.start(), level.route().count()))
        .collect();
    assert_eq!(facts, [(132, (5, 5), 7), (28, (4, 4), 44), (98, (0, 0), 49)]);

    let legend = r#"legend = { layer("walls_blocking") => wall, has("map_name", "main_map") => (start, open), has("map_name", "graveyard_dungeon_second_level") => exit, layer("searchable") => 0, _ => 0 }"#;
    let graveyard = levels(&corpus.join("community-rpg/maps/graveyard_dungeon.json"), legend).one();
    assert_eq!(
        (graveyard.start(), graveyard.route().last().unwrap().at, graveyard.route().count()),
        ((0, 14), (30, 14), 55)
    );

    let entities = levels(
        &corpus.join("ldtk/Entities.ldtk"),
        &format!("{ANY}, legend = {{ walls => -1, _ => 0 }}"),
    )
    .grid();
    assert_eq!(
        (entities.len(), entities[0].len(), entities.concat().iter().sum::<i32>()),
        (29, 51, -1069)
    );
    let worlds = levels(
        &corpus.join("ldtk/multiWorldsTest.ldtk"),
        &format!("{ANY}, legend = {{ 1 => 0, _ => 0 }}"),
    );
    assert_eq!(worlds.all().len(), 13);
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs the folder that DUNGEON_CORPUS names"]
fn every_editor_file_is_read_or_refused_for_a_documented_reason() {
    let corpus = corpus();
    let is_level = |path: &PathBuf| {
        path.extension().is_some_and(|end| end == "tmx" || end == "ldtk")
            || path.ends_with("map.json")
            || path.ends_with("graveyard_dungeon.json")
    };
    let refusals = [("hexagonal", "`hexagonal` map"), ("Test_file_for_API", "`layers = [..]`")];
    let mut read = 0;
    for path in files_under(&corpus).into_iter().filter(is_level) {
        let first = levels(&path, ANY);
        match refusals.iter().find(|refusal| path.to_string_lossy().contains(refusal.0)) {
            Some((_, reason)) => assert!(
                first.errors().iter().any(|error| error.contains(reason)),
                "{:?}",
                first.errors()
            ),
            None => {
                let arms = if first.result.is_ok() { String::new() } else { first.offered_arms() };
                assert!(!levels(&path, &format!("{ANY}, legend = {{ {arms} }}")).all().is_empty());
                read += 1;
            }
        }
    }
    assert!(read >= 30, "{read}");
}

/// The `tiled` crate reads no `<tile>` elements, so it gets their numbers with commas between.
fn with_elements_as_csv(path: &Path) -> std::io::Result<std::io::Cursor<String>> {
    let mut text = std::fs::read_to_string(path)?;
    while let Some((before, rest)) = text.split_once("<data>") {
        let (data, after) = rest.split_once("</data>").unwrap();
        let gids: Vec<&str> =
            data.split("<tile").skip(1).map(|tile| tile.split('"').nth(1).unwrap_or("0")).collect();
        text = format!("{before}<data encoding=\"csv\">{}</data>{after}", gids.join(","));
    }
    Ok(std::io::Cursor::new(text))
}

#[test]
#[ignore = "needs the folder that DUNGEON_CORPUS names"]
fn tiles_are_those_that_the_tiled_crate_reads() {
    let corpus = corpus();
    let mut compared = 0;
    for path in files_under(&corpus.join("rs-tiled"))
        .iter()
        .filter(|path| path.extension().is_some_and(|end| end == "tmx"))
    {
        let map = tiled::Loader::with_reader(with_elements_as_csv).load_tmx_map(path).unwrap();
        for (name, layer) in
            map.layers().filter_map(|layer| Some((layer.name.clone(), layer.as_tile_layer()?)))
        {
            let mut tiles = Vec::new();
            for (x, y) in (-64..128).flat_map(|y| (-64..128).map(move |x| (x, y))) {
                tiles.extend(
                    layer
                        .get_tile(x, y)
                        .map(|tile| (x, y, tile.get_tileset().name.clone(), tile.id())),
                );
            }
            let mut kinds: Vec<_> = tiles.iter().map(|tile| (&tile.2, tile.3)).collect();
            kinds.sort();
            kinds.dedup();
            let arms: String = kinds
                .iter()
                .zip(1..)
                .map(|((set, id), n)| format!("tileset({set:?}, {id}) => -{n},"))
                .collect();
            let grid =
                levels(path, &format!("{ANY}, layers = [{name:?}], legend = {{ {arms} }}")).grid();
            let corner = |axis: fn(&(i32, i32, String, u32)) -> i32| {
                if map.infinite() { tiles.iter().map(axis).min().unwrap() } else { 0 }
            };
            let (left, top) = (corner(|tile| tile.0), corner(|tile| tile.1));
            for (x, y, set, id) in &tiles {
                let expected = -1 - kinds.binary_search(&(set, *id)).unwrap() as i32;
                assert_eq!(grid[(y - top) as usize][(x - left) as usize], expected, "{path:?}");
            }
            assert_eq!(
                grid.concat().iter().filter(|&&room| room != 0 && room != WALL).count(),
                tiles.len(),
                "{path:?}"
            );
            compared += usize::from(!tiles.is_empty());
        }
    }
    assert!(compared >= 12, "{compared}");
}

#[test]
#[ignore = "needs the folder that DUNGEON_CORPUS names"]
fn a_map_saved_as_xml_and_as_json_is_one_level() {
    let corpus = corpus();
    for name in ["cross_format_tileset", "external_tileset_dif_dir", "no_layers", "template"] {
        let [xml, json] = ["map.tmx", "map.json"].map(|file| {
            let path = corpus.join("pytiled_parser").join(name).join(file);
            let first = levels(&path, ANY);
            let listed = if first.result.is_ok() {
                String::new()
            } else {
                first.offered_arms().replace(file, "")
            };
            (
                listed,
                levels(&path, &format!("{ANY}, legend = {{ _ => -1 }}"))
                    .result
                    .map(|levels| levels[0].to_string())
                    .map_err(|errors| errors.len()),
            )
        });
        assert_eq!(xml, json, "{name}");
    }
}

#[test]
#[ignore = "needs the folder that DUNGEON_CORPUS names"]
fn a_wired_ldtk_level_is_solved_as_saved() {
    let call = |enemy: &str| {
        let legend = format!(
            r#"walls => wall, PlayerStart => start, Exit => exit,
            Button => item(property("targets")),
            Repeater => relay(property("targets")),
            Enemy => {enemy},
            Door if has("locked", true) => gate(this),
            Teleporter => teleport(property("destination")),
            Door | Item | TriggerArea => 0,
            _ => 0"#
        );
        levels(
            &corpus().join("ldtk/Entities.ldtk"),
            &format!("step_cost = 1, legend = {{ {legend} }}"),
        )
    };
    let slain = r#"item(property("triggerOnKill"))"#;
    assert_eq!(call(slain).quiet().one().min_hp(), 84);
    assert_eq!(call(&format!(r#"({slain}, once(-property("life")))"#)).one().min_hp(), 94);
    call("0").fails(&["the gate at"]);
}
