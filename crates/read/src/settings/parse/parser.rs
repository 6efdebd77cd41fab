//! The parser's state, how it splits tokens, and the small values that options and legends are made of.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::slice::from_ref;

use dungeon_level::Pos;

use super::tokens::Delimiter::{Bracket, Parenthesis};
use super::tokens::{Literal, Token, digits, find, inside, literal, site, spelling};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::phrases::{list, nearest, quoted};
use crate::diagnostic::site::Given;
use crate::settings::constants::Constants;
use crate::settings::values::Names;

pub struct Parser<'a> {
    pub mistakes: &'a mut Mistakes,
    /// The rules file that is being parsed, if it is one.
    pub path: Option<&'a str>,
    /// What messages call the settings, such as "a rules file".
    pub subject: &'a str,
    /// The constants in force, whose uses it counts.
    pub constants: &'a mut Constants,
}

/// Whether the tokens begin with `name =`, or with the `name:` that is often meant for it.
pub fn is_option(tokens: &[Token]) -> bool {
    match tokens {
        [name, sign, rest @ ..] if name.word().is_some() => {
            let is_longer = rest.first().is_some_and(|next| next.is('>') || next.is(':'));
            (sign.is('=') || sign.is(':')) && !is_longer
        }
        _ => false,
    }
}

/// An integer literal, `u32::MAX` or `u64::MAX`. A huge literal is cut to a value that is still past
/// every limit.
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

/// Reads one end of a range. `None` means that the tokens are no number.
type NumberReader = fn(&mut Parser<'_>, &[Token]) -> Result<Option<i128>, Diagnostic>;

/// A range in backticks as it was written, and with its values if it has names in it.
pub fn spelled_range(tokens: &[Token], range: &RangeInclusive<i128>) -> String {
    let written = spelling(tokens);
    let has_names =
        tokens.iter().any(|token| token.word().is_some() || token.group(Parenthesis).is_some());
    let values = match (*range.start(), *range.end()) {
        _ if !has_names || written.contains("::") => return format!("`{written}`"),
        (from, to) if from == to => from.to_string(),
        (i128::MIN, to) => format!("..={to}"),
        (from, to) if to >= i128::MAX - 1 => format!("{from}.."),
        (from, to) => format!("{from}..={to}"),
    };
    format!("`{written}` (`{values}`)")
}

/// The list that some tokens gave, or else a mistake if it is empty.
pub fn not_empty<T>(list: Vec<T>, tokens: &[Token], message: &str) -> Result<Vec<T>, Diagnostic> {
    if list.is_empty() { Err(site(tokens).mistake(message)) } else { Ok(list) }
}

/// Splits at each `|`. A mistake points at the `whole`.
pub fn alternatives<'t>(all: &'t [Token], whole: &[Token]) -> Result<Vec<&'t [Token]>, Diagnostic> {
    let message = "a `|` has nothing on one side: put one `|` between each two patterns";
    let filled =
        |one: &'t [Token]| if one.is_empty() { Err(site(whole).mistake(message)) } else { Ok(one) };
    all.split(|token| token.is('|')).map(filled).collect()
}

