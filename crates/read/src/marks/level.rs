//! What every reader makes of a level: a grid of rooms that each hold some marks.

use dungeon_level::Pos;

use super::mark::Mark;
use super::object::{MarkObject, settle};
use super::world_place::WorldPlace;
use crate::diagnostic::doubt::{About, Doubt};
use crate::diagnostic::phrases::{list, quoted};
use crate::diagnostic::site::Site;
use crate::diagnostic::{Diagnostic, InEditor, Place, Position};
use crate::files::text::Text;
use crate::settings::format::Conventions;

/// One level as it was read, before the legend gives its marks a meaning.
#[derive(Default)]
pub struct MarkedLevel {
    pub name: String,
    /// The name of its world, if its project has several.
    pub world_name: String,
    pub site: Site,
    /// The file, or the first of several.
    pub path: Option<String>,
    /// The LDtk project that keeps it in a file of its own.
    pub project: Option<String>,
    /// The file and the level, as messages name them. It is empty for a map in the settings.
    pub title: String,
    pub rows: usize,
    pub cols: usize,
    /// The editor's `(x, y)` for room `(0, 0)`. Only a level from an editor has it.
    pub corner: Option<(i64, i64)>,
    /// Its top left room in its world or its campaign, from which the room of a diagnostic is counted.
    pub in_whole: Pos,
    pub layers: Vec<Layer>,
    /// The distinct marks of each layer. Rooms and objects refer to them by index.
    pub marks: Vec<Mark>,
    pub objects: Vec<MarkObject>,
    pub world_place: WorldPlace,
    /// The marks that an offset has moved out of the level.
    pub cut_off: Vec<Mark>,
    /// Each layer that the option `layers` leaves out, as a level of the same shape.
    pub left_out: Vec<MarkedLevel>,
    /// The properties of the level itself, as text.
    pub properties: Vec<(String, String)>,
    /// The lines of its text that are no rows.
    pub notes: Vec<String>,
    /// What its reader may have misread.
    pub doubts: Vec<Doubt>,
}

pub struct Layer {
    /// Its own name, then those of the groups around it.
    pub names: Vec<String>,
    pub conventions: Conventions,
    /// `(room, mark)`, with rooms counted in reading order.
    pub placed: Vec<(u32, u32)>,
    /// The text of a map, a table or an array, and each room's offset in it.
    pub text: Option<(Text, Vec<u32>)>,
}

impl MarkedLevel {
    /// The row and the column of a room that is counted in reading order.
    pub fn pos(&self, room: usize) -> Pos {
        (room / self.cols, room % self.cols)
    }

    /// A level in the same place, with nothing in it.
    pub fn blank(&self) -> Self {
        let Self { site, rows, cols, corner, .. } = *self;
        let (path, title, name) = (self.path.clone(), self.title.clone(), self.name.clone());
        Self { site, path, title, name, rows, cols, corner, ..Self::default() }
    }

    pub fn is_from_editor(&self) -> bool {
        self.corner.is_some()
    }

    /// Whether some layer is drawn with a character for each room.
    pub fn is_drawn(&self) -> bool {
        self.layers.iter().any(|layer| layer.conventions.is_drawn)
    }

    /// Whether nothing in it tells how it is walked, so that the settings must.
    pub fn needs_moves(&self) -> bool {
        self.is_from_editor() || self.is_drawn()
    }

    /// The room under a point, if the point is in the level.
    pub fn room_at(&self, (x, y): (f64, f64)) -> Option<usize> {
        let (col, row) = (settle(x).floor(), settle(y).floor());
        let inside =
            (0.0..self.cols as f64).contains(&col) && (0.0..self.rows as f64).contains(&row);
        inside.then(|| row as usize * self.cols + col as usize)
    }

    /// Where to find a room in these layers: `path:line:column`, or the level, layer and room.
    pub fn place(&self, room: usize, layers: &[usize]) -> Place {
        let (row, col) = self.pos(room);
        let mut lines = String::new();
        let mut names = Vec::new();
        let in_whole = Some((self.in_whole.0 + row, self.in_whole.1 + col));
        let mut position =
            Position { path: self.path.clone(), room: in_whole, ..Position::default() };
        for &layer in layers {
            match &self.layers[layer].text {
                Some((text, offsets)) if text.path.is_some() => {
                    let place = text.place(offsets[room] as usize);
                    if lines.is_empty() {
                        position = Position { room: position.room, ..place.position };
                    }
                    lines += &format!("{}, ", place.words);
                }
                Some(_) => {}
                None => names.push(self.layers[layer].names[0].clone()),
            }
        }
        let Some((x, y)) = self.corner else {
            return Place { words: format!("{lines}room ({row}, {col})"), position };
        };
        position.in_editor = self.in_editor(*layers.last().unwrap_or(&0), None);
        let layers = match names.len() {
            0 => String::new(),
            1 => format!(", layer {}", quoted(&names[0])),
            _ => format!(", layers {}", list(&names, "and")),
        };
        let (x, y) = (x + col as i64, y + row as i64);
        let words =
            format!("{}{layers}, room ({row}, {col}) (x {x}, y {y} in the editor)", self.title);
        Place { words, position }
    }

