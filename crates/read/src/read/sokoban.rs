//! Sokoban collections, as `.sok` and `.xsb` files hold them: boards with any text between.

use super::hints::Hints;
use super::symbols::Symbols;
use super::text_layer::{NO_MARK, TextLayer, TextLevel, check_sides};
use crate::diagnostic::Diagnostic;
use crate::files::text::Text;
use crate::settings::format::Format;

const FLOOR: [char; 3] = [' ', '-', '_'];

/// Run lengths may make a row or a solution this long.
const MOST_SYMBOLS: usize = 1 << 20;

/// A line and its offset in the text.
type PlacedLine<'a> = (usize, &'a str);

pub fn read(text: &Text, hints: &Hints) -> Result<Vec<TextLevel>, Diagnostic> {
    let (boards, gaps) = part(&text.body);
    if boards.is_empty() {
        let message = "this file has no Sokoban board: draw one, with `#` for its walls";
        return Err(text.mistake_in(message));
    }
    let style = TitleStyle::of(&gaps);
    let mut levels = Vec::new();
    for (index, board) in boards.iter().enumerate() {
        let (before, after) = (&gaps[index], &gaps[index + 1]);
        let end = if index + 1 == boards.len() { after.len() } else { style.heading(after, false) };
        let (heading, trailer) = (&before[style.heading(before, index == 0)..], &after[..end]);
        let notes: Vec<&str> =
            heading.iter().chain(trailer).copied().filter(|line| !line.is_empty()).collect();
        let solution = solution(trailer).map(|moves| ("Solution".to_owned(), moves));
        let pairs = notes.iter().filter_map(|line| pair(line));
        let pairs = pairs.map(|(key, value)| (key.to_owned(), value.to_owned()));
        let properties = solution.into_iter().chain(pairs).collect();
        let titled = if style.follows { trailer } else { heading };
        let title = titled.iter().find_map(|line| style.title(line)).map(str::to_owned);
        let notes = notes.into_iter().map(str::to_owned).collect();
        let layer = layer(text, board, hints).map_err(Into::into);
        levels.push(TextLevel { title, layer, notes, properties });
    }
    Ok(levels)
}

/// The boards, and the trimmed text before, between and after them. Comments are left out.
fn part(body: &str) -> (Vec<Vec<PlacedLine<'_>>>, Vec<Vec<&str>>) {
    let mut boards = Vec::new();
    let mut gaps = vec![Vec::new()];
    let mut rows: Vec<PlacedLine<'_>> = Vec::new();
    let mut offset = 0;
    let lines: Vec<&str> = body.lines().chain([""]).collect();
    // Boxes on goals can stand in for a wall, so such a line belongs to the board right below it.
    let mut begins = vec![false; lines.len()];
    for index in (0..lines.len() - 1).rev() {
        let has_digits = |index: usize| lines[index].contains(|c: char| c.is_ascii_digit());
        // A number in `*** 7 ***` is a title, unless the board has run lengths too.
        let is_on_a_board = begins[index + 1] && (!has_digits(index) || has_digits(index + 1));
        begins[index] =
            is_row(lines[index], false) || (is_on_a_board && has_boxes_on_goals(lines[index]));
    }
    let mut comment_end = 0;
    for (index, &line) in lines.iter().enumerate() {
        let is_called = |line: &str, words: &[&str]| {
            words.contains(&line.trim().trim_end_matches(':').to_lowercase().as_str())
        };
        if index >= comment_end && is_called(line, &["comment"]) {
            // A block that is never closed hides no board.
            let mut rest =
                lines[index + 1..].iter().take_while(|line| !is_called(line, &["comment"]));
            let end = rest.position(|line| is_called(line, &["comment-end", "comment_end"]));
            comment_end = end.map_or(0, |end| index + end + 2);
        }
        if index >= comment_end && (begins[index] || is_row(line, !rows.is_empty())) {
            rows.push((offset, line.trim_end()));
        } else {
            // A rule of `#` between two texts is no board.
            if rows.len() > 2
                || rows.iter().any(|row| row.1.contains(['@', '+', '$', 'p', 'P', 'b']))
            {
                boards.push(std::mem::take(&mut rows));
                gaps.push(Vec::new());
            }
            rows.clear();
            if index >= comment_end && !line.trim_start().starts_with("::") {
                gaps[boards.len()].push(line.trim());
            }
        }
        offset += line.len() + 1;
    }
    (boards, gaps)
}

