//! Tokens in a form that slice patterns can match, whichever front made them.

use std::fmt::Debug;
use std::rc::Rc;

use crate::diagnostic::site::Site;
use crate::settings::expression::range_of_type;

/// A token of settings.
#[derive(Clone, Debug)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Where it stands.
    pub site: Site,
}

/// The kinds of token, which are Rust's.
#[derive(Clone, Debug)]
pub enum TokenKind {
    /// An identifier, without `r#`.
    Word(String),
    /// One character of punctuation.
    Punct(char),
    /// A literal, and its spelling.
    Literal(Literal, String),
    /// Tokens between a pair of delimiters.
    Group(Delimiter, Rc<dyn Nested>),
}

/// The value of a literal.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    /// Its sign and decimal digits, and its suffix.
    Int(String, String),
    /// A number with a point or an exponent.
    Float,
    /// A string.
    Str(String),
    /// A character.
    Char(char),
    /// A byte, as in `b'x'`.
    Byte(u8),
    /// A literal that settings have no use for.
    Other,
}

/// What stands around a group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Delimiter {
    /// `( )`
    Parenthesis,
    /// `[ ]`
    Bracket,
    /// `{ }`
    Brace,
}

/// The inside of a group. A front makes its tokens only when they are asked for.
pub trait Nested: Debug {
    /// The tokens between the delimiters.
    fn tokens(&self) -> Vec<Token>;

    /// The group as text, with its delimiters.
    fn text(&self) -> String;

    /// The rooms of a row such as `[1, -2, WALL]`, if the front can tell them without tokens.
    fn rooms(&self) -> Option<Vec<i32>> {
        None
    }
}

/// Where some tokens stand.
pub fn site(tokens: &[Token]) -> Site {
    tokens.first().zip(tokens.last()).map_or(Site::Call, |(first, last)| first.site.to(last.site))
}

impl Token {
    pub(crate) fn is(&self, punct: char) -> bool {
        matches!(self.kind, TokenKind::Punct(found) if found == punct)
    }

    pub(crate) fn is_operator(&self) -> bool {
        matches!(self.kind, TokenKind::Punct('+' | '-' | '*' | '/' | '%'))
    }

    pub(crate) fn word(&self) -> Option<&str> {
        match &self.kind {
            TokenKind::Word(word) => Some(word),
            _ => None,
        }
    }

    pub(crate) fn literal(&self) -> Option<&Literal> {
        match &self.kind {
            TokenKind::Literal(literal, _) => Some(literal),
            _ => None,
        }
    }

    pub(crate) fn group(&self, delimiter: Delimiter) -> Option<&dyn Nested> {
        match &self.kind {
            TokenKind::Group(found, group) if *found == delimiter => Some(&**group),
            _ => None,
        }
    }

    /// The tokens inside, if this is such a group.
    pub(crate) fn inside(&self, delimiter: Delimiter) -> Option<Vec<Token>> {
        self.group(delimiter).map(Nested::tokens)
    }
}

/// The literal, if the tokens are just one.
pub fn literal(tokens: &[Token]) -> Option<&Literal> {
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
    let (sign, token) = match tokens {
        [token] => ("", token),
        [minus, token] if minus.is('-') => ("-", token),
        _ => return None,
    };
    match token.literal()? {
        Literal::Int(digits, suffix) if suffix.is_empty() || range_of_type(suffix).is_some() => {
            Some(format!("{sign}{digits}")).filter(|digits| !digits.starts_with("--"))
        }
        _ => None,
    }
}

/// The tokens much as they were written.
pub fn spelling(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (i, token) in tokens.iter().enumerate() {
        let is_punct = |token: &Token| matches!(token.kind, TokenKind::Punct(_));
        let is_binary = |i: usize| i > 0 && !is_punct(&tokens[i - 1]) && tokens[i].is_operator();
        let is_tight = is_punct(token) || matches!(token.kind, TokenKind::Group(..));
        if i > 0 && (is_binary(i) || is_binary(i - 1) || !(is_tight || is_punct(&tokens[i - 1]))) {
            text.push(' ');
        }
        match &token.kind {
            TokenKind::Word(word) => text += word,
            TokenKind::Punct(punct) => text.push(*punct),
            TokenKind::Literal(_, spelling) => text += spelling,
            TokenKind::Group(_, group) => text += &group.text(),
        }
    }
    text
}
