//! Splits a rules file into the tokens that Rust would make of it.

use std::rc::Rc;

use super::tokens::{Delimiter, Literal, Nested, Token, TokenKind};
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
        } else if let Some(found) = literal(rest) {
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

/// The literal that a text begins with and its length, or what is wrong with it. `None` means that
/// the text begins with something else.
fn literal(text: &str) -> Option<Result<(Literal, usize), &'static str>> {
    let after_hashes = |rest: &str| rest.trim_start_matches('#').starts_with('"');
    Some(match text.as_bytes() {
        [b'0'..=b'9', ..] => number(text),
        [b'"', ..] => between_quotes(text).map(|(value, len)| (Literal::Str(value), len)),
        [b'\'', ..] => character(text).map(|(value, len)| (Literal::Char(value), len)),
        [b'b', b'\'', ..] => character(&text[1..]).and_then(|(value, len)| {
            let byte = value.try_into().map_err(|_| "this is no byte: write a number")?;
            Ok((Literal::Byte(byte), len + 1))
        }),
        [b'r', ..] if after_hashes(&text[1..]) => raw(text),
        _ => return None,
    })
}

fn number(text: &str) -> Result<(Literal, usize), &'static str> {
    let word_end = |from: usize| {
        text[from..]
            .find(|c: char| !c.is_alphanumeric() && c != '_')
            .map_or(text.len(), |len| from + len)
    };
    let mut end = word_end(0);
    let (radix, first) = match text.as_bytes() {
        [b'0', b'x', ..] => (16, 2),
        [b'0', b'o', ..] => (8, 2),
        [b'0', b'b', ..] => (2, 2),
        _ => (10, 0),
    };
    let whole = &text[first..end];
    let (digits, suffix) =
        whole.split_at(whole.find(|c: char| !c.is_digit(radix) && c != '_').unwrap_or(whole.len()));
    let has_point = suffix.is_empty()
        && text[end..].strip_prefix('.').is_some_and(|rest| {
            !rest.starts_with(|c: char| c == '.' || c == '_' || c.is_alphabetic())
        });
    if radix == 10 && (has_point || suffix.starts_with(['e', 'E'])) {
        end = if has_point { word_end(end + 1) } else { end };
        if text[..end].ends_with(['e', 'E']) && text[end..].starts_with(['+', '-']) {
            end = word_end(end + 1);
        }
        return Ok((Literal::Float, end));
    }
    let digits = digits.replace('_', "");
    let decimal = if radix == 10 {
        format!("{:0>1}", digits.trim_start_matches('0'))
    } else {
        let bad = "this number has no digits or too many: write it in decimal";
        u128::from_str_radix(&digits, radix).map_err(|_| bad)?.to_string()
    };
    Ok((Literal::Int(decimal, suffix.to_owned()), end))
}

fn character(text: &str) -> Result<(char, usize), &'static str> {
    let bad = "single quotes hold one character: write `'x'`, or use double quotes for a word";
    let (value, len) = between_quotes(text).map_err(|_| bad)?;
    Ok((value.parse().map_err(|_| bad)?, len))
}

/// The value and the length of what stands between the first character and its twin.
fn between_quotes(text: &str) -> Result<(String, usize), &'static str> {
    let mut chars = text.chars();
    let mut value = String::new();
    let quote = chars.next();
    loop {
        match chars.next() {
            None => return Err("this quote is never closed: close it, or remove it"),
            end if end == quote => return Ok((value, text.len() - chars.as_str().len())),
            Some('\\') if chars.as_str().starts_with('\n') => {
                chars = chars.as_str().trim_start_matches([' ', '\t', '\n']).chars();
            }
            Some('\\') => {
                let bad = r"a `\` in this string begins no escape: write `\\`, or `/` in a path";
                let (c, rest) = escape(chars.as_str()).ok_or(bad)?;
                value.push(c);
                chars = rest.chars();
            }
            Some(plain) => value.push(plain),
        }
    }
}

/// The character that follows a backslash, and the text after it.
fn escape(text: &str) -> Option<(char, &str)> {
    let code = |hex: &str| char::from_u32(u32::from_str_radix(&hex.replace('_', ""), 16).ok()?);
    if let Some(rest) = text.strip_prefix('x') {
        Some((code(rest.get(..2)?)?, &rest[2..]))
    } else if let Some(rest) = text.strip_prefix("u{") {
        rest.split_once('}').and_then(|(hex, rest)| Some((code(hex)?, rest)))
    } else {
        let known = "nrt0\\'\"".find(text.chars().next()?)?;
        Some((b"\n\r\t\0\\'\""[known].into(), &text[1..]))
    }
}

fn raw(text: &str) -> Result<(Literal, usize), &'static str> {
    let (opening, rest) = text.split_once('"').unwrap_or_default();
    let closing = format!("\"{}", &opening[1..]);
    let len = rest.find(&closing).ok_or("this raw string is never closed: close it")?;
    Ok((Literal::Str(rest[..len].to_owned()), opening.len() + 1 + len + closing.len()))
}
