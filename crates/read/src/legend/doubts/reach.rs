//! The rooms that a mark reaches: those in which, or on the way to which, it would touch a player.
//! Rooms are counted in reading order over the whole level.

use std::ops::Range;

use dungeon_level::Pos;

use super::reading::{ReadMark, Reading};
use crate::marks::assembly::AssemblyPart;
use crate::marks::object::{MarkObject, Point, moved, runs};
use crate::marks::touch::{stays_in_its_cell, touches};

/// One place of a mark.
pub struct MarkPlace<'a> {
    /// The index of the mark.
    pub mark: usize,
    /// Its cell, or the room under its object's spot.
    pub room: Option<usize>,
    pub object: Option<&'a MarkObject>,
    part: &'a AssemblyPart,
    shapes: &'a [Vec<Point>],
    /// The corner of its cell in the whole level, or for an object that of its part.
    corner: Point,
}

/// The places of the wanted marks among those of the part, or the layer left out, that `read` is in.
pub fn places<'a>(
    reading: Reading<'a>,
    read: &ReadMark<'a>,
    is_wanted: &[bool],
) -> Vec<MarkPlace<'a>> {
    let (part, marked) = (&reading.level.parts[read.part], read.marked);
    let place = |mark: usize, object: Option<&'a MarkObject>, (row, col): Pos| {
        let corner = ((part.first.1 + col) as f64, (part.first.0 + row) as f64);
        let spot = object.map_or((0.5, 0.5), |object| object.spot);
        let room = marked.room_at((col as f64 + spot.0, row as f64 + spot.1));
        let room = room.map(|room| part.in_assembly(room, reading.level.cols));
        MarkPlace { mark, room, object, part, shapes: &marked.marks[mark].outlines, corner }
    };
    let mut places = Vec::new();
    for layer in marked.layers.iter().filter(|_| is_wanted.contains(&true)) {
        let cells = layer.placed.iter().filter(|cell| is_wanted[cell.1 as usize]);
        places.extend(cells.map(|cell| place(cell.1 as usize, None, marked.pos(cell.0 as usize))));
    }
    let objects = marked.objects.iter().filter(|object| is_wanted[object.mark]);
    places.extend(objects.map(|object| place(object.mark, Some(object), (0, 0))));
    places
}

impl MarkPlace<'_> {
    /// The rooms that it reaches, other than those that it holds. If it touches a player only between
    /// two rooms, the one nearer to its spot stands for that step.
    pub fn reach_beyond(&self, reading: Reading<'_>, held: Vec<Range<usize>>) -> Vec<Range<usize>> {
        // Only an editor's marks have outlines.
        if !cfg!(feature = "editors") {
            return Vec::new();
        }
        let Self { object, shapes, corner, .. } = *self;
        let Reading { level, rooms, grid, .. } = reading;
        let shape = (level.rows, level.cols);
        let index = |(row, col): Pos| row * level.cols + col;
        let mut reached = Vec::new();
        let mut steps = Vec::new();
        let area = object.filter(|_| shapes.is_empty()).map(|object| object.area.outline());
        let shapes =
            shapes.iter().filter(|corners| object.is_some() || !stays_in_its_cell(corners));
        for corners in shapes.map(Vec::as_slice).chain(area) {
            let corners = &moved(corners, corner);
            let touches = touches(corners, shape);
            let all = touches.runs.into_iter().chain(runs(corners, shape));
            reached.extend(all.map(|(row, run)| index((row, run.start))..index((row, run.end))));
            steps.extend(touches.steps);
        }
        let taken = merged([&reached[..], &held].concat());
        let is_free = |&at: &Pos| {
            let room = index(at);
            let next = taken.get(taken.partition_point(|run| run.end <= room));
            !rooms[room].is_wall() && next.is_none_or(|run| run.start > room)
        };
        for [first, second] in steps.into_iter().filter(|step| step.iter().all(is_free)) {
            let spot = object.map_or((0.5, 0.5), |object| object.spot);
            let (x, y) = (corner.0 + spot.0, corner.1 + spot.1);
            let is_nearer =
                if first.0 == second.0 { x < second.1 as f64 } else { y < second.0 as f64 };
            reached.push(only(index(if is_nearer { first } else { second })));
        }
        let beyond = without(merged(reached), &merged(held));
        let Some(grid) = grid else { return beyond };
        // Floors lie below each other in the level, but not in the editor.
        let is_near = |&room: &usize| {
            grid.open_part(room).is_some_and(|other| {
                std::ptr::eq(other, self.part) || self.part.contact(other).is_some()
            })
        };
        beyond.into_iter().flatten().filter(is_near).map(only).collect()
    }
}

/// The same rooms as runs that are in order and apart.
fn merged(mut runs: Vec<Range<usize>>) -> Vec<Range<usize>> {
    runs.sort_unstable_by_key(|run| run.start);
    runs.dedup_by(|next, run| {
        let is_joined = next.start <= run.end;
        if is_joined {
            run.end = run.end.max(next.end);
        }
        is_joined
    });
    runs
}

/// The rooms of some runs that are in none of the holes. Both are as [`merged`] gives them.
fn without(runs: Vec<Range<usize>>, holes: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut rest = Vec::new();
    for mut run in runs {
        let later = &holes[holes.partition_point(|hole| hole.end <= run.start)..];
        for hole in later.iter().take_while(|hole| hole.start < run.end) {
            rest.push(run.start..hole.start);
            run.start = hole.end;
        }
        rest.push(run);
    }
    rest.retain(|run| !run.is_empty());
    rest
}

/// A run of one room.
pub fn only(room: usize) -> Range<usize> {
    room..room + 1
}
