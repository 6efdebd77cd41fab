//! The parser's state, and how it splits tokens.

use std::fmt::Display;
use std::slice::from_ref;

use super::tokens::{Token, site};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::mistakes::Mistakes;
use crate::settings::constants::Constants;

pub struct Parser<'a> {
    pub mistakes: &'a mut Mistakes,
    /// The rules file that is being parsed, if it is one.
    pub path: Option<&'a str>,
    /// What messages call the settings, such as "a rules file".
    pub subject: &'a str,
    /// The constants in force, whose uses it counts.
    pub constants: &'a mut Constants,
}

/// Whether the tokens begin with `name =`, or with the `name:` that is often meant for it.
pub fn is_option(tokens: &[Token]) -> bool {
    match tokens {
        [name, sign, rest @ ..] if name.word().is_some() => {
            let is_longer = rest.first().is_some_and(|next| next.is('>') || next.is(':'));
            (sign.is('=') || sign.is(':')) && !is_longer
        }
        _ => false,
    }
}

impl Parser<'_> {
    pub fn mistake(&self, tokens: &[Token], message: impl Display) -> Diagnostic {
        site(tokens).mistake(message)
    }

    pub fn report(&mut self, tokens: &[Token], message: impl Display) {
        let mistake = self.mistake(tokens, message);
        self.mistakes.push(mistake);
    }

    /// Splits at commas. No item is empty.
    pub fn items<'t>(&mut self, tokens: &'t [Token]) -> Vec<&'t [Token]> {
        let mut items = Vec::new();
        for item in tokens.split_inclusive(|token| token.is(',')) {
            match item {
                [comma] if comma.is(',') => {
                    self.report(
                        from_ref(comma),
                        "nothing comes before this comma: remove it, or add what is missing",
                    );
                }
                [item @ .., comma] if comma.is(',') => items.push(item),
                _ => items.push(item),
            }
        }
        items
    }

    /// Splits the whole input at its commas, and also where one is missing before an option.
    pub fn entries<'t>(&mut self, tokens: &'t [Token]) -> Vec<&'t [Token]> {
        let mut entries = Vec::new();
        for mut item in self.items(tokens) {
            while let Some(next) = (1..item.len()).find(|&i| is_option(&item[i..])) {
                self.report(&item[next..=next], "a comma is missing before this option: add one");
                entries.push(
                    &item[..if next > 1 && item[next - 1].is(';') { next - 1 } else { next }],
                );
                item = &item[next..];
            }
            entries.push(item);
        }
        entries
    }
}
