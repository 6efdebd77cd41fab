//! Places in settings.

/// Where a macro's input or a rules file says something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Site {
    /// The settings as a whole.
    #[default]
    Call,
    /// The first and the last of some tokens, by numbers that their front gave them.
    Tokens(usize, usize),
    /// A cell of a row that was read without its tokens.
    Cell {
        /// The number of the row's token.
        row: usize,
        /// The cell, from 0.
        col: usize,
    },
    /// A place in a text of settings.
    Text {
        /// The text, counted in the order of reading.
        text: usize,
        /// The byte.
        offset: usize,
    },
}

impl Site {
    /// From this site to the end of another.
    pub(crate) fn to(self, last: Self) -> Self {
        match (self, last) {
            (Self::Tokens(first, _), Self::Tokens(_, last)) => Self::Tokens(first, last),
            _ => self,
        }
    }

    /// A cell of the row that this site stands for.
    pub(crate) fn cell(self, col: usize) -> Self {
        match self {
            Self::Tokens(row, _) => Self::Cell { row, col },
            other => other,
        }
    }
}

/// A value, and where the settings give it.
#[derive(Clone, Copy, Debug)]
pub struct Given<T> {
    /// The value.
    pub value: T,
    /// Its place.
    pub site: Site,
}
