//! Finds the arm for a mark, and works out what it means.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use dungeon_blueprint::sorting::sort;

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
    pub fallback: Option<usize>,
    /// Whether a number in a table is its own effect. An arm for a number, or a `_`, ends that.
    numbers_are_effects: bool,
}

/// A mark as patterns see it.
pub struct Subject<'a> {
    mark: &'a Mark,
    layer: &'a Layer,
    /// In a table a number also matches as a word, and a word matches in any letter case.
    words: Vec<Cow<'a, str>>,
}

/// How much an arm takes, from the narrowest to the widest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    /// One character, word, tile or name, or what passes a test.
    One,
    /// A word that an editor's marks share, such as a class.
    Class,
    /// The tiles with a collision shape.
    Shape,
    /// A range on one layer, or what says less of an object than its class would.
    Few,
    /// This many characters, numbers or tiles. Arms are *wide* from here on.
    Range(u128),
    /// The IntGrid values with some number, on every layer.
    Number,
    /// The mark's layer, or the group that is this many levels above it.
    Layer(usize),
    /// A class or a property that the mark has only from its layer or its tileset.
    Inherited,
    Tileset,
    Any,
}

impl Width {
    pub fn is_wide(self) -> bool {
        self > Self::Few
    }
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
        let is_effect = layer.conventions.numbers_are_effects && self.numbers_are_effects;
        // A large table can have millions of numbers, so they skip the search for an arm.
        if let Some(effect) = mark.number
            && is_bare
            && is_effect
            && self.other_arms.is_empty()
        {
            return Ok(Some(Meaning { effect, ..Meaning::default() }));
        }
        let subject = self.subject(mark, layer);
        let words: Vec<&str> = subject.words.iter().map(|word| &**word).collect();
        let arms = &self.legend.arms;
        let first = self.candidates(&subject).into_iter().find(|&arm| self.takes(arm, &subject));
        if mark.role == Role::Decoration && first.is_none() {
            return Ok(None);
        }
        // The rank is the arm's index, with the built-in arms counted after the legend's.
        let (rank, mut meaning) =
            match (first, self.built_in(&words, mark, layer.conventions), self.fallback) {
                (Some(arm), ..) | (None, None, Some(arm)) => (arm, resolve(&arms[arm], arm, mark)?),
                (None, Some((rank, meaning)), _) => (arms.len() + rank, meaning),
                (None, None, None) => return Ok(None),
            };
        // Without a `tag`, a map's ASCII character is the tag. Its rank is raised past the legend's
        // arms, so that a `tag` from another mark in the room wins.
        if let (true, None, [word]) = (layer.conventions.is_drawn, meaning.tag, &words[..])
            && let [ascii] = word.as_bytes()
        {
            meaning.tag = Some(((arms.len() + rank) as u32, *ascii));
        }
        Ok(Some(meaning))
    }

    pub fn subject<'s>(&'s self, mark: &'s Mark, layer: &'s Layer) -> Subject<'s> {
        let spelled = |word: &'s String| match mark.number {
            None if layer.conventions.has_cells => self.vocabulary.spelling(word).unwrap_or(word),
            _ => word,
        };
        let mut words: Vec<Cow<'s, str>> =
            mark.words.iter().map(|word| spelled(word).into()).collect();
        if words.is_empty() && layer.conventions.has_cells {
            words.extend(mark.number.map(|number| number.to_string().into()));
        }
        Subject { mark, layer, words }
    }

    /// Whether an arm takes a mark that comes to it. The final `_` waits for the built-in arms.
    pub fn takes(&self, index: usize, subject: &Subject<'_>) -> bool {
        let arm = &self.legend.arms[index];
        let takes = |pattern: &Given<Pattern>| match pattern.value {
            Pattern::Any if Some(index) == self.fallback => false,
            Pattern::Word(_) | Pattern::Tileset(..) => subject.fits(arm, &pattern.value),
            // Decoration takes only an arm that names it by a word or by its tileset.
            _ => subject.mark.role != Role::Decoration && subject.fits(arm, &pattern.value),
        };
        arm.patterns.iter().any(takes)
            && arm.guards.iter().all(|guard| subject.fits(arm, &guard.value))
    }

    /// The narrowest of an arm's patterns that a mark fits, whatever the guards say.
    pub fn pattern_width(&self, index: usize, subject: &Subject<'_>) -> Option<Width> {
        let arm = &self.legend.arms[index];
        let Subject { mark, layer, .. } = *subject;
        let len =
            |range: &RangeInclusive<i128>| range.end().abs_diff(*range.start()).saturating_add(1);
        let range = |len: u128| if len == 1 { Width::One } else { Width::Range(len) };
        let is_own =
            |name: &String| mark.own_properties().iter().any(|property| property.name == *name);
        let is_from_editor = !layer.conventions.has_cells && !layer.conventions.is_drawn;
        let width = |pattern: &Given<Pattern>| match &pattern.value {
            Pattern::Word(word) if !is_from_editor || mark.name.as_ref() == Some(word) => {
                Width::One
            }
            Pattern::Word(word) if mark.own_words().contains(word) => Width::Class,
            Pattern::Has(name, _) if is_own(name) => Width::One,
            Pattern::Word(_) | Pattern::Has(..) => Width::Inherited,
            Pattern::Any => Width::Any,
            Pattern::Layer(name) => {
                Width::Layer(layer.names.iter().take_while(|other| *other != name).count())
            }
            Pattern::Tileset(_, ids) if ids[0] == (i128::MIN..=i128::MAX) => Width::Tileset,
            Pattern::Tileset(_, ids) => {
                let least = if mark.role == Role::Object { Width::Few } else { Width::One };
                range(ids.iter().map(len).fold(0, u128::saturating_add)).max(least)
            }
            Pattern::Numbers(_) if is_from_editor && mark.tile.is_none() => Width::Number,
            Pattern::Numbers(numbers) => range(len(numbers)),
            Pattern::Chars(chars) => range(*chars.end() as u128 - *chars.start() as u128 + 1),
            Pattern::Shape => Width::Shape,
            Pattern::Unnamed => Width::Few,
            Pattern::Targeted | Pattern::Text | Pattern::Empty => Width::One,
        };
        arm.patterns.iter().filter(|pattern| subject.fits(arm, &pattern.value)).map(width).min()
    }

    /// The width of an arm that takes a mark, as its guards narrow it.
    pub fn width(&self, index: usize, subject: &Subject<'_>) -> Width {
        let guards = &self.legend.arms[index].guards;
        let width = self.pattern_width(index, subject).unwrap_or(Width::Any);
        match width {
            _ if guards.is_empty() => width,
            _ if guards.iter().any(|guard| !matches!(guard.value, Pattern::Layer(_))) => Width::One,
            Width::One | Width::Class | Width::Number => Width::One,
            Width::Range(_) => Width::Few,
            _ => width.min(Width::Layer(0)),
        }
    }

    /// The arms that could take a mark if it passed their tests, in order.
    pub fn candidates(&self, subject: &Subject<'_>) -> Vec<usize> {
        let named = subject.words.iter().filter_map(|word| self.by_word.get(&**word));
        let mut arms: Vec<usize> = named.flatten().chain(&self.other_arms).copied().collect();
        sort(&mut arms);
        arms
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

    /// What a room with no mark means, if the legend says.
    pub fn empty(&self) -> Result<Option<Meaning>, Diagnostic> {
        let is_empty =
            |arm: &Arm| arm.patterns.iter().any(|pattern| pattern.value == Pattern::Empty);
        let arms = &self.legend.arms;
        let resolve = |arm: usize| resolve(&arms[arm], arm, &Mark::default());
        arms.iter().position(is_empty).map(resolve).transpose()
    }
}

