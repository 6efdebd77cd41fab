//! What a load found.

use dungeon_core::{Diagnosis, LevelBuf};

use super::Bounds;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::mistakes::{MOST_SHOWN, Mistakes};

/// Errors and warnings.
#[derive(Debug, Default)]
pub struct Findings {
    /// The errors.
    pub mistakes: Mistakes,
    /// The warnings.
    pub warnings: Vec<Diagnostic>,
}

impl Findings {
    /// The errors to show, and then the warnings.
    #[must_use]
    pub fn into_list(self) -> Vec<Diagnostic> {
        let mut list = self.mistakes.into_report();
        list.extend(self.warnings);
        list
    }
}

/// What was found about one level.
#[derive(Debug)]
pub struct LevelReport {
    /// Its name, after that of its world if its project has several.
    pub name: String,
    /// Its file.
    pub path: Option<String>,
    /// The level, if it was wanted and has an answer.
    pub level: Option<LevelBuf>,
    /// What is known of its `min_hp`.
    pub bounds: Option<Bounds>,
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
    /// The levels in order.
    pub levels: Vec<LevelReport>,
}

impl Report {
    /// The levels, and all that is wrong in one list.
    #[must_use]
    pub fn flatten(self) -> (Vec<LevelBuf>, Findings) {
        let mut levels = Vec::new();
        let mut all = self.findings;
        for LevelReport { level, findings, .. } in self.levels {
            levels.extend(level);
            all.mistakes.append(findings.mistakes);
            all.warnings.extend(findings.warnings);
        }
        all.warnings.truncate(MOST_SHOWN);
        (levels, all)
    }
}
