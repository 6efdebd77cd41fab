//! `dungeon show`.

use std::io::{Write, stdout};

use dungeon_load::__private::{self as pipeline, Count, Purpose};
use dungeon_read::files::store::Disk;

use crate::names::ThingNames;
use crate::plan::{self, Plan, RulesChoice, Stop};
use crate::{check, playthrough, terminal};

/// Gives whether the level passed.
pub fn run(
    path: Option<String>,
    rules: &RulesChoice,
    level: Option<String>,
    svg: bool,
) -> Result<bool, Stop> {
    let Plan { requests, notes } = plan::plan(path.as_slice(), rules, &Disk)?;
    notes.iter().for_each(|note| terminal::say(note));
    let Ok([mut request]) = <[_; 1]>::try_from(requests) else {
        return Err(Stop::WrongCall(
            "several `.dungeon` files could be meant: name one, or choose with `--rules FILE`"
                .to_owned(),
        ));
    };
    request.level = level;
    let mut setup = plan::resolve(&request, &Disk);
    setup.need_one_difficulty("--difficulty NAME");
    plan::dropped_checks(&request, &setup, &Disk).iter().for_each(|note| terminal::say(note));
    let mut drawing = None;
    let mut names = ThingNames::default();
    let report = pipeline::run(setup, Count::One, &mut plan::access(&Disk), &mut |levels| {
        let wanted = levels.iter().find(|level| level.is_wanted);
        if let Some(draft) = wanted.and_then(|level| level.candidates[0].draft.as_ref()) {
            (drawing, names) = (draft.drawing(), ThingNames::of(draft));
        }
        check::solve(levels, Purpose::Level)
    });
    let picture = report.levels.iter().flatten().next().and_then(|shown| {
        match (&shown.diagnosis, &shown.level) {
            (Some(diagnosis), _) if svg => Some(diagnosis.svg()?.to_string()),
            (_, Some(level)) if svg => Some(level.as_level().svg().to_string()),
            (_, Some(level)) => Some(playthrough::of(level.as_level(), drawing.as_deref(), &names)),
            (_, None) => drawing
                .as_deref()
                .filter(|_| !svg)
                .map(|drawing| playthrough::in_turn(drawing, &names)),
        }
    });
    let warnings = report.warnings.clone();
    let errors = report.into_levels().err().unwrap_or_default();
    let passed = errors.is_empty();
    terminal::diagnose(&[errors, warnings].concat());
    terminal::unless_closed(stdout().write_all(picture.unwrap_or_default().as_bytes()))?;
    Ok(passed)
}
