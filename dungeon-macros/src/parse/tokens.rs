//! Tokens in a form that slice patterns can match, with `macro_rules!`' invisible groups removed.

use proc_macro2::{Delimiter, Group, Literal, Span, TokenStream, TokenTree};
use syn::Lit;

pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

pub enum Kind {
    Word(String),
    Punct(char),
    Literal(Literal),
    Group(Group),
}

pub fn flatten(stream: TokenStream) -> Vec<Token> {
    let mut tokens = Vec::new();
    for tree in stream {
        let span = tree.span();
        let kind = match tree {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                tokens.extend(flatten(group.stream()));
                continue;
            }
            TokenTree::Group(group) => Kind::Group(group),
            TokenTree::Ident(word) => Kind::Word(word.to_string().trim_start_matches("r#").into()),
            TokenTree::Punct(punct) => Kind::Punct(punct.as_char()),
            TokenTree::Literal(literal) => Kind::Literal(literal),
        };
        tokens.push(Token { kind, span });
    }
    tokens
}

impl Token {
    pub fn is(&self, punct: char) -> bool {
        matches!(self.kind, Kind::Punct(own) if own == punct)
    }

    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn literal(&self) -> Option<Lit> {
        match &self.kind {
            Kind::Literal(literal) => Some(Lit::new(literal.clone())),
            _ => None,
        }
    }

    pub fn group(&self, delimiter: Delimiter) -> Option<&Group> {
        match &self.kind {
            Kind::Group(group) if group.delimiter() == delimiter => Some(group),
            _ => None,
        }
    }

    /// The tokens inside, if this is such a group.
    pub fn inside(&self, delimiter: Delimiter) -> Option<Vec<Token>> {
        self.group(delimiter).map(|group| flatten(group.stream()))
    }
}

/// The literal, if the tokens are just one.
pub fn literal(tokens: &[Token]) -> Option<Lit> {
    if let [token] = tokens { token.literal() } else { None }
}

/// The tokens inside, if these are just one such group.
pub fn inside(tokens: &[Token], delimiter: Delimiter) -> Option<Vec<Token>> {
    if let [token] = tokens { token.inside(delimiter) } else { None }
}

/// Where a run of punctuation such as `=>` first begins.
pub fn find(tokens: &[Token], puncts: &str) -> Option<usize> {
    tokens
        .windows(puncts.len())
        .position(|run| run.iter().zip(puncts.chars()).all(|(t, c)| t.is(c)))
}

/// The sign and decimal digits of an integer literal, whose minus may be a token of its own.
pub fn digits(tokens: &[Token]) -> Option<String> {
    const SUFFIXES: [&str; 13] = [
        "", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize",
    ];
    let (sign, token) = match tokens {
        [token] => ("", token),
        [minus, token] if minus.is('-') => ("-", token),
        _ => return None,
    };
    match token.literal()? {
        Lit::Int(int) if SUFFIXES.contains(&int.suffix()) => {
            Some(format!("{sign}{}", int.base10_digits()))
                .filter(|digits| !digits.starts_with("--"))
        }
        _ => None,
    }
}

/// The tokens much as they were written.
pub fn spelling(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (i, token) in tokens.iter().enumerate() {
        let is_punct = |token: &Token| matches!(token.kind, Kind::Punct(_));
        let is_operator = |i: usize| {
            i > 0 && !is_punct(&tokens[i - 1]) && "+-*/%".chars().any(|c| tokens[i].is(c))
        };
        let is_call = matches!(token.kind, Kind::Group(_));
        if i > 0
            && (is_operator(i)
                || is_operator(i - 1)
                || !(is_call || is_punct(token) || is_punct(&tokens[i - 1])))
        {
            text.push(' ');
        }
        match &token.kind {
            Kind::Word(word) => text += word,
            Kind::Punct(punct) => text.push(*punct),
            Kind::Literal(literal) => text += &literal.to_string(),
            Kind::Group(group) => text += &group.to_string(),
        }
    }
    text
}
