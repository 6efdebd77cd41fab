//! Gathers the doubts about one level.

use std::collections::HashMap;
use std::ops::Range;

use super::reach::{only, places};
use super::reading::{ReadMark, Reading};
use crate::diagnostic::doubt::{About, Allowance, Doubt, DoubtedRooms};

/// The doubts about one level so far. Those with the same words are one.
pub struct Doubts<'a> {
    reading: Reading<'a>,
    /// Those about the whole level, and those of its readers.
    pub list: Vec<Doubt>,
    rooms: Vec<(Option<Allowance>, DoubtedRooms)>,
    /// The words of each doubt, with its index in `rooms` if it is there.
    by_words: HashMap<String, usize>,
    /// Each mark that is in doubt wherever it is, and why.
    marks: Vec<(ReadMark<'a>, Option<Allowance>, String)>,
}

impl<'a> Doubts<'a> {
    /// Begins with the doubts of the level's readers.
    pub fn new(reading: Reading<'a>) -> Self {
        let mut list = Vec::new();
        reading.level.parts.iter().for_each(|part| list.extend_from_slice(&part.marked.doubts));
        Self { reading, list, rooms: Vec::new(), by_words: HashMap::new(), marks: Vec::new() }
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

    /// The rooms of the doubt with these words, which is made if it is new. It counts one more place.
    pub fn about(
        &mut self,
        allowance: Option<Allowance>,
        thing: &str,
        why: &str,
    ) -> &mut DoubtedRooms {
        let index = *self.by_words.entry(format!("{thing}, {why}")).or_insert(self.rooms.len());
        if index == self.rooms.len() {
            let (thing, why) = (thing.to_owned(), why.to_owned());
            self.rooms.push((allowance, DoubtedRooms { thing, why, ..DoubtedRooms::default() }));
        }
        self.rooms[index].1.count += 1;
        &mut self.rooms[index].1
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
            self.about(allowance, thing, why).runs.extend_from_slice(runs);
        }
    }

    /// Puts all the rooms that a mark reaches in doubt.
    pub fn mark(&mut self, mark: &ReadMark<'a>, allowance: Option<Allowance>, why: &str) {
        self.marks.push((*mark, allowance, why.to_owned()));
    }

    /// Finds the rooms of the marks that are in doubt.
    pub fn finish(mut self) -> Vec<Doubt> {
        // A room is told with its first doubt, and one about a mark's arm says the most.
        let later = std::mem::take(&mut self.rooms);
        for marks in
            std::mem::take(&mut self.marks).chunk_by(|a, b| std::ptr::eq(a.0.marked, b.0.marked))
        {
            let mut causes = vec![Vec::new(); marks[0].0.marked.marks.len()];
            for (read, allowance, why) in marks {
                causes[read.index].push((*allowance, read.name(), why));
            }
            let is_doubted: Vec<bool> = causes.iter().map(|causes| !causes.is_empty()).collect();
            for place in places(self.reading, &marks[0].0, &is_doubted) {
                let held = Vec::from_iter(place.room.map(only));
                let runs = [place.reach_beyond(self.reading, held.clone()), held].concat();
                for (allowance, thing, why) in &causes[place.mark] {
                    self.rooms(&runs, *allowance, thing, why);
                }
            }
        }
        let of_rooms = |(allowance, rooms)| Doubt { allowance, about: About::Rooms(rooms) };
        self.list.into_iter().chain(self.rooms.into_iter().chain(later).map(of_rooms)).collect()
    }
}
