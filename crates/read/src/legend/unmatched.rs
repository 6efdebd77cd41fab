//! Lists the marks that no arm matches, as arms that can be pasted.

use std::collections::HashMap;

use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::{count, nearest, quoted, visible};
use crate::diagnostic::site::Site;
use crate::marks::level::MarkedLevel;
use crate::marks::mark::{Mark, Property, Role};

/// More arms than this are only counted.
const MOST_ARMS: usize = 100;
/// A layer with more kinds of nameless tile than this gets one arm for them all.
const MOST_TILES: usize = 8;

/// The unmatched marks of all the levels of a load.
#[derive(Default)]
pub struct Unmatched {
    entries: Vec<Offer>,
    /// For each pattern, its index in `entries`.
    by_pattern: HashMap<String, u32>,
    /// For the first unmatched mark: its level's site, the excerpt of its line, and the help on how
    /// that level's text may have been misread.
    first: Option<(Site, String, String)>,
    /// Whether some unmatched mark is a number in a format where numbers can be their own effects.
    has_effects: bool,
}

/// An arm to suggest: its pattern, how many times the levels use its marks, and the first place.
struct Offer {
    pattern: String,
    count: usize,
    place: String,
}

impl Unmatched {
    /// Records the marks with these indices as unmatched.
    pub fn add(&mut self, marked: &MarkedLevel, marks: &[usize]) {
        if marks.is_empty() {
            return;
        }
        // For each mark, its count and its first room.
        let mut uses = vec![(0, 0); marked.marks.len()];
        for &(room, mark) in marked.layers.iter().flat_map(|layer| layer.placed.iter().rev()) {
            uses[mark as usize] = (uses[mark as usize].0 + 1, room as usize);
        }
        let mut objects = vec![None; marked.marks.len()];
        for object in &marked.objects {
            objects[object.mark] = Some(object);
        }
        let mut nameless_tiles = vec![0; marked.layers.len()];
        for mark in marks.iter().map(|&mark| &marked.marks[mark]) {
            nameless_tiles[mark.layer] += usize::from(mark.words.is_empty() && mark.tile.is_some());
        }

        for &i in marks {
            let mark = &marked.marks[i];
            let (count, room) = uses[i];
            let object = objects[i];
            let pattern = pattern(marked, mark, nameless_tiles[mark.layer] > MOST_TILES);
            let entry = *self.by_pattern.entry(pattern.clone()).or_insert(self.entries.len() as u32)
                as usize;
            if entry == self.entries.len() {
                let place = match object {
                    _ if entry >= MOST_ARMS => String::new(),
                    Some(object) => marked.place_of_object(object).words,
                    None => marked.place(room, &[mark.layer]).words,
                };
                self.entries.push(Offer { pattern, count: 0, place });
            }
            self.entries[entry].count += count + usize::from(object.is_some());
            self.first.get_or_insert_with(|| {
                (marked.site, marked.excerpt(room, mark.layer), marked.misread_line())
            });
            self.has_effects |=
                mark.number.is_some() && marked.layers[mark.layer].conventions.numbers_are_effects;
        }
    }

    /// Up to `most` lines to paste into a legend. Each has `?` for its meaning, which is an error
    /// until it is filled in.
    pub fn arms(&self, most: usize) -> Vec<String> {
        let mut arms = Vec::new();
        // An arm for a whole layer would hide those after it.
        for of_layers in [false, true] {
            for Offer { pattern, count: times, place } in self.entries.iter().take(most) {
                if pattern.starts_with("layer(") == of_layers {
                    let first = if place.is_empty() { "" } else { ", first at " };
                    let place: String = place.chars().map(visible).collect();
                    arms.push(format!(
                        "    {pattern} => ?, // {}{first}{place}",
                        count(*times, "time")
                    ));
                }
            }
        }
        arms
    }

    /// One error that lists the unmatched marks, if there are any. `legend` is the site of that
    /// option, and `words` are those that its arms match.
    pub fn report(&self, legend: Option<Site>, words: &[String]) -> Result<(), Diagnostic> {
        let Some((site, excerpt, doubt)) = self.first.clone() else { return Ok(()) };
        let total = self.entries.len();
        let mut mistake = legend.unwrap_or(site).mistake(format!(
            "the legend has no arm for {}: add {} to `legend = {{ .. }}`, with a meaning for each \
             `?`, such as `0` for floor, `wall`, `start`, `exit` or an effect",
            count(total, "mark"),
            if total == 1 { "this" } else { "these" },
        ));
        mistake = mistake.and(self.arms(MOST_ARMS).join("\n"));
        if total > MOST_ARMS {
            mistake = mistake.and(format!("    // and {} more", total - MOST_ARMS));
        }
        mistake = mistake.and(excerpt).help(doubt);
        for Offer { pattern, .. } in self.entries.iter().take(MOST_ARMS) {
            let word = pattern.trim_matches('"');
            let is_a_word =
                word.len() > 2 && word.starts_with(char::is_alphabetic) && !word.contains('(');
            if let Some((near, true)) =
                nearest(word, words).filter(|near| is_a_word && near.0 != word)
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
        Err(mistake)
    }
}

/// The pattern that a designer would most likely write for a mark.
fn pattern(marked: &MarkedLevel, mark: &Mark, has_many_tiles: bool) -> String {
    let layer = &marked.layers[mark.layer];
    let whole_layer = format!("layer({:?})", layer.names.first().map_or("", String::as_str));
    let is_bare = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_alphabetic())
            && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && !["empty", "if"].contains(&word)
    };
    match (
        mark.words.first(),
        mark.number,
        mark.properties.iter().find(|property| !property.is_blank),
        &mark.tile,
    ) {
        (Some(word), ..) if layer.conventions.is_drawn => {
            format!("{:?}", word.chars().next().unwrap_or(' '))
        }
        (_, Some(number), ..) if layer.conventions.has_cells => number.to_string(),
        (Some(word), ..) if is_bare(word) => word.clone(),
        (Some(word), ..) => format!("{word:?}"),
        (None, _, Some(Property { name, value, .. }), _) if mark.role == Role::Object => {
            format!("has({name:?}, {value:?})")
        }
        (None, _, _, Some((tileset, id))) if !has_many_tiles => {
            format!("tileset({tileset:?}, {id})")
        }
        (None, Some(number), _, None) => format!("{number} if {whole_layer}"),
        _ => whole_layer,
    }
}
