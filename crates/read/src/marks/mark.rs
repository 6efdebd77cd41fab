//! Everything that a legend can ask of a character, a cell, a tile or an object.

use std::ops::RangeInclusive;

use dungeon_blueprint::name::ObjectId;
use dungeon_level::{Direction, Pos};

use super::object::Point;

/// A character, a cell, a tile or an object, as the legend's patterns see it.
#[derive(Clone, Default)]
pub struct Mark {
    /// The index of its layer in the level.
    pub layer: usize,
    /// What a word pattern matches: its character, its cell's word, or its names in an editor.
    pub words: Vec<String>,
    pub number: Option<i64>,
    /// The tileset, and the id within it.
    pub tile: Option<(String, u32)>,
    pub properties: Vec<Property>,
    pub role: Role,
    /// An object's id in its editor.
    pub id: Option<ObjectId>,
    /// The name that Tiled shows for an object.
    pub name: Option<String>,
    /// How many references lead to it, also from layers and levels that are not read.
    pub references: usize,
    /// Whether its tile has a collision shape.
    pub has_shape: bool,
    /// The polygons that it reaches as far as, unless its cell or its object's area tells that.
    /// Those of a tile count from the corner of its cell, and those of an object from the level's.
    pub outlines: Vec<Vec<Point>>,
    /// Whether it is one of Tiled's texts.
    pub is_text: bool,
    /// Whether it is an IntGrid value whose number has another name on another layer.
    pub shares_number: bool,
    /// How many of its last words, and of its last properties, are those of its layer or its tileset.
    pub inherited: (usize, usize),
    pub turn: Turn,
}

/// Whether a number in a table could be a tile's id. An export writes -1 for no tile, and a number far
/// below that for a flipped one.
pub fn may_be_a_tile_id(number: i64) -> bool {
    !(-1_000_000..-1).contains(&number)
}

/// How a tile or an object is flipped and rotated, as where its own right and down point.
#[derive(Clone, Copy)]
pub struct Turn {
    right: Point,
    down: Point,
}

impl Default for Turn {
    fn default() -> Self {
        Self { right: (1.0, 0.0), down: (0.0, 1.0) }
    }
}

impl Turn {
    /// The flips in the three highest bits of a Tiled gid: across, upside down, and diagonal.
    pub fn of_gid(gid: u32) -> Self {
        let sign = |bit: u32| if gid >> bit & 1 == 1 { -1.0 } else { 1.0 };
        Self::default().then(&|(x, y)| {
            let (x, y) = if sign(29) < 0.0 { (y, x) } else { (x, y) };
            (x * sign(31), y * sign(30))
        })
    }

    /// This turn, and then a linear map.
    pub fn then(self, map: &dyn Fn(Point) -> Point) -> Self {
        Self { right: map(self.right), down: map(self.down) }
    }

    /// Where a step points after the turn.
    pub fn apply(self, (x, y): Point) -> Point {
        (x * self.right.0 + y * self.down.0, x * self.right.1 + y * self.down.1)
    }

    /// The straight direction that is nearest to where `way` points after the turn, unless two are
    /// equally near.
    pub fn direction(self, way: Direction) -> Option<Direction> {
        let (row, col) = way.beside((1, 1));
        let (x, y) = self.apply((col as f64 - 1.0, row as f64 - 1.0));
        match x.abs() - y.abs() {
            1e-6.. => Some(if x > 0.0 { Direction::Right } else { Direction::Left }),
            ..-1e-6 => Some(if y > 0.0 { Direction::Down } else { Direction::Up }),
            _ => None,
        }
    }
}

/// What kind of thing a mark is, which decides whether it needs an arm.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Cell,
    Object,
    /// A tile that is only decoration unless an arm names its tag or its tileset.
    Decoration,
}

/// A custom property in Tiled, or a field in LDtk.
#[derive(Clone, Default)]
pub struct Property {
    pub name: String,
    /// Numbers are spelled as `f64` displays them, so `5` and `5.0` are equal.
    pub value: String,
    /// The items of a list, or the names of an enum's value.
    pub items: Vec<String>,
    /// The objects that it refers to, by their ids.
    pub targets: Vec<ObjectId>,
    /// Whether it is an enum that is stored as a number, whose names are not known.
    pub is_coded: bool,
    /// Whether it is there but holds nothing, like an empty list. It then counts as missing.
    pub is_blank: bool,
    /// Whether a reference in it is unset or leads to no object, or an entry of its list is unset.
    pub is_broken: bool,
    /// Whether it is a whole number whose type the file does not tell, so that it may be a
    /// reference.
    pub is_untyped: bool,
    /// The rooms of LDtk's points. `None` is a point outside the level.
    pub rooms: Vec<Option<Pos>>,
}

impl Property {
    /// Its name and its value, with commas between the items of a list, unless it is blank.
    pub fn as_text(&self) -> Option<(String, String)> {
        let value = if self.value.is_empty() { self.items.join(",") } else { self.value.clone() };
        (!self.is_blank).then(|| (self.name.clone(), value))
    }
    /// Whether this is its value, or one of its items.
    pub fn holds(&self, value: &str) -> bool {
        self.value == value || self.items.iter().any(|item| item == value)
    }
}

impl Mark {
    /// Adds the words and the properties of a part of it, such as a collision shape. Its own
    /// properties win.
    pub fn absorb(&mut self, part: &Self) {
        self.words.extend_from_slice(&part.words);
        for property in &part.properties {
            if self.property_or_blank(&property.name).is_none() {
                self.properties.push(property.clone());
            }
        }
    }

    /// The same for its layer or its tileset, which say less of it than it does itself.
    pub fn inherit(&mut self, whole: &Self) {
        let before = self.properties.len();
        self.absorb(whole);
        self.inherited.0 += whole.words.len();
        self.inherited.1 += self.properties.len() - before;
    }

    /// All that it is called: its words, its number, and its tile as `tileset:id`.
    pub fn names(&self) -> Vec<String> {
        let number = self.number.map(|number| number.to_string());
        let number = number.filter(|number| !self.words.contains(number));
        let tile = self.tile.as_ref().map(|(tileset, id)| format!("{tileset}:{id}"));
        self.words.iter().cloned().chain(number).chain(tile).collect()
    }

    /// Its words without those of its layer.
    pub fn own_words(&self) -> &[String] {
        &self.words[..self.words.len() - self.inherited.0]
    }

    /// Its properties without those of its layer and its tileset.
    pub fn own_properties(&self) -> &[Property] {
        &self.properties[..self.properties.len() - self.inherited.1]
    }

    /// Whether it is a tile of this tileset with one of these ids.
    pub fn is_tile(&self, name: &str, ids: &[RangeInclusive<i128>]) -> bool {
        self.tile.as_ref().is_some_and(|(tileset, id)| {
            tileset == name && ids.iter().any(|ids| ids.contains(&i128::from(*id)))
        })
    }

    /// The property of this name, even if it is blank.
    pub fn property_or_blank(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }

    /// The property of this name, unless it is blank.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name && !property.is_blank)
    }
}
