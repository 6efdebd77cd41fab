//! Puts the cells of a table in their rooms.

use dungeon_level::error::validate;

use super::split::{self, TableRow, first_col};
use super::{doubts, headers};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::mistakes::Mistakes;
use crate::files::text::Text;
use crate::read::hints::Hints;
use crate::read::text_layer::{NO_MARK, TextLayer, check_sides};
use crate::settings::format::Format;

/// The grid of a table, without its headers. `is_layer` tells that it is one file of a stack, which may
/// leave rooms empty and must line up with the others.
pub fn read(
    text: Text,
    format: Format,
    is_layer: bool,
    hints: &Hints,
) -> Result<TextLayer, Mistakes> {
    let may_be_sparse = is_layer || format == Format::TiledCsv || hints.allows_empty;
    let mut table = split::split(&text, hints)?;
    let (skipped_rows, skipped_cols) =
        headers::drop(&mut table, &text, format, may_be_sparse, hints)?;
    let rows = table.rows;
    let mut values = table.values;
    let top = rows.first().map_or(0, |row| row.index);
    let left = first_col(&rows);
    let right = rows.iter().map(TableRow::end).max().unwrap_or(0);
    let shape = (rows.last().map_or(0, |row| row.index + 1 - top), right - left);

    let mut mistakes = Mistakes::default();
    let doubt = doubts::find(&text, &rows, &values, format, hints);
    check_rows(&text, &rows, (left, right), may_be_sparse, doubt.as_ref(), &mut mistakes);
    if let Err(too_large) = check_sides(&text, shape, hints.limits) {
        return Err(if mistakes.is_empty() { too_large.into() } else { mistakes });
    }

    let mut cells = vec![(NO_MARK, 0); shape.0 * shape.1];
    let slots = &mut cells[..];
    let mut filled = 0;
    let mut after_row = 0;
    for row in &rows {
        let first = (row.index - top) * shape.1;
        slots[filled..first].fill((NO_MARK, after_row));
        // An empty cell is placed by counting separators from the cell before it.
        let mut rest = &row.cells[..];
        let mut col = left;
        let mut offset = row.span.start + left;
        while col < right {
            slots[first + col - left] = match rest {
                [cell, after @ ..] if cell.col == col => {
                    rest = after;
                    offset = cell.end;
                    let (mark, fault) = values.mark(cell.value, format);
                    if let Some(why) = fault {
                        mistakes.push_with(|| text.mistake(cell.offset, why));
                    }
                    (mark, cell.offset as u32)
                }
                _ => (NO_MARK, offset.min(row.span.end) as u32),
            };
            col += 1;
            offset += 1;
        }
        filled = first + shape.1;
        after_row = row.span.end as u32 + 1;
    }
    mistakes.or(())?;
    // The files of a stack line up by the empty rows and columns that they spell out around their grids.
    let frame_top = table.frame_rows.start.max(skipped_rows);
    let frame_right = table.frame_cols.unwrap_or(0).max(right);
    let frame =
        (table.frame_rows.end.saturating_sub(frame_top), frame_right.saturating_sub(skipped_cols));
    let corner = (top.saturating_sub(frame_top), left.saturating_sub(skipped_cols));
    let doubts = doubt.into_iter().map(|error| error.into_doubt(None)).collect();
    let layer = TextLayer::new(text, format, shape, values.marks, cells);
    Ok(TextLayer { frame, corner, doubts, ..layer })
}

/// Reports ragged rows and empty ones. A sparse table may have rows of empty cells.
fn check_rows(
    text: &Text,
    rows: &[TableRow],
    (left, right): (usize, usize),
    may_be_sparse: bool,
    doubt: Option<&Diagnostic>,
    mistakes: &mut Mistakes,
) {
    // A row that spells out blank cells up to the right edge is as long as the grid is wide.
    let len = |row: &TableRow| if row.len >= right { right } else { row.end() } - left;
    for (before, row) in rows.iter().zip(rows.iter().skip(1)) {
        // A sparse row is `,,,` and no blank line, except in a table of one column, which has no commas.
        let has_gap =
            if may_be_sparse { row.follows_gap && right > 1 } else { row.index > before.index + 1 };
        if has_gap {
            let message = "an empty row inside the grid could be a slip or the end of the level: \
                           remove it, fill it, or part the levels with `split = blank_lines`";
            mistakes.push_with(|| text.mistake(before.span.end + 1, message));
        }
        let first = &rows[0];
        if len(row) != len(before)
            && let Err(error) = validate::row(row.index - first.index, len(row), len(first))
        {
            let extra = row.cells.iter().find(|cell| cell.col >= left + len(first));
            let offset = extra.map_or(row.span.end, |cell| cell.offset);
            let help = match first.cells.len() {
                1 => {
                    &format!("if the first row is a title, write `skip_rows = {}`", first.index + 1)
                }
                _ => doubt.map_or("", Diagnostic::message),
            };
            mistakes.push_with(|| text.mistake(offset, error).help(help));
        }
    }
}
