//! Grids written in the settings.

use std::slice::from_ref;

use dungeon_level::WALL;

use super::parser::Parser;
use super::tokens::Delimiter::Bracket;
use super::tokens::{Literal, Token, TokenKind, digits, site, spelling};
use crate::diagnostic::phrases::quoted;
use crate::settings::values::Rows;

impl Parser<'_> {
    /// Parses rows, or one array of rows. `None` means that it is no list of rows at all.
    pub fn rows(&mut self, items: &[&[Token]]) -> Option<Rows> {
        if let [[whole]] = items
            && let Some(inside) = whole.inside(Bracket)
            && inside.first().is_some_and(|first| first.group(Bracket).is_some())
        {
            let items = self.items(&inside);
            return self.list_of_rows(&items);
        }
        self.list_of_rows(items)
    }

    fn list_of_rows(&mut self, items: &[&[Token]]) -> Option<Rows> {
        if let (Some(first), true) = (items.first(), items.iter().all(|item| is_cell(item))) {
            let message =
                "this is a flat list, not a grid: put each row in brackets, as in `[1, 2], [3, 4]`";
            self.report(first, message);
            return None;
        }
        let mut rows = Rows::default();
        let mut is_list = true;
        for item in items {
            if !item.iter().all(|token| token.group(Bracket).is_some()) {
                self.not_a_row(item);
                is_list = false;
                continue;
            }
            for (i, row) in item.iter().enumerate() {
                if i > 0 {
                    self.report(from_ref(row), "a comma is missing before this row: add one");
                }
                self.row(row, &mut rows)?;
            }
        }
        is_list.then_some(rows)
    }

    fn not_a_row(&mut self, item: &[Token]) {
        let found = quoted(&spelling(item));
        let subject = self.subject;
        let message = match item {
            [name] if name.word().is_some() && !is_cell(item) => format!(
                "{subject} cannot see the value of {found}: write the rows out, or call the const \
                 fn `min_hp`, which takes any const expression"
            ),
            [text] if matches!(text.literal(), Some(Literal::Str(_))) => {
                "a string needs a name: write `file = \"..\"` for a path, or `map = \"..\"` for a \
                 text map"
                    .to_owned()
            }
            [name, bang, _] if name.word() == Some("include_str") && bang.is('!') => {
                return self.mistakes.push(self.include_str(item));
            }
            _ => format!(
                "expected a row in brackets, found {found}: write rows as `[1, 2], [3, 4]`, and \
                 options as `max_hp = 10`"
            ),
        };
        self.report(item, message);
    }

    fn row(&mut self, row: &Token, rows: &mut Rows) -> Option<()> {
        rows.sites.push((row.site, Vec::new()));
        let rooms = match row.group(Bracket)?.rooms() {
            Some(rooms) => rooms,
            None => self.walk(&row.inside(Bracket)?, rows)?,
        };
        rows.numbers.push(rooms);
        Some(())
    }

    /// Reads the next of `rows` token by token. A room with a mistake holds 0.
    fn walk(&mut self, tokens: &[Token], rows: &mut Rows) -> Option<Vec<i32>> {
        let row = rows.numbers.len();
        let before = self.mistakes.count();
        let cells = self.items(tokens);
        let mut rooms = Vec::new();
        let mut is_unsure = self.mistakes.count() > before;
        for (col, cell) in cells.into_iter().enumerate() {
            rooms.push(0);
            rows.sites[row].1.push(site(cell));
            if is_wall(cell) {
                rooms[col] = WALL;
            } else if let Some(digits) = digits(cell) {
                match digits.parse() {
                    Ok(effect) if effect != WALL => rooms[col] = effect,
                    _ => rows.huge.push(((row, col), digits)),
                }
            } else if cell[0].group(Bracket).is_some() {
                self.report(
                    cell,
                    "the list is nested too deeply: a level is a list of rows, and a row a list \
                     of rooms, so remove one layer of brackets",
                );
                return None;
            } else if self.constants.is_some() {
                let value = self.number(cell);
                is_unsure |= value.is_err() && cell.len() > 1;
                let value = self.mistakes.keep(value).flatten().unwrap_or(0);
                match i32::try_from(value) {
                    Ok(effect) if effect != WALL => rooms[col] = effect,
                    _ => rows.huge.push(((row, col), value.to_string())),
                }
            } else {
                is_unsure |= self.not_a_cell(cell);
            }
        }
        rows.unsure.extend(is_unsure.then_some(row));
        Some(rooms)
    }

    /// Reports a cell, and tells whether it may stand for several rooms.
    fn not_a_cell(&mut self, cell: &[Token]) -> bool {
        const USE_FN: &str = "or call the const fn `min_hp`, which takes any const expression";
        let found = quoted(&spelling(cell));
        let subject = self.subject;
        if let Some(split) = (1..cell.len().min(3)).find(|&split| is_cell(&cell[..split])) {
            let rest = &cell[split..];
            if is_cell(&rest[..1]) {
                self.report(&rest[..1], "a comma is missing before this room: add one");
                return true;
            } else if rest.len() >= 2 && is_cell(&rest[..2]) {
                let message = format!(
                    "{found} lacks a comma, or is an expression, which {subject} cannot work out: \
                     add the comma, write the number, {USE_FN}"
                );
                self.report(cell, message);
                return true;
            }
        }
        let unsigned = if cell[0].is('-') { &cell[1..] } else { cell };
        let is_path = unsigned.iter().all(|token| token.word().is_some() || token.is(':'));
        let message = match unsigned {
            [] => "a number is missing after this `-`: add one".to_owned(),
            [.., last]
                if is_path && last.word().is_some_and(|word| word.eq_ignore_ascii_case("wall")) =>
            {
                format!("{found} is no room: write a wall as plain `WALL`")
            }
            [plus, ..] if plus.is('+') && is_cell(&unsigned[1..]) => {
                format!("{found} is no Rust literal: leave out the `+`")
            }
            [Token { kind: TokenKind::Literal(..), .. }] => match unsigned[0].literal() {
                Some(Literal::Float) => {
                    format!("{found} is a float: health is whole, so write an integer")
                }
                Some(Literal::Str(_) | Literal::Char(_)) => format!(
                    "{found} is text: write an integer or `WALL`, or draw the level with `map = \
                     \"..\"` and a legend"
                ),
                _ => format!("{found} is no integer: write an integer or `WALL`"),
            },
            _ if is_path => format!(
                "{subject} cannot see the value of the constant {found}: write the number, give \
                 it in the option `constants = {{ .. }}`, {USE_FN}"
            ),
            _ => {
                format!("{subject} cannot work out the expression {found}: write it out, {USE_FN}")
            }
        };
        self.report(cell, message);
        cell.iter().any(|token| token.is(';'))
    }
}

fn is_wall(tokens: &[Token]) -> bool {
    matches!(tokens, [token] if token.word() == Some("WALL"))
}

fn is_cell(tokens: &[Token]) -> bool {
    is_wall(tokens) || digits(tokens).is_some()
}
