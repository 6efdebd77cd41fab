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

impl From<Mistakes> for Findings {
    fn from(mistakes: Mistakes) -> Self {
        Self { mistakes, warnings: Vec::new() }
    }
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
pub type OnDifficulty<'a> = (Option<&'a str>, Findings);

/// Gives each mistake once, with a note of the difficulties on which it occurs. One that occurs on all
/// of them gets that note only with `always_names`.
pub fn merge(all: &[OnDifficulty<'_>], always_names: bool) -> Findings {
    if let [(None, only)] = all {
        return only.clone();
    }
    let mut merged = Mistakes::default();
    for (index, (_, findings)) in all.iter().enumerate() {
        for mistake in &findings.mistakes.shown {
            let has_it = |variant: &&OnDifficulty<'_>| {
                variant.1.mistakes.shown.iter().any(|other| is_same(mistake, other))
            };
            if all[..index].iter().any(|earlier| has_it(&earlier)) {
                continue;
            }
            let names: Vec<String> = all
                .iter()
                .filter(has_it)
                .filter_map(|variant| variant.0.map(str::to_owned))
                .collect();
            let noun = if names.len() == 1 { "difficulty" } else { "difficulties" };
            let is_named = !names.is_empty() && (always_names || names.len() < all.len());
            let note = if is_named {
                format!("on the {noun} {}", list(&names, "and"))
            } else {
                String::new()
            };
            merged.push(mistake.clone().note(note));
        }
    }
    merged.more += all.iter().map(|variant| variant.1.mistakes.more).max().unwrap_or(0);
    merged.into()
}

/// Whether two diagnostics say the same. Their excerpts may differ, since those show the effects.
fn is_same(a: &Diagnostic, b: &Diagnostic) -> bool {
    let is_help = |note: &&Note| matches!(note, Note::Help(_));
    let (a, b) = (&a.0, &b.0);
    (&a.message, a.site, &a.position) == (&b.message, b.site, &b.position)
        && a.notes.iter().filter(is_help).eq(b.notes.iter().filter(is_help))
}
