//! `dungeon report`: one page with every level, which needs no server and loads nothing.
//!
//! The page is `page.html` with `page.css` and the files of `script`. All that it shows is in *records*, which
//! are lines of JSON that name each other by their numbers. Each is written as soon as it is known, and the
//! script parses it only when it is needed. What a record holds enters the page only as text.

mod art;
mod map;
mod walks;

use std::fs::canonicalize;
use std::io::{self, BufWriter, StdoutLock, Write};

use dungeon_load::__private::{
    self as pipeline, Candidate, Count, DraftedLevel, LevelReport, Purpose,
};
use dungeon_read::Severity;
use dungeon_read::diagnostic::phrases::distinct_names;
use dungeon_read::files::store::Disk;
use serde_json::{Value, json};

use crate::changes::LastFigures;
use crate::check::{self, Selection};
use crate::names::ThingNames;
use crate::plan::{self, Stop};
use crate::{json, summary, terminal};
use art::Images;

macro_rules! script {
    ($($file:ident)*) => { concat!($(include_str!(concat!("script/", stringify!($file), ".js"))),*) };
}

/// The files share one scope, and each may use those before it as soon as it is loaded.
const SCRIPT: &str = script! {
    dom data address charts overview campaign walk art camera sheets layer paint board story room
    level input main
};

/// Where the records go. After a failure it writes no more, but the levels are still judged.
struct Records {
    out: BufWriter<StdoutLock<'static>>,
    count: usize,
    outcome: io::Result<()>,
}

impl Records {
    fn write(&mut self, text: &str) {
        if self.outcome.is_ok() {
            self.outcome = self.out.write_all(text.as_bytes());
        }
    }

    /// Gives the number of the record.
    fn add(&mut self, record: &Value) -> usize {
        // In JSON a `<` can only be in a string, where its escape means the same and ends no element.
        self.write(&(record.to_string().replace('<', "\\u003c") + "\n"));
        self.count += 1;
        self.count - 1
    }
}

/// What is kept of a level on one difficulty, once its map and its art are written.
#[derive(Default)]
struct Drawn {
    map: Option<usize>,
    art: Option<usize>,
    names: ThingNames,
}

/// Gives whether all passed.
pub fn run(selection: &Selection) -> Result<bool, Stop> {
    let since = selection.earlier()?;
    let setups = selection.setups(&Disk)?;
    let page = include_str!("page.html").replace("/* page.css */", include_str!("page.css"));
    let (head, tail) = page.split_once("/* records */").unwrap_or_default();
    let mut records =
        Records { out: BufWriter::new(io::stdout().lock()), count: 0, outcome: Ok(()) };
    records.write(head);

    let mut images = Images::default();
    let mut general = Vec::new();
    let mut levels = Vec::new();
    for setup in setups {
        let mut arms = Vec::new();
        for variant in &setup.variants {
            let legend = variant.settings.legend().arms.iter();
            arms.push(legend.map(|arm| setup.spelling(arm).unwrap_or_default()).collect());
        }
        let mut drawn = Vec::new();
        let report = pipeline::run(setup, Count::All, &mut plan::access(&Disk), &mut |levels| {
            let wanted = levels.iter().filter(|level| level.is_wanted);
            drawn.extend(wanted.map(|level| draw(level, &arms, &mut images, &mut records)));
            check::solve(levels, Purpose::Playthrough)
        });
        general.extend(report.general());
        levels.extend(report.levels.into_iter().zip(drawn));
    }

    let names = levels.iter().map(|(on_each, _)| (&*on_each[0].name, on_each[0].path.as_deref()));
    let names = distinct_names(&names.collect::<Vec<_>>());
    let standings = LastFigures::of(levels.iter().flat_map(|level| &level.0));
    let mut passed = general.iter().all(|said| said.severity() == Severity::Warning);
    let mut numbers = Vec::new();
    for ((on_each, drawn), name) in levels.into_iter().zip(&names) {
        let mut entries = Vec::new();
        for (level, drawn) in on_each.iter().zip(&drawn) {
            passed &= level.passed();
            entries.push(entry(level, name, drawn, &mut records));
        }
        numbers.push(records.add(&entries.into()));
    }
    let path = canonicalize(selection.paths.first().map_or(".", String::as_str));
    let folder = path.iter().flat_map(|path| path.ancestors()).find(|path| path.is_dir());
    records.add(&json!({
        "folder": folder.and_then(|folder| folder.file_name()?.to_str()),
        "passed": passed,
        "levels": numbers,
        "images": images.urls,
        "general": general.iter().map(walks::said).collect::<Value>(),
        "changes": since.map(|before| standings.since(&before)),
    }));
    records.write(&tail.replace("/* script */", SCRIPT));
    terminal::unless_closed(records.outcome.and_then(|()| records.out.flush()))?;
    Ok(passed)
}

/// Writes a level's art, and its map on each difficulty. `arms` has the text of each difficulty's legend.
fn draw(
    level: &DraftedLevel<'_>,
    arms: &[Vec<String>],
    images: &mut Images,
    records: &mut Records,
) -> Vec<Drawn> {
    let drafts = Vec::from_iter(level.candidates.iter().flat_map(|candidate| &candidate.draft));
    let art = art::of(&drafts, images).map(|art| records.add(&art));
    let drawn =
        level.candidates.iter().zip(arms).map(|(Candidate { draft, variant, .. }, arms)| {
            draft.as_ref().map_or_else(Drawn::default, |draft| Drawn {
                map: Some(records.add(&map::of(draft, variant.settings.rules(), arms))),
                art,
                names: ThingNames::of(draft),
            })
        });
    drawn.collect()
}

/// What the overview knows of one level on one difficulty.
fn entry(level: &LevelReport, name: &str, drawn: &Drawn, records: &mut Records) -> Value {
    json!({
        "name": if name.is_empty() { "the level" } else { name },
        "difficulty": level.difficulty,
        "ok": level.passed(),
        "minHp": level.bounds.map(|bounds| (bounds.at_least, bounds.at_most)),
        "margin": level.proof.margin.map(|bounds| (bounds.at_least, bounds.at_most)),
        "steps": level.proof.steps,
        "line": summary::line(level, name),
        "stages": level.proof.stages.iter().map(json::stage).collect::<Value>(),
        "map": drawn.map,
        "art": drawn.art,
        "walks": records.add(&walks::of(level, &drawn.names)),
    })
}
