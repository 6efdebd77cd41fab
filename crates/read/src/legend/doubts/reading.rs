//! A level as its legend has been applied to it, which is what doubts are looked for in.

use std::collections::HashSet;
use std::sync::LazyLock;

use dungeon_blueprint::name::Name;
use dungeon_blueprint::placed::{Mechanics, Placed};

use crate::diagnostic::phrases::quoted;
use crate::legend::draft::Draft;
use crate::legend::matching::{Matcher, Subject};
use crate::legend::meaning::Meaning;
use crate::legend::room_sum::RoomSum;
use crate::legend::world_grid::WorldGrid;
use crate::marks::assembly::{Assembly, AssemblyPart};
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
    pub mechanics: &'a Mechanics,
    /// The names of its items and switches, and of what its relays give.
    pub given: &'a HashSet<Name>,
    /// The marks of all the parts, and those on the layers that `layers` leaves out.
    pub marks: &'a [ReadMark<'a>],
    pub left_out: &'a [ReadMark<'a>],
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

/// The marks of a level that are read, and those that are left out.
pub fn marks_of<'a>(
    level: &'a Assembly,
    draft: &'a Draft,
    legend: &'a Legend,
) -> [Vec<ReadMark<'a>>; 2] {
    static NOTHING: LazyLock<Meaning> = LazyLock::new(Meaning::default);
    let mut all = [Vec::new(), Vec::new()];
    for (part, AssemblyPart { marked: whole, .. }) in level.parts.iter().enumerate() {
        for marked in [whole].into_iter().chain(&whole.left_out) {
            let is_left_out = !std::ptr::eq(marked, whole);
            for (index, mark) in marked.marks.iter().enumerate() {
                let meaning = if is_left_out { &*NOTHING } else { &draft.meanings[part][index] };
                let arm = meaning.arm.map(|arm| &legend.arms[arm]);
                let read = ReadMark { part, marked, is_left_out, index, mark, meaning, arm };
                all[usize::from(is_left_out)].push(read);
            }
        }
    }
    all
}

impl<'a> Reading<'a> {
    pub fn subject(self, read: &ReadMark<'a>) -> Subject<'a> {
        self.matcher.subject(read.mark, read.marked.layer_of(read.mark))
    }

    pub fn has_items(self) -> bool {
        self.mechanics.placed.iter().any(|placed| matches!(placed.mechanic, Placed::Item(..)))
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
}
