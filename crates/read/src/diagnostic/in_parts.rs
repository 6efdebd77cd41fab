//! Rewrites the positions in a text about a world or a campaign, which count the rooms of the whole.
//! A designer knows only the part and the place in it.

use dungeon_blueprint::placed::PlacedPart;
use dungeon_level::Pos;

use super::phrases::quoted;
use super::{Diagnostic, Note};

/// The text with each `(row, col)` as a place in its part. The part is named wherever it changes.
/// What stands in backticks is the designer's, and stays.
pub fn in_parts(text: &str, parts: &[PlacedPart]) -> String {
    let mut named = None;
    let mut rewrite = |mut rest: &str| {
        let mut words = String::new();
        while let Some((before, after)) = rest.split_once('(') {
            words += before;
            rest = after;
            let found = position(after).and_then(|(at, after)| {
                Some((parts.iter().position(|part| part.holds(at))?, at, after))
            });
            let Some((index, at, after)) = found else {
                words.push('(');
                continue;
            };
            let PlacedPart { name, first, .. } = &parts[index];
            words += &format!("{:?}", (at.0 - first.0, at.1 - first.1));
            if named.replace(index) != Some(index) {
                words += &format!(" in {}", quoted(name));
            }
            rest = after;
        }
        words + rest
    };
    let piece = |(index, piece): (usize, &str)| {
        if index % 2 == 0 { rewrite(piece) } else { piece.to_owned() }
    };
    text.split('`').enumerate().map(piece).collect::<Vec<_>>().join("`")
}

/// The position that a text begins with after its bracket, and the rest of the text.
fn position(text: &str) -> Option<(Pos, &str)> {
    let (inside, rest) = text.split_once(')')?;
    let (row, col) = inside.split_once(", ")?;
    Some(((row.parse().ok()?, col.parse().ok()?), rest))
}

impl Diagnostic {
    /// Rewrites its words by [`in_parts`]. Its data keep the positions of the whole.
    #[doc(hidden)]
    pub fn in_parts(mut self, parts: &[PlacedPart]) -> Self {
        if parts.is_empty() {
            return self;
        }
        let facts = &mut *self.0;
        facts.message = in_parts(&facts.message, parts);
        for note in &mut facts.notes {
            if let Note::Fact(text) | Note::Help(text) = note {
                *text = in_parts(text, parts);
            }
        }
        for edit in &mut facts.edits {
            edit.message = in_parts(&edit.message, parts);
        }
        self
    }
}
