//! The lines of `check --json`.

use dungeon_blueprint::{Change, Edit};
use dungeon_level::Need;
use dungeon_load::__private::{Bounds, LevelReport, Proof, Stage};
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

fn need(need: Need) -> Value {
    match need {
        Need::Health(health) => json!(health),
        Need::Never => Value::Null,
        _ => json!("unknown"),
    }
}

pub fn stage(stage: &Stage) -> Value {
    json!({
        "level": stage.name,
        "first": stage.first,
        "hp": stage.hp,
        "lowest_hp": stage.lowest_hp,
        "kept": stage.kept.iter().cloned().collect::<Value>(),
        "need": need(stage.need),
        "need_at_worst": need(stage.need_at_worst),
    })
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

/// The members that tell how a level stands.
pub fn verdict(
    level: Option<&LevelReport>,
    path: Option<&str>,
    ok: bool,
) -> Vec<(&'static str, Value)> {
    let bounds = level.and_then(|level| level.bounds);
    let no_proof = Proof::default();
    let proof = level.map_or(&no_proof, |level| &level.proof);
    let exact = |bounds: Option<Bounds>| json!(bounds.and_then(Bounds::exact));
    let at_least = |bounds: Option<Bounds>| json!(bounds.map(|bounds| bounds.at_least));
    let at_most = |bounds: Option<Bounds>| json!(bounds.and_then(|bounds| bounds.at_most));
    vec![
        ("level", json!(level.map(|level| &level.name))),
        ("path", json!(path)),
        ("ok", json!(ok)),
        ("min_hp", exact(bounds)),
        ("at_least", at_least(bounds)),
        ("at_most", at_most(bounds)),
        ("difficulty", json!(level.and_then(|level| level.difficulty.as_ref()))),
        ("steps", json!(proof.steps)),
        ("proven", json!(proof.held)),
        ("allowed", json!(level.map_or(&[][..], |level| &level.allowed))),
        ("parts", proof.stages.iter().map(stage).collect()),
        ("margin", exact(proof.margin)),
        ("margin_at_least", at_least(proof.margin)),
        ("margin_at_most", at_most(proof.margin)),
        ("tightest", json!(proof.tightest.as_ref().map(|tightest| tightest.0))),
        ("margin_without_optional", exact(proof.margin_without_optional)),
        ("margin_without_optional_at_least", at_least(proof.margin_without_optional)),
        ("margin_without_optional_at_most", at_most(proof.margin_without_optional)),
    ]
}

/// The line of a level, or of settings without one.
pub fn line(level: Option<&LevelReport>, diagnostics: &[Diagnostic]) -> String {
    let only_warns = diagnostics.iter().all(|said| said.severity() == Severity::Warning);
    let ok = level.map_or(only_warns, LevelReport::passed);
    let path = level.map_or(diagnostics.iter().find_map(Diagnostic::path), |it| it.path.as_deref());
    let list = diagnostics.iter().map(diagnostic).collect::<Vec<_>>().join(",");
    object(&verdict(level, path, ok), Some(("diagnostics", format!("[{list}]"))))
}
