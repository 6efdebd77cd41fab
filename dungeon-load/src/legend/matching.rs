//! Finds the arm for a mark, and works out what it means.

use std::collections::HashMap;

use super::meaning::Meaning;
use super::resolve::resolve;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::site::Given;
use crate::marks::level::Layer;
use crate::marks::mark::{Mark, Role};
use crate::marks::vocabulary::{BUILT_IN, Vocabulary, is_among};
use crate::settings::format::Conventions;
use crate::settings::legend::{Arm, Legend, Pattern};

/// Chooses among a legend's arms and the built-in ones. Arms are known by their indices.
pub struct Matcher<'a> {
    legend: &'a Legend,
    vocabulary: &'a Vocabulary,
    /// For each word, the arms that name it.
    by_word: HashMap<String, Vec<usize>>,
    /// The arms that have a pattern other than a word, in order. They are tried on every mark.
    other_arms: Vec<usize>,
    /// The legend's final `_` arm. It takes a mark only if no other arm does, built in or not.
    fallback: Option<usize>,
    /// Whether a number in a table is its own effect. An arm for a number, or a `_`, ends that.
    numbers_are_effects: bool,
}

impl<'a> Matcher<'a> {
    /// With `lists_numbers` every number in a table needs an arm, even if the legend has no arm for
    /// a number. `dungeon init` sets it, since the numbers may be the ids of tiles.
    pub fn new(legend: &'a Legend, vocabulary: &'a Vocabulary, lists_numbers: bool) -> Self {
        // A `_` is final even if arms for `empty` follow it, since those match no mark.
        let is_empty =
            |arm: &Arm| arm.patterns.iter().all(|pattern| pattern.value == Pattern::Empty);
        let last = legend.arms.iter().rposition(|arm| !is_empty(arm));
        let claims_numbers = legend.patterns().iter().any(|pattern| match &pattern.value {
            Pattern::Numbers(_) | Pattern::Any => true,
            Pattern::Word(word) => word.parse::<i64>().is_ok(),
            Pattern::Chars(chars) => ('0'..='9').any(|digit| chars.contains(&digit)),
            _ => false,
        });
        let mut by_word = HashMap::<_, Vec<usize>>::new();
        let mut other_arms = Vec::new();
        for (i, arm) in legend.arms.iter().enumerate() {
            for pattern in &arm.patterns {
                match &pattern.value {
                    Pattern::Word(word) => by_word.entry(word.clone()).or_default().push(i),
                    _ if other_arms.last() == Some(&i) => {}
                    _ => other_arms.push(i),
                }
            }
        }
        Self {
            legend,
            vocabulary,
            by_word,
            other_arms,
            fallback: last.filter(|&last| legend.arms[last].is_catch_all()),
            numbers_are_effects: !claims_numbers && !lists_numbers,
        }
    }

