//! `expect_hp`: a range, or an arm for each level.

use super::parser::Parser;
use super::tokens::Delimiter::Brace;
use super::tokens::{Token, find, inside, site, spelling};
use super::values::spelled_range;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::quoted;
use crate::diagnostic::site::Given;
use crate::settings::values::{Expected, Names};

impl Parser<'_> {
    pub fn expected_hp(&mut self, tokens: &[Token]) -> Result<Vec<Expected>, Diagnostic> {
        let Some(inside) = inside(tokens, Brace) else {
            return Ok(vec![self.expected_range(Vec::new(), tokens)?]);
        };
        let mut arms = Vec::new();
        for tokens in self.items(&inside) {
            let arm = self.expected_arm(tokens, &arms);
            arms.extend(self.mistakes.keep(arm));
        }
        Ok(arms)
    }

    fn expected_range(&mut self, names: Names, tokens: &[Token]) -> Result<Expected, Diagnostic> {
        let range = self.range_of(tokens, |parser, end| parser.number(end))?;
        Ok(Expected { names, spelling: spelled_range(tokens, &range), range, site: site(tokens) })
    }

    fn expected_arm(
        &mut self,
        tokens: &[Token],
        before: &[Expected],
    ) -> Result<Expected, Diagnostic> {
        let arrow = find(tokens, "=>").filter(|arrow| (1..tokens.len() - 2).contains(arrow));
        let arrow =
            arrow.ok_or_else(|| self.expected(tokens, "an arm such as `\"gate\" => 1..=3`"))?;
        let left = &tokens[..arrow];
        let mut names = Vec::new();
        if before.last().is_some_and(|arm| arm.names.is_empty()) {
            return Err(self.mistake(left, "no level comes to an arm after `_`: put the `_` last"));
        }
        if spelling(left) != "_" {
            for name in self.alternatives(left, left)? {
                let value = self.text(name)?;
                if before.iter().any(|arm| arm.names.iter().any(|own| own.value == value)) {
                    return Err(self.mistake(
                        name,
                        format!("level {} has two arms: keep one", quoted(&value)),
                    ));
                }
                names.push(Given { value, site: site(name) });
            }
        }
        self.expected_range(names, &tokens[arrow + 2..])
    }
}
