//! One map, table or array, and how one or several become a sheet.

use dungeon_core::__private::validate;
use dungeon_core::{Error, Limits, Pos};

use super::{Text, stem};
use crate::mistake::{Mistake, Mistakes, Site};
use crate::sheet::{Format, Layer, Mark, Sheet};
use crate::words::advice;

pub const NO_MARK: u32 = u32::MAX;

/// The smallest box around the marks of a text.
pub struct Plane {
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
}

/// An error of `dungeon-core` about a whole text.
pub fn refuse(text: &Text, error: Error) -> Mistake {
    text.mistake_in(error).and(advice(error))
}

/// Refuses a shape past the limits. A reader calls it before it takes the memory.
pub fn check_sides(
    text: &Text,
    (rows, cols): (usize, usize),
    limits: Limits,
) -> Result<(), Mistake> {
    validate::rows(rows.max(1), limits)
        .and(validate::cols(cols, limits))
        .map_err(|error| refuse(text, error))
}

/// Decides how layers line up. Where each spells out all their rows and columns, by their places
/// in the files, since each may leave other edges empty. Otherwise by their boxes, of one shape.
fn align(planes: &mut [Plane]) -> Result<(), Mistake> {
    let first = &planes[0];
    let right = planes.iter().map(|plane| plane.corner.1 + plane.shape.1).max().unwrap_or(0);
    let by_place =
        planes.iter().all(|plane| plane.frame.0 == first.frame.0 && plane.frame.1 >= right);
    let other_shape = planes.iter().find(|plane| plane.shape != first.shape);
    let moved = planes.iter().find(|plane| plane.corner != first.corner);
    let is_single = first.shape == (1, 1);
    let path = |plane: &Plane| format!("`{}`", plane.text.path.as_deref().unwrap_or_default());
    match (other_shape, moved) {
        (None, None) => Ok(()),
        (None, Some(other)) if by_place && !is_single => Err(other.text.site.mistake(format!(
            "{} and {} have marks of one shape in different places, so their empty edges could be padding or rooms: remove the padding, or put `.` in two opposite corners of one",
            path(first),
            path(other)
        ))),
        _ if by_place => Ok(()),
        (None, Some(_)) if !is_single => {
            planes.iter_mut().for_each(|plane| plane.corner = (0, 0));
            Ok(())
        }
        _ => {
            let other_frame = planes.iter().find(|plane| plane.frame != first.frame);
            let other = other_frame.or(other_shape).unwrap_or(first);
            let size = |plane: &Plane| format!("{} has {}×{}", path(plane), plane.frame.0, plane.frame.1);
            Err(other.text.site.mistake(format!("the layers differ in rows×columns, {} and {}: give them one shape", size(first), size(other))))
        }
    }
}

/// Lays planes over each other.
pub fn stack(mut planes: Vec<Plane>, site: Site) -> Result<Sheet, Mistakes> {
    align(&mut planes)?;
    let (mut top, mut left, mut bottom, mut right, mut paths) =
        (usize::MAX, usize::MAX, 0, 0, Vec::new());
    for Plane { corner, shape, text, .. } in &planes {
        if shape.0 > 0 {
            (top, left) = (top.min(corner.0), left.min(corner.1));
            (bottom, right) = (bottom.max(corner.0 + shape.0), right.max(corner.1 + shape.1));
        }
        paths.extend(text.path.clone());
    }
    let (rows, cols) = (bottom.saturating_sub(top), right.saturating_sub(left));
    validate::sides(rows, cols, planes[0].limits)
        .map_err(|error| refuse(&planes[0].text, error))?;

    let (name, title) =
        (paths.first().map(|path| stem(path)).unwrap_or_default(), paths.join(", "));
    let mut sheet = Sheet { name, site, title, rows, cols, ..Sheet::default() };
    for plane in planes {
        let corner = (plane.corner.0.saturating_sub(top), plane.corner.1.saturating_sub(left));
        add_layer(&mut sheet, plane, corner);
    }
    Ok(sheet)
}

fn add_layer(sheet: &mut Sheet, plane: Plane, (top, left): Pos) {
    let (first_mark, layer) = (sheet.marks.len() as u32, sheet.layers.len());
    let (mut placed, mut offsets) =
        (vec![(0, 0); plane.cells.len()], vec![0; sheet.rows * sheet.cols]);
    let (cells, slots, by_room) = (&plane.cells[..], &mut placed[..], &mut offsets[..]);
    let (mut count, mut i) = (0, 0);
    while i < cells.len() {
        let room = (top + i / plane.shape.1) * sheet.cols + left + i % plane.shape.1;
        by_room[room] = cells[i].1;
        if cells[i].0 != NO_MARK {
            slots[count] = (room as u32, first_mark + cells[i].0);
            count += 1;
        }
        i += 1;
    }
    placed.truncate(count);
    for mark in plane.marks {
        sheet.marks.push(Mark { layer, ..mark });
    }
    let names = plane.text.path.iter().map(|path| stem(path)).collect();
    sheet.layers.push(Layer {
        names,
        format: plane.format,
        placed,
        text: Some((plane.text, offsets)),
    });
}
