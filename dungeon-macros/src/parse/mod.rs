//! Tokens in, a `Request` out. Parsing knows only syntax, and goes on after a mistake.

mod legend;
mod options;
mod rows;
mod scan;
mod spans;
#[cfg(test)]
mod tests;
mod tokens;
mod values;

use std::fmt::Display;
use std::slice::from_ref;

use proc_macro2::TokenStream;

use crate::diagnostic::{Diagnostic, Mistakes, Site};
use crate::settings::{Given, Macro, Request, Settings, Source};
pub use spans::Spans;
use tokens::{Token, flatten};

#[derive(Default)]
struct Parser {
    spans: Spans,
    mistakes: Mistakes,
}

pub fn parse(called: Macro, input: TokenStream) -> (Request, Spans, Mistakes) {
    let mut parser = Parser::default();
    let mut request = Request { called, source: None, options: Settings::default() };
    let tokens = flatten(input);
    let items = parser.entries(&tokens);
    let (rows, options) = items.split_at(items.iter().take_while(|item| !is_option(item)).count());
    if let Some(first) = rows.first() {
        let site = parser.spans.site(first);
        request.options.given.push(Given { value: options::ROWS, site });
        request.source = parser.rows(rows).map(|rows| Given { value: Source::Rows(rows), site });
    }
    parser.options(options, &mut request);
    if request.source.is_none() && parser.mistakes.is_empty() {
        let site = request.options.given.first().map_or(Site::Call, |option| option.site);
        let error = dungeon_core::__private::validate::rows(0, request.options.limits).err();
        let help =
            "begin with rows such as `[1, 2], [3, 4]`, or with `map = \"..\"` or `file = \"..\"`";
        parser.mistakes.push_some(error.map(|error| site.mistake(error).help(help)));
    }
    (request, parser.spans, parser.mistakes)
}

/// Whether the tokens begin with `name =`, or with the `name:` that is often meant for it.
fn is_option(tokens: &[Token]) -> bool {
    match tokens {
        [name, sign, rest @ ..] if name.word().is_some() => {
            let is_longer = rest.first().is_some_and(|next| next.is('>') || next.is(':'));
            (sign.is('=') || sign.is(':')) && !is_longer
        }
        _ => false,
    }
}

impl Parser {
    fn mistake(&mut self, tokens: &[Token], message: impl Display) -> Diagnostic {
        self.spans.site(tokens).mistake(message)
    }

    fn report(&mut self, tokens: &[Token], message: impl Display) {
        let mistake = self.mistake(tokens, message);
        self.mistakes.push(mistake);
    }

    /// Splits at commas. No item is empty.
    fn items<'t>(&mut self, tokens: &'t [Token]) -> Vec<&'t [Token]> {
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
    fn entries<'t>(&mut self, tokens: &'t [Token]) -> Vec<&'t [Token]> {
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
