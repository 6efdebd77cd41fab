//! What to paint for one map, in order. `script/art.js` describes the list and its stamps.

use std::collections::HashMap;

use dungeon_blueprint::placed::Placed::{self, Door, Item, Once};
use dungeon_level::Pos;
use dungeon_read::legend::meaning::Meaning;
use dungeon_read::marks::level::MarkedLevel;
use serde_json::{Value, json};

/// A mark of one layer: the object with an index, or else the tile or IntGrid value in a room.
#[derive(PartialEq, Eq, Hash)]
pub enum Owner {
    Object(usize),
    Cell { room: Option<usize>, tile: Option<u32> },
}

pub struct PaintList<'a> {
    pub level: &'a MarkedLevel,
    pub room_pixels: [f64; 2],
    meanings: &'a [&'a Vec<Meaning>],
    /// The index of the next of the layers that were read.
    next_layer: usize,
    /// The room and the kind of each mark of the layer in hand that can be taken.
    takeable: HashMap<Owner, (usize, &'static str)>,
    stamps: HashMap<Value, usize>,
    entries: Vec<(usize, [f64; 2])>,
    things: Vec<(usize, (usize, &'static str))>,
}

/// What a player may take of a mark. Whether a potion is used up depends on the rules.
fn takeable_kind(meaning: &Meaning) -> Option<&'static str> {
    let spent = meaning.mechanics.iter().find(|it| matches!(it, Once(_) | Item(..) | Door(..)));
    let plain = (meaning.loot > 0).then_some("loot").or((meaning.effect > 0).then_some("potion"));
    spent.map(Placed::word).or(plain)
}

impl<'a> PaintList<'a> {
    pub fn new(level: &'a MarkedLevel, meanings: &'a [&'a Vec<Meaning>]) -> Self {
        let room_pixels = level.world_place.axes.map_or([1.0; 2], |axes| [axes.0.0, axes.1.1]);
        let (takeable, stamps, entries, things) = Default::default();
        Self { level, room_pixels, meanings, next_layer: 0, takeable, stamps, entries, things }
    }

    /// Is called for every layer of tiles or objects from the lowest up, with its name and those of
    /// its groups. The layers that were read are among them in the same order.
    pub fn begin_layer(&mut self, names: &[&str]) {
        let Self { level, meanings, next_layer: index, .. } = *self;
        self.takeable.clear();
        let Some(layer) = level.layers.get(index).filter(|it| it.names == names) else { return };
        self.next_layer += 1;
        let mut note = |owner, room: Option<usize>, mark: usize| {
            let kind = meanings.iter().find_map(|on_one| takeable_kind(&on_one[mark]));
            self.takeable.extend(room.zip(kind).map(|it| (owner, it)));
        };
        for &(room, mark) in &layer.placed {
            let tile = level.marks[mark as usize].tile.as_ref().map(|tile| tile.1);
            let room = Some(room as usize);
            note(Owner::Cell { room, tile }, room, mark as usize);
        }
        let objects = level.objects.iter().filter(|object| level.marks[object.mark].layer == index);
        for (index, object) in objects.enumerate() {
            note(Owner::Object(index), level.room_at(object.spot), object.mark);
        }
    }

    /// A mark in the room nearest to the cell whose top left corner is at this pixel.
    pub fn cell(&self, [x, y]: [f64; 2], tile: Option<u32>) -> Owner {
        let ((left, top), [width, height]) = (self.level.world_place.origin, self.room_pixels);
        let room = self.level.room_at(((x - left) / width + 0.5, (y - top) / height + 0.5));
        Owner::Cell { room, tile }
    }

    /// The number by which entries name a stamp.
    pub fn number(&mut self, stamp: Value) -> usize {
        let next = self.stamps.len();
        *self.stamps.entry(stamp).or_insert(next)
    }

    /// Adds an entry at a pixel of the map. It belongs to the first of `owners` that can be taken.
    pub fn add(&mut self, stamp: usize, at: [f64; 2], owners: &[Owner]) {
        let thing = owners.iter().find_map(|owner| self.takeable.get(owner));
        self.things.extend(thing.map(|&thing| (self.entries.len(), thing)));
        self.entries.push((stamp, at));
    }

    /// `first` is the map's top left room in a level that is `cols` wide.
    pub fn into_json(self, first: Pos, cols: usize) -> Option<Value> {
        let level = self.level;
        let mut stamps = vec![Value::Null; self.stamps.len()];
        self.stamps.into_iter().for_each(|(stamp, number)| stamps[number] = stamp);
        let entries = self.entries.iter().map(|(stamp, [x, y])| format!("{stamp},{x},{y},"));
        let in_level = |(row, col): Pos| (first.0 + row) * cols + first.1 + col;
        let thing = |&(entry, (room, kind))| (entry, in_level(level.pos(room)), kind);
        let list = json!({
            "first": first, "shape": [level.rows, level.cols],
            "origin": level.world_place.origin, "roomPixels": self.room_pixels,
            "stamps": stamps,
            "entries": entries.collect::<String>(),
            "things": self.things.iter().map(thing).collect::<Vec<(usize, usize, &str)>>(),
        });
        // The first entry is the background, which alone is no art.
        (self.entries.len() > 1).then_some(list)
    }
}
