//! A level as its legend has been applied to it, which is what doubts are looked for in.

use std::iter::repeat;
use std::sync::LazyLock;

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
        let parts = self.level.parts.iter().enumerate();
        parts.flat_map(|(index, part)| self.marks_of(index, &part.marked, false)).collect()
    }

    /// The marks on the layers that `layers` leaves out.
    pub fn left_out_marks(self) -> Vec<ReadMark<'a>> {
        let parts = self.level.parts.iter().enumerate();
        let layers = parts.flat_map(|(index, part)| repeat(index).zip(&part.marked.left_out));
        layers.flat_map(|(part, layer)| self.marks_of(part, layer, true)).collect()
    }

    fn marks_of(
        self,
        part: usize,
        marked: &'a MarkedLevel,
        is_left_out: bool,
    ) -> Vec<ReadMark<'a>> {
        static NOTHING: LazyLock<Meaning> = LazyLock::new(Meaning::default);
        let read = |(index, mark)| {
            let meaning = if is_left_out { &*NOTHING } else { &self.draft.meanings[part][index] };
            let arm = meaning.arm.map(|arm| &self.legend.arms[arm]);
            ReadMark { part, marked, is_left_out, index, mark, meaning, arm }
        };
        marked.marks.iter().enumerate().map(read).collect()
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
