//! JSON arrays of arrays. The grammar is too small to be worth a JSON crate in the default build.

use dungeon_core::__private::validate;
use dungeon_core::{ErrorKind, Limits};

use super::text_layer::{NO_MARK, TextLayer, refuse};
use super::values::Values;
use crate::diagnostic::Diagnostic;
use crate::format::Format;
use crate::mistakes::Mistakes;
use crate::text::Text;

struct Scanner<'a> {
    text: &'a Text,
    at: usize,
}

pub fn read(text: Text, limits: Limits) -> Result<TextLayer, Mistakes> {
    let (mut values, mut cells, mut mistakes) =
        (Values::default(), Vec::new(), Mistakes::default());
    let (mut scanner, mut starts, mut lengths) =
        (Scanner { text: &text, at: 0 }, Vec::new(), Vec::new());
    scanner.list("`[`, to open the list of rows", |scanner| {
        let mut len = 0;
        starts.push(scanner.at);
        scanner.list("`[`, to open a row", |scanner| {
            let offset = scanner.at;
            let value = scanner.cell()?;
            len += 1;
            // Past the limits the cells are only counted.
            if len <= limits.max_side() && lengths.len() < limits.max_side() {
                let mark = values
                    .intern(value.as_bytes())
                    .map_or(Ok(NO_MARK), |value| values.mark(value, Format::Array));
                let mark = mark.unwrap_or_else(|why| {
                    mistakes.push_with(|| text.mistake(offset, why));
                    NO_MARK
                });
                cells.push((mark, offset as u32));
            }
            Ok(())
        })?;
        lengths.push(Some(len));
        Ok(())
    })?;
    if scanner.peek().is_some() {
        return Err(scanner.expected("the end of the file").into());
    }
    let cols = validate::shape(&lengths, limits, &mut |error| match error.kind() {
        ErrorKind::EmptyRow { row, .. } | ErrorKind::RaggedRow { row, .. } => {
            mistakes.push_with(|| text.mistake(starts[row], error));
        }
        _ => mistakes.push(refuse(&text, error)),
    });
    let shape = (lengths.len(), cols);
    mistakes.or(TextLayer {
        text,
        format: Format::Array,
        shape,
        frame: shape,
        corner: (0, 0),
        marks: values.marks,
        cells,
        limits,
    })
}

impl Scanner<'_> {
    /// The next byte that is no white space.
    fn peek(&mut self) -> Option<u8> {
        let bytes = self.text.body.as_bytes();
        while self.at < bytes.len() && matches!(bytes[self.at], b' ' | b'\t' | b'\n') {
            self.at += 1;
        }
        bytes.get(self.at).copied()
    }

    fn take(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn expected(&self, what: &str) -> Diagnostic {
        self.text.mistake(self.at, format!("expected {what}: a level in JSON is an array of arrays, such as `[[1, -2], [\"#\", 0]]`"))
    }

    fn list(
        &mut self,
        opening: &str,
        mut item: impl FnMut(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        if !self.take(b'[') {
            return Err(self.expected(opening));
        }
        while !self.take(b']') {
            item(self)?;
            if !self.take(b',') && self.peek() != Some(b']') {
                return Err(self.expected("`,` or `]`"));
            }
        }
        Ok(())
    }

    /// A number's or a string's text. It is empty for `null`.
    fn cell(&mut self) -> Result<String, Diagnostic> {
        if self.take(b'"') {
            return self.string();
        }
        let rest = &self.text.body[self.at..];
        let token = &rest[..rest.find([',', ']', ' ', '\t', '\n']).unwrap_or(rest.len())];
        if token != "null"
            && !(token.starts_with(|c: char| c == '-' || c.is_ascii_digit())
                && token.parse::<f64>().is_ok()
                && !token.ends_with(char::is_alphabetic))
        {
            return Err(self.expected("a number or a string"));
        }
        self.at += token.len();
        // In JSON a point never marks thousands.
        let is_decimal = token.contains('.') && !token.contains(['e', 'E']);
        Ok(if token == "null" {
            ""
        } else if is_decimal {
            token.trim_end_matches('0')
        } else {
            token
        }
        .to_owned())
    }

    fn string(&mut self) -> Result<String, Diagnostic> {
        let (mut units, mut chars) = (Vec::new(), self.text.body[self.at..].chars());
        loop {
            let escape = match chars.next() {
                Some('"') => break,
                Some('\\') => chars.next(),
                Some(plain) if plain != '\n' => {
                    units.extend_from_slice(plain.encode_utf16(&mut [0; 2]));
                    continue;
                }
                _ => return Err(self.expected("a `\"` to close this string")),
            };
            let unit = match escape {
                Some('u') => {
                    u16::from_str_radix(&chars.by_ref().take(4).collect::<String>(), 16).ok()
                }
                other => other
                    .and_then(|c| "\"\\/bfnrt".find(c))
                    .map(|i| b"\"\\/\x08\x0c\n\r\t"[i].into()),
            };
            units.push(unit.ok_or_else(|| self.expected("a valid escape in this string"))?);
        }
        let string = String::from_utf16(&units)
            .map_err(|_| self.expected("a valid escape in this string"))?;
        self.at = self.text.body.len() - chars.as_str().len();
        Ok(string)
    }
}
