//! The formats of level files.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Map,
    Table,
    TiledCsv,
    Array,
    Sokoban,
    Tiled,
    Ldtk,
}

/// What a format's marks mean without being said. A reader declares it on each layer.
#[derive(Clone, Copy, Default)]
pub struct Conventions {
    /// `#`, `WALL`, `.`, `S` and `E` need no arm.
    pub has_built_ins: bool,
    /// A word matches in any letter case, and a number also as a word.
    pub has_cells: bool,
    /// A number needs no arm, and is its own effect.
    pub numbers_are_effects: bool,
    /// Each room is one character, which is also its tag.
    pub is_drawn: bool,
    /// A room without a mark needs no arm.
    pub empty_is_floor: bool,
    /// Of two marks of one kind, one may have a property that the other lacks.
    pub has_optional_properties: bool,
    /// A bare number is a tile's id in an arm that names the layer.
    pub has_ids_by_layer: bool,
}

impl Format {
    pub fn is_editor(self) -> bool {
        matches!(self, Self::Tiled | Self::Ldtk)
    }

    pub fn conventions(self) -> Conventions {
        let none = Conventions::default();
        let cells = Conventions { has_built_ins: true, has_cells: true, ..none };
        match self {
            Self::Map => Conventions { has_built_ins: true, is_drawn: true, ..none },
            Self::Sokoban => Conventions { empty_is_floor: true, ..Self::Map.conventions() },
            Self::Table | Self::Array => Conventions { numbers_are_effects: true, ..cells },
            Self::TiledCsv => Conventions { empty_is_floor: true, ..cells },
            Self::Tiled => {
                Conventions { empty_is_floor: true, has_optional_properties: true, ..none }
            }
            Self::Ldtk => Conventions { empty_is_floor: true, has_ids_by_layer: true, ..none },
        }
    }
}
