//! Gathers the doubts about one level.

use std::collections::HashMap;
use std::ops::Range;

use super::reach::Places;
use super::reading::{ReadMark, Reading};
use crate::diagnostic::doubt::{About, Allowance, Doubt, DoubtedRooms};

/// The doubts about one level so far. Those with the same words are one.
pub struct Doubts<'a> {
    reading: Reading<'a>,
    pub list: Vec<Doubt>,
    /// The index in `list` for the words of each doubt.
    by_words: HashMap<String, usize>,
    /// Each mark that is in doubt wherever it is, with the index of that doubt.
    marks: Vec<(ReadMark<'a>, usize)>,
}

impl<'a> Doubts<'a> {
    /// Begins with the doubts of the level's readers.
    pub fn new(reading: Reading<'a>) -> Self {
        let parts = reading.level.parts.iter();
        let list = parts.flat_map(|part| part.marked.doubts.clone()).collect();
        Self { reading, list, by_words: HashMap::new(), marks: Vec::new() }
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
        let index = *self.by_words.entry(format!("{thing}, {why}")).or_insert(next);
        if index == next {
            let rooms = DoubtedRooms {
                thing: thing.to_owned(),
                why: why.to_owned(),
                runs: Vec::new(),
                count: 0,
                spreads: Vec::new(),
            };
            self.list.push(Doubt { allowance, about: About::Rooms(rooms) });
        }
        index
    }

    fn add_runs(&mut self, doubt: usize, runs: &[Range<usize>]) {
        if let About::Rooms(rooms) = &mut self.list[doubt].about {
            rooms.runs.extend_from_slice(runs);
            rooms.count += 1;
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

    /// Puts some rooms in doubt because a lock or a `once` in the room `own` may be in them too.
    pub fn spread(&mut self, own: usize, runs: &[Range<usize>], thing: &str) {
        let why = "which may be met here already, since it reaches into the player's way: snap it to the grid, over every room that it is meant for";
        let doubt = self.with_words(Some(Allowance::ThinWalls), thing, why);
        self.add_runs(doubt, runs);
        if let About::Rooms(rooms) = &mut self.list[doubt].about {
            rooms.spreads.extend(runs.iter().map(|run| (own, run.clone())));
        }
    }

    /// Puts all the rooms that a mark reaches in doubt.
    pub fn mark(&mut self, mark: &ReadMark<'a>, allowance: Option<Allowance>, why: &str) {
        let doubt = self.with_words(allowance, &mark.name(), why);
        self.marks.push((*mark, doubt));
    }

    /// Finds the rooms of the marks that are in doubt.
    pub fn finish(mut self) -> Vec<Doubt> {
        let mut places = Places::new(self.reading);
        for (mark, doubt) in std::mem::take(&mut self.marks) {
            for place in places.of(&mark) {
                let own = Vec::from_iter(place.room.map(only));
                self.add_runs(doubt, &[place.reach_beyond(own.clone()), own].concat());
            }
        }
        self.list
    }
}

/// A run of one room.
pub fn only(room: usize) -> Range<usize> {
    room..room + 1
}
