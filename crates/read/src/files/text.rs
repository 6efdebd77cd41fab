//! Decoded text, and how to point into it.

use std::fmt::Display;
use std::sync::Arc;

use crate::diagnostic::phrases::visible;
use crate::diagnostic::site::Site;
use crate::diagnostic::{Diagnostic, Place, Position};

/// How many characters an excerpt shows on each side of its caret.
const AROUND: usize = 40;

/// The text of a file, or of a string in the settings.
#[derive(Clone, Debug)]
pub struct Text {
    /// As messages name it; `None` for a string in the settings.
    pub path: Option<String>,
    /// Every line ends with `\n`, the last one too.
    pub body: Arc<String>,
    /// Where the settings name it.
    pub site: Site,
    /// For each line, its number in the whole text, if this is a selection from one.
    numbers: Vec<usize>,
}

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark.
pub fn decode(bytes: &[u8], path: &str, site: Site) -> Result<Text, Diagnostic> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.chunks(2).map(|pair| pair.try_into().map_or(0, unit)).collect();
        char::decode_utf16(units).map(|unit| unit.unwrap_or('\0')).collect()
    };
    // A zero takes the place of what cannot be decoded, since no text file has one.
    let body: String = match (bytes, str::from_utf8(bytes)) {
        (_, Ok(valid)) => valid.to_owned(),
        ([0xff, 0xfe, ..], _) => utf16(u16::from_le_bytes),
        ([0xfe, 0xff, ..], _) => utf16(u16::from_be_bytes),
        (_, Err(error)) => format!("{}\0", String::from_utf8_lossy(&bytes[..error.valid_up_to()])),
    };
    let text = Text::new(Some(path.to_owned()), &body, site);
    let message = "the file is not Unicode text: save it as UTF-8, or if it is a spreadsheet, save \
                   the sheet as CSV";
    match text.body.find('\0') {
        Some(offset) => Err(text.mistake(offset, message)),
        None => Ok(text),
    }
}

impl Text {
    pub(crate) fn new(path: Option<String>, body: &str, site: Site) -> Self {
        // Old Windows tools end a file with Ctrl-Z.
        let body = body.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        let mut body = body.to_owned();
        // `replace` is slow in an unoptimised macro, even where it finds nothing.
        if body.contains('\r') {
            body = body.replace("\r\n", "\n").replace('\r', "\n");
        }
        if !body.ends_with('\n') {
            body.push('\n');
        }
        Self { path, body: Arc::new(body), site, numbers: Vec::new() }
    }

    /// Some lines of a whole text, each with its index. Messages still give their places in it.
    pub fn select(&self, lines: &[(usize, &str)]) -> Self {
        let body: String = lines.iter().flat_map(|(_, line)| [line, "\n"]).collect();
        let numbers = lines.iter().map(|(index, _)| index + 1).collect();
        Self { numbers, ..Self::new(self.path.clone(), &body, self.site) }
    }

    /// The number of the line that holds an offset, and that line's parts before and from it.
    fn line(&self, offset: usize) -> (usize, &str, &str) {
        let offset =
            (0..=offset.min(self.body.len() - 1)).rfind(|&at| self.body.is_char_boundary(at));
        let (before, after) = self.body.split_at(offset.unwrap_or(0));
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let index = before.matches('\n').count();
        let number = self.numbers.get(index).copied().unwrap_or(index + 1);
        (number, &before[start..], after.lines().next().unwrap_or_default())
    }

    /// `path:line:column`, both from 1.
    pub fn place(&self, offset: usize) -> Place {
        let (line, before, _) = self.line(offset);
        let column = before.chars().count() + 1;
        let words = match &self.path {
            Some(path) => format!("{path}:{line}:{column}"),
            None => format!("line {line}, column {column} of the string"),
        };
        let line_and_column = Some((line, column));
        let position = Position { path: self.path.clone(), line_and_column, ..Position::default() };
        Place { words, position }
    }

    /// The line that holds an offset, with a caret below.
    pub fn excerpt(&self, offset: usize) -> String {
        let (line, before, after) = self.line(offset);
        let cut = before.chars().count().saturating_sub(AROUND);
        let shown = |text: &str, skipped: usize| -> String {
            text.chars().skip(skipped).take(AROUND).map(visible).collect()
        };
        let before = format!("{}{}", if cut > 0 { "…" } else { "" }, shown(before, cut));
        let after = shown(after, 0) + if after.chars().nth(AROUND).is_some() { "…" } else { "" };
        let margin = line.to_string().len();
        let indent = before.chars().count();
        let shown = format!("{line} | {before}{after}");
        format!("{}\n{:margin$} | {:indent$}^", shown.trim_end(), "", "")
    }

    pub(crate) fn mistake(&self, offset: usize, message: impl Display) -> Diagnostic {
        self.site.mistake(message).at(self.place(offset)).and(self.excerpt(offset))
    }

    /// A mistake of the text as a whole.
    pub fn mistake_in(&self, message: impl Display) -> Diagnostic {
        let mut mistake =
            self.site.mistake(message).inside(self.path.as_deref().unwrap_or_default());
        mistake.0.position.path.clone_from(&self.path);
        mistake
    }
}