impl Subject<'_> {
    /// Whether one pattern or guard of an arm holds for the mark.
    pub fn fits(&self, arm: &Arm, pattern: &Pattern) -> bool {
        let Self { mark, layer, words } = self;
        match pattern {
            Pattern::Word(word) => words.iter().any(|known| known == word),
            Pattern::Chars(chars) => words.iter().any(|word| is_among(word, chars)),
            Pattern::Numbers(numbers) => {
                // Where numbers are IntGrid values, a number matches a tile's id only if the arm has
                // a `layer` guard.
                let names_layer =
                    arm.guards.iter().any(|guard| matches!(guard.value, Pattern::Layer(_)));
                let tile = mark
                    .tile
                    .as_ref()
                    .filter(|_| names_layer && layer.conventions.has_ids_by_layer);
                let number = mark.number.or(tile.map(|tile| tile.1.into()));
                number.is_some_and(|number| numbers.contains(&number.into()))
            }
            Pattern::Tileset(name, ids) => mark.is_tile(name, ids),
            Pattern::Layer(name) => layer.names.contains(name),
            Pattern::Has(name, value) => mark
                .property(name)
                .is_some_and(|property| value.as_ref().is_none_or(|value| property.holds(value))),
            Pattern::Targeted => mark.references > 0,
            Pattern::Shape => mark.has_shape,
            Pattern::Text => mark.is_text,
            Pattern::Unnamed => {
                mark.role == Role::Object
                    && !mark.is_text
                    && mark.tile.is_none()
                    && mark.own_words().is_empty()
            }
            Pattern::Empty => false,
            Pattern::Any => true,
        }
    }
}
