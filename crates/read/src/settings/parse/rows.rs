//! Grids written in the settings.

use std::slice::from_ref;

use dungeon_level::WALL;

use super::parser::Parser;
use super::tokens::Delimiter::Bracket;
use super::tokens::{Literal, Token, digits, site, spelling};
use crate::diagnostic::Diagnostic;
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
            _ => format!(
                "expected a row in brackets, found {found}: write rows as `[1, 2], [3, 4]`, and \
                 options as `max_hp = 10`"
            ),
        };
        self.mistakes.push(self.include_str(item).unwrap_or(site(item).mistake(message)));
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
        let cells = self.items(tokens);
        let mut rooms = Vec::new();
        for (col, cell) in cells.into_iter().enumerate() {
            rows.sites[row].1.push(site(cell));
            if cell[0].group(Bracket).is_some() {
                let message = "the list is nested too deeply: a level is a list of rows, and a row a \
                               list of rooms, so remove one layer of brackets";
                self.report(cell, message);
                return None;
            } else if is_wall(cell) {
                rooms.push(WALL);
                continue;
            }
            let number = self.effect(cell);
            let number = self.mistakes.keep(number).unwrap_or(0);
            let effect = i32::try_from(number).ok().filter(|&effect| effect != WALL);
            if effect.is_none() {
                rows.huge.push(((row, col), digits(cell).unwrap_or_else(|| number.to_string())));
            }
            rooms.push(effect.unwrap_or(0));
        }
        Some(rooms)
    }

    /// The number in a cell. `1 -2` has the tokens of a subtraction, but in settings without
    /// constants it is more likely to be two rooms, so it is refused there.
    fn effect(&mut self, cell: &[Token]) -> Result<i128, Diagnostic> {
        let is_room = |token: &Token| is_cell(from_ref(token));
        let has_only_rooms = cell.iter().all(|token| is_room(token) || token.is('-'));
        match (0..cell.len()).filter(|&index| is_room(&cell[index])).nth(1) {
            Some(second) if is_room(&cell[second - 1]) => {
                Err(cell[second].site.mistake("a comma is missing before this room: add one"))
            }
            Some(_) if has_only_rooms && self.constants.list.is_empty() => {
                let found = quoted(&spelling(cell));
                let advice = "add the comma, or put the subtraction in round brackets";
                Err(site(cell).mistake(format!("{found} lacks a comma, or subtracts: {advice}")))
            }
            _ => self.number(cell),
        }
    }
}

fn is_wall(tokens: &[Token]) -> bool {
    matches!(tokens, [token] if token.word() == Some("WALL"))
}

fn is_cell(tokens: &[Token]) -> bool {
    is_wall(tokens) || digits(tokens).is_some()
}
