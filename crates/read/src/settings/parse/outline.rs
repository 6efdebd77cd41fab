//! The options that must be known before the others can be parsed: `include`, since the included
//! file may hold constants, and `constants`, `difficulties` and `difficulty`.

use std::collections::HashSet;

use super::expression::{expression, without_marks};
use super::meanings::MEANING_WORDS;
use super::mechanics::MECHANICS;
use super::options::{is_known_option, meant_option};
use super::parser::{Parser, is_option};
use super::tokens::Delimiter::Brace;
use super::tokens::{Token, inside, site, spelling};
use super::values::string;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::quoted;
use crate::diagnostic::site::Given;
use crate::settings::constants::{Definition, DifficultyChanges, Tuning};
use crate::settings::expression::range_of_type;

/// The words of the settings that are neither options nor meanings.
const OTHER_WORDS: [&str; 9] =
    ["WALL", "all", "none", "mark", "this", "next", "previous", "empty", "_"];

/// What one call or one rules file says in those options.
#[derive(Default)]
pub struct Outline {
    /// The path of `include`, as it is written.
    pub include: Option<Given<String>>,
    pub tuning: Tuning,
    pub difficulty: Option<Given<String>>,
}

impl Parser<'_> {
    /// Reports the mistakes in the values of `constants`, `difficulties` and `difficulty`. All
    /// other mistakes are left to the full parse.
    pub fn outline(&mut self, entries: &[&[Token]]) -> Outline {
        let mut outline = Outline::default();
        let mut given = Vec::new();
        for entry in entries.iter().filter(|entry| is_option(entry)) {
            let written = entry[0].word().unwrap_or_default();
            let Some(name @ ("include" | "constants" | "difficulties" | "difficulty")) =
                meant_option(written)
            else {
                continue;
            };
            let value = &entry[2..];
            let tuning = &mut outline.tuning;
            let is_sound =
                name == written && entry[1].is('=') && !value.is_empty() && !given.contains(&name);
            given.push(name);
            match name {
                _ if !is_sound => tuning.is_partial = true,
                "include" => {
                    outline.include =
                        string(value).map(|path| Given { value: path, site: site(value) });
                    tuning.is_partial |= outline.include.is_none();
                }
                "constants" => tuning.definitions = self.definitions(value, &mut tuning.is_partial),
                "difficulties" => {
                    tuning.difficulties = self.difficulties(value, &mut tuning.is_partial)
                }
                _ => {
                    let name = string(value).unwrap_or_else(|| spelling(value));
                    outline.difficulty = Some(Given { value: name, site: site(value) });
                }
            }
        }
        outline
    }

    /// The items of `{ name .., name .. }` with their names. It sets `is_partial` if some item's
    /// name cannot be told.
    fn named_items(
        &mut self,
        tokens: &[Token],
        example: &str,
        is_partial: &mut bool,
    ) -> Vec<(Given<String>, Vec<Token>)> {
        let Some(inside) = inside(tokens, Brace) else {
            self.report(
                tokens,
                format!(
                    "expected braces, found {}: write `{{ {example} }}`",
                    quoted(&spelling(tokens))
                ),
            );
            *is_partial = true;
            return Vec::new();
        };
        let mut items = Vec::new();
        let mut names = HashSet::new();
        for item in self.items(&inside) {
            let signs = item.iter().filter(|token| token.is('=')).count();
            let name = item[0].word().unwrap_or_default().to_owned();
            if !is_option(item) || signs == 0 || item[item.len() - 1].is('=') {
                self.report(
                    item,
                    format!(
                        "expected a name and its value, found {}: write it as in `{example}`",
                        quoted(&spelling(item))
                    ),
                );
                *is_partial = true;
            } else if signs > 1 {
                self.report(item, "this has more than one `=`: put a comma between each two names");
                *is_partial = true;
            } else if names.insert(name.clone()) {
                items.push((Given { value: name, site: item[0].site }, item[1..].to_vec()));
            } else {
                self.report(&item[..1], format!("{} is given twice: keep one", quoted(&name)));
            }
        }
        items
    }

    fn definitions(&mut self, tokens: &[Token], is_partial: &mut bool) -> Vec<Definition> {
        let mut definitions = Vec::new();
        for (name, rest) in self.named_items(tokens, "GOBLIN = 3", is_partial) {
            let word = name.value.as_str();
            let is_taken = [&OTHER_WORDS[..], &MEANING_WORDS, &MECHANICS]
                .iter()
                .any(|words| words.contains(&word));
            // Stored rules may have a constant called `allow`.
            if is_taken || (is_known_option(word) && word != "allow") {
                let message = format!(
                    "the settings already use the name `{word}`: give the constant another"
                );
                self.mistakes.push(name.site.mistake(message));
            }
            let sign = rest.iter().position(|token| token.is('=')).unwrap_or(0);
            let type_name = if sign == 0 {
                Some(None)
            } else {
                self.mistakes.keep(integer_type(&rest[..sign])).map(Some)
            };
            let value = &rest[sign + 1..];
            let expression = self
                .mistakes
                .keep(expression(value).and_then(without_marks))
                .filter(|_| type_name.is_some());
            definitions.push(Definition {
                name,
                type_name: type_name.flatten(),
                expression,
                site: site(value),
            });
        }
        definitions
    }

    fn difficulties(&mut self, tokens: &[Token], is_partial: &mut bool) -> Vec<DifficultyChanges> {
        let mut difficulties = Vec::new();
        for (name, rest) in self.named_items(tokens, "easy = { GOBLIN = 1 }", is_partial) {
            difficulties.push(DifficultyChanges {
                name,
                changes: self.definitions(&rest[1..], &mut false),
            });
        }
        if inside(tokens, Brace).is_some_and(|inside| inside.is_empty()) {
            self.report(tokens, "`difficulties` is empty: name at least one, or remove it");
        }
        difficulties
    }
}

/// The type in `: u32`.
fn integer_type(tokens: &[Token]) -> Result<Given<String>, Diagnostic> {
    let name = spelling(&tokens[1..]);
    let site = site(if name.is_empty() { tokens } else { &tokens[1..] });
    match range_of_type(&name) {
        Some(_) => Ok(Given { value: name, site }),
        None => Err(site.mistake(format!(
            "{} is no integer type: write one such as `u32`, or leave it out for `i32`",
            quoted(&name)
        ))),
    }
}
