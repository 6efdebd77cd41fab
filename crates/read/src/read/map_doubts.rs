//! Signs that a text is not the map that it is read as. Each is a doubt, since it could be meant.

use super::cells::{SEPARATORS, number};
use super::hints::Hints;
use crate::marks::vocabulary::Vocabulary;

/// How many lines at each end are looked at.
const SAMPLE: usize = 8;
const COMMENT_MARKERS: [&str; 5] = [";", "//", "--", "%", "'"];

pub const USE_ARRAY: &str = "this looks like an array of rows: add `format = array`";

/// Whether a text begins as an array of arrays of numbers does, in brackets or braces.
pub fn is_array(body: &str) -> bool {
    let mut symbols = body.chars().filter(|c| !c.is_whitespace());
    let is_opening = |c: Option<char>| matches!(c, Some('[' | '{'));
    is_opening(symbols.next())
        && is_opening(symbols.next())
        && symbols.take(40).any(|c| c == ',' || c.is_ascii_digit())
}

/// Whether some numbers give the size of this many rows and columns.
pub fn is_size(numbers: &[i64], (rows, cols): (usize, usize)) -> bool {
    let (rows, cols) = (rows as i64, cols as i64);
    rows > 0 && (numbers == [rows] || numbers == [rows, cols] || numbers == [cols, rows])
}

/// The first line of a map that is in doubt, and why. `skip_rows` is that option as it holds for this map.
pub fn of_map(lines: &[&str], skip_rows: Option<usize>, hints: &Hints) -> Option<(usize, String)> {
    if hints.format.is_none() && is_array(&lines[..lines.len().min(2)].concat()) {
        return Some((0, format!("{USE_ARRAY}, or `format = map` if it is a map")));
    } else if hints.format.is_none() && is_separated(lines, &hints.vocabulary) {
        let message = "this looks like cells with something between them, and in a map that is a \
                       room too: add `format = table`, or `format = map` if it is a map";
        return Some((0, message.to_owned()));
    }
    let ends = (0..lines.len()).filter(|&i| i < SAMPLE || i + SAMPLE >= lines.len());
    let text = ends
        .filter(|_| hints.skip_rows != Some(0))
        .find_map(|i| Some((i, not_a_row(lines, i, skip_rows, hints)?)));
    text.or_else(|| {
        let message = "this blank line is read as a row of empty rooms: write `split = \
                       blank_lines` if it parts two levels, or else fill it";
        Some((lines.iter().position(|line| line.is_empty())?, message.to_owned()))
    })
}

/// Whether every line has equally many short cells, with spaces or one separator between them.
fn is_separated(lines: &[&str], vocabulary: &Vocabulary) -> bool {
    let cells = |line: &str| {
        let separator = SEPARATORS
            .into_iter()
            .find(|&c| line.trim().contains(c) && !vocabulary.names_symbol(c))?;
        let cells: Vec<&str> =
            line.split(separator).map(str::trim).filter(|cell| !cell.is_empty()).collect();
        let is_short = |cell: &&str| cell.chars().count() == 1 || number(cell) != Ok(None);
        let is_dense = cells.len() > 2 || cells.concat().len() + 1 == line.trim().len();
        (is_dense && cells.iter().all(is_short)).then_some(cells.len())
    };
    let Some(first) = lines.first().and_then(|line| cells(line)) else { return false };
    first * lines.len() > 2 && lines.iter().take(SAMPLE).all(|line| cells(line) == Some(first))
}

fn not_a_row(
    lines: &[&str],
    index: usize,
    skip_rows: Option<usize>,
    hints: &Hints,
) -> Option<String> {
    let line = lines[index].trim();
    let is_named = |c| hints.vocabulary.names_symbol(c);
    let width = |line: &str| line.chars().count();
    let middle = lines[(lines.len() / 2 + usize::from(index == lines.len() / 2)) % lines.len()];
    let stands_out = width(lines[index]) != width(middle);
    let marker = COMMENT_MARKERS.into_iter().find(|marker| {
        let rest = line.strip_prefix(marker).filter(|_| !marker.contains(is_named));
        rest.is_some_and(|rest| rest.starts_with(' ') || stands_out)
    });
    if let Some(marker) = marker {
        return Some(format!(
            "this line looks like a comment, and is read as rooms: add `comment = {marker:?}`, or \
             `skip_rows = 0` if it is a row"
        ));
    }
    let is_word = |word: &str| {
        let mut letters: Vec<char> = word.chars().take(12).filter(|&c| !is_named(c)).collect();
        letters.dedup();
        letters.len() >= 3 && word.contains(['a', 'e', 'i', 'o', 'u', 'y', 'A', 'E', 'I', 'O', 'U'])
    };
    let is_prose =
        (line.contains(' ') || stands_out) && line.split(|c: char| !c.is_alphabetic()).any(is_word);
    let numbers =
        || line.split(SEPARATORS).map(|cell| cell.parse().ok()).collect::<Option<Vec<_>>>();
    let gives_size = index == 0
        && numbers().is_some_and(|numbers| is_size(&numbers, (lines.len() - 1, width(middle))));
    let fix = if skip_rows != hints.skip_rows {
        "make it a `comment`, since `skip_rows` is for the tables among these files".to_owned()
    } else if 2 * index < lines.len() {
        format!("write `skip_rows = {}` to drop it", hints.skip_rows.unwrap_or(0) + index + 1)
    } else {
        "make it a `comment`".to_owned()
    };
    (is_prose || (gives_size && width(middle) > 1)).then(|| {
        format!(
            "this line looks like a title or a note, and is read as rooms: {fix}, or `skip_rows = \
             0` if it is a row"
        )
    })
}
