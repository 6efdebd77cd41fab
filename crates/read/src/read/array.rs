//! Arrays of rows, as JSON or a program writes them. The grammar is too small to be worth a JSON
//! crate in the default build.

use dungeon_level::error::validate;
use dungeon_level::{ErrorKind, Limits};

use super::cells::CellValues;
use super::json_skip;
use super::symbols::Symbols;
use super::text_layer::{NO_MARK, TextLayer, check_sides, refuse};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::doubt::{Allowance, Doubt};
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::phrases::list;
use crate::files::text::Text;
use crate::settings::format::Format;

struct Scanner<'a> {
    text: &'a Text,
    at: usize,
}

/// Members that describe a level, and cannot change how it is played.
const DESCRIPTIONS: [&str; 10] = [
    "$schema",
    "author",
    "comment",
    "description",
    "height",
    "id",
    "name",
    "title",
    "version",
    "width",
];

/// What a text holds.
pub struct Members {
    /// The name and the offset of each grid: an object's members that are grids, or else the whole.
    pub grids: Vec<(Option<String>, usize)>,
    /// The doubt about the other members, if they could bear on play.
    pub unread: Vec<Doubt>,
}

pub fn members(text: &Text) -> Result<Members, Diagnostic> {
    let whole = Members { grids: vec![(None, 0)], unread: Vec::new() };
    let mut scanner = Scanner { text, at: 0 };
    if !(scanner.take(b'{') && matches!(scanner.peek(), Some(b'"' | b'}'))) {
        return Ok(whole);
    }
    let mut grids = Vec::new();
    let mut unread = Vec::new();
    let mut first_unread = None;
    while scanner.take(b'"') {
        let at_name = scanner.at - 1;
        let name = scanner.string()?;
        if !scanner.take(b':') {
            // Braces around strings.
            return Ok(whole);
        }
        let start = scanner.at;
        let is_plain = !matches!(scanner.peek(), Some(b'[' | b'{'));
        if scanner.is_grid() {
            grids.push((Some(name), start));
        } else if !(is_plain && DESCRIPTIONS.contains(&name.to_lowercase().as_str())) {
            first_unread.get_or_insert(at_name);
            unread.push(name);
        }
        scanner.at = json_skip::rest(text.body.as_bytes(), start, true).end;
        scanner.take(b',');
    }
    if !scanner.take(b'}') || scanner.peek().is_some() {
        Err(scanner.expected("the end of the object"))
    } else if grids.is_empty() {
        Err(text.mistake_in(
            "the file is neither an array of arrays nor a whole Tiled map, and no member of it is \
             a grid: save the level as one of them",
        ))
    } else {
        let message = format!(
            "only the members that are grids are read, so nothing comes of {}: put a start or an \
             exit in the grid, and make each level a member of its own",
            list(&unread, "and")
        );
        let doubt = |at| text.mistake(at, message).into_doubt(Some(Allowance::UnreadMembers));
        Ok(Members { grids, unread: first_unread.map(doubt).into_iter().collect() })
    }
}

/// What the rows of a grid have held so far.
#[derive(Default)]
struct ScannedRows {
    values: CellValues,
    /// In place of `values` if the rows are strings.
    symbols: Symbols,
    cells: Vec<(u32, u32)>,
    starts: Vec<usize>,
    lengths: Vec<Option<usize>>,
    faults: Mistakes,
}

/// Reads the grid at an offset. A grid at offset 0 must be the whole text.
pub fn read(text: &Text, at: usize, limits: Limits) -> Result<TextLayer, Mistakes> {
    let mut scanner = Scanner { text, at };
    let mut rows = ScannedRows::default();
    let mut is_drawn = None;
    scanner.list("`[`, to open the list of rows", |scanner| {
        let start = scanner.at;
        if rows.lengths.len() == limits.max_side() {
            check_sides(text, (rows.lengths.len() + scanner.items_left(), 1), limits)?;
        }
        let len = if *is_drawn.get_or_insert(scanner.peek() == Some(b'"')) {
            scanner.drawn_row(&mut rows, limits)?
        } else {
            scanner.row(&mut rows, limits)?
        };
        rows.starts.push(start);
        rows.lengths.push(Some(len));
        Ok(())
    })?;
    scanner.take(b';');
    if at == 0 && scanner.peek().is_some() {
        return Err(scanner.expected("the end of the file").into());
    }
    let mut mistakes = Mistakes::default();
    let cols = validate::shape(&rows.lengths, limits, &mut |error| match error.kind() {
        ErrorKind::EmptyRow { row, .. } | ErrorKind::RaggedRow { row, .. } => {
            mistakes.push_with(|| text.mistake(rows.starts[row], error));
        }
        _ => mistakes.push(refuse(text, error)),
    });
    mistakes.append(rows.faults);
    mistakes.or(())?;
    let shape = (rows.lengths.len(), cols);
    let (format, marks) = if is_drawn == Some(true) {
        (Format::Map, rows.symbols.marks)
    } else {
        (Format::Array, rows.values.marks)
    };
    Ok(TextLayer::new(text.clone(), format, shape, marks, rows.cells))
}

