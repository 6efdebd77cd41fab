//! Tiled's `.world` files: which maps they hold, and where.

use regex_lite::Regex;
use serde_json::Value;

use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::quoted;
use crate::files::access::{Access, FileToOpen};
use crate::files::paths::{beside, extension};
use crate::files::text::Text;
use crate::marks::object::Point;
use crate::read::formats::is_tiled_map;
use crate::read::json::{self, JsonFields, damaged};

/// Each map, and its place in pixels.
pub fn maps(text: &Text, access: &Access<'_>) -> Result<Vec<(FileToOpen, Point)>, Diagnostic> {
    let world = json::parse(text, &[])?;
    let path = text.path.as_deref().unwrap_or_default();
    let maps = placed(&world, path, access).map_err(|why| text.mistake_in(why))?;
    if maps.is_empty() {
        return Err(text.mistake_in("the world has no maps: add one, or mend its patterns"));
    }
    let wanted = |name: &str| FileToOpen::named_in(text, name, "a map");
    Ok(maps.into_iter().map(|(name, at)| (wanted(&name), at)).collect())
}

fn placed(world: &Value, path: &str, access: &Access<'_>) -> Result<Vec<(String, Point)>, String> {
    let mut maps = Vec::new();
    for map in world.list("maps")? {
        let name = map.text("fileName");
        if name.is_empty() {
            return Err(damaged("a map has no `fileName`"));
        }
        maps.push((name.to_owned(), (map.float_or("x", 0.0)?, map.float_or("y", 0.0)?)));
    }
    for pattern in world.list("patterns")? {
        let source = pattern.text("regexp");
        let regex = Regex::new(source).ok().filter(|regex| regex.captures_len() == 3);
        let regex = regex.ok_or_else(|| {
            format!(
                "the pattern {} is no regular expression with two groups: mend it",
                quoted(source)
            )
        })?;
        access.listed.borrow_mut().push(beside(Some(path), ""));
        let mut names = access.siblings(path).map_err(|error| {
            format!("the world's folder cannot be listed for its patterns: {error}")
        })?;
        names.sort_unstable();
        names.retain(|name| !name.starts_with('.') && regex.is_match(name));
        for name in &names {
            let is_new = maps.iter().all(|map| map.0 != *name);
            let Some(found) =
                regex.captures(name).filter(|_| is_new && is_map(name, &names, path, access))
            else {
                continue;
            };
            let along = |group: usize, axis: &str| -> Result<f64, String> {
                let number =
                    found.get(group).and_then(|digits| digits.as_str().parse::<i32>().ok());
                let number = number.ok_or_else(|| {
                    format!(
                        "the pattern {} finds no number in {}: mend it",
                        quoted(source),
                        quoted(name)
                    )
                })?;
                Ok(f64::from(number) * pattern.float_or(&format!("multiplier{axis}"), 1.0)?
                    + pattern.float_or(&format!("offset{axis}"), 0.0)?)
            };
            let at = (along(1, "X")?, along(2, "Y")?);
            maps.push((name.clone(), at));
        }
    }
    Ok(maps)
}

/// Whether one of the files that a pattern matches is a map. Tiled passes over those that are not.
/// A `.tmx` or `.tmj` always counts, so that a damaged one is reported, and a backup such as
/// `a.tmx~` beside `a.tmx` never does.
fn is_map(name: &str, matches: &[String], world: &str, access: &Access<'_>) -> bool {
    let is_backup = || {
        matches.iter().any(|other| {
            other != name && name.starts_with(other.as_str()) && !extension(other).is_empty()
        })
    };
    matches!(extension(name).as_str(), "tmx" | "tmj")
        || (!is_backup()
            && access.peek(&beside(Some(world), name)).is_some_and(|text| is_tiled_map(&text)))
}
