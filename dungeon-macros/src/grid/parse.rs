//! Reads `[1, -2], [WALL, 4]`, with or without one more pair of brackets around it.

use std::fmt::Display;

use dungeon_level::WALL;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::{Error, Lit};

const NEEDS_MACROS: &str = "the feature `grid` reads only rows of literals under the classic \
                            rules: for an option, a map or a file, add `features = [\"macros\"]` \
                            to the `dungeon` dependency in Cargo.toml";
const TOO_DEEP: &str = "the list is nested too deeply: a level is a list of rows, and a row a list \
                        of rooms, so remove one layer of brackets";
const NO_ROOM: &str = "a room is one integer literal or `WALL`: put a comma between each two, or call \
                       the const fn `min_hp`, which takes any const expression";
const INTEGER_SUFFIXES: [&str; 13] =
    ["", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize"];

/// One row in brackets.
pub struct WrittenRow {
    pub group: Group,
    /// The effect of each room. A room with a mistake holds 0.
    pub effects: Vec<i32>,
    /// The column and the digits of each number that is too large to be an effect.
    pub huge: Vec<(usize, String)>,
}

impl WrittenRow {
    /// An error that points at one cell.
    pub fn error_at(&self, col: usize, message: impl Display) -> Error {
        match split(self.group.stream(), &mut Vec::new()).get(col) {
            Some(cell) => error(cell, message),
            None => Error::new_spanned(&self.group, message),
        }
    }
}

/// The rows, or `None` if the input is no list of rows at all.
pub fn rows(input: TokenStream, errors: &mut Vec<Error>) -> Option<Vec<WrittenRow>> {
    let mut items = split(input, errors);
    if let Some(name) = items.iter().find_map(|item| option_name(item)) {
        errors.push(Error::new_spanned(name, NEEDS_MACROS));
        return None;
    }
    if let [only] = &items[..]
        && let [whole] = &only[..]
        && let Some(whole) = brackets(whole)
        && flatten(whole.stream()).first().and_then(brackets).is_some()
    {
        items = split(whole.stream(), errors);
    }
    if !items.is_empty() && items.iter().all(|item| is_room(item)) {
        let advice = "put each row in brackets, as in `[1, 2], [3, 4]`";
        errors.push(error(&items[0], format!("this is a flat list, not a grid: {advice}")));
        return None;
    }

    let mut rows = Vec::new();
    for item in &items {
        if !item.iter().all(|token| brackets(token).is_some()) {
            errors.push(error(
                item,
                "expected a row in brackets, such as `[1, 2]`: write the rows out, or call the \
                 const fn `min_hp`, which takes any const expression",
            ));
            continue;
        }
        for (index, group) in item.iter().filter_map(brackets).enumerate() {
            if index > 0 {
                errors
                    .push(Error::new_spanned(group, "a comma is missing before this row: add one"));
            }
            rows.push(row(group, errors)?);
        }
    }
    Some(rows)
}

/// One row, or `None` if it holds lists of its own.
fn row(group: &Group, errors: &mut Vec<Error>) -> Option<WrittenRow> {
    let cells = split(group.stream(), errors);
    let mut effects = vec![0; cells.len()];
    let mut huge = Vec::new();
    for (col, cell) in cells.iter().enumerate() {
        if is_wall(cell) {
            effects[col] = WALL;
        } else if let Some(digits) = integer(cell) {
            match digits.parse() {
                Ok(effect) if effect != WALL => effects[col] = effect,
                _ => huge.push((col, digits)),
            }
        } else if brackets(&cell[0]).is_some() {
            errors.push(error(cell, TOO_DEEP));
            return None;
        } else {
            let rooms = cell.windows(2).find(|pair| pair.chunks(1).all(is_room));
            errors.push(match rooms {
                Some(pair) => error(&pair[1..], "a comma is missing before this room: add one"),
                None => error(cell, NO_ROOM),
            });
        }
    }
    Some(WrittenRow { group: group.clone(), effects, huge })
}

/// The first name in an item that is followed by `=`, or by the `:` that is often meant for it.
fn option_name(item: &[TokenTree]) -> Option<&TokenTree> {
    (1..item.len()).find_map(|sign| {
        let is_path = item.get(sign + 1).is_some_and(|next| is_punct(next, ':'));
        let is_sign = is_punct(&item[sign], '=') || (is_punct(&item[sign], ':') && !is_path);
        (is_sign && matches!(item[sign - 1], TokenTree::Ident(_))).then(|| &item[sign - 1])
    })
}

/// Splits tokens at their commas. No item is empty.
fn split(stream: TokenStream, errors: &mut Vec<Error>) -> Vec<Vec<TokenTree>> {
    let mut items = Vec::new();
    let mut item = Vec::new();
    for token in flatten(stream) {
        if !is_punct(&token, ',') {
            item.push(token);
        } else if item.is_empty() {
            let message = "nothing comes before this comma: remove it, or add what is missing";
            errors.push(Error::new_spanned(token, message));
        } else {
            items.push(std::mem::take(&mut item));
        }
    }
    if !item.is_empty() {
        items.push(item);
    }
    items
}

/// The tokens, without the invisible groups that `macro_rules!` puts around its input.
fn flatten(stream: TokenStream) -> Vec<TokenTree> {
    let visible = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => flatten(group.stream()),
        other => vec![other],
    };
    stream.into_iter().flat_map(visible).collect()
}

/// The sign and the decimal digits of an integer literal, whose minus may be a token of its own.
fn integer(cell: &[TokenTree]) -> Option<String> {
    let (sign, literal) = match cell {
        [TokenTree::Literal(literal)] => ("", literal),
        [minus, TokenTree::Literal(literal)] if is_punct(minus, '-') => ("-", literal),
        _ => return None,
    };
    let Lit::Int(int) = Lit::new(literal.clone()) else { return None };
    let digits = format!("{sign}{}", int.base10_digits());
    (INTEGER_SUFFIXES.contains(&int.suffix()) && !digits.starts_with("--")).then_some(digits)
}

fn is_wall(cell: &[TokenTree]) -> bool {
    matches!(cell, [TokenTree::Ident(word)] if word == "WALL" || word == "r#WALL")
}

fn is_room(cell: &[TokenTree]) -> bool {
    is_wall(cell) || integer(cell).is_some()
}

fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

fn brackets(token: &TokenTree) -> Option<&Group> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket => Some(group),
        _ => None,
    }
}

fn error(tokens: &[TokenTree], message: impl Display) -> Error {
    Error::new_spanned(tokens.iter().cloned().collect::<TokenStream>(), message)
}
