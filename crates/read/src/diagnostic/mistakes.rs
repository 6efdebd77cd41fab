//! The errors that a step has found.

use super::Diagnostic;
use super::phrases::count;

/// More mistakes than this are only counted.
pub const MOST_SHOWN: usize = 20;

/// The errors found so far.
#[derive(Clone, Debug, Default)]
pub struct Mistakes {
    pub shown: Vec<Diagnostic>,
    pub(super) more: usize,
    /// How many only followed from others.
    echoes: usize,
}

impl Mistakes {
    /// Whether there are none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn count(&self) -> usize {
        self.shown.len() + self.more + self.echoes
    }

    /// Whether further mistakes are only counted.
    pub(crate) fn is_full(&self) -> bool {
        self.shown.len() == MOST_SHOWN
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

    /// Words the mistake only if it will be shown.
    pub fn push_with(&mut self, word: impl FnOnce() -> Diagnostic) {
        if self.is_full() {
            self.more += 1;
            return;
        }
        match word() {
            echo if echo.message().is_empty() => self.echoes += 1,
            mistake => self.shown.push(mistake),
        }
    }

    pub fn append(&mut self, others: Self) {
        for mistake in others.shown {
            self.push(mistake);
        }
        self.more += others.more;
        self.echoes += others.echoes;
    }

    /// Gives the value of a step that went well, and keeps the mistakes of one that did not.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|others| self.append(others.into())).ok()
    }

    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.is_empty() { Ok(value) } else { Err(self) }
    }

    /// Those to show. The last one counts the rest.
    #[must_use]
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
