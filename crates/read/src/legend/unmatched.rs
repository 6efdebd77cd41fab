//! Lists the marks that no arm matches, as arms that can be pasted.

use std::collections::HashMap;

use dungeon_blueprint::sorting::{sort, sort_by_key};

use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::{count, nearest, quoted, visible};
use crate::diagnostic::site::{Given, Site};
use crate::marks::level::MarkedLevel;
use crate::marks::mark::{Mark, Property, Role};
use crate::settings::Settings;
use crate::settings::legend::Pattern;

/// More arms than this are only counted.
const MOST_ARMS: usize = 100;
/// If a layer has more kinds of nameless tile than this, those of one tileset share an arm.
const MOST_TILES: usize = 8;
/// Stands for the ids of several tiles. A name in quotes holds no control character.
const IDS: &str = "\0";

/// The unmatched marks of all the levels of a load.
#[derive(Default)]
pub struct Unmatched {
    entries: Vec<Offer>,
    /// For each pattern, without the ids of its tiles, its index in `entries`.
    by_pattern: HashMap<String, usize>,
    /// For the first unmatched mark: its level's site, the excerpt of its line, and the help on how
    /// that level's text may have been misread.
    first: Option<(Site, String, String)>,
    /// Whether some unmatched mark is a number in a format where numbers can be their own effects.
    has_effects: bool,
    /// The help for a layer of the first such level that may have been renamed.
    pub(super) renamed_layer: Option<String>,
}

/// An arm to suggest: its pattern, how many times the levels use its marks, and the first place.
struct Offer {
    pattern: String,
    /// The tiles that take the place of [`IDS`] in the pattern.
    ids: Vec<u32>,
    count: usize,
    place: String,
}

impl Unmatched {
    /// Records the marks with these indices. With `by_layer` the arm for a tile holds only on its layer.
    pub fn add(&mut self, marked: &MarkedLevel, marks: &[usize], by_layer: bool) {
        if marks.is_empty() {
            return;
        }
        let mut uses = vec![0; marked.marks.len()];
        let cells =
            marked.layers.iter().flat_map(|layer| &layer.placed).map(|cell| cell.1 as usize);
        cells
            .chain(marked.objects.iter().map(|object| object.mark))
            .for_each(|mark| uses[mark] += 1);
        let mut nameless_tiles = vec![0; marked.layers.len()];
        for mark in marks.iter().map(|&mark| &marked.marks[mark]) {
            nameless_tiles[mark.layer] += usize::from(is_nameless_tile(mark));
        }
        let mut layers_of_tile = HashMap::<String, Vec<usize>>::new();
        for mark in marked.marks.iter().filter(|mark| is_nameless_tile(mark)) {
            let layers = layers_of_tile.entry(format!("{:?}", mark.tile)).or_default();
            layers.extend((!layers.contains(&mark.layer)).then_some(mark.layer));
        }

        for &i in marks {
            let mark = &marked.marks[i];
            // One picture may be floor on one layer, and mark the walls on another.
            let layers = layers_of_tile.get(&format!("{:?}", mark.tile));
            let is_shared = layers.is_some_and(|all| all.len() > 1);
            let is_grouped = is_nameless_tile(mark) && nameless_tiles[mark.layer] > MOST_TILES;
            let is_guarded = is_grouped || is_shared || (by_layer && mark.role != Role::Object);
            let pattern = pattern(marked, mark, is_grouped, is_guarded);
            let key = format!("{pattern} {}", is_grouped && (mark.has_shape || is_shared));
            let entry = *self.by_pattern.entry(key).or_insert(self.entries.len());
            if entry == self.entries.len() {
                let first = if entry < MOST_ARMS { marked.first_place(i) } else { None };
                let (mut place, excerpt) =
                    first.map(|(place, line)| (place.words, line)).unwrap_or_default();
                self.first.get_or_insert_with(|| (marked.site, excerpt, marked.misread_line()));
                if mark.has_shape {
                    place += ", with a collision shape";
                }
                self.entries.push(Offer { pattern, ids: Vec::new(), count: 0, place });
            }
            self.entries[entry].ids.extend(mark.tile.as_ref().map(|tile| tile.1));
            self.entries[entry].count += uses[i];
            self.has_effects |=
                mark.number.is_some() && marked.layers[mark.layer].conventions.numbers_are_effects;
        }
    }

