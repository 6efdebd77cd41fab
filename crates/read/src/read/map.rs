//! Text maps: a character for each room.

use super::cells::{SEPARATORS, number};
use super::hints::Hints;
use super::map_doubts::{self, USE_ARRAY, is_array};
use super::symbols::Symbols;
use super::text_layer::{NO_MARK, TextLayer, check_sides};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::doubt::Allowance;
use crate::files::text::Text;
use crate::settings::format::Format;

const SPLIT: &str = "if blank lines part several levels, add `split = blank_lines`";
/// Other kinds of space are symbols like any other.
const BLANK: [char; 3] = [' ', '\t', '\n'];

const MOVING_AI_HEADER_LINES: usize = 4;

/// `skip_rows` counts from the first line that is not blank.
pub fn read(text: Text, skip_rows: Option<usize>, hints: &Hints) -> Result<TextLayer, Diagnostic> {
    let line_of_first_mark = |from: usize| {
        let first = text.body[from..].find(|c| !BLANK.contains(&c)).map_or(from, |at| from + at);
        text.body[from..first].rfind('\n').map_or(from, |end| from + end + 1)
    };
    let first_line = line_of_first_mark(0);
    let stated = moving_ai_size(&text.body[first_line..]).filter(|_| skip_rows.is_none());
    let skipped = text.body[first_line..]
        .split_inclusive('\n')
        .take(stated.map_or(skip_rows.unwrap_or(0), |_| MOVING_AI_HEADER_LINES));
    let after_skipped = Some(skipped.map(str::len).sum::<usize>())
        .filter(|&len| len > 0)
        .map_or(0, |len| first_line + len);
    let body = text.body.as_str();
    let first_row = line_of_first_mark(after_skipped);
    let with_margins = body[after_skipped..].trim_matches('\n');
    let drawn = body[first_row..].trim_end_matches(BLANK);
    check_sides(&text, (drawn.lines().count(), 0), hints.limits)
        .map_err(|mistake| mistake.help(if drawn.contains("\n\n") { SPLIT } else { "" }))?;

    let lines: Vec<&str> = drawn.lines().map(|line| line.trim_end_matches(BLANK)).collect();
    // `map = ".."` says that it is a map, and the extension of a file only suggests it.
    if hints.format.is_none() && text.path.is_some() && is_table(&lines) {
        let first = first_row + (drawn.len() - drawn.trim_start_matches(BLANK).len());
        let message = "this looks like rows of separated numbers, and a map has one character for \
                       each room: add `format = table`, or `format = map` if it is a map";
        return Err(text.mistake(first, if is_array(drawn) { USE_ARRAY } else { message }));
    }
    let indent = common_indent(&lines);
    let width = |line: &str| line.get(indent.len()..).unwrap_or("").chars().count();
    let shape = (lines.len(), lines.iter().map(|line| width(line)).max().unwrap_or(0));
    check_sides(&text, shape, hints.limits)?;
    if let Some((rows, cols)) = stated.filter(|&stated| stated != shape) {
        let message = format!(
            "the header gives {rows}×{cols} rows×columns, and the map has {}×{}: mend one of them",
            shape.0, shape.1
        );
        return Err(text.mistake(first_line, message));
    }
    let doubt = map_doubts::of_map(&lines, skip_rows, hints).map(|(index, message)| {
        let offset: usize = drawn.split_inclusive('\n').take(index).map(str::len).sum();
        let is_blank = lines[index].is_empty();
        text.mistake(first_row + offset, message)
            .into_doubt(is_blank.then_some(Allowance::OddLines))
    });

    let mut symbols = Symbols::default();
    let mut cells = Vec::with_capacity(shape.0 * shape.1);
    let mut line_start = first_row;
    for (row, (line, whole)) in lines.iter().zip(drawn.lines()).enumerate() {
        for (at, symbol) in line.get(indent.len()..).unwrap_or("").char_indices() {
            let offset = line_start + indent.len() + at;
            let mark = symbols.mark(symbol).map_err(|message| text.mistake(offset, message))?;
            cells.push((mark, offset as u32));
        }
        cells.resize((row + 1) * shape.1, (NO_MARK, (line_start + line.len()) as u32));
        line_start += whole.len() + 1;
    }
    // The files of a stack line up by the blank lines and the spaces around their drawings.
    let frame_cols = with_margins.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    let frame = (with_margins.lines().count(), frame_cols);
    let corner = (
        body[after_skipped..first_row].trim_start_matches('\n').lines().count(),
        indent.chars().count(),
    );
    let layer = TextLayer::new(text, Format::Map, shape, symbols.marks, cells);
    Ok(TextLayer { frame, corner, doubts: doubt.into_iter().collect(), ..layer })
}

/// The rows and columns that a header of the MovingAI benchmarks gives.
fn moving_ai_size(body: &str) -> Option<(usize, usize)> {
    let mut lines = body.lines().map(str::trim);
    lines.next()?.strip_prefix("type ")?;
    let (first, second) = (lines.next()?, lines.next()?);
    let sides = [first.min(second), first.max(second)];
    let side = |line: &str, name| line.strip_prefix(name)?.trim().parse().ok();
    side(sides[0], "height").zip(side(sides[1], "width")).filter(|_| lines.next() == Some("map"))
}

fn common_indent<'a>(lines: &[&'a str]) -> &'a str {
    let first = lines.first().copied().unwrap_or_default();
    let indent = &first[..first.len() - first.trim_start_matches(BLANK).len()];
    let shared = |line: &&str| line.bytes().zip(indent.bytes()).take_while(|(a, b)| a == b).count();
    &indent[..lines.iter().filter(|line| !line.is_empty()).map(shared).min().unwrap_or(0)]
}

/// Whether most of the first lines are several cells, of which most are numbers.
fn is_table(lines: &[&str]) -> bool {
    let is_row = |line: &&&str| {
        let cells =
            line.get(..200).unwrap_or(line).split(SEPARATORS).filter(|cell| !cell.is_empty());
        let count = cells.clone().count();
        count > 1 && 2 * cells.filter(|cell| number(cell) != Ok(None)).count() >= count
    };
    let sample = lines.iter().take(7).filter(|line| !line.is_empty());
    // Unoptimised, looking for each separator alone is far quicker than splitting at any of them.
    let has_cells = |line: &&&str| SEPARATORS.iter().any(|&separator| line.contains(separator));
    2 * sample.clone().filter(has_cells).filter(is_row).count() > sample.count()
}
