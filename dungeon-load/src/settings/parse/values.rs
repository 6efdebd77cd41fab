//! The small values that options and legends are made of.

use std::ops::RangeInclusive;

use dungeon_core::Pos;

use super::parser::Parser;
use super::tokens::Delimiter::{Bracket, Parenthesis};
use super::tokens::{Literal, Token, digits, find, inside, literal, site, spelling};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::{list, nearest, quoted};
use crate::diagnostic::site::Given;
use crate::settings::legend::Amount;
use crate::settings::values::Names;

/// An integer literal or a type's `MAX`. One past `i128` is cut to a value that no range allows.
pub fn integer(tokens: &[Token]) -> Option<i128> {
    const FAR: i128 = 1 << 100;
    match digits(tokens) {
        Some(digits) => {
            let far = if digits.starts_with('-') { -FAR } else { FAR };
            Some(digits.parse().unwrap_or(far).clamp(-FAR, FAR))
        }
        None => match spelling(tokens).as_str() {
            "u32::MAX" => Some(u32::MAX.into()),
            "u64::MAX" => Some(u64::MAX.into()),
            _ => None,
        },
    }
}

pub fn string(tokens: &[Token]) -> Option<String> {
    match literal(tokens)? {
        Literal::Str(text) => Some(text.clone()),
        _ => None,
    }
}

/// The name and the arguments of `name(..)`.
pub fn call(tokens: &[Token]) -> Option<(&str, Vec<Token>)> {
    match tokens {
        [name, arguments] => name.word().zip(arguments.inside(Parenthesis)),
        _ => None,
    }
}

