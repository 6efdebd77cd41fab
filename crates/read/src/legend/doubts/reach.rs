//! The rooms that a mark reaches: those in which, or on the way to which, it would touch a player.
//! Rooms are counted in reading order over the whole level.

use std::collections::HashMap;
use std::ops::Range;

use dungeon_level::Pos;

use super::reading::{ReadMark, Reading};
use crate::marks::assembly::AssemblyPart;
use crate::marks::level::MarkedLevel;
use crate::marks::object::{Object, Point, moved, runs};
use crate::marks::touch::{stays_in_its_cell, touches};

/// One place of a mark.
pub struct MarkPlace<'a> {
    reading: Reading<'a>,
    part: &'a AssemblyPart,
    /// Its cell, or the room under its object's spot.
    pub room: Option<usize>,
    pub object: Option<&'a Object>,
    /// That spot and its polygons, in the whole level.
    spot: Point,
    outlines: Vec<Vec<Point>>,
}

/// Finds the places of marks. Each part is gone through only once.
pub struct Places<'a> {
    reading: Reading<'a>,
    /// For each part or left-out layer, the cells of each of its marks.
    cells: HashMap<*const MarkedLevel, Vec<Vec<usize>>>,
}

impl<'a> Places<'a> {
    pub fn new(reading: Reading<'a>) -> Self {
        Self { reading, cells: HashMap::new() }
    }

    pub fn of(&mut self, read: &ReadMark<'a>) -> Vec<MarkPlace<'a>> {
        let ReadMark { marked, mark, index, .. } = *read;
        let reading = self.reading;
        let part = &reading.level.parts[read.part];
        let place =
            |object: Option<&'a Object>, spot: Point, outlines: &[Vec<Point>], from: Pos| {
                let corner = ((part.first.1 + from.1) as f64, (part.first.0 + from.0) as f64);
                let room = marked.room_at((from.1 as f64 + spot.0, from.0 as f64 + spot.1));
                MarkPlace {
                    reading,
                    part,
                    room: room.map(|room| part.in_assembly(room, reading.level.cols)),
                    object,
                    spot: (corner.0 + spot.0, corner.1 + spot.1),
                    outlines: outlines.iter().map(|corners| moved(corners, corner)).collect(),
                }
            };
        if let Ok(found) = marked.objects.binary_search_by_key(&index, |object| object.mark) {
            let object = &marked.objects[found];
            let area = [object.area.outline().to_vec()];
            let outlines = if mark.outlines.is_empty() { &area[..] } else { &mark.outlines };
            return vec![place(Some(object), object.spot, outlines, (0, 0))];
        }
        let cells = self.cells.entry(marked).or_insert_with(|| {
            let mut cells = vec![Vec::new(); marked.marks.len()];
            for &(room, mark) in marked.layers.iter().flat_map(|layer| &layer.placed) {
                cells[mark as usize].push(room as usize);
            }
            cells
        });
        let mut outlines = mark.outlines.clone();
        outlines.retain(|corners| !stays_in_its_cell(corners));
        cells[index]
            .iter()
            .map(|&cell| place(None, (0.5, 0.5), &outlines, marked.pos(cell)))
            .collect()
    }
}

impl MarkPlace<'_> {
    /// The rooms that it reaches, other than those that it holds. If it touches a player only between
    /// two rooms, the one nearer to its spot stands for that step.
    pub fn reach_beyond(&self, held: Vec<Range<usize>>) -> Vec<Range<usize>> {
        let Reading { level, rooms, .. } = self.reading;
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
        let Some(grid) = self.reading.grid else { return beyond };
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
