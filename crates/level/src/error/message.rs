//! A string that const code can build, so that `Display` and const panics share their words.

use crate::grid::Pos;

/// Text past this many bytes is cut off. The longest message is about half as long.
const CAPACITY: usize = 512;

/// The text of one error.
#[derive(Clone, Debug)]
pub struct Message {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl Message {
    pub(crate) const fn new() -> Self {
        Self { bytes: [0; CAPACITY], len: 0 }
    }

    /// The text so far.
    pub const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => "",
        }
    }

    /// Appends all of `text`, or none of it, so that the bytes stay UTF-8.
    pub(crate) const fn text(&mut self, text: &str) -> &mut Self {
        if text.len() <= CAPACITY - self.len {
            let free = self.bytes.split_at_mut(self.len).1;
            free.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
            self.len += text.len();
        }
        self
    }

    pub(crate) const fn number(&mut self, number: u64) -> &mut Self {
        if number >= 10 {
            self.number(number / 10);
        }
        self.text("0123456789".split_at((number % 10) as usize).1.split_at(1).0)
    }

    pub(crate) const fn signed(&mut self, number: i32) -> &mut Self {
        self.text(if number < 0 { "-" } else { "" }).number(number.unsigned_abs() as u64)
    }

    /// Appends "1 room" or "2 rooms".
    pub(crate) const fn count(&mut self, count: usize, noun: &str) -> &mut Self {
        self.number(count as u64).text(" ").text(noun).text(if count == 1 { "" } else { "s" })
    }

    pub(crate) const fn pos(&mut self, (row, col): Pos) -> &mut Self {
        self.text("(").number(row as u64).text(", ").number(col as u64).text(")")
    }
}

/// Keeps a user's control characters, and those that turn text around, from reaching a terminal.
#[must_use]
pub fn printable(c: char) -> char {
    match c {
        '\t' | '\n' => ' ',
        '\0'..' ' | '\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            char::REPLACEMENT_CHARACTER
        }
        c => c,
    }
}
