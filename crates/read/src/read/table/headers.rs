//! Drops titles and the headers that the call names, and refuses those that it does not.

use super::split::{Cell, SplitTable, TableRow, first_col};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::quoted;
use crate::files::text::Text;
use crate::read::cells::{CellValues, SEPARATORS, number};
use crate::read::hints::Hints;
use crate::settings::format::Format;

/// So many cells that count up are a header, along the top and down the side.
const COUNTING_ROW: usize = 4;
const COUNTING_COLUMN: usize = 3;

/// Why the first row or column looks like a header.
#[derive(Clone, Copy, PartialEq)]
enum Header {
    Words,
    Counting,
    /// A column that the header above leaves unnamed.
    Unnamed,
}

struct HeaderJudge<'a> {
    text: &'a Text,
    values: &'a CellValues,
    hints: &'a Hints,
    format: Format,
    is_spaced: bool,
}

/// Leaves only the rows and cells of the grid. Gives the first row and column that may hold it.
pub fn drop(
    table: &mut SplitTable,
    text: &Text,
    format: Format,
    may_be_sparse: bool,
    hints: &Hints,
) -> Result<(usize, usize), Diagnostic> {
    let judge =
        HeaderJudge { text, values: &table.values, hints, format, is_spaced: table.is_spaced };
    let rows = &mut table.rows;
    let (mut top, mut left) = (hints.skip_rows.unwrap_or(0), hints.skip_cols.unwrap_or(0));
    let skipped_rows: Vec<TableRow> =
        rows.drain(..rows.partition_point(|row| row.index < top)).collect();
    let skipped = skipped_rows.iter().map(|row| row.cells.len()).max();
    // The first column that the header row names.
    let mut named_from =
        skipped_rows.last().filter(|row| row.cells.len() > 1).map(|row| row.cells[0].col);

    let mut has_title = false;
    while judge.is_title(rows, may_be_sparse, has_title)? {
        top = rows.remove(0).index + 1;
        has_title = true;
    }

    if let Some(first) = rows.first() {
        let header =
            judge.header(&first.cells[first.cells_before(left)..], COUNTING_ROW, rows.len() > 1);
        let place = (first.index, first.cells[0].offset);
        if judge.is_to_drop("row", hints.skip_rows, skipped, header, place)? {
            named_from = Some(first.cells[0].col);
            top = rows.remove(0).index + 1;
        }
    }

    let has_skipped = first_col(rows) < left;
    drop_columns(rows, left);
    if !rows.is_empty() {
        let col = first_col(rows);
        let cells: Vec<Cell> =
            rows.iter().map(|row| row.cells[0]).filter(|cell| cell.col == col).collect();
        // Numbers that count down the side are a header only in a table that has one on top.
        let counting_from = if hints.skip_rows > Some(0) { COUNTING_COLUMN } else { usize::MAX };
        let has_body = cells.len() > 1 && rows.iter().any(|row| row.cells.len() > 1);
        let header = judge.header(&cells, counting_from, has_body);
        let header = header.or((named_from > Some(col)).then_some(Header::Unnamed));
        // A skipped column counts as full, since it cannot have been a lone title.
        let skipped = has_skipped.then_some(usize::MAX);
        if judge.is_to_drop("column", hints.skip_cols, skipped, header, (col, cells[0].offset))? {
            left = col + 1;
            drop_columns(rows, left);
        }
    }
    Ok((top, left))
}

fn drop_columns(rows: &mut Vec<TableRow>, left: usize) {
    rows.iter_mut().for_each(|row| _ = row.cells.drain(..row.cells_before(left)));
    rows.retain(|row| !row.cells.is_empty());
}

