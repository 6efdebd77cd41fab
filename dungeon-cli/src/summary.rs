//! The line that `dungeon check` prints for each level.

use dungeon_level::Need;
use dungeon_load::__private::{LevelReport, Report, Stage};

use crate::terminal;

fn label(passed: bool, name: &str) -> String {
    format!(
        "{} {}",
        if passed { "ok  " } else { "FAIL" },
        if name.is_empty() { "the level" } else { name }
    )
}

/// "1 step" or "2 steps".
pub fn steps(count: u64) -> String {
    format!("{count} step{}", if count == 1 { "" } else { "s" })
}

/// "; proven: winnable, no soft_locks", or nothing.
fn proven(held: &[&str]) -> String {
    let phrase = |&word: &&str| match word {
        "winnable" | "expect_hp" | "expect_margin" => word.to_owned(),
        "optional" => "winnable without optional rooms".to_owned(),
        "retry_hp" => "no save is ever lost".to_owned(),
        "required" => "required rooms".to_owned(),
        "easier_than_previous" => format!("not {word}"),
        _ => format!("no {word}"),
    };
    let phrases: Vec<String> = held.iter().map(phrase).collect();
    if phrases.is_empty() { String::new() } else { format!("; proven: {}", phrases.join(", ")) }
}

/// "; failed: expect_hp, soft_locks", or nothing if there are no words.
fn listed(label: &str, words: &[&str]) -> String {
    if words.is_empty() { String::new() } else { format!("; {label}: {}", words.join(", ")) }
}

/// The words of one kind that a level has on any difficulty, each once.
fn on_any(
    on_each: &[LevelReport],
    words: fn(&LevelReport) -> &[&'static str],
) -> Vec<&'static str> {
    let mut all = Vec::new();
    for word in on_each.iter().flat_map(words) {
        if !all.contains(word) {
            all.push(*word);
        }
    }
    all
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
    let checks = listed("failed", &level.proof.failed)
        + &proven(&level.proof.held)
        + &listed("allowed", &level.allowed);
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
        Self {
            label_width: names
                .iter()
                .map(|name| width(&label(true, name)))
                .max()
                .unwrap_or(0)
                .max(width("min_hp")),
            cell_width: cells.max().unwrap_or(0),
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
        let mut held = on_each[0].proof.held.clone();
        held.retain(|word| on_each.iter().all(|level| level.proof.held.contains(word)));
        let checks = listed("failed", &on_any(on_each, |level| &level.proof.failed))
            + &proven(&held)
            + &listed("allowed", &on_any(on_each, |level| &level.allowed));
        let row = self.columns(&label, on_each.iter().map(cell)) + &checks.replacen(';', " ", 1);
        row.trim_end().to_owned()
    }
}
