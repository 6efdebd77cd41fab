//! What has changed since the last save under `--watch`, or since the check that `--since` names.

use std::collections::BTreeMap;

use dungeon_load::__private::{Bounds, LevelReport};
use dungeon_read::diagnostic::phrases::distinct_names;
use dungeon_read::diagnostic::site::Site;
use dungeon_read::files::text::decode;
use serde_json::Value;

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

/// An earlier check.
pub struct Earlier {
    pub standings: Standings,
    /// Whether the new check is of all that there is, so that a level which it lacks is gone.
    pub is_checked_whole: bool,
}

impl Standings {
    /// Reads a file of `check --json`. The error is a message.
    pub fn read(path: &str) -> Result<Self, String> {
        let fix = "write it with `dungeon check --json`";
        let bytes = std::fs::read(path)
            .map_err(|error| format!("`{path}` cannot be read ({error}): {fix}"))?;
        let text = decode(&bytes, path, Site::Call).map_err(|error| error.message().to_owned())?;
        let mut lines = Vec::new();
        for line in serde_json::Deserializer::from_str(&text.body).into_iter::<Value>() {
            let line = line.ok().filter(|line| line["ok"].is_boolean());
            lines.push(line.ok_or_else(|| format!("`{path}` is not the JSON of a check: {fix}"))?);
        }
        lines.retain(|line| line["level"].is_string());
        let mut levels: Vec<Vec<Value>> = Vec::new();
        for line in lines {
            let is_same_level = |other: &Value| {
                (&line["level"], &line["path"]) == (&other["level"], &other["path"])
                    && line["difficulty"] != other["difficulty"]
            };
            match levels.last_mut().filter(|known| known.iter().all(is_same_level)) {
                Some(known) => known.push(line),
                None => levels.push(vec![line]),
            }
        }
        let names = levels.iter().map(|lines| {
            (lines[0]["level"].as_str().unwrap_or_default(), lines[0]["path"].as_str())
        });
        let mut standings = Self::default();
        for (lines, name) in levels.iter().zip(distinct_names(&names.collect::<Vec<_>>())) {
            for line in lines {
                let health = |member: &str| u32::try_from(line[member].as_u64()?).ok();
                let bounds = health("at_least")
                    .map(|at_least| Bounds { at_least, at_most: health("at_most") });
                standings.insert(
                    &name,
                    line["difficulty"].as_str(),
                    line["ok"] == true,
                    bounds,
                    line["steps"].as_u64(),
                );
            }
        }
        Ok(standings)
    }

    pub fn add(&mut self, level: &LevelReport, name: &str) {
        self.insert(
            name,
            level.difficulty.as_deref(),
            level.passed(),
            level.bounds,
            level.proof.steps,
        );
    }

    fn insert(
        &mut self,
        name: &str,
        difficulty: Option<&str>,
        has_passed: bool,
        bounds: Option<Bounds>,
        steps: Option<u64>,
    ) {
        let name =
            difficulty.map_or(name.to_owned(), |difficulty| format!("{name} on {difficulty}"));
        // Several rules files may have levels of one name and one path. They come in the same order each time.
        let mut key = name.clone();
        for number in 2.. {
            if !self.0.contains_key(&key) {
                break;
            }
            key = format!("{name}, number {number}");
        }
        let verdict = if has_passed { "ok" } else { "FAIL" };
        self.0.insert(key, Standing { verdict, min_hp: bounds.map(summary::health), steps });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A line for each level that has changed, such as "crypt: min_hp 3 → 7".
    pub fn since(&self, earlier: &Earlier) -> Vec<String> {
        let before = &earlier.standings;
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
                .filter(|name| earlier.is_checked_whole && !self.0.contains_key(*name))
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
