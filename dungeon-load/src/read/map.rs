//! Text maps: a character for each room.

use super::interner::{Interner, UNSEEN};
use super::text_layer::{NO_MARK, TextLayer, check_sides};
use super::values::{SEPARATORS, number};
use crate::diagnostic::Diagnostic;
use crate::format::Format;
use crate::hints::Hints;
use crate::marked::Mark;
use crate::text::Text;

/// Other kinds of space are symbols like any other.
const BLANK: [char; 3] = [' ', '\t', '\n'];

pub fn read(text: Text, hints: &Hints) -> Result<TextLayer, Diagnostic> {
    let body = text.body.as_str();
    let framed = body.trim_matches('\n');
    let first = body.find(|c| !BLANK.contains(&c)).unwrap_or(0);
    let start = body[..first].rfind('\n').map_or(0, |end| end + 1);
    let drawn = body[start..].trim_end_matches(BLANK);
    check_sides(&text, (drawn.lines().count(), 0), hints.limits)?;

    let lines: Vec<&str> = drawn.lines().map(|line| line.trim_end_matches(BLANK)).collect();
    if hints.format.is_none() && text.path.is_some() && is_table(&lines) {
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
    check_sides(&text, shape, hints.limits)?;

    let (mut known, mut marks) = (Interner::default(), Vec::new());
    let (mut cells, mut line_start) = (vec![(NO_MARK, 0); shape.0 * shape.1], start);
    for ((line, whole), cells) in
        lines.iter().zip(drawn.lines()).zip(cells.chunks_mut(shape.1.max(1)))
    {
        let (bytes, mut at, mut col) = (line.as_bytes(), indent.len(), 0);
        while at < bytes.len() {
            let offset = line_start + at;
            let (symbol, len) = match bytes[at] {
                ascii @ ..128 => (ascii as char, 1),
                _ => {
                    line[at..].chars().next().map_or((' ', 1), |symbol| (symbol, symbol.len_utf8()))
                }
            };
            let slot = known.number(symbol as i64);
            if *slot == UNSEEN && symbol != ' ' {
                marks.push(mark(symbol).map_err(|message| text.mistake(offset, message))?);
                *slot = marks.len() as u32;
            }
            cells[col] = (if symbol == ' ' { NO_MARK } else { *slot - 1 }, offset as u32);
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
    let limits = hints.limits;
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

fn mark(symbol: char) -> Result<Mark, String> {
    match symbol {
            '\t' => Err("a tab could stand for any number of rooms: replace it with spaces or marks, or add `format = table`".to_owned()),
            // Accents, joiners, variation selectors and skin tones take no column of their own.
            '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' | '\u{20d0}'..='\u{20ff}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{1f3fb}'..='\u{1f3ff}' => {
                Err(format!(
                    "the character U+{:04X} is invisible or part of the symbol before it, and a room is one `char`: remove it, or use another symbol",
                    symbol as u32
                ))
            }
_ => Ok(Mark { words: vec![symbol.to_string()], number: symbol.to_digit(10).map(i64::from), ..Mark::default() }),
}
}
