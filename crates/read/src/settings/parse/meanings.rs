//! The right side of a legend's arm.

use super::mechanics::MECHANICS;
use super::parser::Parser;
use super::tokens::Delimiter::Parenthesis;
use super::tokens::{Literal, Token, inside, literal, spelling};
use super::values::call;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::{nearest, owned, quoted};
use crate::settings::legend::{Amount, Meanings, Written};

const MEANINGS: &str = "an integer, `wall`, `open`, `start`, `exit`, `loot(n)`, `tag(n)`, \
                        `each(n)`, `value`, `property(\"name\")` or a mechanic such as \
                        `item(\"key\")`";

/// The words of the meanings other than mechanics.
pub const MEANING_WORDS: [&str; 11] = [
    "wall", "open", "start", "exit", "loot", "tag", "each", "value", "property", "joined",
    "required",
];

impl Parser<'_> {
    pub fn meanings(&mut self, tokens: &[Token]) -> Result<Meanings, Diagnostic> {
        let several = inside(tokens, Parenthesis);
        let each = several.as_ref().map_or_else(|| vec![tokens], |inside| self.items(inside));
        if each.is_empty() {
            return Err(self.expected(tokens, MEANINGS));
        }
        let mut meanings = Meanings::default();
        let mut is_required = false;
        for tokens in each {
            let set = |flag: &mut bool| std::mem::replace(flag, true);
            if let Some(("each" | "once", amount)) = call(tokens) {
                meanings.amount_text = spelling(&amount);
            }
            let is_repeated = match (spelling(tokens).as_str(), call(tokens)) {
                ("wall" | "WALL", _) => set(&mut meanings.wall),
                ("open", _) => set(&mut meanings.open),
                ("start", _) => set(&mut meanings.start),
                ("joined", _) => set(&mut meanings.joined),
                ("exit", _) => set(&mut meanings.exit),
                ("required", _) => {
                    meanings.mechanics.push(Written::Required);
                    set(&mut is_required)
                }
                (_, Some(("loot", n))) if !n.is_empty() => {
                    meanings.loot.replace(self.amount(&n)?).is_some()
                }
                (_, Some(("tag", n))) if !n.is_empty() => {
                    meanings.tag.replace(self.tag(&n)?).is_some()
                }
                (_, Some(("each", n))) if !n.is_empty() => {
                    meanings.each.replace(self.amount(&n)?).is_some()
                }
                (_, Some(("relay", inside))) => {
                    meanings.relays.push(self.mechanic("relay", &inside, tokens)?);
                    false
                }
                (_, Some((word, inside))) if MECHANICS.contains(&word) => {
                    meanings.mechanics.push(self.mechanic(word, &inside, tokens)?);
                    false
                }
                _ => {
                    let is_amount = self.is_meant_as_amount(tokens);
                    let effect = self.amount(tokens).map_err(|mistake| {
                        if is_amount { mistake } else { self.not_a_meaning(tokens) }
                    })?;
                    meanings.amount_text = spelling(tokens);
                    meanings.effect.replace(effect).is_some()
                }
            };
            if is_repeated {
                let found = quoted(&spelling(tokens));
                let message =
                    format!("{found} is the second meaning of its kind in this arm: keep one");
                return Err(self.mistake(tokens, message));
            }
        }
        if meanings.wall && meanings.open {
            return Err(self.mistake(tokens, "a mark cannot be both `wall` and `open`: keep one"));
        }
        let acts_once = |written: &Written| {
            matches!(written, Written::Door(..) | Written::Item(..) | Written::Once(_))
        };
        if meanings.joined && !is_required && !meanings.mechanics.iter().any(acts_once) {
            return Err(self.mistake(
                tokens,
                "`joined` makes touching rooms one `door`, `item`, `once` or `required`, and this \
                 arm has none of them: add one, or remove `joined`",
            ));
        }
        Ok(meanings)
    }

    /// Whether a faulty meaning is better blamed as an amount than as an unknown word.
    fn is_meant_as_amount(&self, tokens: &[Token]) -> bool {
        match tokens[0].word() {
            Some("value" | "property") => true,
            Some(word) => word.contains(char::is_uppercase) || self.constants.resembles(word),
            None => {
                !tokens[0].is('?')
                    && !matches!(tokens[0].literal(), Some(Literal::Str(_) | Literal::Char(_)))
            }
        }
    }

    fn not_a_meaning(&mut self, tokens: &[Token]) -> Diagnostic {
        if spelling(tokens) == "?" {
            return self.mistake(
                tokens,
                "this mark has no meaning yet: replace the `?` with `0` for floor, `wall`, \
                 `start`, `exit`, an effect such as `-4`, or a mechanic such as `item(\"key\")`",
            );
        }
        let known = [owned(&MEANING_WORDS), owned(&MECHANICS)].concat();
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
            Some(Literal::Byte(byte)) => Ok(Amount::Fixed((*byte).into())),
            Some(Literal::Char(c)) if c.is_ascii() => Ok(Amount::Fixed(*c as i64)),
            _ => self.amount(tokens),
        }
    }
}