    /// Up to `most` lines to paste into a legend. Each has `?` for its meaning, which is an error
    /// until it is filled in.
    pub fn arms(&self, most: usize) -> Vec<String> {
        let mut offers: Vec<&Offer> = self.entries.iter().take(most).collect();
        // An arm with a test must come before those that would take its marks too.
        sort_by_key(&mut offers, |offer| {
            (!offer.pattern.starts_with("has("), !offer.pattern.contains(" if "))
        });
        let arm = |Offer { pattern, ids, count: times, place }: &Offer| {
            let first = if place.is_empty() { "" } else { ", first at " };
            let place: String = place.chars().map(visible).collect();
            let pattern = pattern.replace(IDS, &as_ranges(ids.clone()));
            format!("    {pattern} => ?, // {}{first}{place}", count(*times, "time"))
        };
        offers.into_iter().map(arm).collect()
    }

    /// The lines to show in an error.
    pub fn listing(&self) -> String {
        let mut lines = self.arms(MOST_ARMS);
        if self.entries.len() > MOST_ARMS {
            lines.push(format!("    // and {} more", self.entries.len() - MOST_ARMS));
        }
        lines.join("\n")
    }

    /// One error that lists the unmatched marks, if there are any.
    pub fn report(&self, settings: &Settings) -> Result<(), Diagnostic> {
        let word = |pattern: &&Given<Pattern>| {
            if let Pattern::Word(word) = &pattern.value { Some(word.clone()) } else { None }
        };
        let words: Vec<String> = settings.legend().patterns().iter().filter_map(word).collect();
        let Some((site, excerpt, doubt)) = self.first.clone() else { return Ok(()) };
        let total = self.entries.len();
        let mut mistake = settings.legend.name().unwrap_or(site).mistake(format!(
            "the legend has no arm for {}: add {} to `legend = {{ .. }}`, with a meaning for each \
             `?`, such as `0` for floor, `wall`, `start`, `exit` or an effect",
            count(total, "mark"),
            if total == 1 { "this" } else { "these" },
        ));
        mistake = mistake.and(self.listing()).and(excerpt).help(doubt);
        for Offer { pattern, .. } in self.entries.iter().take(MOST_ARMS) {
            let word = pattern.trim_matches('"');
            let is_a_word =
                word.len() > 2 && word.starts_with(char::is_alphabetic) && !word.contains('(');
            if let Some((near, true)) =
                nearest(word, &words).filter(|near| is_a_word && near.0 != word)
            {
                mistake =
                    mistake.help(format!("is {} meant to be {}?", quoted(word), quoted(near)));
            }
        }
        if self.has_effects {
            mistake = mistake.help(
                "once the legend has an arm for a number, every number needs one; a final `_ => \
                 value` makes the rest their own effects",
            );
        }
        Err(mistake.help(self.renamed_layer.as_deref().unwrap_or_default()))
    }
}

fn is_nameless_tile(mark: &Mark) -> bool {
    mark.tile.is_some() && mark.own_words().is_empty()
}

/// Such as `1 | 4..=6`.
fn as_ranges(mut ids: Vec<u32>) -> String {
    sort(&mut ids);
    ids.dedup();
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}..={last}"),
        _ => run[0].to_string(),
    };
    ids.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(" | ")
}

/// The narrowest pattern that a designer would write for a mark. It takes no mark of another kind
/// that is drawn later.
fn pattern(marked: &MarkedLevel, mark: &Mark, is_grouped: bool, is_guarded: bool) -> String {
    let layer = marked.layer_of(mark);
    let on_layer = format!(" if layer({:?})", layer.names.first().map_or("", String::as_str));
    let is_bare = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_alphabetic())
            && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && !["empty", "if"].contains(&word)
    };
    let alone = match (mark.own_words().first(), mark.number, &mark.tile) {
        (Some(word), ..) if layer.conventions.is_drawn => {
            format!("{:?}", word.chars().next().unwrap_or(' '))
        }
        (_, Some(number), _) if layer.conventions.has_cells => number.to_string(),
        (Some(word), ..) if is_bare(word) => word.clone(),
        (Some(word), ..) => format!("{word:?}"),
        (None, _, Some((tileset, _))) if is_grouped => format!("tileset({tileset:?}, {IDS})"),
        (None, _, Some((tileset, id))) => format!("tileset({tileset:?}, {id})"),
        (None, Some(number), None) => return format!("{number}{on_layer}"),
        _ if mark.is_text => return "text()".to_owned(),
        _ => {
            let property = mark.own_properties().iter().find(|property| !property.is_blank);
            return match property {
                Some(Property { name, value, .. }) => {
                    format!("has({name:?}, {value:?}) if unnamed()")
                }
                None => format!("unnamed(){on_layer}"),
            };
        }
    };
    if is_guarded && (marked.is_from_editor() || marked.layers.len() > 1) {
        alone + &on_layer
    } else {
        alone
    }
}
