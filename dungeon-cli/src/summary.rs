//! The line that `dungeon check` prints for each level.

use std::collections::HashSet;

use dungeon_level::Need;
use dungeon_load::__private::{LevelReport, Report, Stage};

use crate::terminal;

fn label(passed: bool, name: &str) -> String {
    let verdict = if passed { "ok  " } else { "FAIL" };
    format!("{verdict} {}", if name.is_empty() { "the level" } else { name })
}

/// "1 step" or "2 steps".
pub fn steps(count: u64) -> String {
    format!("{count} step{}", if count == 1 { "" } else { "s" })
}

/// "; failed: expect_hp; proven: winnable, no soft_locks", or less. A check has failed or is allowed if
/// that is so on any difficulty, and is proven if it is on all.
fn checks(on_each: &[LevelReport]) -> String {
    let phrase = |&word: &&str| match word {
        "winnable" | "expect_hp" | "expect_margin" => word.to_owned(),
        "optional" => "winnable without optional rooms".to_owned(),
        "retry_hp" => "no save is ever lost".to_owned(),
        "required" => "required rooms".to_owned(),
        "easier_than_previous" => format!("not {word}"),
        _ => format!("no {word}"),
    };
    let is_proven = |word: &&&str| on_each.iter().all(|level| level.proof.held.contains(word));
    let failed = on_each.iter().flat_map(|level| &level.proof.failed).map(ToString::to_string);
    let allowed = on_each.iter().flat_map(|level| &level.allowed).map(ToString::to_string);
    listed("failed", failed.collect())
        + &listed("proven", on_each[0].proof.held.iter().filter(is_proven).map(phrase).collect())
        + &listed("allowed", allowed.collect())
}

/// "; failed: expect_hp, soft_locks" with each phrase once, or nothing if there are none.
fn listed(label: &str, mut phrases: Vec<String>) -> String {
    let mut seen = HashSet::new();
    phrases.retain(|phrase| seen.insert(phrase.clone()));
    if phrases.is_empty() { String::new() } else { format!("; {label}: {}", phrases.join(", ")) }
}

/// "margin 3 at (2, 5), 1 without optional rooms", if the level has a margin.
fn margins(level: &LevelReport) -> Option<String> {
    let (_, place) = level.proof.tightest.as_ref()?;
    let skipping = level.proof.margin_without_optional;
    let skipping = skipping.map(|margin| format!(", {margin} without optional rooms"));
    Some(format!("margin {} at {place}{}", level.proof.margin?, skipping.unwrap_or_default()))
}

/// The `min_hp` if health matters, and the steps.
fn figures(level: &LevelReport) -> Vec<String> {
    let health = level.bounds.filter(|_| level.proof.has_health);
    let health = health.map(|bounds| format!("min_hp {bounds}"));
    health.into_iter().chain(level.proof.steps.map(steps)).collect()
}

/// The verdict on a level in settings without difficulties.
pub fn line(level: &LevelReport, name: &str) -> String {
    let figures = [Vec::from_iter(margins(level)), figures(level)].concat();
    let colon = if figures.is_empty() { "" } else { ": " };
    let checks = checks(std::slice::from_ref(level));
    terminal::one_line(&(label(level.passed(), name) + colon + &figures.join(", ") + &checks))
}

/// The lines below a verdict: the margins that a table has no room for, and for each level of a campaign
/// how the route enters it.
pub fn details(level: &LevelReport) -> Vec<String> {
    let on = level.difficulty.as_ref().map(|name| format!(" on {name}")).unwrap_or_default();
    let margins = margins(level).filter(|_| level.difficulty.is_some()).map(|margins| {
        terminal::one_line(&format!("    {on}: {margins}, {}", figures(level).join(", ")))
    });
    let words = |need| match need {
        Need::Health(health) => health.to_string(),
        Need::Never => "no health is enough".to_owned(),
        _ => "not known".to_owned(),
    };
    let line = |Stage { name, hp, lowest_hp, kept, need, need_at_worst, .. }: &Stage| {
        let item = |(item, count): &(String, u32)| format!(", {count} {item}");
        let kept: String = kept.iter().map(item).collect();
        terminal::one_line(&format!(
            "       {name}{on}: enters with {hp} health{kept}; lowest {lowest_hp}; need {}, at worst {}",
            words(*need),
            words(*need_at_worst)
        ))
    };
    margins.into_iter().chain(level.proof.stages.iter().map(line)).collect()
}

/// A table with a row for each level and a column for each difficulty. It shows the margins of settings
/// that have a `start_hp`, and otherwise `min_hp`.
pub struct DifficultyTable {
    label_width: usize,
    cell_width: usize,
}

/// A level's figure on one difficulty, with a `!` if it fails there.
fn cell(level: &LevelReport) -> String {
    let figure = if level.has_start_hp { level.proof.margin } else { level.bounds };
    figure.map_or("-".to_owned(), |bounds| bounds.to_string())
        + if level.passed() { " " } else { "!" }
}

impl DifficultyTable {
    /// What the marks of a failing level's row mean.
    pub const KEY: &str =
        "`!` marks a difficulty on which the level fails, and `-` one on which it has no figure";

    pub fn new(reports: &[Report], names: &[String]) -> Self {
        let width = |text: &str| text.chars().count();
        let levels = reports.iter().flat_map(|report| &report.levels).flatten();
        let cells = levels.filter_map(|level| {
            Some(width(&cell(level)).max(width(level.difficulty.as_ref()?) + 1))
        });
        let labels = names.iter().map(|name| width(&label(true, name)));
        Self {
            label_width: labels.fold(width("min_hp"), usize::max),
            cell_width: cells.fold(0, usize::max),
        }
    }

    fn columns(&self, first: &str, cells: impl Iterator<Item = String>) -> String {
        let cells: String = cells.map(|cell| format!(" {cell:>0$}", self.cell_width)).collect();
        terminal::one_line(&format!("{first:0$} {cells}", self.label_width))
    }

    pub fn heading(&self, on_each: &[LevelReport]) -> String {
        let names = on_each.iter().map(|level| level.difficulty.clone().unwrap_or_default() + " ");
        self.columns(if on_each[0].has_start_hp { "margin" } else { "min_hp" }, names)
            .trim_end()
            .to_owned()
    }

    pub fn row(&self, on_each: &[LevelReport], name: &str) -> String {
        let label = label(on_each.iter().all(LevelReport::passed), name);
        let checks = checks(on_each);
        let row = self.columns(&label, on_each.iter().map(cell)) + &checks.replacen(';', " ", 1);
        row.trim_end().to_owned()
    }
}
