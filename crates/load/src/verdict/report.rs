//! What a load found.

use dungeon_read::diagnostic::findings::{Findings, merge};
use dungeon_read::diagnostic::mistakes::MOST_SHOWN;
use dungeon_solve::{Diagnosis, LevelBuf};

use super::{Bounds, Proof};

/// What was found about one level on one difficulty.
#[derive(Debug)]
pub struct LevelReport {
    /// Its name, after that of its world if its project has several.
    pub name: String,
    /// Its file.
    pub path: Option<String>,
    /// Its difficulty, if the settings have any.
    pub difficulty: Option<String>,
    /// The level, if it was wanted and has an answer.
    pub level: Option<LevelBuf>,
    /// What is known of its `min_hp`.
    pub bounds: Option<Bounds>,
    /// What else is known of it.
    pub proof: Proof,
    /// The words in `allow` that have settled a doubt about it.
    pub allowed: Vec<&'static str>,
    /// Why it fails, if it was solved.
    pub diagnosis: Option<Diagnosis>,
    /// What is wrong with it.
    pub findings: Findings,
}

impl LevelReport {
    /// Whether it was solved, and passed every check.
    #[must_use]
    pub fn passed(&self) -> bool {
        self.bounds.is_some() && self.findings.mistakes.is_empty()
    }
}

/// What was found about the settings and each level.
#[derive(Debug)]
pub struct Report {
    /// What is wrong with the settings, or with several levels at once.
    pub findings: Findings,
    /// The levels in order, each on every difficulty.
    pub levels: Vec<Vec<LevelReport>>,
}

impl Report {
    /// The levels, and all that is wrong in one list.
    pub fn flatten(self) -> (Vec<LevelBuf>, Findings) {
        let mut levels = Vec::new();
        let mut all = self.findings;
        for on_each in self.levels {
            all.append(findings_of(&on_each));
            for report in on_each {
                levels.extend(report.level);
            }
        }
        all.warnings.truncate(MOST_SHOWN);
        (levels, all)
    }
}

/// What is wrong with one level on any difficulty, with each diagnostic once.
pub fn findings_of(on_each: &[LevelReport]) -> Findings {
    let all: Vec<_> =
        on_each.iter().map(|variant| (variant.difficulty.as_deref(), &variant.findings)).collect();
    merge(&all, true)
}
