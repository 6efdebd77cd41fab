//! The spans behind each `Site`.

use proc_macro2::{Group, Span};

use super::Parser;
use super::tokens::{Kind, Token, flatten};
use crate::diagnostic::Site;

#[derive(Default)]
pub struct Spans(Vec<(Span, Span, Option<Group>)>);

impl Spans {
    pub fn site(&mut self, tokens: &[Token]) -> Site {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return Site::Call };
        let group = match &first.kind {
            Kind::Group(group) => Some(group.clone()),
            _ => None,
        };
        self.0.push((first.span, last.span, group));
        Site::Tokens(self.0.len() - 1)
    }

    /// The first and the last span of a site. Cells are looked for only now, because a level
    /// without mistakes is read without touching their tokens.
    pub fn resolve(&self, site: Site) -> (Span, Span) {
        match site {
            Site::Call => (Span::call_site(), Span::call_site()),
            Site::Tokens(i) => (self.0[i].0, self.0[i].1),
            Site::Cell { row, col } => {
                let tokens =
                    self.0[row].2.as_ref().map(|row| flatten(row.stream())).unwrap_or_default();
                match Parser::default().items(&tokens).get(col) {
                    Some(cell) => (cell[0].span, cell[cell.len() - 1].span),
                    None => self.resolve(Site::Tokens(row)),
                }
            }
        }
    }
}
