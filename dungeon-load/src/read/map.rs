//! Text maps: a character for each room.

use std::collections::HashMap;

use super::Text;
use super::text_layer::{NO_MARK, TextLayer, check_sides};
use super::values::{SEPARATORS, number};
use crate::diagnostic::Diagnostic;
use crate::marked::{Format, Mark};
use crate::settings::Settings;

/// Other kinds of space are symbols like any other.
const BLANK: [char; 3] = [' ', '\t', '\n'];

pub fn read(text: Text, options: &Settings) -> Result<TextLayer, Diagnostic> {
    let body = text.body.as_str();
    let framed = body.trim_matches('\n');
    let first = body.find(|c| !BLANK.contains(&c)).unwrap_or(0);
    let start = body[..first].rfind('\n').map_or(0, |end| end + 1);
    let drawn = body[start..].trim_end_matches(BLANK);
    check_sides(&text, (drawn.lines().count(), 0), options.limits)?;

    let lines: Vec<&str> = drawn.lines().map(|line| line.trim_end_matches(BLANK)).collect();
    if options.format.is_none() && text.path.is_some() && is_table(&lines) {
        let message = "this looks like rows of separated numbers, and a map has one character for each room: add `format = table`, or `format = map` if it is a map";
        return Err(text.mistake(first, message));
    }
    let indent = common_indent(&lines);
    let shape = (
        lines.len(),
        lines
            .iter()
            .map(|line| line.get(indent.len()..).unwrap_or("").chars().count())
            .max()
            .unwrap_or(0),
    );
    check_sides(&text, shape, options.limits)?;

    let mut symbols = Symbols { ascii: [NO_MARK; 128], others: HashMap::new(), marks: Vec::new() };
    let (mut cells, mut line_start) = (vec![(NO_MARK, 0); shape.0 * shape.1], start);
    for ((line, whole), cells) in
        lines.iter().zip(drawn.lines()).zip(cells.chunks_mut(shape.1.max(1)))
    {
        let (bytes, mut at, mut col) = (line.as_bytes(), indent.len(), 0);
        while at < bytes.len() {
            let (offset, byte) = (line_start + at, bytes[at] as usize);
            let (mark, len) = if byte < 128 && symbols.ascii[byte] != NO_MARK {
                (symbols.ascii[byte], 1)
            } else {
                let symbol = line[at..].chars().next().unwrap_or(' ');
                (
                    symbols.mark(symbol).map_err(|message| text.mistake(offset, message))?,
                    symbol.len_utf8(),
                )
            };
            cells[col] = (mark, offset as u32);
            (at, col) = (at + len, col + 1);
        }
        cells[col..].fill((NO_MARK, (line_start + line.len()) as u32));
        line_start += whole.len() + 1;
    }
    let frame = (
        framed.lines().count(),
        framed.lines().map(|line| line.chars().count()).max().unwrap_or(0),
    );
    let corner = (body[..start].trim_start_matches('\n').lines().count(), indent.chars().count());
    let (marks, limits) = (symbols.marks, options.limits);
    Ok(TextLayer { text, format: Format::Map, shape, frame, corner, marks, cells, limits })
}

fn common_indent<'a>(lines: &[&'a str]) -> &'a str {
    let first = lines.first().copied().unwrap_or_default();
    let mut len = first.len() - first.trim_start_matches(BLANK).len();
    for line in lines {
        if !line.is_empty() {
            len = (0..len)
                .find(|&i| line.as_bytes().get(i) != first.as_bytes().get(i))
                .unwrap_or(len);
        }
    }
    &first[..len]
}

/// Whether most of the first lines are several cells, of which most are numbers.
fn is_table(lines: &[&str]) -> bool {
    let (sample, mut rows, mut filled) = (&lines[..lines.len().min(7)], 0, 0);
    for line in sample {
        let (mut cells, mut numbers) = (0, 0);
        for cell in line.get(..200).unwrap_or(line).split(SEPARATORS) {
            cells += usize::from(!cell.is_empty());
            numbers += usize::from(number(cell) != Ok(None));
        }
        filled += usize::from(!line.is_empty());
        rows += usize::from(cells > 1 && 2 * numbers >= cells);
    }
    2 * rows > filled
}

struct Symbols {
    ascii: [u32; 128],
    others: HashMap<String, u32>,
    marks: Vec<Mark>,
}

impl Symbols {
    fn mark(&mut self, symbol: char) -> Result<u32, String> {
        match symbol {
            ' ' => return Ok(NO_MARK),
            '\t' => return Err("a tab could stand for any number of rooms: replace it with spaces or marks, or add `format = table`".to_owned()),
            // Accents, joiners, variation selectors and skin tones take no column of their own.
            '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' | '\u{20d0}'..='\u{20ff}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{1f3fb}'..='\u{1f3ff}' => {
                return Err(format!(
                    "the character U+{:04X} is invisible or part of the symbol before it, and a room is one `char`: remove it, or use another symbol",
                    symbol as u32
                ));
            }
            _ => {}
        }
        let mark = *self.others.entry(symbol.to_string()).or_insert(self.marks.len() as u32);
        if mark as usize == self.marks.len() {
            let number = symbol.to_digit(10).map(i64::from);
            self.marks.push(Mark { words: vec![symbol.to_string()], number, ..Mark::default() });
        }
        if let Some(known) = self.ascii.get_mut(symbol as usize) {
            *known = mark;
        }
        Ok(mark)
    }
}
