//! Gathers the doubts about one level.

use std::collections::HashMap;
use std::ops::Range;

use super::footprint::{footprint, leaks, only};
use super::reading::{ReadMark, Reading};
use crate::diagnostic::doubt::{About, Allowance, Doubt, DoubtedRooms};
use crate::marks::HAS_EDITORS;
use crate::marks::mark::Role;

/// The doubts about one level so far. Those with the same words are one.
pub struct Doubts<'a> {
    reading: Reading<'a>,
    pub list: Vec<Doubt>,
    /// The index in `list` for the words of each doubt.
    by_words: HashMap<String, u32>,
    /// For each part and each of its marks, the indices of the doubts that its rooms are in. It is
    /// empty for a part without any.
    of_marks: Vec<Vec<Vec<usize>>>,
}

impl<'a> Doubts<'a> {
    /// Begins with the doubts of the level's readers.
    pub fn new(reading: Reading<'a>) -> Self {
        let parts = &reading.level.parts;
        let mut list = Vec::new();
        for part in parts {
            list.extend_from_slice(&part.marked.doubts);
        }
        Self { reading, list, by_words: HashMap::new(), of_marks: vec![Vec::new(); parts.len()] }
    }

    /// Adds a doubt about the whole level that points at a mark, unless one has these words.
    pub fn whole(&mut self, mark: &ReadMark<'_>, allowance: Option<Allowance>, message: String) {
        if self.by_words.insert(message.clone(), 0).is_none() {
            let error = mark.marked.at_first(mark.index, mark.marked.site.mistake(message));
            self.list.push(error.into_doubt(allowance));
        }
    }

    /// Adds a doubt about the whole level that has no place in it.
    pub fn everywhere(&mut self, allowance: Option<Allowance>, message: &str) {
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
    pub fn rooms(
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
    pub fn mark(&mut self, mark: &ReadMark<'_>, allowance: Option<Allowance>, why: &str) {
        let doubt = self.with_words(allowance, &mark.name(), why);
        self.of_marks[mark.part].resize(mark.marked.marks.len(), Vec::new());
        self.of_marks[mark.part][mark.index].push(doubt);
    }

    /// Finds the rooms of the marks that are in doubt.
    pub fn finish(mut self) -> Vec<Doubt> {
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
            if !HAS_EDITORS {
                continue;
            }
            for object in &part.marked.objects {
                let is_cell = part.marked.marks[object.mark].role != Role::Object;
                for &doubt in &of_marks[object.mark] {
                    let mut runs = footprint(reading, part, object);
                    if !is_cell {
                        runs.append(&mut leaks(reading, part, object, &runs));
                    }
                    self.add_runs(doubt, &runs);
                }
            }
        }
        self.list
    }
}
