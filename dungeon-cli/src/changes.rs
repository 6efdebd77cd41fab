//! What `--watch` says has changed since the last save.

use std::collections::BTreeMap;

use dungeon_load::__private::LevelReport;

use crate::summary;

/// What is compared of one level on one difficulty.
struct Standing {
    verdict: &'static str,
    min_hp: Option<String>,
    steps: Option<u64>,
}

/// How each level stood after the last check, by its name and its difficulty.
#[derive(Default)]
pub struct Standings(BTreeMap<String, Standing>);

impl Standings {
    pub fn add(&mut self, level: &LevelReport, name: &str) {
        let name = level
            .difficulty
            .as_ref()
            .map_or(name.to_owned(), |difficulty| format!("{name} on {difficulty}"));
        let verdict = if level.passed() { "ok" } else { "FAIL" };
        self.0.insert(
            name,
            Standing {
                verdict,
                min_hp: level.bounds.map(summary::health),
                steps: level.proof.steps,
            },
        );
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A line for each level that has changed, such as "crypt: min_hp 3 → 7".
    pub fn since(&self, before: &Self) -> Vec<String> {
        let mut lines = Vec::new();
        for (name, now) in &self.0 {
            let Some(was) = before.0.get(name) else {
                lines.push(format!("{name}: new"));
                continue;
            };
            let changes = [
                change("", Some(was.verdict), Some(now.verdict)),
                change("min_hp ", was.min_hp.as_ref(), now.min_hp.as_ref()),
                change("steps ", was.steps, now.steps),
            ];
            let changes: Vec<String> = changes.into_iter().flatten().collect();
            lines.extend((!changes.is_empty()).then(|| format!("{name}: {}", changes.join(", "))));
        }
        lines.extend(
            before
                .0
                .keys()
                .filter(|name| !self.0.contains_key(*name))
                .map(|name| format!("{name}: gone")),
        );
        lines
    }
}

fn change<T: PartialEq + std::fmt::Display>(
    label: &str,
    was: Option<T>,
    now: Option<T>,
) -> Option<String> {
    was.zip(now).filter(|(was, now)| was != now).map(|(was, now)| format!("{label}{was} → {now}"))
}
