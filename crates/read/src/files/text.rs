//! Decoded text, and how to point into it.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::Arc;

use crate::diagnostic::phrases::visible;
use crate::diagnostic::site::Site;
use crate::diagnostic::{Diagnostic, Place, Position};

/// How many characters an excerpt shows on each side of its caret.
const AROUND: usize = 40;

pub(crate) const SAVE_AS_CSV: &str =
    "is a spreadsheet's own format or an archive: save the sheet as CSV";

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
    const NOT_UNICODE: &str =
        "the file is not Unicode text, so its characters cannot be told: save it as UTF-8";
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.chunks(2).map(|pair| pair.try_into().map_or(0, unit)).collect();
        Cow::Owned(String::from_utf16_lossy(&units))
    };
    let decoded = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err(site.mistake(format!("the file `{path}` {SAVE_AS_CSV}")));
        }
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes),
    };
    // A zero is UTF-16 without its mark, UTF-32, or no text at all.
    let is_lossy = matches!(decoded, Cow::Owned(_));
    let fault = if is_lossy {
        decoded.find(['\0', char::REPLACEMENT_CHARACTER])
    } else {
        decoded.find('\0')
    };
    let Some(fault) = fault else { return Ok(Text::new(Some(path.to_owned()), &decoded, site)) };
    let valid = &decoded[..fault];
    let text =
        Text::new(Some(path.to_owned()), &format!("{valid}{}", char::REPLACEMENT_CHARACTER), site);
    Err(text.mistake(text.body.len() - "\u{fffd}\n".len(), NOT_UNICODE))
}

impl Text {
    pub(crate) fn new(path: Option<String>, body: &str, site: Site) -> Self {
        // Old Windows tools end a file with Ctrl-Z.
        let body = body.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        let mut body = if body.contains('\r') {
            body.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            body.to_owned()
        };
        if !body.ends_with('\n') {
            body.push('\n');
        }
        Self { path, body: Arc::new(body), site, numbers: Vec::new() }
    }

    /// Some lines of a whole text, each with its index. Messages still give their places in it.
    pub fn select(&self, lines: &[(usize, &str)]) -> Self {
        let mut body = String::new();
        let mut numbers = Vec::new();
        for (index, line) in lines {
            body = body + line + "\n";
            numbers.push(index + 1);
        }
        Self { numbers, ..Self::new(self.path.clone(), &body, self.site) }
    }

    /// The number of the line that holds an offset, and that line's parts before and from it.
    fn line(&self, offset: usize) -> (usize, &str, &str) {
        let offset =
            (0..=offset.min(self.body.len() - 1)).rfind(|&at| self.body.is_char_boundary(at));
        let (before, after) = self.body.split_at(offset.unwrap_or(0));
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let index = before.matches('\n').count();
        (
            self.numbers.get(index).copied().unwrap_or(index + 1),
            &before[start..],
            after.split('\n').next().unwrap_or_default(),
        )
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
        Place { words, position: Position { path: self.path.clone(), line_and_column, room: None } }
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
        format!(
            "{}\n{:margin$} | {:indent$}^",
            format!("{line} | {before}{after}").trim_end(),
            "",
            ""
        )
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
