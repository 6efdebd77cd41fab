//! Tells a file's format.

use crate::diagnostic::Diagnostic;
use crate::files::paths::extension;
use crate::files::text::{SAVE_AS_CSV, Text};
use crate::settings::format::Format;

pub fn format_of(path: &str, text: &Text) -> Result<Format, Diagnostic> {
    let refuse = |why: &str| Err(text.site.mistake(format!("the file `{path}` {why}")));
    let has_key = |key: &str, value: &str| {
        let follows = |rest: &str| {
            rest.trim_start()
                .strip_prefix(':')
                .is_some_and(|rest| rest.trim_start().starts_with(value))
        };
        let key = format!("\"{key}\"");
        text.body.split(&key).skip(1).any(follows)
    };
    match extension(path).as_str() {
        "txt" | "map" => Ok(Format::Map),
        "csv" | "tsv" => Ok(Format::Table),
        "tmx" | "tmj" => Ok(Format::Tiled),
        "ldtk" => Ok(Format::Ldtk),
        "json" if !text.body.trim_start().starts_with('{') => Ok(Format::Array),
        "json" if has_key("jsonVersion", "") => Ok(Format::Ldtk),
        "json" if has_key("type", "\"map\"") || has_key("tilesets", "[") => Ok(Format::Tiled),
        "json" => Ok(Format::Array),
        "xlsx" | "xls" | "ods" | "numbers" => refuse(SAVE_AS_CSV),
        "ldtkl" => {
            refuse("is one level of a project: name the `.ldtk` file, and add `level = \"name\"`")
        }
        "world" => refuse("places several maps: read it with `world = \"..\"`"),
        "dungeon" => refuse("holds rules and no rooms: read it with `include`"),
        "tsx" | "tsj" | "tx" | "tj" => {
            refuse("is a tileset or a template: name the map that uses it")
        }
        _ => refuse(
            "has none of the extensions txt, map, csv, tsv, json, tmx, tmj and ldtk: rename it, or add `format = map` or `format = table` if it is one",
        ),
    }
}
