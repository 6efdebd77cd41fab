//! The compiler's tokens as the loader's, and the spans behind its sites.

use std::cell::RefCell;
use std::rc::Rc;

use dungeon_read::diagnostic::site::Site;
use dungeon_read::settings::parse::tokens::{self, Delimiter, Literal, Nested, Token, TokenKind};
use proc_macro2::{self as compiler, Span, TokenStream, TokenTree};
use syn::Lit;

use crate::scan;

/// Every token that the loader has been given, by the number in its site.
#[derive(Clone, Debug, Default)]
pub struct Spans(Rc<RefCell<Vec<TokenTree>>>);

/// Its tokens are converted only when they are asked for, which those of a plain row never are.
#[derive(Debug)]
struct CompilerGroup(compiler::Group, Spans);

impl Nested for CompilerGroup {
    fn tokens(&self) -> Vec<Token> {
        self.1.convert(self.0.stream())
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn rooms(&self) -> Option<Vec<i32>> {
        scan::row(&self.text())
    }
}

impl Spans {
    /// The tokens, without the invisible groups that `macro_rules!` puts around its input.
    pub fn convert(&self, stream: TokenStream) -> Vec<Token> {
        let mut tokens = Vec::new();
        let trees: Vec<TokenTree> = stream.into_iter().collect();
        for (index, tree) in trees.iter().cloned().enumerate() {
            let kind = match &tree {
                TokenTree::Group(group) => {
                    let delimiter = match group.delimiter() {
                        compiler::Delimiter::Parenthesis => Delimiter::Parenthesis,
                        compiler::Delimiter::Bracket => Delimiter::Bracket,
                        compiler::Delimiter::Brace => Delimiter::Brace,
                        compiler::Delimiter::None if needs_brackets(group, &trees, index) => {
                            Delimiter::Parenthesis
                        }
                        compiler::Delimiter::None => {
                            tokens.extend(self.convert(group.stream()));
                            continue;
                        }
                    };
                    TokenKind::Group(delimiter, Rc::new(CompilerGroup(group.clone(), self.clone())))
                }
                TokenTree::Ident(word) => {
                    TokenKind::Word(word.to_string().trim_start_matches("r#").into())
                }
                TokenTree::Punct(punct) => TokenKind::Punct(punct.as_char()),
                TokenTree::Literal(literal) => {
                    TokenKind::Literal(value(literal), literal.to_string())
                }
            };
            let mut known = self.0.borrow_mut();
            tokens.push(Token { kind, site: Site::Tokens(known.len(), known.len()) });
            known.push(tree);
        }
        tokens
    }

    /// The first and the last span of a site.
    pub fn resolve(&self, site: Site) -> (Span, Span) {
        let tree = |number: usize| self.0.borrow()[number].clone();
        match site {
            Site::Call | Site::Text { .. } => (Span::call_site(), Span::call_site()),
            Site::Tokens(first, last) => (tree(first).span(), tree(last).span()),
            Site::Cell { row, col } => {
                let tokens = match tree(row) {
                    TokenTree::Group(group) => self.convert(group.stream()),
                    _ => Vec::new(),
                };
                let mut cells = tokens.split(|token| matches!(token.kind, TokenKind::Punct(',')));
                let cell = cells.nth(col).filter(|cell| !cell.is_empty());
                self.resolve(cell.map_or(Site::Tokens(row, row), tokens::site))
            }
        }
    }
}

fn value(literal: &compiler::Literal) -> Literal {
    match Lit::new(literal.clone()) {
        Lit::Int(int) => Literal::Int(int.base10_digits().into(), int.suffix().into()),
        Lit::Float(_) => Literal::Float,
        Lit::Str(text) => Literal::Str(text.value()),
        Lit::Char(c) => Literal::Char(c.value()),
        Lit::Byte(byte) => Literal::Byte(byte.value()),
        _ => Literal::Other,
    }
}

/// Whether an invisible group holds an operation and is an operand itself, as `$e` is in `$e * 2`
/// if it stands for `1 + 2`.
fn needs_brackets(group: &compiler::Group, trees: &[TokenTree], index: usize) -> bool {
    let is_operator = |tree: &TokenTree| matches!(tree, TokenTree::Punct(sign) if "+-*/%".contains(sign.as_char()));
    trees[index.saturating_sub(1)..trees.len().min(index + 2)].iter().any(is_operator)
        && group.stream().into_iter().skip(1).any(|tree| is_operator(&tree))
}
