//! The rooms that an object lies in, beyond those that its meaning reaches.

use std::ops::Range;

use super::reading::Reading;
use crate::marks::assembly::AssemblyPart;
use crate::marks::object::{Object, Point, bounds, edges, runs, settle};

/// A run of one room.
pub fn only(room: usize) -> Range<usize> {
    room..room + 1
}

pub fn sticks_out(part: &AssemblyPart, object: &Object) -> bool {
    bounds(object.area.outline()).is_some_and(|(least, most)| {
        least.0 < 0.0
            || least.1 < 0.0
            || most.0 > part.marked.cols as f64
            || most.1 > part.marked.rows as f64
    })
}

/// The number in the level of the room under a point of a part, if it is in that part or in one
/// that lies beside it in the editor.
fn room_under(reading: Reading<'_>, part: &AssemblyPart, (x, y): Point) -> Option<usize> {
    let (row, col) =
        (settle(y).floor() + part.first.0 as f64, settle(x).floor() + part.first.1 as f64);
    let level = reading.level;
    if !(0.0..level.rows as f64).contains(&row) || !(0.0..level.cols as f64).contains(&col) {
        return None;
    }
    let at = (row as usize, col as usize);
    let room = at.0 * level.cols + at.1;
    let is_near = part.room(at).is_some() || part.contact(reading.grid?.open_part(room)?).is_some();
    is_near.then_some(room)
}

/// The rooms whose centres an object holds, in the parts beside its own too, and that of its spot.
pub fn footprint(reading: Reading<'_>, part: &AssemblyPart, object: &Object) -> Vec<Range<usize>> {
    let level = reading.level;
    let (top, left) = (part.first.0 as f64, part.first.1 as f64);
    let corners: Vec<Point> =
        object.area.outline().iter().map(|(x, y)| (x + left, y + top)).collect();
    let is_cut = level.is_world && sticks_out(part, object);
    let mut rooms: Vec<_> = room_under(reading, part, object.spot).map(only).into_iter().collect();
    for (row, run) in runs(&corners, (level.rows, level.cols)) {
        if is_cut {
            let room = |col| room_under(reading, part, (col as f64 - left, row as f64 - top));
            rooms.extend(run.filter_map(room).map(only));
        } else {
            rooms.push(row * level.cols + run.start..row * level.cols + run.end);
        }
    }
    rooms
}

/// The rooms in which an object's outline is more than half a room from any wall, any lock and any
/// of the rooms `held`. A player could walk through the object there.
pub fn leaks(
    reading: Reading<'_>,
    part: &AssemblyPart,
    object: &Object,
    held: &[Range<usize>],
) -> Vec<Range<usize>> {
    let corners = object.area.outline();
    let is_upright =
        corners.len() == 4 && edges(corners).all(|(from, to)| from.0 == to.0 || from.1 == to.1);
    let is_thick =
        |(least, most): (Point, Point)| most.0 - least.0 >= 1.0 && most.1 - least.1 >= 1.0;
    let mut leaks = Vec::new();
    if is_upright && bounds(corners).is_some_and(is_thick) {
        return leaks;
    }
    let is_shut = |room: usize| {
        reading.rooms[room].wall
            || reading.rooms[room].blocks
            || held.iter().any(|run| run.contains(&room))
    };
    for (from, to) in edges(corners) {
        let steps = (4.0 * (to.0 - from.0).hypot(to.1 - from.1)).clamp(1.0, 20_000.0) as u32;
        for step in 0..steps {
            let along = f64::from(step) / f64::from(steps);
            let (x, y) = (from.0 + along * (to.0 - from.0), from.1 + along * (to.1 - from.1));
            // A point on the edge of a room belongs to the side that the object is on.
            let (x, y) = (x + (object.spot.0 - x) / 1000.0, y + (object.spot.1 - y) / 1000.0);
            let around = [(0.5, 0.5), (0.5, -0.5), (-0.5, 0.5), (-0.5, -0.5)];
            if let Some(room) = room_under(reading, part, (x, y)).map(only)
                && leaks.last() != Some(&room)
                && !around.iter().any(|step| {
                    room_under(reading, part, (x + step.0, y + step.1)).is_some_and(is_shut)
                })
            {
                leaks.push(room);
            }
        }
    }
    leaks
}
