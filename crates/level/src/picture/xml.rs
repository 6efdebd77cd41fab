//! Keeps a user's text from becoming markup.

use core::fmt::{self, Formatter, Write};

use crate::error::message::printable;

/// At most this many characters of a user's text, as XML text.
pub struct Escaped<'a>(pub &'a str, pub usize);

impl fmt::Display for Escaped<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (i, c) in self.0.chars().enumerate() {
            match c {
                _ if i == self.1 => return f.write_char('…'),
                '&' => f.write_str("&amp;"),
                '<' => f.write_str("&lt;"),
                '>' => f.write_str("&gt;"),
                '"' | '\'' | '\t' | '\n' | '\r' => write!(f, "&#{};", c as u32),
                // XML has no way to write these.
                '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
                _ => f.write_char(printable(c)),
            }?;
        }
        Ok(())
    }
}

/// Writes all that it is given as XML text.
pub struct Xml<'a, 'b>(pub &'a mut Formatter<'b>);

impl Write for Xml<'_, '_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        write!(self.0, "{}", Escaped(text, usize::MAX))
    }
}
