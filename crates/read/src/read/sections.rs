//! Takes comments out of a map or a table, and parts its levels.

use super::cells::{SEPARATORS, number};
use super::hints::Hints;
use crate::diagnostic::doubt::{Allowance, Doubt};
use crate::diagnostic::phrases::quoted;
use crate::files::text::Text;

/// The lines of one level.
pub struct Section {
    /// The comment above it.
    pub name: Option<String>,
    pub text: Text,
    pub doubts: Vec<Doubt>,
    /// Its lines of comment, with their markers.
    pub comments: Vec<String>,
}

/// One section, or with `split` one for each run of lines that are not blank.
pub fn sections(text: Text, hints: &Hints) -> Vec<Section> {
    let splits = hints.splits;
    if hints.comments.is_empty() && !splits {
        return vec![Section { name: None, text, doubts: Vec::new(), comments: Vec::new() }];
    }
    let mut sections = Vec::new();
    let mut lines = Vec::new();
    let mut name = None;
    let mut doubt = None;
    let mut comments = Vec::new();
    let mut offset = 0;
    for (index, line) in text.body.lines().chain([""]).enumerate() {
        let is_last = offset == text.body.len();
        if let Some(comment) = without_marker(line, &hints.comments) {
            comments.push(line.trim().to_owned());
            if lines.is_empty() && !comment.trim().is_empty() {
                name = Some(comment.trim().to_owned());
            }
            if doubt.is_none() && could_be_rooms(line.trim(), hints) {
                let message = format!(
                    "{} is dropped as a comment, but could be a row of rooms: choose a `comment` \
                     that no row begins with",
                    quoted(line.trim())
                );
                doubt = Some(text.mistake(offset, message).into_doubt(Some(Allowance::OddLines)));
            }
        } else if !(is_last || (splits && line.trim().is_empty())) {
            lines.push((index, line));
        } else if !lines.is_empty() || (is_last && sections.is_empty()) {
            let name = name.take().filter(|_| splits);
            sections.push(Section {
                name,
                text: text.select(&lines),
                doubts: doubt.take().into_iter().collect(),
                comments: std::mem::take(&mut comments),
            });
            lines.clear();
        }
        offset += line.len() + 1;
    }
    if let Some(last) = sections.last_mut() {
        last.doubts.extend(doubt);
        last.comments.append(&mut comments);
    }
    sections
}

/// The text of a line of comment, after the longest marker that it begins with.
fn without_marker<'a>(line: &'a str, markers: &[String]) -> Option<&'a str> {
    markers
        .iter()
        .filter_map(|marker| line.trim_start().strip_prefix(marker))
        .min_by_key(|rest| rest.len())
}

fn could_be_rooms(line: &str, hints: &Hints) -> bool {
    let is_room =
        |cell: &str| cell.is_empty() || hints.vocabulary.names(cell) || number(cell) != Ok(None);
    let is_drawn = line.chars().all(|c| c == ' ' || hints.vocabulary.names_symbol(c));
    let is_table = !line.starts_with(SEPARATORS)
        && line.contains([',', ';', '\t'])
        && line.split(SEPARATORS).all(is_room);
    line.len() > 1 && (is_drawn || is_table)
}
