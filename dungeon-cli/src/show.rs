//! `dungeon show`.

use std::io::{Write, stdout};

use dungeon_load::__private::{self as pipeline, Count, Purpose};
use dungeon_read::diagnostic::phrases::{choices, quoted};
use dungeon_read::files::store::Disk;
use dungeon_read::settings::values::is_called;

use crate::names::ThingNames;
use crate::plan::{self, RulesChoice, Stop};
use crate::{check, playthrough, terminal};

/// Gives whether the level passed.
pub fn run(
    path: Option<String>,
    rules: &RulesChoice,
    level: Option<String>,
    svg: bool,
) -> Result<bool, Stop> {
    let requests = plan::plan(path.as_slice(), rules, &Disk)?;
    let Ok([mut request]) = <[_; 1]>::try_from(requests) else {
        let message =
            "several `.dungeon` files could be meant: name one, or choose with `--rules FILE`";
        return Err(Stop::WrongCall(message.to_owned()));
    };
    // A level of a campaign cannot be played alone, so the whole is solved.
    let is_campaign = plan::resolve(&request, &Disk).settings().is_campaign();
    let part_name = level.clone().filter(|_| is_campaign);
    request.level = level.filter(|_| !is_campaign);
    let mut setup = plan::resolve(&request, &Disk);
    setup.need_one_difficulty("--difficulty NAME");
    let mut drawing = None;
    let mut part = None;
    let mut names = ThingNames::default();
    let report = pipeline::run(setup, Count::One, &mut plan::access(&Disk), &mut |levels| {
        let wanted = levels.iter().find(|level| level.is_wanted);
        if let Some(draft) = wanted.and_then(|level| level.candidates[0].draft.as_ref()) {
            (drawing, names) = (draft.drawing(), ThingNames::of(draft));
            let mut stages = draft.stages().zip(&draft.blueprint.mechanics.parts);
            let named = stages.find(|(_, part)| {
                part_name.as_ref().is_some_and(|name| is_called(&part.name, name))
            });
            if let Some(((stage, _), placed)) = named {
                (drawing, part) = (stage.drawing(), Some(placed.clone()));
            }
        }
        check::solve(levels, Purpose::Level)
    });
    let parts: Vec<String> = names.parts.iter().map(|part| part.name.clone()).collect();
    let is_whole = |name: &String| report.levels.iter().flatten().any(|whole| whole.name == *name);
    if let Some(name) =
        part_name.filter(|name| part.is_none() && !parts.is_empty() && !is_whole(name))
    {
        let (name, known) = (quoted(&name), choices(&name, &parts, "levels"));
        return Err(Stop::WrongCall(format!("the campaign has no level {name}: {known}")));
    }
    let picture = report.levels.iter().flatten().next().and_then(|shown| {
        match (&shown.diagnosis, &shown.level) {
            (Some(diagnosis), _) if svg => Some(diagnosis.svg()?.to_string()),
            (_, Some(level)) if svg => Some(level.as_level().svg().to_string()),
            (_, Some(level)) => Some(match &part {
                Some(part) => playthrough::of_part(level.as_level(), part, drawing.take(), &names),
                None => playthrough::of(level.as_level(), drawing.as_deref(), &names),
            }),
            (_, None) if svg => None,
            (_, None) if part.is_some() => Some(playthrough::numbered(drawing.as_deref()?)),
            (_, None) => Some(playthrough::in_turn(drawing.as_deref()?, &names)),
        }
    });
    let warnings = report.warnings.clone();
    let errors = report.into_levels().err().unwrap_or_default();
    let passed = errors.is_empty();
    terminal::diagnose(&[errors, warnings].concat());
    terminal::unless_closed(stdout().write_all(picture.unwrap_or_default().as_bytes()))?;
    Ok(passed)
}
