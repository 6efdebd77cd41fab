//! The errors that a step has found.

use super::phrases::{count, list};
use super::{Diagnostic, Note};

/// More mistakes than this are only counted.
pub const MOST_SHOWN: usize = 20;

/// The errors found so far.
#[derive(Clone, Debug, Default)]
pub struct Mistakes {
    pub shown: Vec<Diagnostic>,
    more: usize,
}

impl Mistakes {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn count(&self) -> usize {
        self.shown.len() + self.more
    }

    /// Adds one.
    pub fn push(&mut self, mistake: Diagnostic) {
        self.push_with(|| mistake);
    }

    pub fn push_some(&mut self, mistake: Option<Diagnostic>) {
        if let Some(mistake) = mistake {
            self.push(mistake);
        }
    }

    /// Words the mistake only if it will be shown. One that only follows from another is dropped.
    pub fn push_with(&mut self, word: impl FnOnce() -> Diagnostic) {
        if self.shown.len() == MOST_SHOWN {
            self.more += 1;
        } else {
            self.shown.extend(Some(word()).filter(|mistake| !mistake.message().is_empty()));
        }
    }

    pub fn append(&mut self, others: Self) {
        for mistake in others.shown {
            self.push(mistake);
        }
        self.more += others.more;
    }

    /// Gives the value of a step that went well, and keeps the mistakes of one that did not.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|others| self.append(others.into())).ok()
    }

    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.is_empty() { Ok(value) } else { Err(self) }
    }

    /// Those to show. The last one counts the rest.
    pub fn into_report(mut self) -> Vec<Diagnostic> {
        if let (Some(last), more @ 1..) = (self.shown.last(), self.more) {
            let more = count(more, "more mistake");
            self.shown.push(last.0.site.mistake(format!("and {more}: mend those above first")));
        }
        self.shown
    }
}

impl From<Diagnostic> for Mistakes {
    fn from(mistake: Diagnostic) -> Self {
        let mut mistakes = Self::default();
        mistakes.push(mistake);
        mistakes
    }
}

/// The mistakes on one difficulty, or in settings that have none.
pub type OnDifficulty<'a> = (Option<&'a str>, Mistakes);

/// Gives each mistake once, with a note of the difficulties on which it occurs. One that occurs on all
/// of them gets that note only with `always_names`.
pub fn merge(all: &[OnDifficulty<'_>], always_names: bool) -> Mistakes {
    if let [(None, only)] = all {
        return only.clone();
    }
    let mut merged = Mistakes::default();
    for (index, (_, mistakes)) in all.iter().enumerate() {
        for mistake in &mistakes.shown {
            let has_it = |variant: &&OnDifficulty<'_>| {
                variant.1.shown.iter().any(|other| is_same(mistake, other))
            };
            if all[..index].iter().any(|earlier| has_it(&earlier)) {
                continue;
            }
            let names = all.iter().filter(has_it).filter_map(|variant| variant.0);
            let names: Vec<String> = names.map(str::to_owned).collect();
            let noun = if names.len() == 1 { "difficulty" } else { "difficulties" };
            let is_named = !names.is_empty() && (always_names || names.len() < all.len());
            let note = is_named.then(|| format!("on the {noun} {}", list(&names, "and")));
            merged.push(mistake.clone().note(note.unwrap_or_default()));
        }
    }
    merged.more += all.iter().map(|variant| variant.1.more).max().unwrap_or(0);
    merged
}

/// Whether two diagnostics say the same. Their excerpts may differ, since those show the effects.
fn is_same(a: &Diagnostic, b: &Diagnostic) -> bool {
    let is_help = |note: &&Note| matches!(note, Note::Help(_));
    let (a, b) = (&a.0, &b.0);
    (&a.message, a.site, &a.position) == (&b.message, b.site, &b.position)
        && a.notes.iter().filter(is_help).eq(b.notes.iter().filter(is_help))
}
