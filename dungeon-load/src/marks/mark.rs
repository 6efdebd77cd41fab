//! Everything that a legend can ask of a character, a cell, a tile or an object.

use dungeon_core::__private::ObjectId;

#[derive(Clone, Debug, Default)]
pub struct Mark {
    pub layer: usize,
    pub words: Vec<String>,
    pub number: Option<i64>,
    /// The tileset, and the id within it.
    pub tile: Option<(String, u32)>,
    pub properties: Vec<Property>,
    pub role: Role,
    /// An object's id in its editor.
    pub id: Option<ObjectId>,
    /// Whether another object refers to it.
    pub is_targeted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(not(feature = "ldtk"), allow(dead_code))]
pub enum Role {
    #[default]
    Cell,
    Object,
    /// A tile that is only decoration unless an arm names its tag or its tileset.
    Decoration,
    /// A cell whose mistake has been reported. It means nothing.
    Faulty,
}

#[derive(Clone, Debug, Default)]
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
}

impl Property {
    pub fn holds(&self, value: &str) -> bool {
        self.value == value || self.items.iter().any(|item| item == value)
    }
}

impl Mark {
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name && !property.is_blank)
    }
}
