//! Tokens or text in, settings out. Parsing knows only syntax, and goes on after a mistake.

mod expression;
mod legend;
pub mod lex;
mod meanings;
mod options;
pub(crate) mod outline;
mod parser;
mod rows;
pub mod tokens;

use super::Settings;
use super::constants::Constants;
use crate::diagnostic::mistakes::Mistakes;
use outline::Outline;
use parser::{Parser, is_option};
use tokens::Token;

/// Parses only the options that the others depend on.
pub fn outline(tokens: &[Token], subject: &str) -> Result<Outline, Mistakes> {
    let constants = &mut Constants::default();
    let mistakes = &mut Mistakes::default();
    let entries = Parser { mistakes, subject, path: None, constants }.entries(tokens);
    // The full parse reports the commas.
    let mut mistakes = Mistakes::default();
    let outline =
        Parser { mistakes: &mut mistakes, subject, path: None, constants }.outline(&entries);
    mistakes.or(outline)
}

/// Parses the source and the other options. `subject` is what messages call these settings, and
/// `path` is their file if they are in one.
pub fn parse(
    tokens: &[Token],
    subject: &str,
    path: Option<&str>,
    constants: &mut Constants,
    mistakes: &mut Mistakes,
) -> Settings {
    let mut parser = Parser { mistakes, path, subject, constants };
    let items = parser.entries(tokens);
    let (rows, options) = items.split_at(items.iter().take_while(|item| !is_option(item)).count());
    parser.settings(rows, options)
}