impl HeaderJudge<'_> {
    /// Whether a cell is a word that no arm names and no other cell repeats.
    fn is_label(&self, cell: &Cell) -> bool {
        let value = self.values.of(cell);
        value.number == Ok(None) && value.count == 1 && !self.hints.vocabulary.names(&value.text)
    }

    /// Whether a label reads as a title, and not as a row with another separator or a misspelt mark.
    fn is_prose(&self, cell: &Cell) -> bool {
        let text = &self.values.of(cell).text;
        let is_word = |part: &str| {
            part.contains(char::is_alphabetic)
                && number(part) == Ok(None)
                && !self.hints.vocabulary.names(part)
        };
        text.split(SEPARATORS).any(is_word) && !self.hints.vocabulary.nearly_names(text)
    }

    fn is_title(
        &self,
        rows: &[TableRow],
        may_be_sparse: bool,
        has_title: bool,
    ) -> Result<bool, Diagnostic> {
        let [first, next, ..] = rows else { return Ok(false) };
        if first.cells.len() > 1 || !self.is_label(&first.cells[0]) {
            return Ok(false);
        }
        let is_wide = rows[1..].iter().any(|row| row.cells[row.cells.len() - 1].col > 0);
        // A lone cell could be a sparse row only if separators follow it.
        let fits_no_row = is_wide && (first.len == 1 || !may_be_sparse);
        if !self.is_prose(&first.cells[0]) {
            return Ok(false);
        } else if next.follows_gap || (fits_no_row && !has_title) {
            return Ok(true);
        } else if self.hints.skip_rows == Some(0) || self.format == Format::TiledCsv {
            return Ok(false);
        }
        let word = quoted(&self.values.of(&first.cells[0]).text);
        let message = format!(
            "{word} could be a title or a room: write `skip_rows = {}` for a title, and for a room \
             `skip_rows = 0` or an arm in the legend",
            first.index + 1
        );
        Err(self.text.mistake(first.cells[0].offset, message))
    }

    /// What kind of header a row or a column looks like.
    fn header(&self, cells: &[Cell], counting_from: usize, has_body: bool) -> Option<Header> {
        if self.format == Format::TiledCsv
            && self.hints.skip_rows.or(self.hints.skip_cols).is_none()
        {
            // Tiled writes no header.
            return None;
        }
        let has_corner = cells.first().is_some_and(|corner| self.is_label(corner));
        let counted = &cells[usize::from(has_corner)..];
        if self.format == Format::Table && self.values.count_up(counted, counting_from) {
            return Some(Header::Counting);
        }
        // Between spaces a title such as "Level 1" is several cells.
        if self.is_spaced && has_body && has_corner {
            return Some(Header::Words);
        }
        let is_words = has_body && cells.iter().all(|cell| self.values.of(cell).whole().is_none());
        (is_words && 2 * cells.iter().filter(|cell| self.is_label(cell)).count() > cells.len())
            .then_some(Header::Words)
    }

    /// Whether to drop the first row or column that is left after skipping. `skipped` is the largest
    /// number of cells in a skipped row or column, so `Some(1)` means that only titles were skipped.
    fn is_to_drop(
        &self,
        line: &str,
        skip: Option<usize>,
        skipped: Option<usize>,
        header: Option<Header>,
        (index, offset): (usize, usize),
    ) -> Result<bool, Diagnostic> {
        let option = format!("skip_{}s", &line[..3]);
        let enough = index + 1;
        let may_be_forgotten = skip.is_none() || (skip > Some(0) && skipped == Some(1));
        let sign = match (skip, skipped, header) {
            // Blank lines before a header must not change the level.
            (Some(1..), None, Some(_)) => return Ok(true),
            (Some(skip @ 1..), None, None) => {
                let message = format!(
                    "`{option} = {skip}` drops only empty {line}s: write `{option} = {enough}` if \
                     this {line} is a header, or else remove the option"
                );
                return Err(self.text.mistake(offset, message));
            }
            (.., Some(Header::Counting)) if may_be_forgotten => {
                "counts up, so it is probably a header"
            }
            (.., Some(Header::Words)) if may_be_forgotten => {
                "is words that the legend does not name, so it is probably a header"
            }
            (None, _, Some(Header::Unnamed)) => {
                "is unnamed in the header, so it probably labels the rows"
            }
            _ => return Ok(false),
        };
        Err(self.text.mistake(offset, advice(line, sign, enough)))
    }
}

/// The message for a first "row" or "column" that shows a sign of being a header.
pub fn advice(line: &str, sign: &str, enough: usize) -> String {
    let option = format!("skip_{}s", &line[..3]);
    format!(
        "the first {line} {sign}: write `{option} = {enough}` to drop it, or `{option} = 0` to read \
         it as rooms"
    )
}
