//! The lines of `check --json`.

use dungeon_blueprint::{Change, Edit};
use dungeon_load::__private::{Bounds, LevelReport, Stage};
use dungeon_read::diagnostic::phrases::visible;
use dungeon_read::{Diagnostic, Severity};
use serde_json::{Value, json};

/// An object with its members in this order, and nothing in it that a terminal would obey.
fn object(members: &[(&str, Value)], last: Option<(&str, String)>) -> String {
    let members = members.iter().map(|(name, value)| (*name, value.to_string())).chain(last);
    let text =
        members.map(|(name, value)| format!("\"{name}\":{value}")).collect::<Vec<_>>().join(",");
    let escape =
        |c: char| if visible(c) == c { c.to_string() } else { format!("\\u{:04x}", c as u32) };
    format!("{{{}}}", text.chars().map(escape).collect::<String>())
}

pub fn edit(edit: &Edit) -> Value {
    json!({ "message": edit.message, "changes": edit.changes.iter().map(change).collect::<Value>() })
}

fn change(change: &Change) -> Value {
    match change {
        Change::Move { room, to, .. } => json!({ "kind": "move", "room": room, "to": to }),
        Change::Add { room, item, count: 1, .. } => {
            json!({ "kind": "add", "room": room, "item": item })
        }
        Change::Add { room, item, count, .. } => {
            json!({ "kind": "add", "room": room, "item": item, "count": count })
        }
        Change::Turn { room, way, .. } => {
            json!({ "kind": "turn", "room": room, "way": way.to_string() })
        }
        Change::Effect { room, by, .. } => json!({ "kind": "effect", "room": room, "by": by }),
        Change::MaxHp { to, .. } => json!({ "kind": "max_hp", "to": to }),
        Change::Clear { room, .. } => json!({ "kind": "clear", "room": room }),
        Change::Wall { room, .. } => json!({ "kind": "wall", "room": room }),
        _ => json!({ "kind": "other" }),
    }
}

pub fn stage(Stage { name, first, hp, lowest_hp, kept }: &Stage) -> Value {
    let kept: Value = kept.iter().cloned().collect();
    json!({ "level": name, "first": first, "hp": hp, "lowest_hp": lowest_hp, "kept": kept })
}

fn diagnostic(diagnostic: &Diagnostic) -> String {
    let severity = if diagnostic.severity() == Severity::Warning { "warning" } else { "error" };
    let members = [
        ("severity", json!(severity)),
        ("message", json!(diagnostic.to_string())),
        ("path", json!(diagnostic.path())),
        ("line", json!(diagnostic.line())),
        ("column", json!(diagnostic.column())),
        ("room", json!(diagnostic.room())),
        ("route", json!(diagnostic.route())),
        ("clear", json!(diagnostic.rooms_to_clear())),
        ("edits", diagnostic.edits().iter().map(edit).collect()),
    ];
    object(&members, None)
}

fn line(
    level: Option<&LevelReport>,
    path: Option<&str>,
    ok: bool,

    diagnostics: &[Diagnostic],
) -> String {
    let bounds = level.and_then(|level| level.bounds);
    let members = [
        ("level", json!(level.map(|level| &level.name))),
        ("path", json!(path)),
        ("ok", json!(ok)),
        ("min_hp", json!(bounds.and_then(Bounds::exact))),
        ("at_least", json!(bounds.map(|bounds| bounds.at_least))),
        ("at_most", json!(bounds.and_then(|bounds| bounds.at_most))),
        ("difficulty", json!(level.and_then(|level| level.difficulty.as_ref()))),
        ("steps", json!(level.and_then(|level| level.proof.steps))),
        ("proven", json!(level.map_or(&[][..], |level| &level.proof.held))),
        ("allowed", json!(level.map_or(&[][..], |level| &level.allowed))),
        ("parts", level.iter().flat_map(|level| &level.proof.stages).map(stage).collect()),
    ];
    let list = diagnostics.iter().map(diagnostic).collect::<Vec<_>>().join(",");
    object(&members, Some(("diagnostics", format!("[{list}]"))))
}

pub fn level(level: &LevelReport, ok: bool, diagnostics: &[Diagnostic]) -> String {
    line(Some(level), level.path.as_deref(), ok, diagnostics)
}

/// The line without a level.
pub fn settings(diagnostics: &[Diagnostic]) -> String {
    let ok = diagnostics.iter().all(|diagnostic| diagnostic.severity() == Severity::Warning);
    line(None, diagnostics.iter().find_map(Diagnostic::path), ok, diagnostics)
}
