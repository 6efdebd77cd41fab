//! Finds signs that a table's first row or column is a header, or that the file is not a table at
//! all. Each sign is only a doubt, since the designer could mean those cells as rooms.

use super::headers::advice;
use super::split::TableRow;
use crate::diagnostic::Diagnostic;
use crate::files::text::Text;
use crate::read::cells::CellValues;
use crate::read::hints::Hints;
use crate::read::map_doubts::{USE_ARRAY, is_array, is_size};
use crate::settings::format::Format;

pub fn find(
    text: &Text,
    rows: &[TableRow],
    values: &CellValues,
    format: Format,
    hints: &Hints,
) -> Option<Diagnostic> {
    let first = rows.first().filter(|_| format == Format::Table)?;
    let message = if is_array(&text.body) {
        USE_ARRAY.to_owned()
    } else {
        header(rows, values, hints)
            .or_else(|| misread(text, rows, values, hints).map(str::to_owned))?
    };
    Some(text.mistake(first.cells[0].offset, message))
}

fn header(rows: &[TableRow], values: &CellValues, hints: &Hints) -> Option<String> {
    let (first, body) = rows.split_first().filter(|parts| !parts.1.is_empty())?;
    let side = |rows: &[TableRow]| rows.iter().map(|row| row.cells[0]).collect::<Vec<_>>();
    let skip_rows = first.index + 1;
    let skip_cols = body[0].cells[0].col + 1;
    let may_be_row = hints.skip_rows.is_none();
    let may_be_col = hints.skip_cols.is_none() && body[0].cells.len() > 1;
    let is_indented = first.cells[0].col >= skip_cols;
    let numbers: Option<Vec<i64>> =
        first.cells.iter().take(3).map(|cell| values.of(cell).whole()).collect();
    if may_be_row
        && may_be_col
        && values.count_up(&first.cells, if is_indented { 1 } else { 3 })
        && values.count_up(&side(body), 2)
    {
        Some(format!(
            "the first row and column count up, so they are probably headers: write `skip_rows = \
             {skip_rows}, skip_cols = {skip_cols}` to drop them, or `= 0` to read them as rooms"
        ))
    } else if may_be_row && values.count_up(&first.cells, 3) {
        Some(advice("row", "counts up, so it may be a header", skip_rows))
    } else if may_be_row
        && numbers.is_some_and(|numbers| is_size(&numbers, (body.len(), body[0].cells.len())))
    {
        Some(advice("row", "gives the size of the rest, so it is probably no rooms", skip_rows))
    } else if may_be_col && values.count_up(&side(rows), 3) {
        Some(advice("column", "counts up, so it may number the rows", skip_cols))
    } else {
        None
    }
}

/// A table of one column that is really a map, or one of two that is really one.
fn misread(
    text: &Text,
    rows: &[TableRow],
    values: &CellValues,
    hints: &Hints,
) -> Option<&'static str> {
    let is_drawing = |row: &TableRow| {
        let word = values.of(&row.cells[0]);
        let is_odd = word.number == Ok(None) && !hints.vocabulary.names(&word.text);
        row.cells.len() == 1 && is_odd && word.text.contains(['#', '.', 'S', 'E'])
    };
    let has_decimal_comma = |row: &TableRow| match row.cells[..] {
        [_, fraction] => {
            let digits = text.body[row.cells[0].end..fraction.end].strip_prefix(',');
            digits.is_some_and(|digits| digits.bytes().all(|digit| digit == b'0'))
        }
        _ => false,
    };
    if hints.skip_cols.is_some() {
        None
    } else if rows.iter().all(is_drawing) {
        Some(
            "each line is read as one room, and looks like a row of a map: write `format = map`, \
             or `skip_cols = 0` if it is a table",
        )
    } else if rows.len() > 1 && rows.iter().all(has_decimal_comma) {
        Some(
            "the second column is all zeros, so these may be single numbers with decimal commas: \
             write them without, or `skip_cols = 0` if there are two columns",
        )
    } else {
        None
    }
}