    fn in_editor(&self, layer: usize, object: Option<&MarkObject>) -> Option<InEditor> {
        let layer = self.layers.get(layer)?.names[0].clone();
        let id = object.and_then(|object| self.marks[object.mark].id.as_ref());
        let object = id.map(|id| id.id.clone()).unwrap_or_default();
        Some(InEditor { world: self.world_name.clone(), level: self.name.clone(), layer, object })
    }

    /// The layers that have a mark in a room.
    pub fn layers_at(&self, room: usize) -> Vec<usize> {
        let objects = self.objects.iter().filter(|object| self.room_at(object.spot) == Some(room));
        let of_objects: Vec<usize> = objects.map(|object| self.marks[object.mark].layer).collect();
        let has_cell =
            |layer: usize| self.layers[layer].placed.iter().any(|cell| cell.0 as usize == room);
        (0..self.layers.len())
            .filter(|layer| has_cell(*layer) || of_objects.contains(layer))
            .collect()
    }

    /// [`place`](Self::place), in the layers that mark the room.
    pub fn place_of_room(&self, room: usize) -> Place {
        let mut layers = self.layers_at(room);
        if layers.is_empty() && !self.is_from_editor() {
            layers.push(0);
        }
        let mut place = self.place(room, &layers);
        if let Some(top) = self.objects.iter().rfind(|it| self.room_at(it.spot) == Some(room)) {
            place.position.in_editor = self.in_editor(self.marks[top.mark].layer, Some(top));
        }
        place
    }

    /// Where to find an object, which may lie outside every room.
    pub fn place_of_object(&self, object: &MarkObject) -> Place {
        let layer = self.marks[object.mark].layer;
        let mut place = match self.room_at(object.spot) {
            Some(room) => self.place(room, &[layer]),
            None => Place {
                words: format!("{}, layer {}", self.title, quoted(&self.layers[layer].names[0])),
                position: Position { path: self.path.clone(), ..Position::default() },
            },
        };
        place.position.in_editor = self.in_editor(layer, Some(object));
        place.words += &format!(", {}", object.label);
        place
    }

    /// The line of a text layer that holds a room, with a caret. An editor's layer has none.
    pub fn excerpt(&self, room: usize, layer: usize) -> String {
        let text = self.layers.get(layer).and_then(|layer| layer.text.as_ref());
        text.map(|(text, offsets)| text.excerpt(offsets[room] as usize)).unwrap_or_default()
    }

    pub fn layer_of(&self, mark: &Mark) -> &Layer {
        &self.layers[mark.layer]
    }

    /// The first place of a mark, and the excerpt of its line there.
    pub fn first_place(&self, mark: usize) -> Option<(Place, String)> {
        let layer = self.marks[mark].layer;
        if let Some(&(room, _)) =
            self.layers[layer].placed.iter().find(|placed| placed.1 as usize == mark)
        {
            return Some((self.place(room as usize, &[layer]), self.excerpt(room as usize, layer)));
        }
        let object = self.objects.iter().find(|object| object.mark == mark)?;
        Some((self.place_of_object(object), String::new()))
    }

    /// Adds the first place of a mark to a mistake about it.
    pub fn at_first(&self, mark: usize, mistake: Diagnostic) -> Diagnostic {
        match self.first_place(mark) {
            Some((place, excerpt)) => mistake.at(place).and(excerpt),
            None => mistake,
        }
    }

    /// The first doubt about a line of a level's text, worded as help for a mistake that the
    /// misreading may have caused. It is empty if there is none.
    pub fn misread_line(&self) -> String {
        let help = |doubt: &Doubt| match &doubt.about {
            About::Whole(error) => Some(format!("in line {}, {}", error.line()?, error.message())),
            About::Rooms(_) => None,
        };
        self.doubts.iter().filter(|_| !self.is_from_editor()).find_map(help).unwrap_or_default()
    }

    /// A mistake in the layer with this name. `object` is empty, or a comma and an object's label.
    pub(crate) fn mistake_in(&self, layer: &str, object: &str, message: String) -> Diagnostic {
        self.site.mistake(message).inside(format!(
            "{}, layer {}{object}",
            self.title,
            quoted(layer)
        ))
    }

    /// A mistake of the level as a whole.
    pub fn mistake(&self, message: impl std::fmt::Display) -> Diagnostic {
        self.site.mistake(message).inside(&self.title)
    }
}
