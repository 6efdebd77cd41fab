//! The workflow commands of `check --github`, which GitHub Actions shows as annotations.

use std::collections::HashMap;
use std::path::{Path, absolute};

use dungeon_read::diagnostic::{InEditor, phrases::count};
use dungeon_read::files::{paths::tidy, store::Disk, text::decode};
use dungeon_read::{Diagnostic, Files, Severity};
use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{from_str, value::RawValue};

use crate::terminal;

/// Text that stays one command's message.
fn escaped(text: &str) -> String {
    let lines: Vec<String> = text.replace('%', "%25").split('\n').map(terminal::one_line).collect();
    lines.join("%0A")
}

/// A path from the top of the repository, which is how GitHub finds a file.
fn in_repository(path: &str) -> String {
    let inside = || {
        let top = std::env::var_os("GITHUB_WORKSPACE")?;
        Some(tidy(&absolute(path).ok()?).strip_prefix(top).ok()?.to_owned())
    };
    let path = inside().unwrap_or_else(|| tidy(Path::new(path)));
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// GitHub shows only this many errors of one step, and as many warnings.
const MOST_SHOWN: usize = 10;

/// The annotations, with the errors first, and a notice of those that GitHub will not show.
pub fn annotations(diagnostics: &[Diagnostic]) -> Vec<String> {
    let mut lines = Vec::new();
    for (severity, noun) in [(Severity::Error, "more error"), (Severity::Warning, "more warning")] {
        let all = diagnostics.iter().filter(|said| said.severity() == severity).enumerate();
        lines.extend(all.clone().map(|(index, said)| annotation(said, index < MOST_SHOWN)));
        if let more @ 1.. = all.skip(MOST_SHOWN).count() {
            let more = count(more, noun);
            lines.push(format!("::notice title=dungeon::The log of this step has {more}"));
        }
    }
    lines
}

/// The text of an item of `list` whose `field` is `name`, and that of the field, as parts of `json`.
fn find<'a>(json: &'a str, query @ [list, field, name]: [&str; 3]) -> Option<[&'a str; 2]> {
    let fields = |json| from_str::<HashMap<String, &RawValue>>(json).ok();
    let outer = fields(json)?;
    let items = |key| outer.get(key).and_then(|list| from_str::<Vec<&RawValue>>(list.get()).ok());
    let found = items(list).into_iter().flatten().find_map(|item| {
        let value = fields(item.get())?.get(field)?.get();
        let text = from_str(value).unwrap_or_else(|_| value.to_owned());
        (text == name).then_some([item.get(), value])
    });
    let mut inner = ["worlds", "layerInstances", "layers"].into_iter().filter_map(items).flatten();
    found.or_else(|| inner.find_map(|item| find(item.get(), query)))
}

/// The line of the object, or else of the layer, that a diagnostic is about in an editor's file.
fn line_in_editor_file(diagnostic: &Diagnostic) -> Option<usize> {
    let InEditor { world, level, layer, object } = diagnostic.0.position.in_editor.as_ref()?;
    let text =
        decode(&Disk.read(Path::new(diagnostic.path()?)).ok()?, "", diagnostic.0.site).ok()?;
    let mut body = text.body.trim_start();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let found = if let Ok(xml) = Document::parse_with_options(body, options) {
        let is_drawn = |node: &Node<'_, '_>| !node.ancestors().any(|it| it.has_tag_name("tileset"));
        let queries =
            [["object", "id", object], ["layer", "name", layer], ["objectgroup", "name", layer]];
        queries.into_iter().find_map(|[tag, key, name]| {
            let mut nodes =
                xml.descendants().filter(|node| node.has_tag_name(tag)).filter(is_drawn);
            body.get(nodes.find(|node| node.attribute(key) == Some(name))?.range())
        })?
    } else {
        for query in [["worlds", "identifier", world], ["levels", "identifier", level]] {
            body = find(body, query).map_or(body, |found| found[0]);
        }
        let objects = [["objects", "id", object], ["entityInstances", "iid", object]];
        let layers = [["layers", "name", layer], ["layerInstances", "__identifier", layer]];
        objects.into_iter().chain(layers).find_map(|query| find(body, query))?[1]
    };
    Some(1 + text.body[..found.as_ptr().addr() - text.body.as_ptr().addr()].matches('\n').count())
}

/// Only for an annotation that `is_shown` is an editor's file searched.
fn annotation(diagnostic: &Diagnostic, is_shown: bool) -> String {
    let line = diagnostic.line().or_else(|| is_shown.then(|| line_in_editor_file(diagnostic))?);
    let command = if diagnostic.severity() == Severity::Warning { "warning" } else { "error" };
    let name = diagnostic.level().filter(|name| !name.is_empty());
    let title = name.map_or("dungeon".to_owned(), |name| format!("level {name}"));
    let properties = [
        ("file", diagnostic.path().map(in_repository)),
        ("line", line.map(|line| line.to_string())),
        ("col", diagnostic.column().map(|column| column.to_string())),
        ("title", Some(title)),
    ];
    let property = |(name, value): (&str, Option<String>)| {
        Some(format!("{name}={}", escaped(&value?).replace(':', "%3A").replace(',', "%2C")))
    };
    let properties: Vec<String> = properties.into_iter().filter_map(property).collect();
    format!("::{command} {}::{}", properties.join(","), escaped(&diagnostic.to_string()))
}

/// A line of plain output. The runner obeys a command at the start of one, and an older form anywhere in it.
pub fn plain(line: &str) -> String {
    let line = line.replace("##[", "## [");
    if line.trim_start().starts_with("::") { line.replacen("::", ": :", 1) } else { line }
}