impl Scanner<'_> {
    /// The next byte that is no white space.
    fn peek(&mut self) -> Option<u8> {
        let bytes = self.text.body.as_bytes();
        while self.at < bytes.len() && matches!(bytes[self.at], b' ' | b'\t' | b'\n') {
            self.at += 1;
        }
        bytes.get(self.at).copied()
    }

    fn take(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let form = r##"a level in JSON is an array of arrays, such as `[[1, -2], ["#", 0]]`"##;
        self.text.mistake(self.at, format!("expected {what}: {form}"))
    }

    /// How many items of the current list have not been read yet.
    fn items_left(&self) -> usize {
        let rest = json_skip::rest(self.text.body.as_bytes(), self.at, false);
        rest.commas + usize::from(!self.text.body[..rest.end].trim_end().ends_with(','))
    }

    /// Whether a grid follows: a list of lists, or a list of equally long strings that look like a map.
    fn is_grid(&mut self) -> bool {
        if !self.take(b'[') || self.take(b'[') {
            return self.text.body[..self.at].ends_with('[')
                && !matches!(self.peek(), Some(b'[' | b'{'));
        }
        let mut rows = Vec::new();
        while self.take(b'"') {
            rows.push(self.string().unwrap_or_default());
            self.take(b',');
        }
        let is_square =
            rows.windows(2).all(|pair| pair[0].chars().count() == pair[1].chars().count());
        is_square && rows.iter().any(|row| row.contains(['#', '.']) && !row.contains('/'))
    }

    fn row(&mut self, rows: &mut ScannedRows, limits: Limits) -> Result<usize, Diagnostic> {
        let text = self.text;
        let mut len = 0;
        self.list("`[`, to open a row", |scanner| {
            if len == limits.max_side() {
                check_sides(text, (1, len + scanner.items_left()), limits)?;
            }
            let offset = scanner.at;
            let value = rows.values.intern(scanner.cell()?.as_bytes());
            let (mark, fault) =
                value.map_or((NO_MARK, None), |value| rows.values.mark(value, Format::Array));
            if let Some(why) = fault {
                rows.faults.push_with(|| text.mistake(offset, why));
            }
            rows.cells.push((mark, offset as u32));
            len += 1;
            Ok(())
        })?;
        Ok(len)
    }

    /// A string, which is a row of a map.
    fn drawn_row(&mut self, rows: &mut ScannedRows, limits: Limits) -> Result<usize, Diagnostic> {
        if !self.take(b'"') {
            return Err(self.expected("a string, as the rows before it are"));
        }
        let text = self.text;
        let mut offset = self.at;
        let row = self.string()?;
        check_sides(text, (1, row.chars().count()), limits)?;
        for symbol in row.chars() {
            let mark =
                rows.symbols.mark(symbol).map_err(|message| text.mistake(offset, message))?;
            rows.cells.push((mark, offset as u32));
            offset += match text.body.as_bytes()[offset..] {
                [b'\\', b'u', ..] => 6 * symbol.len_utf16(),
                [b'\\', ..] => 2,
                _ => symbol.len_utf8(),
            };
        }
        Ok(row.chars().count())
    }

    fn list(
        &mut self,
        opening: &str,
        mut item: impl FnMut(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let (closing, after_item) = if self.take(b'[') {
            (b']', "`,` or `]`")
        } else if self.take(b'{') {
            (b'}', "`,` or `}`")
        } else {
            return Err(self.expected(opening));
        };
        while !self.take(closing) {
            item(self)?;
            if !self.take(b',') && self.peek() != Some(closing) {
                return Err(self.expected(after_item));
            }
        }
        Ok(())
    }

    /// A number's or a string's text. It is empty for `null`.
    fn cell(&mut self) -> Result<String, Diagnostic> {
        if self.take(b'"') {
            return self.string();
        }
        let rest = &self.text.body[self.at..];
        let token = &rest[..rest.find([',', ']', '}', ' ', '\t', '\n']).unwrap_or(rest.len())];
        let is_number = token.starts_with(|c: char| c == '-' || c.is_ascii_digit())
            && !token.ends_with(char::is_alphabetic)
            && token.parse::<f64>().is_ok();
        let cell = match token {
            "null" => "",
            // In JSON a point never marks thousands.
            _ if is_number && token.contains('.') && !token.contains(['e', 'E']) => {
                token.trim_end_matches('0')
            }
            _ if is_number || token == "WALL" => token,
            _ => return Err(self.expected("a number or a string")),
        };
        self.at += token.len();
        Ok(cell.to_owned())
    }

    fn string(&mut self) -> Result<String, Diagnostic> {
        let mut units = Vec::new();
        let mut chars = self.text.body[self.at..].chars();
        loop {
            let escape = match chars.next() {
                Some('"') => break,
                Some('\\') => chars.next(),
                Some(plain) if plain != '\n' => {
                    units.extend_from_slice(plain.encode_utf16(&mut [0; 2]));
                    continue;
                }
                _ => return Err(self.expected("a `\"` to close this string")),
            };
            let unit = match escape {
                Some('u') => {
                    u16::from_str_radix(&chars.by_ref().take(4).collect::<String>(), 16).ok()
                }
                other => other
                    .and_then(|c| "\"\\/bfnrt".find(c))
                    .map(|i| b"\"\\/\x08\x0c\n\r\t"[i].into()),
            };
            units.push(unit.ok_or_else(|| self.expected("a valid escape in this string"))?);
        }
        let string = String::from_utf16(&units)
            .map_err(|_| self.expected("a valid escape in this string"))?;
        self.at = self.text.body.len() - chars.as_str().len();
        Ok(string)
    }
}
