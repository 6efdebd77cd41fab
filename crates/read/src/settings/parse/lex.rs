//! Splits a rules file into the tokens that Rust would make of it.

use std::rc::Rc;

use super::literal;
use super::tokens::{Delimiter, Nested, Token, TokenKind};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::quoted;
use crate::diagnostic::site::Site;

/// An expression may nest 64 deep, inside the brackets of its option and of its meaning.
const MOST_DEPTH: usize = 64 + 8;
const PAIRS: [(char, char, Delimiter); 3] = [
    ('(', ')', Delimiter::Parenthesis),
    ('[', ']', Delimiter::Bracket),
    ('{', '}', Delimiter::Brace),
];

#[derive(Debug)]
struct LexedGroup {
    tokens: Vec<Token>,
    text: String,
}

impl Nested for LexedGroup {
    fn tokens(&self) -> Vec<Token> {
        self.tokens.clone()
    }

    fn text(&self) -> String {
        self.text.clone()
    }
}

/// The tokens of the text with this number.
///
/// # Errors
///
/// At the first thing that is no token.
pub fn lex(body: &str, text: usize) -> Result<Vec<Token>, Diagnostic> {
    let site = |offset| Site::Text { text, offset };
    // For each open group: where it began, its pair of delimiters, and the tokens before it.
    let mut open: Vec<(usize, usize, Vec<Token>)> = Vec::new();
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(c) = body[at..].chars().next() {
        let rest = &body[at..];
        let mut begins = at;
        let (kind, len) = if let Some(len) = blank(rest).map_err(|why| site(at).mistake(why))? {
            (None, len)
        } else if let Some(found) = literal::read(rest) {
            let (value, len) = found.map_err(|why| site(at).mistake(why))?;
            (Some(TokenKind::Literal(value, rest[..len].to_owned())), len)
        } else if c == '_' || c.is_alphabetic() {
            let word = rest.strip_prefix("r#").unwrap_or(rest);
            let len = word.find(|c: char| c != '_' && !c.is_alphanumeric()).unwrap_or(word.len());
            (Some(TokenKind::Word(word[..len].to_owned())), rest.len() - word.len() + len)
        } else if let Some(pair) = PAIRS.iter().position(|pair| pair.0 == c) {
            if open.len() == MOST_DEPTH {
                return Err(site(at).mistake("the brackets are nested deeper than 64: remove some"));
            }
            open.push((at, pair, std::mem::take(&mut tokens)));
            (None, 1)
        } else if PAIRS.iter().any(|pair| pair.1 == c) {
            let (from, pair, before) = open
                .pop()
                .ok_or_else(|| site(at).mistake(format!("this `{c}` closes nothing: remove it")))?;
            let (opening, closing, delimiter) = PAIRS[pair];
            if c != closing {
                return Err(site(at).mistake(format!(
                    "this `{c}` follows an open `{opening}`: close that with `{closing}` first"
                )));
            }
            let text = body[from..=at].chars().take(200).collect();
            let group = LexedGroup { tokens: std::mem::replace(&mut tokens, before), text };
            begins = from;
            (Some(TokenKind::Group(delimiter, Rc::new(group))), 1)
        } else if c == '#' {
            return Err(site(at).mistake(
                "a `#` begins nothing here: write `//` for a comment, or `'#'` for the mark",
            ));
        } else if c.is_ascii_punctuation() {
            (Some(TokenKind::Punct(c)), 1)
        } else {
            let found = quoted(&c.to_string());
            return Err(site(at).mistake(format!(
                "{found} cannot stand here: use straight quotes, and put a mark in them"
            )));
        };
        tokens.extend(kind.map(|kind| Token { kind, site: site(begins) }));
        at += len;
    }
    match open.pop() {
        Some((from, pair, _)) => {
            let (opening, closing, _) = PAIRS[pair];
            Err(site(from).mistake(format!("this `{opening}` is never closed: add a `{closing}`")))
        }
        None => Ok(tokens),
    }
}

/// The length of the space or the comment that a text begins with.
fn blank(text: &str) -> Result<Option<usize>, &'static str> {
    if text.starts_with("//") {
        return Ok(Some(text.find('\n').unwrap_or(text.len())));
    } else if !text.starts_with("/*") {
        return Ok(Some(text.len() - text.trim_start().len()).filter(|&len| len > 0));
    }
    let mut depth = 1;
    let mut at = 2;
    while depth > 0 {
        match text.as_bytes()[at..] {
            [] => return Err("this comment is never closed: add `*/`"),
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    Ok(Some(at))
}
