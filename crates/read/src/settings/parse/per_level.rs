//! `expect_hp` and `allow`: one value for all levels, or an arm for each.

use super::parser::Parser;
use super::tokens::Delimiter::Brace;
use super::tokens::{Token, find, inside, site, spelling};
use super::values::spelled_range;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::doubt::{ALLOWANCES, Allowance};
use crate::diagnostic::phrases::quoted;
use crate::diagnostic::site::Given;
use crate::settings::values::{Expected, LevelArm, Names, PerLevel};

type ValueParser<T> = fn(&mut Parser<'_>, &[Token]) -> Result<T, Diagnostic>;

impl Parser<'_> {
    pub fn expected_hp(&mut self, tokens: &[Token]) -> Result<PerLevel<Expected>, Diagnostic> {
        self.per_level(tokens, "1..=3", |parser, tokens| {
            let range = parser.range_of(tokens, |parser, end| parser.number(end).map(Some))?;
            Ok(Expected { spelling: spelled_range(tokens, &range), range, site: site(tokens) })
        })
    }

    pub fn allowances(
        &mut self,
        tokens: &[Token],
    ) -> Result<PerLevel<Vec<Given<Allowance>>>, Diagnostic> {
        self.per_level(tokens, "[thin_walls]", |parser, tokens| {
            parser.list(tokens, "[thin_walls]", |parser, word| parser.choice(word, ALLOWANCES))
        })
    }

    fn per_level<T>(
        &mut self,
        tokens: &[Token],
        example: &str,
        value: ValueParser<T>,
    ) -> Result<PerLevel<T>, Diagnostic> {
        let Some(inside) = inside(tokens, Brace) else {
            return Ok(PerLevel(vec![LevelArm { names: Vec::new(), value: value(self, tokens)? }]));
        };
        let mut arms = Vec::new();
        let mut before = Vec::new();
        for tokens in self.items(&inside) {
            let arm = self.level_names(tokens, example, &before).and_then(|(names, right)| {
                before.push(names.clone());
                Ok(LevelArm { names, value: value(self, right)? })
            });
            arms.extend(self.mistakes.keep(arm));
        }
        Ok(PerLevel(arms))
    }

    /// The names on the left of an arm, and the tokens on its right. `before` has the names of the
    /// earlier arms.
    fn level_names<'t>(
        &mut self,
        tokens: &'t [Token],
        example: &str,
        before: &[Names],
    ) -> Result<(Names, &'t [Token]), Diagnostic> {
        let Some(arrow) = find(tokens, "=>").filter(|arrow| (1..tokens.len() - 2).contains(arrow))
        else {
            return Err(self.expected(tokens, &format!("an arm such as `\"gate\" => {example}`")));
        };
        let left = &tokens[..arrow];
        let mut names = Vec::new();
        if before.last().is_some_and(Vec::is_empty) {
            return Err(self.mistake(left, "no level comes to an arm after `_`: put the `_` last"));
        }
        if spelling(left) != "_" {
            for name in self.alternatives(left, left)? {
                let value = self.text(name)?;
                if before.iter().flatten().any(|earlier| earlier.value == value) {
                    let message = format!("level {} has two arms: keep one", quoted(&value));
                    return Err(self.mistake(name, message));
                }
                names.push(Given { value, site: site(name) });
            }
        }
        Ok((names, &tokens[arrow + 2..]))
    }
}
