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
    pub doubts: Vec<Doubt>,
}

impl TextLayer {
    /// A layer that has no empty rows or columns around it and no doubts.
    pub fn new(
        text: Text,
        format: Format,
        shape: (usize, usize),
        marks: Vec<Mark>,
        cells: Vec<(u32, u32)>,
    ) -> Self {
        Self { text, format, shape, frame: shape, corner: (0, 0), marks, cells, doubts: Vec::new() }
    }
}

/// One level of a text, with what stands around its rows.
pub struct TextLevel {
    pub title: Option<String>,
    pub layer: Result<TextLayer, Mistakes>,
    /// The lines of text that belong to it.
    pub notes: Vec<String>,
    /// The notes of the form `Key: value`, and the `Solution` of a Sokoban level.
    pub properties: Vec<(String, String)>,
}

impl TextLevel {
    pub fn new(title: Option<String>, layer: Result<TextLayer, Mistakes>) -> Self {
        Self { title, layer, notes: Vec::new(), properties: Vec::new() }
    }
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

/// Decides how layers line up. If every file spells out the same rows, and all the columns, a mark
/// keeps its place in its file. Otherwise the boxes around the marks must have one shape, and are
/// laid on each other.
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
            let sizes = format!("{} and {}", size(first), size(other));
            let message =
                format!("the layers differ in rows×columns, {sizes}: give them one shape");
            let note = if first.format == Format::TiledCsv { CROPPED } else { "" };
            Err(other.text.site.mistake(message).note(note))
        }
    }
}

/// Lays layers over each other.
pub fn stack(
    mut layers: Vec<TextLayer>,
    site: Site,
    limits: Limits,
) -> Result<MarkedLevel, Mistakes> {
    align(&mut layers)?;
    let filled = || layers.iter().filter(|layer| layer.shape.0 > 0);
    let top = filled().map(|layer| layer.corner.0).min().unwrap_or(0);
    let left = filled().map(|layer| layer.corner.1).min().unwrap_or(0);
    let rows = filled().map(|layer| layer.corner.0 + layer.shape.0 - top).max().unwrap_or(0);
    let cols = filled().map(|layer| layer.corner.1 + layer.shape.1 - left).max().unwrap_or(0);
    validate::sides(rows, cols, limits).map_err(|error| refuse(&layers[0].text, error))?;

    let paths: Vec<String> = layers.iter().filter_map(|layer| layer.text.path.clone()).collect();
    let path = paths.first().cloned();
    let name = path.as_deref().map(stem).unwrap_or_default();
    let title = paths.join(", ");
    let mut marked = MarkedLevel { name, site, path, title, rows, cols, ..MarkedLevel::default() };
    for layer in layers {
        let corner = (layer.corner.0.saturating_sub(top), layer.corner.1.saturating_sub(left));
        add_layer(&mut marked, layer, corner);
    }
    Ok(marked)
}

fn add_layer(marked: &mut MarkedLevel, layer: TextLayer, (top, left): Pos) {
    let first_mark = marked.marks.len() as u32;
    let index = marked.layers.len();
    let mut placed = Vec::with_capacity(layer.cells.len());
    let mut offsets = vec![0; marked.rows * marked.cols];
    for (row, cells) in layer.cells.chunks(layer.shape.1.max(1)).enumerate() {
        for (&(mark, offset), room) in cells.iter().zip((top + row) * marked.cols + left..) {
            offsets[room] = offset;
            if mark != NO_MARK {
                placed.push((room as u32, first_mark + mark));
            }
        }
    }
    marked.doubts.extend(layer.doubts);
    marked.marks.extend(layer.marks.into_iter().map(|mark| Mark { layer: index, ..mark }));
    let names = layer.text.path.iter().map(|path| stem(path)).collect();
    let conventions = layer.format.conventions();
    marked.layers.push(Layer { names, conventions, placed, text: Some((layer.text, offsets)) });
}
