//! A level as its legend has been applied to it, which is what doubts are looked for in.

use std::sync::LazyLock;

use super::reach::Floor;
use crate::diagnostic::phrases::quoted;
use crate::legend::draft::Draft;
use crate::legend::matching::{Matcher, Subject};
use crate::legend::meaning::Meaning;
use crate::legend::room_sum::RoomSum;
use crate::legend::world_grid::WorldGrid;
use crate::marks::assembly::Assembly;
use crate::marks::catalog::Catalog;
use crate::marks::level::MarkedLevel;
use crate::marks::mark::{Mark, Property};
use crate::settings::Settings;
use crate::settings::legend::{Arm, Legend};

/// One level, as its legend has been applied to it.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub level: &'a Assembly,
    /// What the files so far define.
    pub catalog: &'a Catalog,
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
    /// Whether the option `layers` leaves it out. It then means nothing, and `marked` is its layer.
    pub is_left_out: bool,
    /// Its index in `marked`.
    pub index: usize,
    pub mark: &'a Mark,
    pub meaning: &'a Meaning,
    pub arm: Option<&'a Arm>,
}

impl<'a> Reading<'a> {
    /// The marks of all the parts.
    pub fn marks(self) -> Vec<ReadMark<'a>> {
        let mut marks = Vec::new();
        for (part, meanings) in self.draft.meanings.iter().enumerate() {
            let marked = &self.level.parts[part].marked;
            for (index, (mark, meaning)) in marked.marks.iter().zip(meanings).enumerate() {
                let arm = meaning.arm.map(|arm| &self.legend.arms[arm]);
                marks.push(ReadMark {
                    part,
                    marked,
                    is_left_out: false,
                    index,
                    mark,
                    meaning,
                    arm,
                });
            }
        }
        marks
    }

    /// The marks on the layers that `layers` leaves out.
    pub fn left_out_marks(self) -> Vec<ReadMark<'a>> {
        static NOTHING: LazyLock<Meaning> = LazyLock::new(Meaning::default);
        let (meaning, arm) = (&*NOTHING, None);
        let mut marks = Vec::new();
        for (part, whole) in self.level.parts.iter().enumerate() {
            for marked in &whole.marked.left_out {
                for (index, mark) in marked.marks.iter().enumerate() {
                    marks.push(ReadMark {
                        part,
                        marked,
                        is_left_out: true,
                        index,
                        mark,
                        meaning,
                        arm,
                    });
                }
            }
        }
        marks
    }

    pub fn floor(self) -> Floor<'a> {
        Floor { level: self.level, rooms: self.rooms, grid: self.grid }
    }

    pub fn subject(self, read: &ReadMark<'a>) -> Subject<'a> {
        self.matcher.subject(read.mark, read.marked.layer_of(read.mark))
    }

    /// Whether a property of a mark holds something that no arm reads.
    pub fn is_unread(self, mark: &Mark, property: &Property) -> bool {
        // A property that is a class holds nothing itself. Its members are named after it.
        let prefix = format!("{}.", property.name);
        let has_members = mark.properties.iter().any(|other| other.name.starts_with(&prefix));
        let is_read = self.legend.arms.iter().any(|arm| arm.reads(&property.name));
        !(property.is_blank || is_read || (property.value.is_empty() && has_members))
    }
}

impl<'a> ReadMark<'a> {
    pub fn layer_name(&self) -> &'a str {
        self.marked.layer_of(self.mark).names.first().map_or("", String::as_str)
    }

    /// What a message calls it. The nameless tiles of one tileset are one kind of mark.
    pub fn name(&self) -> String {
        match (self.mark.words.first(), &self.mark.tile, self.mark.number) {
            (Some(word), ..) => quoted(word),
            (_, Some((tileset, _)), _) => format!("a tile of {}", quoted(tileset)),
            (.., Some(number)) => format!("`{number}`"),
            _ => format!("an object of the layer {}", quoted(self.layer_name())),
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
