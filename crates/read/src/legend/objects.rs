//! Puts the meanings of objects in the rooms that they cover.

use std::ops::Range;

use super::meaning::Meaning;
use super::placing::Placer;
use super::room_sum::{self, RoomSum};
use crate::diagnostic::mistakes::Mistakes;
use crate::marks::level::MarkedLevel;
use crate::marks::mark::Role;
use crate::marks::object::{Area, MarkObject, Point, bounds, runs};
use crate::marks::touch::{Touches, touches};

/// Adds each object's meaning to the rooms, and hands its mechanics to the placer.
pub fn place(
    marked: &MarkedLevel,
    meanings: &[Meaning],
    rooms: &mut [RoomSum],
    placer: &mut Placer<'_>,
    mistakes: &mut Mistakes,
) {
    let mut by_row = vec![Vec::new(); if marked.objects.is_empty() { 0 } else { marked.rows }];
    for object in &marked.objects {
        let meaning = &meanings[object.mark];
        let is_decoration = marked.marks[object.mark].role == Role::Decoration;
        if is_decoration && (meaning.arm.is_none() || is_outside(marked, object))
            || (meaning.wall && is_frame(marked, object))
        {
            continue;
        } else if let Some(message) = refusal(marked, object, meaning) {
            mistakes.push_with(|| marked.site.mistake(message).at(marked.place_of_object(object)));
            continue;
        }
        if let Some(room) = marked.room_at(object.spot) {
            rooms[room].centre(meaning);
        }
        let runs = if meaning.spread().is_some() { covered(marked, object) } else { Vec::new() };
        let spot = marked.room_at(object.spot).map(|room| marked.pos(room));
        if let Some(spot) = spot {
            placer.note_object(&marked.marks[object.mark], meaning, spot);
        }
        if meaning.has_mechanics() {
            let mut rooms: Vec<_> =
                runs.iter().flat_map(|(row, run)| run.clone().map(|col| (*row, col))).collect();
            rooms.extend(spot.filter(|_| runs.is_empty()));
            placer.add(meaning, spot.or(rooms.first().copied()).unwrap_or_default(), &rooms);
        }
        for (row, run) in runs {
            by_row[row].push((run, meaning));
        }
    }
    for (rooms, runs) in rooms.chunks_mut(marked.cols).zip(&by_row) {
        room_sum::cover(rooms, runs);
    }
}

/// The rooms whose centres an object holds, as runs within rows. A shape with four corners, or one
/// that holds no room's centre, also covers the room of its spot.
pub fn covered(marked: &MarkedLevel, object: &MarkObject) -> Vec<(usize, Range<usize>)> {
    let corners = if let Area::Within(corners) = &object.area { &corners[..] } else { &[] };
    let mut runs = runs(corners, (marked.rows, marked.cols));
    if let Some((row, col)) = marked.room_at(object.spot).map(|room| marked.pos(room))
        && (runs.is_empty() || corners.len() == 4)
        && !runs.iter().any(|run| run.0 == row && run.1.contains(&col))
    {
        runs.push((row, col..col + 1));
    }
    runs
}

/// Whether an object lies around the level, where no player could touch it.
pub fn is_frame(marked: &MarkedLevel, object: &MarkObject) -> bool {
    let (corners, shape) = (object.area.outline(), (marked.rows, marked.cols));
    let is_long = |(least, most): (Point, Point)| (most.0 - least.0).max(most.1 - least.1) >= 1.0;
    let Touches { runs: touched, steps } = touches(corners, shape);
    bounds(corners).is_some_and(is_long)
        && touched.is_empty()
        && steps.is_empty()
        && runs(corners, shape).is_empty()
}

fn is_outside(marked: &MarkedLevel, object: &MarkObject) -> bool {
    let extent = if let Area::Within(corners) = &object.area { bounds(corners) } else { None };
    let overlaps = extent.is_some_and(|(least, most)| {
        most.0 > 0.0 && most.1 > 0.0 && least.0 < marked.cols as f64 && least.1 < marked.rows as f64
    });
    !overlaps && marked.room_at(object.spot).is_none()
}

/// Why an object cannot be placed with this meaning, if it cannot.
fn refusal(marked: &MarkedLevel, object: &MarkObject, meaning: &Meaning) -> Option<String> {
    if let (Area::Unknown(shape, _), Some(word)) = (&object.area, meaning.spread()) {
        return Some(format!(
            "`{word}` covers an area, and the rooms that {shape} covers are not known: make the \
             object a point, a rectangle, an ellipse or a polygon"
        ));
    }
    let is_lost =
        (meaning.spread().is_some() || meaning.needs_its_spot()) && is_outside(marked, object);
    is_lost
        .then(|| "this object lies wholly outside the level: move it in, or delete it".to_owned())
}
