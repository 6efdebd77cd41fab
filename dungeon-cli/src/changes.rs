//! What has changed since the last save under `--watch`, or since the check that `--since` names.

use std::collections::{BTreeMap, HashMap};

use dungeon_load::__private::{Bounds, LevelReport};
use dungeon_read::diagnostic::site::Site;
use dungeon_read::files::text::decode;
use serde_json::Value;

use crate::json;

/// What is compared of a level on one difficulty, or of one level of a campaign.
struct Figures {
    /// Each fact with its label. A file from an older version lacks some.
    facts: Vec<(&'static str, String)>,
    /// The checks that held.
    proven: Vec<String>,
    /// The levels of a campaign, if it has a route.
    parts: LastFigures,
}

/// How each level stood after the last check, by its name and its difficulty.
#[derive(Default)]
pub struct LastFigures(BTreeMap<String, Figures>);

/// An earlier check.
pub struct Earlier {
    pub standings: LastFigures,
    /// Whether the new check is of all that there is, so that a level which it lacks is gone.
    pub is_checked_whole: bool,
}

impl LastFigures {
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
        Ok(Self::of_lines(&lines))
    }

    pub fn of<'a>(levels: impl Iterator<Item = &'a LevelReport>) -> Self {
        let members =
            |level: &LevelReport| json::verdict(Some(level), level.path.as_deref(), level.passed());
        Self::of_lines(&Vec::from_iter(levels.map(members).map(Value::from_iter)))
    }

    /// A level is called by its file too if another on that difficulty has its name.
    fn of_lines(lines: &[Value]) -> Self {
        let mut counts = HashMap::new();
        for line in lines {
            *counts.entry((&line["level"], &line["difficulty"])).or_insert(0) += 1;
        }
        let mut standings = Self::default();
        for line in lines {
            let is_shared = counts[&(&line["level"], &line["difficulty"])] > 1;
            let mut name = line["level"].as_str().unwrap_or_default().to_owned();
            name.extend(
                line["path"].as_str().filter(|_| is_shared).map(|path| format!(" ({path})")),
            );
            name.extend(line["difficulty"].as_str().map(|difficulty| format!(" on {difficulty}")));
            standings.add_line(line, &name);
        }
        standings
    }

    /// Adds a level from its line of `check --json`.
    fn add_line(&mut self, line: &Value, name: &str) {
        let mut facts = vec![("", if line["ok"] == true { "ok" } else { "FAIL" }.to_owned())];
        for (label, prefix) in [
            ("margin ", "margin_"),
            ("margin without optional rooms ", "margin_without_optional_"),
            ("min_hp ", ""),
        ] {
            let Some(at_least) = line.get(format!("{prefix}at_least")) else { continue };
            let health = |value: &Value| u32::try_from(value.as_u64()?).ok();
            let at_most = health(&line[format!("{prefix}at_most")]);
            let bounds = health(at_least).map(|at_least| Bounds { at_least, at_most });
            facts.push((label, bounds.map_or("none".to_owned(), |bounds| bounds.to_string())));
        }
        facts.extend(line["steps"].as_u64().map(|steps| ("steps ", steps.to_string())));
        let words = line["proven"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let mut parts = Self::default();
        for (index, part) in line["parts"].as_array().into_iter().flatten().enumerate() {
            let name = part["level"].as_str().unwrap_or_default();
            parts.insert(name, Figures::of_part(index, part));
        }
        let proven = words.map(str::to_owned).collect();
        self.insert(name, Figures { facts, proven, parts });
    }

    /// Several levels may have one name and one path. They come in the same order each time.
    fn insert(&mut self, name: &str, standing: Figures) {
        let numbered = (2..).map(|number| format!("{name}, number {number}"));
        let key =
            [name.to_owned()].into_iter().chain(numbered).find(|key| !self.0.contains_key(key));
        self.0.insert(key.unwrap_or_default(), standing);
    }

    /// A line for each level that has changed, such as "crypt: min_hp 3 → 7".
    pub fn since(&self, earlier: &Earlier) -> Vec<String> {
        self.compared(&earlier.standings, earlier.is_checked_whole)
    }

    /// With `is_whole`, a level that is only in `before` is gone.
    fn compared(&self, before: &Self, is_whole: bool) -> Vec<String> {
        let mut lines = Vec::new();
        for (name, now) in &self.0 {
            let Some(was) = before.0.get(name) else {
                lines.push(format!("{name}: new"));
                continue;
            };
            let changes = now.changes_since(was);
            lines.extend((!changes.is_empty()).then(|| format!("{name}: {}", changes.join(", "))));
            if !now.parts.0.is_empty() && !was.parts.0.is_empty() {
                let of_parts = now.parts.compared(&was.parts, true);
                lines.extend(of_parts.iter().map(|line| format!("{name}, {line}")));
            }
        }
        let gone = before.0.keys().filter(|name| is_whole && !self.0.contains_key(*name));
        lines.extend(gone.map(|name| format!("{name}: gone")));
        lines
    }
}

impl Figures {
    fn of_part(index: usize, part: &Value) -> Self {
        let words = |value: &Value| match value {
            Value::Null => "never".to_owned(),
            Value::Object(items) if items.is_empty() => "nothing".to_owned(),
            Value::Object(items) => {
                let each = items.iter().map(|(item, count)| format!("{count} {item}"));
                each.collect::<Vec<_>>().join(" and ")
            }
            other => other.as_str().map_or(other.to_string(), str::to_owned),
        };
        let members = [
            ("need ", "need"),
            ("need_at_worst ", "need_at_worst"),
            ("health on entering ", "hp"),
            ("lowest ", "lowest_hp"),
            ("items ", "kept"),
        ];
        let mut facts = vec![("place ", (index + 1).to_string())];
        facts.extend(
            members.iter().filter_map(|(label, member)| Some((*label, words(part.get(member)?)))),
        );
        Self { facts, proven: Vec::new(), parts: LastFigures::default() }
    }

    fn changes_since(&self, was: &Self) -> Vec<String> {
        let change = |(label, now): &(&str, String)| {
            let (_, was) = was.facts.iter().find(|fact| fact.0 == *label)?;
            (was != now).then(|| format!("{label}{was} → {now}"))
        };
        let mut changes: Vec<String> = self.facts.iter().filter_map(change).collect();
        for (label, has, lacks) in [("no longer", was, self), ("now", self, was)] {
            let words = has.proven.iter().filter(|word| !lacks.proven.contains(word));
            changes.extend(words.map(|word| format!("`{word}` {label} proven")));
        }
        changes
    }
}