impl Parser<'_> {
    pub fn report(&mut self, tokens: &[Token], message: impl Display) {
        self.mistakes.push(site(tokens).mistake(message));
    }

    /// Splits at commas. No item is empty.
    pub fn items<'t>(&mut self, tokens: &'t [Token]) -> Vec<&'t [Token]> {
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
    pub fn entries<'t>(&mut self, tokens: &'t [Token]) -> Vec<&'t [Token]> {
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

    pub fn expected(&self, tokens: &[Token], what: &str) -> Diagnostic {
        let is_constant = tokens
            .last()
            .and_then(|token| token.word())
            .is_some_and(|word| word.len() > 1 && !word.contains(char::is_lowercase));
        let is_declared =
            |token: &Token| token.word().and_then(|word| self.constants.value(word)).is_some();
        let why = if tokens.iter().any(is_declared) {
            ": a constant stands only for an amount, so write this out".to_owned()
        } else if is_constant {
            format!(": {} cannot see the value of a constant, so write it out", self.subject)
        } else {
            String::new()
        };
        site(tokens).mistake(format!("expected {what}, found {}{why}", quoted(&spelling(tokens))))
    }

    /// An integer from 0 to `most`.
    pub fn unsigned(&mut self, tokens: &[Token], most: u64) -> Result<u64, Diagnostic> {
        let value = integer(tokens).ok_or_else(|| self.expected(tokens, "a whole number"))?;
        u64::try_from(value).ok().filter(|&value| value <= most).ok_or_else(|| {
            let limit = if value < 0 { "negative".to_owned() } else { format!("above {most}") };
            let found = quoted(&spelling(tokens));
            site(tokens)
                .mistake(format!("{found} is out of range: write a number that is not {limit}"))
        })
    }

    /// A literal, or any Rust range of literals that is not empty.
    pub fn range(&mut self, tokens: &[Token]) -> Result<RangeInclusive<i128>, Diagnostic> {
        self.range_of(tokens, |_, end| Ok(integer(end)))
    }

    /// The same, with the ends that `number` can read.
    pub fn range_of(
        &mut self,
        tokens: &[Token],
        number: NumberReader,
    ) -> Result<RangeInclusive<i128>, Diagnostic> {
        let mut end = |tokens: &[Token], open| {
            if tokens.is_empty() { Ok(open) } else { number(self, tokens) }
        };
        let ends = match find(tokens, "..").map(|dots| (&tokens[..dots], &tokens[dots + 2..])) {
            None => end(tokens, None)?.map(|only| (only, only)),
            Some((from, [equals, to @ ..])) if equals.is('=') => {
                end(from, Some(i128::MIN))?.zip(end(to, None)?)
            }
            Some((from, to)) => end(from, Some(i128::MIN))?
                .zip(end(to, Some(i128::MAX))?.map(|to| to.saturating_sub(1))),
        };
        match ends {
            None => Err(self.expected(tokens, "a whole number or a range such as `1..=5`")),
            Some((from, to)) if from > to => {
                let range = spelled_range(tokens, &(from..=to));
                Err(site(tokens).mistake(format!(
                    "the range {range} is empty: put the lower end first, and use `..=` to include \
                     the upper one"
                )))
            }
            Some((from, to)) => Ok(from..=to),
        }
    }

    /// One of some bare words.
    pub fn choice<T: Copy>(&self, tokens: &[Token], known: &[(&str, T)]) -> Result<T, Diagnostic> {
        let word = spelling(tokens);
        if let Some(&(_, value)) = known.iter().find(|(name, _)| *name == word) {
            return Ok(value);
        }
        let names: Vec<String> = known.iter().map(|&(name, _)| name.to_owned()).collect();
        let guess = match nearest(&word, &names) {
            Some((near, true)) => format!(": did you mean `{near}`?"),
            _ => String::new(),
        };
        let message = format!("expected {}, found {}{guess}", list(&names, "or"), quoted(&word));
        Err(site(tokens).mistake(message))
    }

    pub fn flag(&mut self, tokens: &[Token]) -> Result<bool, Diagnostic> {
        self.choice(tokens, &[("true", true), ("false", false)])
    }

    /// The tokens on the left of an arm's `=>`, and those on its right.
    pub fn sides<'t>(&self, arm: &'t [Token], form: &str) -> Result<[&'t [Token]; 2], Diagnostic> {
        let arrow = find(arm, "=>").filter(|arrow| (1..arm.len() - 2).contains(arrow));
        let arrow = arrow.ok_or_else(|| self.expected(arm, &format!("an arm such as `{form}`")))?;
        Ok([&arm[..arrow], &arm[arrow + 2..]])
    }

    pub fn position(&mut self, tokens: &[Token]) -> Result<Pos, Diagnostic> {
        if let Some(inside) = inside(tokens, Parenthesis)
            && let [row, col] = self.items(&inside)[..]
        {
            let row = self.unsigned(row, u32::MAX.into())? as usize;
            return Ok((row, self.unsigned(col, u32::MAX.into())? as usize));
        }
        Err(self.expected(tokens, "a position `(row, col)`"))
    }

    pub fn text(&mut self, tokens: &[Token]) -> Result<String, Diagnostic> {
        let refuse =
            || self.include_str(tokens).unwrap_or(self.expected(tokens, "a string literal"));
        string(tokens).ok_or_else(refuse)
    }

    /// The mistake for `include_str!(..)`, if that is what the tokens are.
    pub fn include_str(&self, tokens: &[Token]) -> Option<Diagnostic> {
        let message = "cannot expand `include_str!`: write `file = \"path\"` for a level in a file";
        let is_it =
            matches!(tokens, [name, bang, _] if name.word() == Some("include_str") && bang.is('!'));
        is_it.then(|| site(tokens).mistake(format!("{} {message}", self.subject)))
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
