//! Errors as plain data: a message, and the place in the call that it points at.

use std::fmt::Display;

/// More mistakes than this are only counted.
const MOST_SHOWN: usize = 20;

/// A place in the macro's input. `parse::Spans` knows its span.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Site {
    #[default]
    Call,
    Tokens(usize),
    /// A cell of the row at `Tokens(row)`.
    Cell {
        row: usize,
        col: usize,
    },
}

impl Site {
    /// A cell of the row that this site stands for.
    pub fn cell(self, col: usize) -> Self {
        match self {
            Self::Tokens(row) => Self::Cell { row, col },
            other => other,
        }
    }

    pub fn mistake(self, message: impl Display) -> Diagnostic {
        Diagnostic { site: self, message: message.to_string() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub site: Site,
    pub message: String,
}

impl Diagnostic {
    /// Adds lines below the message, if there are any.
    pub fn and(mut self, lines: impl Display) -> Self {
        let lines = lines.to_string();
        if !lines.is_empty() {
            self.message = format!("{}\n{lines}", self.message);
        }
        self
    }

    pub fn help(self, advice: impl Display) -> Self {
        self.and(format_args!("help: {advice}"))
    }

    pub fn at(self, site: Site) -> Self {
        Self { site, ..self }
    }
}

/// The mistakes found so far.
#[derive(Debug, Default)]
pub struct Mistakes {
    shown: Vec<Diagnostic>,
    more: usize,
}

impl Mistakes {
    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn count(&self) -> usize {
        self.shown.len() + self.more
    }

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
        if self.shown.len() == MOST_SHOWN {
            self.more += 1;
        } else {
            self.shown.push(word());
        }
    }

    /// Gives the value of a step that went well, and keeps the mistakes of one that did not.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        let others = match result {
            Ok(value) => return Some(value),
            Err(others) => others.into(),
        };
        others.shown.into_iter().for_each(|mistake| self.push(mistake));
        self.more += others.more;
        None
    }

    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.is_empty() { Ok(value) } else { Err(self) }
    }

    /// Those to show. The last one counts the rest.
    pub fn into_report(mut self) -> Vec<Diagnostic> {
        if let (Some(last), more @ 1..) = (self.shown.last(), self.more) {
            let count = crate::words::count(more, "more mistake");
            self.shown.push(last.site.mistake(format!("and {count}: mend those above first")));
        }
        self.shown
    }
}

impl From<Diagnostic> for Mistakes {
    fn from(mistake: Diagnostic) -> Self {
        Self { shown: vec![mistake], more: 0 }
    }
}
