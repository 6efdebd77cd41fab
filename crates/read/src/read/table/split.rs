//! Finds a table's separator, and splits it into cells.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::diagnostic::Diagnostic;
use crate::files::text::Text;
use crate::read::cells::{CellValue, CellValues};
use crate::read::hints::Hints;
use crate::read::text_layer::check_sides;

/// Room for titles and headers, in rows and in columns, before a table is too large to go on with.
const SLACK: usize = 16;

/// A cell that is not blank.
#[derive(Clone, Copy)]
pub struct Cell {
    pub col: usize,
    pub value: u32,
    pub offset: usize,
    pub end: usize,
}

impl CellValues {
    pub fn of(&self, cell: &Cell) -> &CellValue {
        &self.all[cell.value as usize]
    }

    /// Whether there are at least `least` cells, and they count up from 0 or from 1.
    pub fn count_up(&self, cells: &[Cell], least: usize) -> bool {
        let counts =
            |from| cells.iter().zip(from..).all(|(cell, n)| self.of(cell).whole() == Some(n));
        cells.len() >= least && (counts(0) || counts(1))
    }
}

/// A row with something in it.
pub struct TableRow {
    pub index: usize,
    pub span: Range<usize>,
    /// How many cells it has, counting the blank ones.
    pub len: usize,
    pub cells: Vec<Cell>,
    /// Whether a line with no cells at all comes between it and the row before.
    pub follows_gap: bool,
}

impl TableRow {
    /// One past its last column that is not blank.
    pub fn end(&self) -> usize {
        self.cells[self.cells.len() - 1].col + 1
    }

    pub fn cells_before(&self, col: usize) -> usize {
        self.cells.partition_point(|cell| cell.col < col)
    }
}

/// The first column that is not blank in some row.
pub fn first_col(rows: &[TableRow]) -> usize {
    rows.iter().map(|row| row.cells[0].col).min().unwrap_or(0)
}

#[derive(Default)]
pub struct SplitTable {
    pub rows: Vec<TableRow>,
    pub values: CellValues,
    pub is_spaced: bool,
    /// The rows that the text spells out, blank or not.
    pub frame_rows: Range<usize>,
    /// The fewest cells in any row that has a separator.
    pub frame_cols: Option<usize>,
}

/// The separator, and the offset of the first row.
fn separator(body: &str) -> (u8, usize) {
    let first = body.trim_start().lines().next().unwrap_or_default();
    if let Some([separator, rest @ ..]) =
        first.trim_matches('"').strip_prefix("sep=").map(str::as_bytes)
        && separator.is_ascii()
        && rest.iter().all(|byte| byte == separator || *byte == b' ')
    {
        return (*separator, body.len() - body.trim_start().len() + first.len() + 1);
    }
    // Each line votes, so that a title cannot outvote the grid. The lower line wins a tie.
    let lines = body.lines().map(|line| line.trim_matches(' ')).filter(|line| !line.is_empty());
    let votes: Vec<u8> = lines.take(15).map(vote).collect();
    let count = |chosen: &&u8| votes.iter().filter(|vote| vote == chosen).count();
    (*votes.iter().max_by_key(count).unwrap_or(&b','), 0)
}

/// The separator that a line suggests. One cell counts for a comma, which splits no title in two.
fn vote(line: &str) -> u8 {
    let sample = line.get(..400).unwrap_or(line);
    let unquoted = sample.split('"').step_by(2).collect::<Vec<_>>().join("x");
    // Tabs at the ends are empty cells, unless they indent a line that has commas.
    let pads_comma = unquoted.contains(',')
        && (!unquoted.trim().contains('\t')
            || unquoted.contains(",\t")
            || unquoted.contains("\t,"));
    let tabs_count = !pads_comma && !is_aligned(&unquoted);
    let separators =
        [(';', true), ('\t', tabs_count), (',', true), ('|', unquoted.len() > 2), (' ', true)];
    let found =
        separators.into_iter().find(|&(separator, counts)| counts && unquoted.contains(separator));
    found.map_or(b',', |found| found.0 as u8)
}

/// Whether tabs only help runs of spaces to line numbers up.
fn is_aligned(line: &str) -> bool {
    let is_number = |part: &str| part.parse::<i64>().is_ok();
    line.split('\t')
        .any(|cell| cell.split_whitespace().count() > 1 && cell.split_whitespace().all(is_number))
}

pub fn split(text: &Text, hints: &Hints) -> Result<SplitTable, Diagnostic> {
    let (separator, mut at) = separator(&text.body);
    let spaced = (separator == b' ').then(|| text.body.replace('\t', " "));
    let bytes = spaced.as_ref().unwrap_or(&*text.body).as_bytes();
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let most = |skip: Option<usize>| hints.limits.max_side() + skip.unwrap_or(0) + SLACK;
    let most_rows = most(hints.skip_rows);
    let most_cols = most(hints.skip_cols);

    let mut table = SplitTable { is_spaced: separator == b' ', ..SplitTable::default() };
    let field = &mut vec![0; bytes.len()][..];
    let mut index = 0;
    let mut follows_gap = false;
    while at < bytes.len() {
        let mut row = TableRow { index, span: at..at, len: 0, cells: Vec::new(), follows_gap };
        loop {
            while bytes[at] == b' ' || (bytes[at] == b'\t' && separator != b'\t') {
                at += 1;
            }
            let offset = at;
            if bytes[at] == b'\n' && row.len == 0 {
                at += 1;
                break;
            }
            let (result, read, written) = reader.read_field(&bytes[at..], field);
            at += read;
            let ReadFieldResult::Field { record_end } = result else {
                let message = "this quote is never closed: close it, or remove it";
                return Err(text.mistake(offset, message));
            };
            if bytes[offset] == b'"' && !bytes[offset..at - 1].trim_ascii_end().ends_with(b"\"") {
                let message = "something follows the closing quote of this cell: put it inside, or \
                               add a separator";
                return Err(text.mistake(offset, message));
            }
            if let Some(value) = table.values.intern(field.split_at(written).0) {
                row.cells.push(Cell { col: row.len, value, offset, end: at - 1 });
            }
            row.len += 1;
            if record_end {
                break;
            } else if row.len > most_cols && row.cells.len() > most_cols {
                let rest = bytes[at..].iter().take_while(|&&byte| byte != b'\n');
                let cols = row.len + 1 + rest.filter(|&&byte| byte == separator).count();
                check_sides(text, (1, cols), hints.limits)?;
            }
        }
        row.span.end = at - 1;
        index += 1;
        follows_gap = row.cells.is_empty() && (follows_gap || row.len < 2);
        if row.len > 1 || !row.cells.is_empty() {
            let first =
                if table.frame_rows.is_empty() { row.index } else { table.frame_rows.start };
            table.frame_rows = first..index;
        }
        if row.len > 1 {
            table.frame_cols = Some(table.frame_cols.unwrap_or(row.len).min(row.len));
        }
        if !row.cells.is_empty() {
            table.rows.push(row);
        }
        if table.rows.len() > most_rows {
            let rows = table.rows.len() + text.body[at..].trim().lines().count();
            check_sides(text, (rows, 1), hints.limits)?;
        }
    }
    Ok(table)
}