/// Whether a line is a row of a board. Below another row, any line between two walls is one, so that
/// a mistyped symbol is reported as an unknown mark and does not cut the board in two.
fn is_row(line: &str, is_below_a_row: bool) -> bool {
    let inside = line.trim().trim_matches(FLOOR);
    let is_walled = inside.len() > 1 && inside.starts_with('#') && inside.ends_with('#');
    let goes_on = is_below_a_row && !line.trim().is_empty();
    (is_usual(line) && (line.contains('#') || (goes_on && inside.is_empty())))
        || (has_boxes_on_goals(line) && (goes_on || line.contains('@')))
        || (is_walled && goes_on)
        || (goes_on && inside.starts_with('#') && !inside.contains(char::is_alphabetic))
}

/// Whether a line has only the symbols of a row.
fn is_usual(line: &str) -> bool {
    line.trim().chars().all(|c| "#@+$*.pPbB -_|()".contains(c) || c.is_ascii_digit())
        && !line.trim_end().ends_with(|c: char| c.is_ascii_digit())
}

/// A line with one `B` may be a title, such as `2B`.
fn has_boxes_on_goals(line: &str) -> bool {
    is_usual(line) && (line.contains('*') || line.matches('B').count() > 1)
}

/// The symbols of a line with their offsets, where `3#` is `###` and `2(#-)` is `#-#-`.
fn expanded((offset, line): PlacedLine<'_>) -> Option<Vec<(char, usize)>> {
    let mut symbols = Vec::new();
    // The open brackets, each with its count and its first symbol.
    let mut groups = Vec::new();
    let mut count = None::<usize>;
    for (at, symbol) in line.char_indices() {
        if let Some(digit) = symbol.to_digit(10) {
            count = Some(count.unwrap_or(0).checked_mul(10)?.checked_add(digit as usize)?);
            continue;
        }
        let times = count.take().unwrap_or(1);
        let (times, first) = match symbol {
            '(' => {
                groups.push((times, symbols.len()));
                continue;
            }
            ')' => groups.pop()?,
            _ => {
                symbols.push((symbol, offset + at));
                (times, symbols.len() - 1)
            }
        };
        let run = symbols.split_off(first);
        if first.saturating_add(run.len().saturating_mul(times)) > MOST_SYMBOLS {
            return None;
        }
        symbols.extend(run.repeat(times));
    }
    (groups.is_empty() && count.is_none()).then_some(symbols)
}

