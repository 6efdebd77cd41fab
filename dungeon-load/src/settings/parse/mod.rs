//! Tokens or text in, settings out. Parsing knows only syntax, and goes on after a mistake.

mod expect_hp;
mod legend;
pub(crate) mod lex;
mod literal;
mod meanings;
mod mechanics;
mod options;
mod parser;
mod rows;
pub(crate) mod tokens;
mod values;

use super::Settings;
use crate::diagnostic::mistakes::Mistakes;
use parser::{Parser, is_option};
use tokens::Token;

/// `subject` is what messages call these settings, and `path` is their file if they are in one.
pub fn parse(
    tokens: &[Token],
    subject: &str,
    path: Option<&str>,
    mistakes: &mut Mistakes,
) -> Settings {
    let mut parser = Parser { mistakes, path, subject };
    let items = parser.entries(tokens);
    let (rows, options) = items.split_at(items.iter().take_while(|item| !is_option(item)).count());
    parser.settings(rows, options)
}
