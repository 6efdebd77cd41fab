//! A level's route and its errors, as the page steps through them.

use dungeon_level::Pos;
use dungeon_load::__private::LevelReport;
use dungeon_read::{Diagnostic, Severity};
use dungeon_solve::LevelBuf;
use serde_json::{Value, json};

use crate::json;
use crate::names::ThingNames;
use crate::story::{self, Story};

/// A longer walk is cut off.
const MOST_STEPS: usize = 20_000;

pub fn of(report: &LevelReport, names: &ThingNames) -> Value {
    let level = report.level.as_ref().map(LevelBuf::as_level);
    let route = level.map(|level| {
        let steps = level.route().take(MOST_STEPS + 2);
        let rooms: Vec<Pos> = steps.clone().map(|step| step.at).collect();
        let mut route =
            walk(&rooms, |rooms| Some(story::of_route(level, names, rooms.len(), usize::MAX)));
        route["hp"] = steps.take(MOST_STEPS + 1).map(|step| step.hp).collect();
        route
    });
    let problem = |diagnostic: &Diagnostic| {
        let mut problem = said(diagnostic);
        let rooms = diagnostic.route().filter(|rooms| !rooms.is_empty());
        problem["walk"] =
            rooms.map(|rooms| walk(rooms, |rooms| story::of_walk(level?, names, rooms))).into();
        problem["room"] = json!(diagnostic.room());
        problem["edits"] = diagnostic.edits().iter().map(json::edit).collect();
        problem
    };
    let problems: Value = report.mistakes.clone().into_report().iter().map(problem).collect();
    json!({ "route": route, "problems": problems })
}

/// An error or a warning.
pub fn said(diagnostic: &Diagnostic) -> Value {
    json!({ "text": diagnostic.to_string(), "isWarning": diagnostic.severity() == Severity::Warning })
}

/// `tell` gives the story of those of the rooms that are kept.
fn walk(rooms: &[Pos], tell: impl Fn(&[Pos]) -> Option<Story>) -> Value {
    let kept = &rooms[..rooms.len().min(MOST_STEPS + 1)];
    let Story { lines, turns } = tell(kept).unwrap_or_default();
    json!({
        "rooms": kept,
        "isCut": kept.len() < rooms.len(),
        "story": lines.iter().map(|line| json!([line.step, line.words, line.held])).collect::<Value>(),
        "turns": turns,
    })
}
