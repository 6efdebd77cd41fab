//! `dungeon report`: one page with every level, which needs no server and loads nothing.
//!
//! The page is `page.html` with `page.css` and `page.js`. All that it shows is in one JSON value, which the
//! script writes into the page only as text.

mod art;
mod map;

use std::io::{Write, stdout};

use dungeon_load::__private::{self as pipeline, Candidate, Count, LevelReport, Purpose};
use dungeon_read::Diagnostic;
use dungeon_read::diagnostic::phrases::distinct_names;
use dungeon_read::files::store::Disk;
use dungeon_read::settings::setup::Variant;
use serde_json::{Value, json};

use crate::changes::{Earlier, Standings};
use crate::names::ThingNames;
use crate::plan::{self, RulesChoice, Stop};
use crate::{check, json, playthrough, summary, terminal};
use art::Images;

/// A longer route is cut off.
const MOST_STEPS: usize = 20_000;

/// Gives whether all passed.
pub fn run(paths: &[String], rules: &RulesChoice, since: Option<&Earlier>) -> Result<bool, Stop> {
    let mut images = Images::default();
    let mut general = Vec::new();
    let mut levels = Vec::new();
    for setup in check::setups(paths, rules, &Disk)? {
        let spelt = |variant: &Variant| -> Vec<String> {
            let arms = variant.settings.legend().arms.iter();
            arms.map(|arm| setup.spelling(arm).unwrap_or_default()).collect()
        };
        let mut drawn = Vec::new();
        let report =
            pipeline::run(setup.clone(), Count::All, &mut plan::access(&Disk), &mut |levels| {
                for level in levels.iter().filter(|level| level.is_wanted) {
                    let mut drafts = level.candidates.iter().flat_map(|candidate| &candidate.draft);
                    let art = drafts.next().map(|draft| art::of(draft, &mut images));
                    let draw = |Candidate { draft, variant, .. }: &Candidate<'_>| {
                        draft
                            .as_ref()
                            .map(|draft| (map::of(draft, &spelt(variant)), ThingNames::of(draft)))
                    };
                    drawn.push((art, level.candidates.iter().map(draw).collect::<Vec<_>>()));
                }
                check::solve(levels, Purpose::Playthrough)
            });
        general.extend(report.general());
        levels.extend(report.levels.into_iter().zip(drawn));
    }

    let names = levels.iter().map(|(on_each, _)| (&*on_each[0].name, on_each[0].path.as_deref()));
    let names = distinct_names(&names.collect::<Vec<_>>());
    let standings = Standings::of(levels.iter().flat_map(|level| &level.0));
    let mut passed = general.iter().all(|said| said.severity() == dungeon_read::Severity::Warning);
    let (mut entries, mut arts) = (Vec::new(), Vec::new());
    for ((on_each, (art, drawn)), name) in levels.into_iter().zip(&names) {
        for (level, drawn) in on_each.iter().zip(drawn) {
            passed &= level.passed();
            entries.push(entry(level, name, arts.len(), drawn));
        }
        arts.push(art);
    }
    let data = json!({
        "levels": entries,
        "arts": arts,
        "images": images.into_urls(),
        "general": general.iter().map(Diagnostic::to_string).collect::<Value>(),
        "changes": since.map(|before| standings.since(before)),
    });
    terminal::unless_closed(stdout().write_all(page(&data).as_bytes()))?;
    Ok(passed)
}

/// One level on one difficulty. `index` counts the levels, and is that of its art.
fn entry(
    level: &LevelReport,
    name: &str,
    index: usize,
    drawn: Option<(Value, ThingNames)>,
) -> Value {
    let (map, names) = drawn.unzip();
    let problem = |said: &Diagnostic| {
        json!({
            "text": said.to_string(),
            "room": said.room(),
            "walk": said.route().map(|walk| &walk[..walk.len().min(MOST_STEPS)]),
            "edits": said.edits().iter().map(json::edit).collect::<Value>(),
        })
    };
    let route = level.level.as_ref().zip(names.as_ref()).map(|(solved, names)| {
        let solved = solved.as_level();
        let steps = || solved.route().take(MOST_STEPS);
        let told = playthrough::story(solved, names, MOST_STEPS, MOST_STEPS);
        json!({
            "rooms": steps().map(|step| step.at.0 * solved.cols() + step.at.1).collect::<Value>(),
            "hp": steps().map(|step| step.hp).collect::<Value>(),
            "story": told.iter().map(|line| json!([line.step, line.words, line.held])).collect::<Value>(),
        })
    });
    json!({
        "name": if name.is_empty() { "the level" } else { name },
        "index": index,
        "difficulty": level.difficulty,
        "ok": level.passed(),
        "health": level.bounds.map(|bounds| bounds.to_string()),
        "hp": level.bounds.map(|bounds| bounds.at_most.unwrap_or(bounds.at_least)),
        "steps": level.proof.steps,
        "line": summary::line(level, name),
        "problems": level.mistakes.clone().into_report().iter().map(problem).collect::<Value>(),
        "map": map,
        "route": route,
    })
}

fn page(data: &Value) -> String {
    // In JSON a `<` can only be in a string, where its escape means the same and ends no element.
    let data = data.to_string().replace('<', "\\u003c");
    include_str!("page.html")
        .replace("/* page.css */", include_str!("page.css"))
        .replace("/* page.js */", include_str!("page.js"))
        .replacen("/* data */", &data, 1)
}