    /// What a mark means, or `None` if no arm matches it. The legend's first matching arm is taken,
    /// else a built-in arm, else the final `_`. It is an error if the arm's meaning does not fit
    /// the mark, as when it reads a property that the mark lacks.
    pub fn mark(&self, mark: &Mark, layer: &Layer) -> Result<Option<Meaning>, Diagnostic> {
        let is_bare = mark.words.is_empty() && layer.conventions.has_cells;
        match (mark.role, mark.number) {
            (Role::Faulty, _) => return Ok(Some(Meaning::default())),
            // A large table can have millions of numbers, so they skip the search for an arm.
            (_, Some(effect))
                if is_bare
                    && layer.conventions.numbers_are_effects
                    && self.numbers_are_effects
                    && self.other_arms.is_empty() =>
            {
                return Ok(Some(Meaning { effect, ..Meaning::default() }));
            }
            _ => {}
        }
        // In a table a number also matches as a word, and a word matches in any letter case.
        let digits = mark.number.filter(|_| is_bare).map(|number| number.to_string());
        let mut words: Vec<&str> = mark.words.iter().chain(&digits).map(String::as_str).collect();
        if layer.conventions.has_cells && mark.number.is_none() {
            words
                .iter_mut()
                .for_each(|word| *word = self.vocabulary.spelling(word).unwrap_or(word));
        }
        let arms = &self.legend.arms;
        let takes = |&i: &usize| {
            let arm = &arms[i];
            // Where numbers are IntGrid values, a number in a pattern matches a tile's id only if
            // the arm has a `layer` guard.
            let names_layer =
                arm.guards.iter().any(|guard| matches!(guard.value, Pattern::Layer(_)));
            let id =
                mark.tile.as_ref().filter(|_| names_layer && layer.conventions.has_ids_by_layer);
            let number = mark.number.or(id.map(|tile| tile.1.into()));
            let fits = |pattern: &Given<Pattern>| match pattern.value {
                Pattern::Any => Some(i) != self.fallback,
                _ => matches(&pattern.value, &words, number, mark, layer),
            };
            // Decoration takes only an arm that names it by a word or by its tileset.
            let names_it = |pattern: &Given<Pattern>| {
                fits(pattern)
                    && (mark.role != Role::Decoration
                        || matches!(pattern.value, Pattern::Word(_) | Pattern::Tileset(..)))
            };
            arm.patterns.iter().any(names_it) && arm.guards.iter().all(fits)
        };
        // The earliest arm that takes the mark, whether by a word or by another pattern.
        let mut own = self.other_arms.iter().copied().find(takes);
        let mut by_word = None;
        for word in &words {
            let first = self.by_word.get(*word).and_then(|named| named.iter().copied().find(takes));
            by_word = by_word.or(first);
            own = first.filter(|&first| own.is_none_or(|own| first < own)).or(own);
        }
        if mark.role == Role::Decoration && own.is_none() {
            return Ok(None);
        }
        // The rank is the arm's index, with the built-in arms counted after the legend's.
        let (rank, mut meaning) =
            match (own, self.built_in(&words, mark, layer.conventions), self.fallback) {
                (Some(arm), ..) | (None, None, Some(arm)) => {
                    (arm, resolve(&arms[arm], arm, Some(mark))?)
                }
                (None, Some((rank, meaning)), _) => (arms.len() + rank, meaning),
                (None, None, None) => return Ok(None),
            };
        meaning.passed_over = by_word.filter(|_| by_word != own);
        // Without a `tag`, a map's ASCII character is the tag. Its rank is raised past the legend's
        // arms, so that a `tag` from another mark in the room wins.
        if let (true, None, [word]) = (layer.conventions.is_drawn, meaning.tag, &words[..])
            && let [ascii] = word.as_bytes()
        {
            meaning.tag = Some(((arms.len() + rank) as u32, *ascii));
        }
        Ok(Some(meaning))
    }

    /// What a mark means without a legend, and that meaning's rank among the built-in arms.
    fn built_in(
        &self,
        words: &[&str],
        mark: &Mark,
        conventions: Conventions,
    ) -> Option<(usize, Meaning)> {
        if let (Some(effect), true) = (mark.number, conventions.numbers_are_effects) {
            return self.numbers_are_effects.then(|| (0, Meaning { effect, ..Meaning::default() }));
        }
        let rank =
            BUILT_IN.iter().position(|word| words == [*word] && conventions.has_built_ins)?;
        let wall = matches!(words[0], "#" | "WALL");
        let start = words[0] == "S";
        let exit = words[0] == "E";
        Some((rank, Meaning { wall, start, exit, ..Meaning::default() }))
    }

    pub fn arms(&self) -> &'a [Arm] {
        &self.legend.arms
    }

    /// What a room with no mark means, if the legend says.
    pub fn empty(&self) -> Result<Option<Meaning>, Diagnostic> {
        let is_empty =
            |arm: &Arm| arm.patterns.iter().any(|pattern| pattern.value == Pattern::Empty);
        let arms = &self.legend.arms;
        arms.iter().position(is_empty).map(|arm| resolve(&arms[arm], arm, None)).transpose()
    }
}

/// Whether one pattern or guard holds for a mark. `words` and `number` replace the mark's own.
fn matches(
    pattern: &Pattern,
    words: &[&str],
    number: Option<i64>,
    mark: &Mark,
    layer: &Layer,
) -> bool {
    match pattern {
        Pattern::Word(word) => words.contains(&word.as_str()),
        Pattern::Chars(chars) => words.iter().any(|word| is_among(word, chars)),
        Pattern::Numbers(numbers) => number.is_some_and(|number| numbers.contains(&number.into())),
        Pattern::Tileset(name, ids) => mark.is_tile(name, ids),
        Pattern::Layer(name) => layer.names.contains(name),
        Pattern::Has(name, value) => mark
            .property(name)
            .is_some_and(|own| value.as_ref().is_none_or(|value| own.holds(value))),
        Pattern::Targeted => mark.references > 0,
        Pattern::Empty => false,
        Pattern::Any => true,
    }
}
