//! Finds what the legend may have misread in a level. `verdict` decides which of it matters.
//!
//! Apart from those of `absent`, a level's doubts do not depend on which other levels are read.

pub mod absent;
mod arms;
mod geometry;
mod stand_ins;
mod wiring;

use std::collections::HashMap;
use std::ops::Range;

use super::draft::Draft;
use super::matching::Matcher;
use super::meaning::Meaning;
use super::room_sum::RoomSum;
use super::world_grid::WorldGrid;
use crate::diagnostic::doubt::{About, Allowance, Doubt, DoubtedRooms};
use crate::diagnostic::phrases::quoted;
use crate::marks::assembly::Assembly;
use crate::marks::level::MarkedLevel;
use crate::marks::mark::{Mark, Role};
use crate::settings::Settings;
use crate::settings::legend::{Arm, Legend};

/// One level, as its legend has been applied to it.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub level: &'a Assembly,
    /// For each part, what each of its marks means.
    pub meanings: &'a [Vec<Meaning>],
    pub rooms: &'a [RoomSum],
    /// Which part each room is from, if the level is a world.
    pub grid: Option<&'a WorldGrid<'a>>,
    pub draft: &'a Draft,
    pub legend: &'a Legend,
    pub matcher: &'a Matcher<'a>,
    pub settings: &'a Settings,
}

/// One mark of a level, with what it means there.
#[derive(Clone, Copy)]
struct ReadMark<'a> {
    part: usize,
    marked: &'a MarkedLevel,
    /// Its index in its part.
    index: usize,
    mark: &'a Mark,
    meaning: &'a Meaning,
    arm: Option<&'a Arm>,
}

/// The doubts about one level so far. Those with the same words are one.
struct Doubts<'a> {
    reading: Reading<'a>,
    list: Vec<Doubt>,
    /// The index in `list` for the words of each doubt.
    by_words: HashMap<String, u32>,
    /// For each part and each of its marks, the indices of the doubts that its rooms are in. It is
    /// empty for a part without any.
    of_marks: Vec<Vec<Vec<usize>>>,
}

pub fn find(reading: Reading<'_>) -> Vec<Doubt> {
    let mut doubts = Doubts {
        reading,
        list: Vec::new(),
        by_words: HashMap::new(),
        of_marks: vec![Vec::new(); reading.level.parts.len()],
    };
    for part in &reading.level.parts {
        doubts.list.extend_from_slice(&part.marked.doubts);
    }
    stand_ins::find(reading, &mut doubts);
    if !reading.legend.arms.is_empty() {
        let lost_reference = wiring::find(reading, &mut doubts);
        arms::find(reading, lost_reference.as_deref(), &mut doubts);
    }
    geometry::find(reading, &mut doubts);
    doubts.finish()
}

impl<'a> Reading<'a> {
    /// The marks of one part.
    fn marks_of(self, part: usize) -> Vec<ReadMark<'a>> {
        let marked = &self.level.parts[part].marked;
        let mut marks = Vec::new();
        for (index, meaning) in self.meanings[part].iter().enumerate() {
            let arm = meaning.arm.map(|arm| &self.legend.arms[arm]);
            marks.push(ReadMark { part, marked, index, mark: &marked.marks[index], meaning, arm });
        }
        marks
    }

    /// The marks of all the parts.
    fn marks(self) -> Vec<ReadMark<'a>> {
        (0..self.level.parts.len()).flat_map(|part| self.marks_of(part)).collect()
    }
}

impl ReadMark<'_> {
    /// What a message calls it.
    fn name(&self) -> String {
        let layer = self.marked.layers[self.mark.layer].names.first();
        match (self.mark.words.first(), &self.mark.tile, self.mark.number) {
            (Some(word), ..) => quoted(word),
            (_, Some((tileset, id)), _) => format!("tile {id} of {}", quoted(tileset)),
            (.., Some(number)) => format!("`{number}`"),
            _ => format!("an object of the layer {}", quoted(layer.map_or("", String::as_str))),
        }
    }

    /// Its name and its first place.
    fn name_and_place(&self) -> String {
        match self.marked.first_place(self.index) {
            Some((place, _)) => format!("{} at {}", self.name(), place.words),
            None => self.name(),
        }
    }
}

impl Doubts<'_> {
    /// Adds a doubt about the whole level that points at a mark, unless one has these words.
    fn whole(&mut self, mark: &ReadMark<'_>, allowance: Option<Allowance>, message: String) {
        if self.by_words.insert(message.clone(), 0).is_none() {
            let error = mark.marked.at_first(mark.index, mark.marked.site.mistake(message));
            self.list.push(error.into_doubt(allowance));
        }
    }

    /// Adds a doubt about the whole level that has no place in it.
    fn everywhere(&mut self, allowance: Option<Allowance>, message: &str) {
        self.list.push(self.reading.draft.mistake(message).into_doubt(allowance));
    }

    /// The index of the doubt with these words, which is made if it is new.
    fn with_words(&mut self, allowance: Option<Allowance>, thing: &str, why: &str) -> usize {
        let next = self.list.len();
        let index = *self.by_words.entry(format!("{thing}, {why}")).or_insert(next as u32) as usize;
        if index == next {
            let rooms =
                DoubtedRooms { thing: thing.to_owned(), why: why.to_owned(), runs: Vec::new() };
            self.list.push(Doubt { allowance, about: About::Rooms(rooms) });
        }
        index
    }

    fn add_runs(&mut self, doubt: usize, runs: &[Range<usize>]) {
        if let About::Rooms(rooms) = &mut self.list[doubt].about {
            rooms.runs.extend_from_slice(runs);
        }
    }

    /// Puts some rooms in doubt, if there are any.
    fn rooms(
        &mut self,
        runs: &[Range<usize>],
        allowance: Option<Allowance>,
        thing: &str,
        why: &str,
    ) {
        if !runs.is_empty() {
            let doubt = self.with_words(allowance, thing, why);
            self.add_runs(doubt, runs);
        }
    }

    /// Puts all the rooms of a mark in doubt.
    fn mark(&mut self, mark: &ReadMark<'_>, allowance: Option<Allowance>, why: &str) {
        let doubt = self.with_words(allowance, &mark.name(), why);
        self.of_marks[mark.part].resize(mark.marked.marks.len(), Vec::new());
        self.of_marks[mark.part][mark.index].push(doubt);
    }

    /// Finds the rooms of the marks that are in doubt.
    fn finish(mut self) -> Vec<Doubt> {
        let reading = self.reading;
        for (part, of_marks) in reading.level.parts.iter().zip(std::mem::take(&mut self.of_marks)) {
            if of_marks.is_empty() {
                continue;
            }
            for layer in &part.marked.layers {
                for &(room, mark) in &layer.placed {
                    for &doubt in &of_marks[mark as usize] {
                        self.add_runs(
                            doubt,
                            &[only(part.in_assembly(room as usize, reading.level.cols))],
                        );
                    }
                }
            }
            for object in &part.marked.objects {
                let is_cell = part.marked.marks[object.mark].role != Role::Object;
                for &doubt in &of_marks[object.mark] {
                    let mut runs = geometry::footprint(reading, part, object);
                    if !is_cell {
                        runs.append(&mut geometry::leaks(reading, part, object, &runs));
                    }
                    self.add_runs(doubt, &runs);
                }
            }
        }
        self.list
    }
}

/// A run of one room.
fn only(room: usize) -> Range<usize> {
    room..room + 1
}
