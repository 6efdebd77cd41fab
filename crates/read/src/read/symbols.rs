//! The distinct characters of a map.

use super::interner::{Interner, UNSEEN};
use super::text_layer::NO_MARK;
use crate::marks::mark::Mark;

#[derive(Default)]
pub struct Symbols {
    known: Interner,
    pub marks: Vec<Mark>,
}

impl Symbols {
    /// The mark for a character, which for a space is [`NO_MARK`].
    #[inline(always)]
    pub fn mark(&mut self, symbol: char) -> Result<u32, String> {
        if symbol == ' ' {
            return Ok(NO_MARK);
        }
        let slot = self.known.number(symbol as i64);
        if *slot == UNSEEN {
            self.marks.push(new_mark(symbol)?);
            *slot = self.marks.len() as u32;
        }
        Ok(*slot - 1)
    }
}

fn new_mark(symbol: char) -> Result<Mark, String> {
    match symbol {
        '\t' => Err("a tab could stand for any number of rooms: replace it with spaces or marks, \
                     or add `format = table` if tabs part the cells"
            .to_owned()),
        // Accents, joiners, variation selectors and skin tones take no column of their own.
        '\u{300}'..='\u{36f}'
        | '\u{200b}'..='\u{200f}'
        | '\u{20d0}'..='\u{20ff}'
        | '\u{fe00}'..='\u{fe0f}'
        | '\u{feff}'
        | '\u{1f3fb}'..='\u{1f3ff}' => Err(format!(
            "the character U+{:04X} is invisible or part of the symbol before it, and a room is \
             one `char`: remove it, or use another symbol",
            symbol as u32
        )),
        _ => Ok(Mark {
            words: vec![symbol.to_string()],
            number: symbol.to_digit(10).map(i64::from),
            ..Mark::default()
        }),
    }
}
