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
    /// That spot and its polygons, in the whole level.
    spot: Point,
    outlines: Vec<Vec<Point>>,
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
        let shapes = marked.marks[mark].outlines.iter().map(Vec::as_slice);
        let area = object.filter(|_| shapes.len() == 0).map(|object| object.area.outline());
        let reaching = shapes.filter(|corners| object.is_some() || !stays_in_its_cell(corners));
        MarkPlace {
            mark,
            room: room.map(|room| part.in_assembly(room, reading.level.cols)),
            object,
            part,
            spot: (corner.0 + spot.0, corner.1 + spot.1),
            outlines: reaching.chain(area).map(|corners| moved(corners, corner)).collect(),
        }
    };
    let layers = marked.layers.iter().filter(|_| is_wanted.contains(&true));
    let cells = layers.flat_map(|layer| &layer.placed).filter(|cell| is_wanted[cell.1 as usize]);
    let objects = marked.objects.iter().filter(|object| is_wanted[object.mark]);
    cells
        .map(|&(room, mark)| place(mark as usize, None, marked.pos(room as usize)))
        .chain(objects.map(|object| place(object.mark, Some(object), (0, 0))))
        .collect()
}

impl MarkPlace<'_> {
    /// The rooms that it reaches, other than those that it holds. If it touches a player only between
    /// two rooms, the one nearer to its spot stands for that step.
    pub fn reach_beyond(&self, reading: Reading<'_>, held: Vec<Range<usize>>) -> Vec<Range<usize>> {
        let Reading { level, rooms, grid, .. } = reading;
        let shape = (level.rows, level.cols);
        let index = |(row, col): Pos| row * level.cols + col;
        let mut reached = Vec::new();
        let mut steps = Vec::new();
        for corners in &self.outlines {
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
            let is_nearer = if first.0 == second.0 {
                self.spot.0 < second.1 as f64
            } else {
                self.spot.1 < second.0 as f64
            };
            let room = index(if is_nearer { first } else { second });
            reached.push(room..room + 1);
        }
        let beyond = without(merged(reached), &merged(held));
        let Some(grid) = grid else { return beyond };
        // Floors lie below each other in the level, but not in the editor.
        let is_near = |&room: &usize| {
            grid.open_part(room).is_some_and(|other| {
                std::ptr::eq(other, self.part) || self.part.contact(other).is_some()
            })
        };
        beyond.into_iter().flatten().filter(is_near).map(|room| room..room + 1).collect()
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
