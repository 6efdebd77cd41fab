//! Errors and warnings together, and how those of several difficulties become one list.

use super::mistakes::Mistakes;
use super::phrases::list;
use super::{Diagnostic, Note};

/// Errors and warnings.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// The errors.
    pub mistakes: Mistakes,
    /// The warnings.
    pub warnings: Vec<Diagnostic>,
}

impl Findings {
    pub fn append(&mut self, mut others: Self) {
        self.mistakes.append(others.mistakes);
        self.warnings.append(&mut others.warnings);
    }

    /// The errors to show, and then the warnings.
    #[must_use]
    pub fn into_list(self) -> Vec<Diagnostic> {
        let mut list = self.mistakes.into_report();
        list.extend(self.warnings);
        list
    }
}

/// What was found on one difficulty, or in settings that have none.
pub type OnDifficulty<'a> = (Option<&'a str>, &'a Findings);

/// Gives each diagnostic once, with a note of the difficulties on which it occurs. One that occurs
/// on all of them gets that note only if it is an error and `always_names` is set.
pub fn merge(all: &[OnDifficulty<'_>], always_names: bool) -> Findings {
    if let [(None, only)] = all {
        return (*only).clone();
    }
    let mut merged = Findings::default();
    for mistake in distinct(all, |findings| &findings.mistakes.shown, always_names) {
        merged.mistakes.push(mistake);
    }
    merged.mistakes.more += all.iter().map(|variant| variant.1.mistakes.more).max().unwrap_or(0);
    merged.warnings = distinct(all, |findings| &findings.warnings, false);
    merged
}

fn distinct(
    all: &[OnDifficulty<'_>],
    pick: fn(&Findings) -> &Vec<Diagnostic>,
    always_names: bool,
) -> Vec<Diagnostic> {
    let mut distinct = Vec::new();
    for (index, (_, findings)) in all.iter().enumerate() {
        for diagnostic in pick(findings) {
            let has_it = |variant: &OnDifficulty<'_>| {
                pick(variant.1).iter().any(|other| is_same(diagnostic, other))
            };
            if all[..index].iter().any(has_it) {
                continue;
            }
            let mut names = Vec::new();
            for variant in all.iter().filter(|variant| has_it(variant)) {
                names.extend(variant.0.map(str::to_owned));
            }
            let noun = if names.len() == 1 { "difficulty" } else { "difficulties" };
            let is_named = !names.is_empty() && (always_names || names.len() < all.len());
            let note = if is_named {
                format!("on the {noun} {}", list(&names, "and"))
            } else {
                String::new()
            };
            distinct.push(diagnostic.clone().note(note));
        }
    }
    distinct
}

/// Whether two diagnostics say the same. Their excerpts may differ, since those show the effects.
fn is_same(a: &Diagnostic, b: &Diagnostic) -> bool {
    let is_help = |note: &&Note| matches!(note, Note::Help(_));
    let (a, b) = (&a.0, &b.0);
    (&a.message, a.site, &a.position) == (&b.message, b.site, &b.position)
        && a.notes.iter().filter(is_help).eq(b.notes.iter().filter(is_help))
}
