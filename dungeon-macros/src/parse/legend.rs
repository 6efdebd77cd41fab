//! `legend = { pattern => meaning, .. }`.

use proc_macro2::Delimiter::{Brace, Parenthesis};
use syn::Lit;

use super::Parser;
use super::tokens::{Token, digits, find, inside, literal, spelling};
use super::values::{integer, string};
use crate::diagnostic::Diagnostic;
use crate::legend::{Amount, Arm, Legend, Meanings, Pattern};
use crate::settings::Given;
use crate::words::{nearest, owned, quoted};

const MEANINGS: &str = "an integer, `wall`, `open`, `start`, `exit`, `loot(n)`, `tag(n)`, `each(n)`, `value` or `property(\"name\")`";

/// The name and the arguments of `name(..)`.
fn call(tokens: &[Token]) -> Option<(&str, Vec<Token>)> {
    match tokens {
        [name, arguments] => name.word().zip(arguments.inside(Parenthesis)),
        _ => None,
    }
}

fn character(tokens: &[Token]) -> Option<char> {
    match literal(tokens)? {
        Lit::Char(c) => Some(c.value()),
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

impl Parser {
    pub(super) fn legend(&mut self, tokens: &[Token]) -> Result<Legend, Diagnostic> {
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
        let arrow = find(tokens, "=>").filter(|arrow| (1..tokens.len() - 2).contains(arrow));
        let arrow = arrow.ok_or_else(|| self.expected(tokens, "an arm such as `'^' => -4`"))?;
        let (left, right) = (&tokens[..arrow], &tokens[arrow + 2..]);
        if find(right, "=>").is_some() {
            return Err(self.mistake(right, "a comma is missing between two arms: add one"));
        }
        let guard = (1..left.len()).find(|&i| left[i].word() == Some("if") && !left[i - 1].is('|'));
        let (mut patterns, mut guards) = (Vec::new(), Vec::new());
        let alternatives = &left[usize::from(left[0].is('|'))..guard.unwrap_or(left.len())];
        for pattern in self.alternatives(alternatives, left)? {
            patterns.push(Given { value: self.pattern(pattern)?, site: self.spans.site(pattern) });
        }
        if let Some(guard) = guard {
            for test in
                left[guard + 1..].split(|token| token.is('&')).filter(|test| !test.is_empty())
            {
                if !matches!(call(test), Some(("has" | "layer", _))) {
                    return Err(self.expected(test, "`has(..)` or `layer(..)` after `if`"));
                }
                guards.push(Given { value: self.pattern(test)?, site: self.spans.site(test) });
            }
            if guards.is_empty() {
                return Err(self.mistake(
                    &left[guard..],
                    "nothing follows this `if`: add `has(..)` or `layer(..)`",
                ));
            }
        }
        Ok(Arm { patterns, guards, meanings: self.meanings(right)?, site: self.spans.site(right) })
    }

    fn alternatives<'t>(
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

    fn pattern(&mut self, tokens: &[Token]) -> Result<Pattern, Diagnostic> {
        if let Some((name, inside)) = call(tokens) {
            return match (name, &self.items(&inside)[..]) {
                ("layer", [name]) => self.text(name).map(Pattern::Layer),
                ("has", [name]) => Ok(Pattern::Has(self.text(name)?, None)),
                ("has", [name, value]) => {
                    Ok(Pattern::Has(self.text(name)?, Some(self.property_value(value)?)))
                }
                ("tileset", [name]) => {
                    Ok(Pattern::Tileset(self.text(name)?, vec![i128::MIN..=i128::MAX]))
                }
                ("tileset", [name, ids]) => {
                    let mut ranges = Vec::new();
                    for range in self.alternatives(ids, ids)? {
                        ranges.push(self.range(range)?);
                    }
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
            (_, Some(word)) if word.trim_matches(' ').is_empty() => Err(self.mistake(
                tokens,
                "a blank is no mark: write `empty` for a room with nothing in it",
            )),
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

    fn meanings(&mut self, tokens: &[Token]) -> Result<Meanings, Diagnostic> {
        let several = inside(tokens, Parenthesis);
        let each = several.as_ref().map_or_else(|| vec![tokens], |inside| self.items(inside));
        if each.is_empty() {
            return Err(self.expected(tokens, MEANINGS));
        }
        let mut meanings = Meanings::default();
        for tokens in each {
            let set = |flag: &mut bool| std::mem::replace(flag, true);
            let is_repeated = match (spelling(tokens).as_str(), call(tokens)) {
                ("wall" | "WALL", _) => set(&mut meanings.wall),
                ("open", _) => set(&mut meanings.open),
                ("start", _) => set(&mut meanings.start),
                ("exit", _) => set(&mut meanings.exit),
                (_, Some(("loot", n))) if !n.is_empty() => {
                    meanings.loot.replace(self.amount(&n)?).is_some()
                }
                (_, Some(("tag", n))) if !n.is_empty() => {
                    meanings.tag.replace(self.tag(&n)?).is_some()
                }
                (_, Some(("each", n))) if !n.is_empty() => {
                    meanings.each.replace(self.amount(&n)?).is_some()
                }
                _ => {
                    let effect = self.amount(tokens).map_err(|mistake| match integer(tokens) {
                        Some(_) => mistake,
                        None => self.not_a_meaning(tokens),
                    })?;
                    meanings.effect.replace(effect).is_some()
                }
            };
            if is_repeated {
                let found = quoted(&spelling(tokens));
                return Err(self.mistake(
                    tokens,
                    format!("{found} is the second meaning of its kind in this arm: keep one"),
                ));
            }
        }
        if meanings.wall && meanings.open {
            return Err(self.mistake(tokens, "a mark cannot be both `wall` and `open`: keep one"));
        }
        Ok(meanings)
    }

    fn not_a_meaning(&mut self, tokens: &[Token]) -> Diagnostic {
        let known =
            owned(&["wall", "open", "start", "exit", "loot", "tag", "each", "value", "property"]);
        let mistake = self.expected(tokens, MEANINGS);
        match tokens[0].word().and_then(|word| nearest(word, &known).filter(|near| near.0 != word))
        {
            Some((near, true)) => mistake.help(format!("did you mean `{near}`?")),
            _ => mistake,
        }
    }

    /// An amount, or the byte of an ASCII character.
    fn tag(&mut self, tokens: &[Token]) -> Result<Amount, Diagnostic> {
        match literal(tokens) {
            Some(Lit::Byte(byte)) => Ok(Amount::Fixed(byte.value().into())),
            Some(Lit::Char(c)) if c.value().is_ascii() => Ok(Amount::Fixed(c.value() as i64)),
            _ => self.amount(tokens),
        }
    }

    fn amount(&mut self, tokens: &[Token]) -> Result<Amount, Diagnostic> {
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
}
