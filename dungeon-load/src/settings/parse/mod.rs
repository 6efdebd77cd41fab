//! Tokens or text in, settings out. Parsing knows only syntax, and goes on after a mistake.

pub(crate) mod expect_hp;
pub(crate) mod legend;
pub(crate) mod lex;
pub(crate) mod literal;
pub(crate) mod meanings;
pub(crate) mod mechanics;
pub(crate) mod options;
pub(crate) mod parser;
pub(crate) mod rows;
pub(crate) mod tokens;
pub(crate) mod values;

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
