//! The options that must be known before the others can be parsed: `include`, since the included
//! file may hold constants, and `constants`, `difficulties` and `difficulty`.

use std::collections::HashSet;

use super::expression::{expression, without_marks};
use super::meanings::{MEANING_WORDS, MECHANICS};
use super::options::{known_option, meant_option};
use super::parser::{Parser, is_option, string};
use super::tokens::Delimiter::Brace;
use super::tokens::{Token, inside, site, spelling};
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
    /// Reports the mistakes in these options. All others are left to the full parse.
    pub fn outline(&mut self, entries: &[&[Token]]) -> Outline {
        let mut outline = Outline::default();
        let mut given = Vec::new();
        for entry in entries.iter().filter(|entry| is_option(entry)) {
            let Some(name @ ("include" | "constants" | "difficulties" | "difficulty")) =
                meant_option(entry[0].word().unwrap_or_default())
            else {
                continue;
            };
            let value = &entry[2..];
            let with_site = |text| Given { value: text, site: site(value) };
            match (self.option(entry, &mut given, &mut None), name) {
                (Err(mistake), _) => self.mistakes.push(mistake),
                (_, "include") => {
                    let path = self.text(value);
                    outline.include = self.mistakes.keep(path).map(with_site);
                }
                (_, "constants") => outline.tuning.definitions = self.definitions(value),
                (_, "difficulties") => outline.tuning.difficulties = self.difficulties(value),
                _ => {
                    outline.difficulty =
                        Some(with_site(string(value).unwrap_or_else(|| spelling(value))))
                }
            }
        }
        outline
    }

    /// The items of `{ name .., name .. }` with their names.
    fn named_items(&mut self, tokens: &[Token], example: &str) -> Vec<(Given<String>, Vec<Token>)> {
        let Some(inside) = inside(tokens, Brace) else {
            let found = quoted(&spelling(tokens));
            self.report(tokens, format!("expected braces, found {found}: write `{{ {example} }}`"));
            return Vec::new();
        };
        let mut items = Vec::new();
        let mut names = HashSet::new();
        for item in self.items(&inside) {
            let signs = item.iter().filter(|token| token.is('=')).count();
            let name = item[0].word().unwrap_or_default().to_owned();
            if !is_option(item) || signs == 0 || item[item.len() - 1].is('=') {
                let found = quoted(&spelling(item));
                let fault = format!("expected a name and its value, found {found}");
                self.report(item, format!("{fault}: write it as in `{example}`"));
            } else if signs > 1 {
                self.report(item, "this has more than one `=`: put a comma between each two names");
            } else if names.insert(name.clone()) {
                items.push((Given { value: name, site: item[0].site }, item[1..].to_vec()));
            } else {
                self.report(&item[..1], format!("{} is given twice: keep one", quoted(&name)));
            }
        }
        items
    }

    fn definitions(&mut self, tokens: &[Token]) -> Vec<Definition> {
        let mut definitions = Vec::new();
        for (name, rest) in self.named_items(tokens, "GOBLIN = 3") {
            let word = name.value.as_str();
            let is_taken = [&OTHER_WORDS[..], &MEANING_WORDS, &MECHANICS]
                .iter()
                .any(|words| words.contains(&word));
            // Stored rules files may have constants of these names, which are younger than constants are.
            let is_young =
                ["allow", "start_hp", "retry_hp", "expect_margin", "optional"].contains(&word);
            if (is_taken || known_option(word).is_some()) && !is_young {
                let message = format!(
                    "the settings already use the name `{word}`: give the constant another"
                );
                self.mistakes.push(name.site.mistake(message));
            }
            let sign = rest.iter().position(|token| token.is('=')).unwrap_or(0);
            let type_name = (sign > 0).then(|| integer_type(&rest[..sign])).transpose();
            let value = &rest[sign + 1..];
            let type_name = self.mistakes.keep(type_name).flatten();
            if let Some(expression) = self.mistakes.keep(expression(value).and_then(without_marks))
            {
                definitions.push(Definition { name, type_name, expression, site: site(value) });
            }
        }
        definitions
    }

    fn difficulties(&mut self, tokens: &[Token]) -> Vec<DifficultyChanges> {
        let mut difficulties = Vec::new();
        for (name, rest) in self.named_items(tokens, "easy = { GOBLIN = 1 }") {
            difficulties.push(DifficultyChanges { name, changes: self.definitions(&rest[1..]) });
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
