//! Warnings about arms that match nothing: a name is misspelt, or an earlier arm takes their marks.

use std::collections::HashSet;

use super::meaning::Meaning;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::{is_slip, quoted};
use crate::diagnostic::site::Given;
use crate::marks::catalog::Catalog;
use crate::marks::level::MarkedLevel;
use crate::marks::vocabulary::{Vocabulary, is_among};
use crate::settings::Settings;
use crate::settings::legend::{Arm, Legend, Pattern};

/// More names of one kind than this are not compared.
const MOST_NAMES: usize = 1000;

#[derive(Clone, PartialEq, Eq, Hash)]
enum NameKind {
    Word,
    Layer,
    Tileset,
    Property,
    /// A value of the property with this name.
    ValueOf(String),
}

/// Whether an arm gets the marks that it matches.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Unmatched,
    /// An earlier arm takes them with all else of their layer, tileset or range.
    Swept,
    Taken,
}

/// Whether an arm takes marks without a look at their words or properties, and leaves them open.
fn sweeps(arm: &Arm) -> bool {
    let is_wide = |pattern: &Given<Pattern>| {
        matches!(
            pattern.value,
            Pattern::Layer(_) | Pattern::Tileset(..) | Pattern::Chars(_) | Pattern::Numbers(_)
        )
    };
    !arm.meanings.wall && arm.guards.is_empty() && arm.patterns.iter().all(is_wide)
}

/// The names that the levels of a load hold.
#[derive(Default)]
pub struct NamesInLevels {
    all: HashSet<(NameKind, String)>,
    /// The same, in the order in which they were found.
    listed: Vec<(NameKind, String)>,
    /// The enums that are stored as numbers, and whose names are not known.
    coded: HashSet<String>,
    /// What has become of the marks of each arm of the legend.
    uses: Vec<Use>,
}

/// The names that must be in the levels for a pattern to match.
fn names(pattern: &Pattern) -> Vec<(NameKind, &str)> {
    match pattern {
        Pattern::Word(word) => vec![(NameKind::Word, word)],
        Pattern::Layer(name) => vec![(NameKind::Layer, name)],
        Pattern::Tileset(name, _) => vec![(NameKind::Tileset, name)],
        Pattern::Has(name, None) => vec![(NameKind::Property, name)],
        Pattern::Has(name, Some(value)) => {
            vec![(NameKind::Property, name), (NameKind::ValueOf(name.clone()), value)]
        }
        _ => Vec::new(),
    }
}

impl NamesInLevels {
    pub fn add(&mut self, marked: &MarkedLevel, meanings: &[Meaning], arms: &[Arm]) {
        self.uses.resize(arms.len(), Use::Unmatched);
        for meaning in meanings {
            let Some(arm) = meaning.arm else { continue };
            self.uses[arm] = Use::Taken;
            if let Some(later) = meaning.passed_over
                && self.uses[later] == Use::Unmatched
                && arms[later].depth == arms[arm].depth
                && sweeps(&arms[arm])
            {
                self.uses[later] = Use::Swept;
            }
        }
        let mut add = |kind: NameKind, name: &String| {
            if self.all.insert((kind.clone(), name.clone())) {
                self.listed.push((kind, name.clone()));
            }
        };
        marked
            .layers
            .iter()
            .flat_map(|layer| &layer.names)
            .for_each(|name| add(NameKind::Layer, name));
        for (mark, meaning) in marked.marks.iter().zip(meanings) {
            if mark.words.is_empty() && mark.tile.is_none() && mark.properties.is_empty() {
                continue;
            }
            let by_word = meaning.arm.map(|arm| &arms[arm].patterns).into_iter().flatten();
            for pattern in by_word {
                // A table's word may differ from its arm's in letter case.
                if let Pattern::Word(word) = &pattern.value
                    && marked.layers[mark.layer].conventions.has_cells
                    && mark.words.iter().any(|own| own.to_lowercase() == word.to_lowercase())
                {
                    add(NameKind::Word, word);
                }
            }
            // A built-in mark is left out, so that no word of the legend passes for a slip of it.
            mark.words
                .iter()
                .filter(|_| meaning.arm.is_some() || mark.tile.is_some())
                .for_each(|word| add(NameKind::Word, word));
            mark.tile.iter().for_each(|tile| add(NameKind::Tileset, &tile.0));
            for property in &mark.properties {
                add(NameKind::Property, &property.name);
                property
                    .items
                    .iter()
                    .chain([&property.value])
                    .for_each(|value| add(NameKind::ValueOf(property.name.clone()), value));
                self.coded.extend(property.is_coded.then(|| property.name.clone()));
            }
        }
    }

