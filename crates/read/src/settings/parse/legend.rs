//! `legend = { pattern => meaning, .. }`.

use super::parser::{Parser, alternatives, call, integer, not_empty, string};
use super::tokens::Delimiter::Brace;
use super::tokens::{Literal, Token, digits, find, inside, literal, site, spelling};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::site::Given;
use crate::settings::legend::{Arm, Legend, Pattern};

fn character(tokens: &[Token]) -> Option<char> {
    match literal(tokens)? {
        Literal::Char(c) => Some(*c),
        _ => None,
    }
}

/// A word, with or without quotes.
fn word(tokens: &[Token]) -> Option<String> {
    let bare = if let [token] = tokens { token.word() } else { None };
    bare.map(str::to_owned)
        .or_else(|| string(tokens))
        .or_else(|| character(tokens).map(String::from))
}

impl Parser<'_> {
    pub fn legend(&mut self, tokens: &[Token]) -> Result<Legend, Diagnostic> {
        let inside = inside(tokens, Brace)
            .ok_or_else(|| self.expected(tokens, "arms in braces, such as `{ '^' => -4 }`"))?;
        let mut arms = Vec::new();
        for tokens in self.items(&inside) {
            let arm = self.arm(tokens);
            arms.extend(self.mistakes.keep(arm));
        }
        Ok(Legend { arms })
    }

    fn arm(&mut self, tokens: &[Token]) -> Result<Arm, Diagnostic> {
        let [left, right] = self.sides(tokens, "'^' => -4")?;
        if find(right, "=>").is_some() {
            return Err(site(right).mistake("a comma is missing between two arms: add one"));
        }
        let guard = (1..left.len()).find(|&i| left[i].word() == Some("if") && !left[i - 1].is('|'));
        let patterns = &left[usize::from(left[0].is('|'))..guard.unwrap_or(left.len())];
        let patterns = alternatives(patterns, left)?.into_iter();
        let patterns =
            patterns.map(|tokens| self.given_pattern(tokens)).collect::<Result<_, _>>()?;
        let guards = guard.map_or(Ok(Vec::new()), |guard| self.guards(&left[guard..]))?;
        Ok(Arm { patterns, guards, meanings: self.meanings(right)?, site: site(right), depth: 0 })
    }

    /// The tests in `if has(..) && layer(..)`.
    fn guards(&mut self, tokens: &[Token]) -> Result<Vec<Given<Pattern>>, Diagnostic> {
        let mut guards = Vec::new();
        for test in tokens[1..].split(|token| token.is('&')).filter(|test| !test.is_empty()) {
            if matches!(call(test), None | Some(("tileset", _))) {
                let wanted = "a test such as `has(..)`, `layer(..)` or `shape()` after `if`";
                return Err(self.expected(test, wanted));
            }
            guards.push(self.given_pattern(test)?);
        }
        let message = "nothing follows this `if`: add `has(..)` or `layer(..)`";
        not_empty(guards, tokens, message)
    }

    fn given_pattern(&mut self, tokens: &[Token]) -> Result<Given<Pattern>, Diagnostic> {
        Ok(Given { value: self.pattern(tokens)?, site: site(tokens) })
    }

    fn pattern(&mut self, tokens: &[Token]) -> Result<Pattern, Diagnostic> {
        if let Some((name, inside)) = call(tokens) {
            return match (name, &self.items(&inside)[..]) {
                ("layer", [name]) => self.text(name).map(Pattern::Layer),
                ("targeted", []) => Ok(Pattern::Targeted),
                ("shape", []) => Ok(Pattern::Shape),
                ("text", []) => Ok(Pattern::Text),
                ("unnamed", []) => Ok(Pattern::Unnamed),
                ("has", [name]) => Ok(Pattern::Has(self.text(name)?, None)),
                ("has", [name, value]) => {
                    Ok(Pattern::Has(self.text(name)?, Some(self.property_value(value)?)))
                }
                ("tileset", [name]) => {
                    Ok(Pattern::Tileset(self.text(name)?, vec![i128::MIN..=i128::MAX]))
                }
                ("tileset", [name, ids]) => {
                    let ranges = alternatives(ids, ids)?.into_iter();
                    let ranges = ranges.map(|range| self.range(range)).collect::<Result<_, _>>()?;
                    Ok(Pattern::Tileset(self.text(name)?, ranges))
                }
                _ => Err(self.expected(
                    tokens,
                    "`layer(\"name\")`, `tileset(\"name\", ids)` or `has(\"name\", value)`",
                )),
            };
        }
        if let Some(dots) = find(tokens, "..=")
            && let (Some(from), Some(to)) =
                (character(&tokens[..dots]), character(&tokens[dots + 3..]))
            && from <= to
        {
            return Ok(Pattern::Chars(from..=to));
        }
        match (tokens[0].word(), word(tokens)) {
            (Some("_"), Some(_)) => Ok(Pattern::Any),
            (Some("empty"), Some(_)) => Ok(Pattern::Empty),
            (_, Some(word)) if word.trim_matches(' ').is_empty() => Err(site(tokens)
                .mistake("a blank is no mark: write `empty` for a room with nothing in it")),
            (_, Some(word)) => Ok(Pattern::Word(word)),
            _ if integer(tokens).is_some() || find(tokens, "..").is_some() => {
                self.range(tokens).map(Pattern::Numbers)
            }
            _ => Err(self.expected(
                tokens,
                "a pattern such as `'x'`, `\"a word\"`, `3..=5` or `layer(\"walls\")`",
            )),
        }
    }

    /// The value in `has`, spelled as the readers spell properties.
    fn property_value(&mut self, tokens: &[Token]) -> Result<String, Diagnostic> {
        let float = || spelling(tokens).parse::<f64>().ok().map(|float| float.to_string());
        let value = digits(tokens).or_else(|| word(tokens)).or_else(float);
        value.ok_or_else(|| self.expected(tokens, "a string, a number, `true` or `false`"))
    }
}
