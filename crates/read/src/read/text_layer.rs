//! One map, table or array, and how one or several become a marked level.

use dungeon_level::error::validate;
use dungeon_level::{Error, Limits, Pos};

use crate::diagnostic::Diagnostic;
use crate::diagnostic::doubt::Doubt;
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::phrases::advice;
use crate::diagnostic::site::Site;
use crate::files::paths::stem;
use crate::files::text::Text;
use crate::marks::level::{Layer, MarkedLevel};
use crate::marks::mark::Mark;
use crate::settings::format::Format;

pub const NO_MARK: u32 = u32::MAX;

const CROPPED: &str = "Tiled crops each layer of an infinite map to its own tiles, so their \
                       exports do not line up, even where their shapes agree: read the map itself";

/// The smallest box around the marks of a text.
pub struct TextLayer {
    pub text: Text,
    pub format: Format,
    /// Rows and columns. Both are 0 if there is no mark.
    pub shape: (usize, usize),
    /// The shape with the empty rows and columns that the text spells out around the box.
    pub frame: (usize, usize),
    /// The place of the box in that frame.
    pub corner: Pos,
    pub marks: Vec<Mark>,
    /// For each room of the box, its mark or [`NO_MARK`], and its offset in the text.
    pub cells: Vec<(u32, u32)>,
    pub limits: Limits,
    /// Of single cells, whose marks are [`Role::Faulty`](crate::marks::mark::Role::Faulty).
    pub mistakes: Mistakes,
    pub doubts: Vec<Doubt>,
}

/// An error of `dungeon-core` about a whole text.
pub fn refuse(text: &Text, error: Error) -> Diagnostic {
    text.mistake_in(error).help(advice(error))
}

/// Refuses a shape past the limits. A reader calls it before it takes the memory.
pub fn check_sides(
    text: &Text,
    (rows, cols): (usize, usize),
    limits: Limits,
) -> Result<(), Diagnostic> {
    validate::rows(rows.max(1), limits)
        .and(validate::cols(cols, limits))
        .map_err(|error| refuse(text, error))
}

/// Decides how layers line up. Where each spells out all their rows and columns, by their places
/// in the files, since each may leave other edges empty. Otherwise by their boxes, of one shape.
fn align(layers: &mut [TextLayer]) -> Result<(), Diagnostic> {
    let first = &layers[0];
    let right = layers.iter().map(|layer| layer.corner.1 + layer.shape.1).max().unwrap_or(0);
    let by_place =
        layers.iter().all(|layer| layer.frame.0 == first.frame.0 && layer.frame.1 >= right);
    let other_shape = layers.iter().find(|layer| layer.shape != first.shape);
    let moved = layers.iter().find(|layer| layer.corner != first.corner);
    let is_single = first.shape == (1, 1);
    let path = |layer: &TextLayer| format!("`{}`", layer.text.path.as_deref().unwrap_or_default());
    match (other_shape, moved) {
        (None, None) => Ok(()),
        (None, Some(other)) if by_place && !is_single => Err(other.text.site.mistake(format!(
            "{} and {} have marks of one shape in different places, so their empty edges could be \
             padding or rooms: remove the padding, or put `.` in two opposite corners of one",
            path(first),
            path(other)
        ))),
        _ if by_place => Ok(()),
        (None, Some(_)) if !is_single => {
            layers.iter_mut().for_each(|layer| layer.corner = (0, 0));
            Ok(())
        }
        _ => {
            let other_frame = layers.iter().find(|layer| layer.frame != first.frame);
            let other = other_frame.or(other_shape).unwrap_or(first);
            let size = |layer: &TextLayer| {
                format!("{} has {}×{}", path(layer), layer.frame.0, layer.frame.1)
            };
            Err(other
                .text
                .site
                .mistake(format!(
                    "the layers differ in rows×columns, {} and {}: give them one shape",
                    size(first),
                    size(other)
                ))
                .note(if first.format == Format::TiledCsv { CROPPED } else { "" }))
        }
    }
}

/// Lays layers over each other.
pub fn stack(mut layers: Vec<TextLayer>, site: Site) -> Result<MarkedLevel, Mistakes> {
    align(&mut layers)?;
    let mut top = usize::MAX;
    let mut left = usize::MAX;
    let mut bottom = 0;
    let mut right = 0;
    let mut paths = Vec::new();
    for TextLayer { corner, shape, text, .. } in &layers {
        if shape.0 > 0 {
            (top, left) = (top.min(corner.0), left.min(corner.1));
            bottom = bottom.max(corner.0 + shape.0);
            right = right.max(corner.1 + shape.1);
        }
        paths.extend(text.path.clone());
    }
    let (rows, cols) = (bottom.saturating_sub(top), right.saturating_sub(left));
    validate::sides(rows, cols, layers[0].limits)
        .map_err(|error| refuse(&layers[0].text, error))?;

    let name = paths.first().map(|path| stem(path)).unwrap_or_default();
    let title = paths.join(", ");
    let mut marked = MarkedLevel {
        name,
        site,
        path: paths.first().cloned(),
        title,
        rows,
        cols,
        ..MarkedLevel::default()
    };
    for layer in layers {
        let corner = (layer.corner.0.saturating_sub(top), layer.corner.1.saturating_sub(left));
        add_layer(&mut marked, layer, corner);
    }
    Ok(marked)
}

fn add_layer(marked: &mut MarkedLevel, layer: TextLayer, (top, left): Pos) {
    let first_mark = marked.marks.len() as u32;
    let index = marked.layers.len();
    let mut placed = vec![(0, 0); layer.cells.len()];
    let mut offsets = vec![0; marked.rows * marked.cols];
    let cells = &layer.cells[..];
    let slots = &mut placed[..];
    let by_room = &mut offsets[..];
    let mut count = 0;
    let mut i = 0;
    while i < cells.len() {
        let room = (top + i / layer.shape.1) * marked.cols + left + i % layer.shape.1;
        by_room[room] = cells[i].1;
        if cells[i].0 != NO_MARK {
            slots[count] = (room as u32, first_mark + cells[i].0);
            count += 1;
        }
        i += 1;
    }
    placed.truncate(count);
    marked.mistakes.append(layer.mistakes);
    marked.doubts.extend(layer.doubts);
    for mark in layer.marks {
        marked.marks.push(Mark { layer: index, ..mark });
    }
    let names = layer.text.path.iter().map(|path| stem(path)).collect();
    marked.layers.push(Layer {
        names,
        conventions: layer.format.conventions(),
        placed,
        text: Some((layer.text, offsets)),
    });
}