    /// Warns of shadowed arms, and of patterns that probably miss what they were meant for. The
    /// second kind needs the catalog, which is `None` if a file or the legend has a mistake.
    pub fn warnings(
        &self,
        legend: &Legend,
        vocabulary: &Vocabulary,
        settings: &Settings,
        catalog: Option<&Catalog>,
    ) -> Vec<Diagnostic> {
        let sees_all = catalog.is_some() && !settings.is_borrowed(&settings.legend);
        let mut warnings = shadowed(&legend.arms, if sees_all { &self.uses } else { &[] });
        let Some(catalog) = catalog else { return warnings };
        let patterns = legend.patterns();
        let mut named = HashSet::new();
        for pattern in &patterns {
            for (kind, name) in names(&pattern.value) {
                named.insert((kind, name.to_owned()));
            }
        }
        let mut unnamed = Vec::new();
        for own @ (kind, name) in &self.listed {
            let is_in_range = *kind == NameKind::Word
                && vocabulary.chars.iter().any(|chars| is_among(name, chars));
            if !is_in_range && !named.contains(own) {
                unnamed.push(own);
            }
        }
        for pattern in patterns {
            if let Some(message) = of_another_type(&pattern.value, &unnamed) {
                warnings.push(pattern.site.mistake(message).into_warning());
                continue;
            }
            let missed = names(&pattern.value)
                .into_iter()
                .find(|(kind, name)| !self.all.contains(&(kind.clone(), (*name).to_owned())));
            let Some((kind, name)) = missed else { continue };
            let others = unnamed.iter().filter(|other| other.0 == kind).take(MOST_NAMES);
            let near = others.map(|other| &other.1).find(|other| is_slip(name, other));
            let own = quoted(name);
            let is_shared = settings.is_borrowed(&settings.legend);
            let message = match (&kind, near) {
                (_, Some(near)) => format!(
                    "nothing in the levels is called {own}, and something is called {0}: mend the \
                     spelling, or give {0} an arm of its own",
                    quoted(near)
                ),
                (NameKind::ValueOf(property), _)
                    if self.coded.contains(property) && name.parse::<f64>().is_err() =>
                {
                    format!(
                        "{} is an enum that is stored as a number, so {own} matches nothing: name \
                         the Tiled project with `project = \"..\"`, or write the number",
                        quoted(property)
                    )
                }
                (NameKind::Property, _)
                    if !is_shared
                        && catalog
                            .fields
                            .as_ref()
                            .is_some_and(|fields| !fields.iter().any(|field| field == name)) =>
                {
                    format!(
                        "the project defines no field {own}, so this matches nothing: mend the \
                         spelling, or remove it"
                    )
                }
                (NameKind::Property, _)
                    if !is_shared && !catalog.has_tiled && !catalog.has_ldtk =>
                {
                    format!(
                        "only an editor's marks have properties, so no mark here has {own} and \
                         this matches nothing: remove it, or tell the marks apart by their \
                         characters or words"
                    )
                }
                (NameKind::Layer, _)
                    if settings
                        .layers
                        .get()
                        .is_some_and(|read| read.iter().all(|layer| layer.value != name))
                        && catalog.layers.iter().any(|layer| layer == name) =>
                {
                    format!(
                        "`layers` leaves out {own}, so this matches nothing: list it there, or \
                         remove this"
                    )
                }
                _ => continue,
            };
            warnings.push(pattern.site.mistake(message).into_warning());
        }
        warnings
    }

    /// Whether some mark has taken the arm with this index.
    pub fn is_taken(&self, arm: usize) -> bool {
        self.uses.get(arm) == Some(&Use::Taken)
    }
}

/// The warning for a `has` that asks for `true` or `false` where a mark has another kind of value,
/// or the other way around. `unnamed` is what the levels have and no pattern names.
fn of_another_type(pattern: &Pattern, unnamed: &[&(NameKind, String)]) -> Option<String> {
    let Pattern::Has(property, Some(wanted)) = pattern else { return None };
    let is_bool = |value: &str| matches!(value, "true" | "false");
    let (_, value) = unnamed.iter().find(|(kind, value)| {
        matches!(kind, NameKind::ValueOf(own) if own == property)
            && !value.is_empty()
            && is_bool(value) != is_bool(wanted)
    })?;
    Some(format!(
        "this asks whether {} is {}, and does not match the mark on which it is {2}, a value of \
         another type: change the type, or give {2} an arm of its own",
        quoted(property),
        quoted(wanted),
        quoted(value)
    ))
}

/// Warns of each arm whose marks are all taken by earlier arms. Only arms at one depth of `include`
/// are compared, since an included arm may be replaced on purpose.
fn shadowed(arms: &[Arm], uses: &[Use]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut taken = HashSet::new();
    let mut catch_all = None;
    for (index, arm) in arms.iter().enumerate() {
        let is_taken = |pattern: &Pattern| match pattern {
            Pattern::Word(word) => taken.contains(&(word, arm.depth)),
            _ => false,
        };
        let message = if catch_all == Some(arm.depth)
            && arm.patterns.iter().any(|pattern| pattern.value != Pattern::Empty)
        {
            Some(
                "no mark comes to an arm after `_`, and such a `_` takes `#` too: put the `_` last",
            )
        } else if arm.patterns.iter().all(|pattern| is_taken(&pattern.value))
            || uses.get(index) == Some(&Use::Swept)
        {
            Some(
                "an earlier arm takes every mark that this one matches: put this one first, or \
                 remove it",
            )
        } else {
            None
        };
        warnings
            .extend(message.map(|message| arm.patterns[0].site.mistake(message).into_warning()));
        catch_all = catch_all.or(arm.is_catch_all().then_some(arm.depth));
        for pattern in arm.patterns.iter().filter(|_| arm.guards.is_empty()) {
            if let Pattern::Word(word) = &pattern.value {
                taken.insert((word, arm.depth));
            }
        }
    }
    warnings
}
