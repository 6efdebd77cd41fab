//! Tells a file's format.

use crate::diagnostic::Diagnostic;
use crate::files::paths::extension;
use crate::files::text::Text;
use crate::settings::format::Format;

pub fn format_of(path: &str, text: &Text) -> Result<Format, Diagnostic> {
    let refuse = |why: &str| Err(text.site.mistake(format!("the file `{path}` {why}")));
    match extension(path).as_str() {
        "txt" | "map" => Ok(Format::Map),
        "sok" | "xsb" => Ok(Format::Sokoban),
        "csv" | "tsv" => Ok(Format::Table),
        "tmx" | "tmj" => Ok(Format::Tiled),
        "ldtk" => Ok(Format::Ldtk),
        "json" if !text.body.trim_start().starts_with('{') => Ok(Format::Array),
        "json" if has_key(text, "jsonVersion", "") => Ok(Format::Ldtk),
        "json" if is_tiled_map(text) => Ok(Format::Tiled),
        "json" => Ok(Format::Array),
        "xlsx" | "xls" | "ods" | "numbers" => refuse("is a spreadsheet: save the sheet as CSV"),
        "ldtkl" => {
            refuse("is one level of a project: name the `.ldtk` file, and add `level = \"name\"`")
        }
        "world" => refuse("places several maps: read it with `world = \"..\"`"),
        "dungeon" => refuse("holds rules and no rooms: read it with `include`"),
        "tsx" | "tsj" | "tx" | "tj" => {
            refuse("is a tileset or a template: name the map that uses it")
        }
        _ if is_tiled_map(text) => Ok(Format::Tiled),
        _ => refuse(
            "has none of the extensions txt, map, csv, tsv, json, sok, xsb, tmx, tmj and ldtk: rename it, \
             or add `format = map` or `format = table` if it is one",
        ),
    }
}

/// Whether a text holds a Tiled map, in XML or in JSON, whatever its file is called.
pub fn is_tiled_map(text: &Text) -> bool {
    match text.body.trim_start().as_bytes() {
        [b'<', ..] => text.body.contains("<map "),
        [b'{', ..] => has_key(text, "type", "\"map\"") || has_key(text, "tilesets", "["),
        _ => false,
    }
}

/// Whether JSON has a member of this name whose value begins so.
fn has_key(text: &Text, key: &str, value: &str) -> bool {
    let follows = |rest: &str| {
        rest.trim_start().strip_prefix(':').is_some_and(|rest| rest.trim_start().starts_with(value))
    };
    text.body.split(&format!("\"{key}\"")).skip(1).any(follows)
}