impl Parser<'_> {
    pub fn expected(&self, tokens: &[Token], what: &str) -> Diagnostic {
        let is_constant = matches!(tokens, [.., token] if token.word().is_some_and(|word| word.len() > 1 && !word.contains(char::is_lowercase)));
        let why = if is_constant {
            format!(": {} cannot see the value of a constant, so write it out", self.subject)
        } else {
            String::new()
        };
        self.mistake(tokens, format!("expected {what}, found {}{why}", quoted(&spelling(tokens))))
    }

    /// An integer from 0 to `most`.
    pub fn unsigned<T>(&mut self, tokens: &[Token], most: T) -> Result<T, Diagnostic>
    where
        T: TryFrom<i128> + std::fmt::Display,
    {
        let value = integer(tokens).ok_or_else(|| self.expected(tokens, "a whole number"))?;
        T::try_from(value).map_err(|_| {
            let limit = if value < 0 { "negative".to_owned() } else { format!("above {most}") };
            self.mistake(
                tokens,
                format!(
                    "{} is out of range: write a number that is not {limit}",
                    quoted(&spelling(tokens))
                ),
            )
        })
    }

    /// A number, or any Rust range of them that is not empty.
    pub fn range(&mut self, tokens: &[Token]) -> Result<RangeInclusive<i128>, Diagnostic> {
        let end =
            |tokens: &[Token], open| if tokens.is_empty() { Some(open) } else { integer(tokens) };
        let ends = match find(tokens, "..").map(|dots| (&tokens[..dots], &tokens[dots + 2..])) {
            None => integer(tokens).map(|only| (only, only)),
            Some((from, [equals, to @ ..])) if equals.is('=') => {
                end(from, i128::MIN).zip(integer(to))
            }
            Some((from, to)) => end(from, i128::MIN).zip(end(to, i128::MAX).map(|to| to - 1)),
        };
        match ends {
            None => Err(self.expected(tokens, "a whole number or a range such as `1..=5`")),
            Some((from, to)) if from > to => {
                let range = quoted(&spelling(tokens));
                Err(self.mistake(tokens, format!("the range {range} is empty: put the lower end first, and use `..=` to include the upper one")))
            }
            Some((from, to)) => Ok(from..=to),
        }
    }

    /// One of some bare words.
    pub fn choice<T: Copy>(
        &mut self,
        tokens: &[Token],
        known: &[(&str, T)],
    ) -> Result<T, Diagnostic> {
        let word = spelling(tokens);
        let mut names = Vec::new();
        for &(name, value) in known {
            if name == word {
                return Ok(value);
            }
            names.push(name.to_owned());
        }
        Err(self.none_of(tokens, &names))
    }

    pub fn amount(&mut self, tokens: &[Token]) -> Result<Amount, Diagnostic> {
        if let Some(fixed) = integer(tokens) {
            let too_large = |_| {
                self.mistake(
                    tokens,
                    format!(
                        "{} is past every limit: write a smaller number",
                        quoted(&spelling(tokens))
                    ),
                )
            };
            return i64::try_from(fixed).map(Amount::Fixed).map_err(too_large);
        }
        let (sign, unsigned) = if tokens[0].is('-') { (-1, &tokens[1..]) } else { (1, tokens) };
        match call(unsigned).map(|(name, inside)| (name, string(&inside))) {
            Some(("property", Some(name))) => Ok(Amount::Property { sign, name }),
            _ if spelling(unsigned) == "value" => Ok(Amount::Value { sign }),
            _ => Err(self.expected(tokens, "an integer, `value` or `property(\"name\")`")),
        }
    }

    pub fn flag(&mut self, tokens: &[Token]) -> Result<bool, Diagnostic> {
        self.choice(tokens, &[("true", true), ("false", false)])
    }

    pub fn alternatives<'t>(
        &mut self,
        tokens: &'t [Token],
        whole: &[Token],
    ) -> Result<Vec<&'t [Token]>, Diagnostic> {
        let alternatives: Vec<_> = tokens.split(|token| token.is('|')).collect();
        if alternatives.iter().any(|alternative| alternative.is_empty()) {
            return Err(self.mistake(
                whole,
                "a `|` has nothing on one side: put one `|` between each two patterns",
            ));
        }
        Ok(alternatives)
    }

    fn none_of(&mut self, tokens: &[Token], names: &[String]) -> Diagnostic {
        let word = spelling(tokens);
        let guess = match nearest(&word, names) {
            Some((near, true)) => format!(": did you mean `{near}`?"),
            _ => String::new(),
        };
        self.mistake(
            tokens,
            format!("expected {}, found {}{guess}", list(names, "or"), quoted(&word)),
        )
    }

    pub fn position(&mut self, tokens: &[Token]) -> Result<Pos, Diagnostic> {
        if let Some(inside) = inside(tokens, Parenthesis)
            && let [row, col] = self.items(&inside)[..]
        {
            return Ok((
                self.unsigned(row, u32::MAX)? as usize,
                self.unsigned(col, u32::MAX)? as usize,
            ));
        }
        Err(self.expected(tokens, "a position `(row, col)`"))
    }

    pub fn text(&mut self, tokens: &[Token]) -> Result<String, Diagnostic> {
        string(tokens).ok_or_else(|| match tokens {
            [name, bang, _] if name.word() == Some("include_str") && bang.is('!') => {
                self.include_str(tokens)
            }
            _ => self.expected(tokens, "a string literal"),
        })
    }

    pub fn include_str(&self, tokens: &[Token]) -> Diagnostic {
        let message = format!(
            "{} cannot expand `include_str!`: write `file = \"path\"` for a level in a file",
            self.subject
        );
        self.mistake(tokens, message)
    }

    /// A list in brackets. Of several mistakes in it all but the last are reported here.
    pub fn list<T>(
        &mut self,
        tokens: &[Token],
        example: &str,
        mut item: impl FnMut(&mut Self, &[Token]) -> Result<T, Diagnostic>,
    ) -> Result<Vec<Given<T>>, Diagnostic> {
        let inside = inside(tokens, Bracket)
            .ok_or_else(|| self.expected(tokens, &format!("a list such as `{example}`")))?;
        let mut values = Vec::new();
        let mut last = None;
        for tokens in self.items(&inside) {
            match item(self, tokens) {
                Ok(value) => values.push(Given { value, site: site(tokens) }),
                Err(mistake) => self.mistakes.push_some(last.replace(mistake)),
            }
        }
        last.map_or(Ok(values), Err)
    }

    pub fn names(&mut self, tokens: &[Token]) -> Result<Names, Diagnostic> {
        self.list(tokens, r#"["a", "b"]"#, Self::text)
    }
}
