//! A level as its legend has been applied to it, which is what doubts are looked for in.

use crate::diagnostic::phrases::quoted;
use crate::legend::draft::Draft;
use crate::legend::matching::Matcher;
use crate::legend::meaning::Meaning;
use crate::legend::room_sum::RoomSum;
use crate::legend::world_grid::WorldGrid;
use crate::marks::assembly::Assembly;
use crate::marks::level::MarkedLevel;
use crate::marks::mark::Mark;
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
pub struct ReadMark<'a> {
    pub part: usize,
    pub marked: &'a MarkedLevel,
    /// Its index in its part.
    pub index: usize,
    pub mark: &'a Mark,
    pub meaning: &'a Meaning,
    pub arm: Option<&'a Arm>,
}

impl<'a> Reading<'a> {
    /// The marks of one part.
    pub fn marks_of(self, part: usize) -> Vec<ReadMark<'a>> {
        let marked = &self.level.parts[part].marked;
        let mut marks = Vec::new();
        for (index, meaning) in self.meanings[part].iter().enumerate() {
            let arm = meaning.arm.map(|arm| &self.legend.arms[arm]);
            marks.push(ReadMark { part, marked, index, mark: &marked.marks[index], meaning, arm });
        }
        marks
    }

    /// The marks of all the parts.
    pub fn marks(self) -> Vec<ReadMark<'a>> {
        let mut marks = Vec::new();
        for part in 0..self.level.parts.len() {
            marks.append(&mut self.marks_of(part));
        }
        marks
    }
}

impl ReadMark<'_> {
    /// What a message calls it.
    pub fn name(&self) -> String {
        let layer = self.marked.layers[self.mark.layer].names.first();
        match (self.mark.words.first(), &self.mark.tile, self.mark.number) {
            (Some(word), ..) => quoted(word),
            (_, Some((tileset, id)), _) => format!("tile {id} of {}", quoted(tileset)),
            (.., Some(number)) => format!("`{number}`"),
            _ => format!("an object of the layer {}", quoted(layer.map_or("", String::as_str))),
        }
    }

    /// Its name and its first place.
    pub fn name_and_place(&self) -> String {
        match self.marked.first_place(self.index) {
            Some((place, _)) => format!("{} at {}", self.name(), place.words),
            None => self.name(),
        }
    }
}