fn layer(text: &Text, board: &[PlacedLine<'_>], hints: &Hints) -> Result<TextLayer, Diagnostic> {
    let mut rows = Vec::new();
    let mut cols = 0;
    for &line in board {
        let bad_run =
            "a run length or a bracket in this row is not complete, or is too large: mend it";
        let symbols = expanded(line).ok_or_else(|| text.mistake(line.0, bad_run))?;
        let symbols = if let [row @ .., ('|', _)] = &symbols[..] { row } else { &symbols };
        for row in symbols.split(|symbol| symbol.0 == '|') {
            cols = cols.max(row.len());
            check_sides(text, (rows.len() + 1, cols), hints.limits)?;
            rows.push((row.to_vec(), line.0 + line.1.len()));
        }
    }
    let mut symbols = Symbols::default();
    let mut cells = Vec::new();
    for (row, end) in &rows {
        for &(symbol, offset) in row {
            let usual = match symbol {
                '-' | '_' => ' ',
                'p' => '@',
                'P' => '+',
                'b' => '$',
                'B' => '*',
                other => other,
            };
            let mark = symbols.mark(usual).map_err(|message| text.mistake(offset, message))?;
            cells.push((mark, offset as u32));
        }
        cells.resize(cells.len() + cols - row.len(), (NO_MARK, *end as u32));
    }
    Ok(TextLayer::new(text.clone(), Format::Sokoban, (rows.len(), cols), symbols.marks, cells))
}

fn without_marker(line: &str) -> &str {
    line.trim_start_matches([';', ' '])
}

/// The key and the value of a line such as `Author: Ann`.
fn pair(line: &str) -> Option<(&str, &str)> {
    let (key, value) = without_marker(line).split_once(':')?;
    let is_key = key.chars().all(|c| c.is_alphabetic() || " -_/".contains(c))
        && (1..30).contains(&key.len());
    (is_key && !value.trim().is_empty()).then_some((key.trim(), value.trim()))
}

fn is_moves(line: &str) -> bool {
    line.contains(char::is_alphabetic)
        && line.chars().all(|c| "lurdLURD ()[]*".contains(c) || c.is_ascii_digit())
}

fn begins_a_solution(line: &str) -> bool {
    without_marker(line).to_lowercase().starts_with("solution")
}

/// The moves after the first heading `Solution`, with their run lengths written out.
fn solution(notes: &[&str]) -> Option<String> {
    let heading = notes.iter().position(|line| begins_a_solution(line))?;
    let beside =
        notes[heading].rsplit_once(':').map(|parts| parts.1).filter(|moves| is_moves(moves));
    let below = notes[heading + 1..].iter().skip_while(|line| line.is_empty() && beside.is_none());
    let written: String = beside
        .into_iter()
        .chain(below.map(|line| without_marker(line)).take_while(|line| is_moves(line)))
        .collect();
    let moves: String = expanded((0, &written))?
        .into_iter()
        .map(|symbol| symbol.0)
        .filter(char::is_ascii_alphabetic)
        .collect();
    (!moves.is_empty()).then_some(moves)
}

/// How a collection gives its titles. One board cannot tell, so it is taken from them all.
#[derive(Clone, Copy)]
struct TitleStyle {
    /// Whether they are lines that begin with `Title:`.
    is_keyed: bool,
    /// Whether each comes after its board.
    follows: bool,
}

impl TitleStyle {
    fn of(gaps: &[Vec<&str>]) -> Self {
        let keyed = Self { is_keyed: true, follows: false };
        let has_key = |gap: &Vec<&str>| gap.iter().any(|line| keyed.title(line).is_some());
        let last = gaps.len() - 1;
        // One `Title:` before several boards is that of the collection.
        if gaps[1..].iter().any(has_key) || (last == 1 && has_key(&gaps[0])) {
            return Self { follows: has_key(&gaps[last]) || !has_key(&gaps[0]), ..keyed };
        }
        let plain = Self { is_keyed: false, follows: false };
        let before =
            (0..last).filter(|&index| plain.heading(&gaps[index], index == 0) < gaps[index].len());
        let after = gaps[1..]
            .iter()
            .filter(|gap| gap.first().is_some_and(|line| plain.title(line).is_some()));
        Self { follows: after.count() > before.count(), ..plain }
    }

    fn title(self, line: &str) -> Option<&str> {
        if let Some((key, title)) = pair(line) {
            return (self.is_keyed && key.eq_ignore_ascii_case("title")).then_some(title);
        }
        let is_solution = begins_a_solution(line) || (is_moves(line) && line.len() > 12);
        let is_title = !self.is_keyed && !is_solution && line.contains(char::is_alphanumeric);
        is_title.then(|| without_marker(line))
    }

    /// Where in a gap the lines begin that belong to the next board.
    fn heading(self, gap: &[&str], is_first: bool) -> usize {
        let end = gap.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
        let paragraph = gap[..end].iter().rposition(|line| line.is_empty()).map(|blank| blank + 1);
        let is_title = |index: &usize| self.title(gap[*index]).is_some();
        let first = match paragraph {
            _ if self.follows => None,
            _ if self.is_keyed => (0..end).rfind(is_title),
            Some(paragraph) => {
                Some(paragraph).filter(|_| (paragraph..end).any(|index| is_title(&index)))
            }
            // With no blank line above it, a line heads a board only if it stands right on it.
            None => (0..end).rfind(is_title).filter(|_| is_first || end == gap.len()),
        };
        first.unwrap_or(gap.len())
    }
}
