//! Where an editor puts a level among the others of its world.

use super::object::{Point, settle};

/// The screen steps of one column and of one row, in pixels.
pub type Axes = (Point, Point);

/// A plane on which an editor lays levels side by side: a Tiled world, or one depth of an LDtk
/// world.
#[derive(Clone, Copy, PartialEq)]
pub struct Surface {
    /// Which of the source's files, and which world within it.
    pub file: usize,
    pub world: usize,
    /// LDtk's `worldDepth`. A Tiled world has none, so each of its maps counts as a floor of its
    /// own.
    pub depth: Option<i64>,
}

/// Where one level lies in its world.
#[derive(Clone, Copy, Default)]
pub struct WorldPlace {
    /// A level that is on no surface lies below the one before it.
    pub surface: Option<Surface>,
    /// The top corner of its first room, in pixels.
    pub offset: Point,
    /// The same corner in the pixels of the level itself.
    pub origin: Point,
    /// The size and shape of its rooms on the screen. Only a level from an editor has them.
    pub axes: Option<Axes>,
    /// The least and the greatest corner of the level in its own rooms, if its edges cut through
    /// rooms.
    pub edges: Option<(Point, Point)>,
    /// Whether its objects' ids could be those of another level's too.
    pub has_local_ids: bool,
}

impl WorldPlace {
    pub fn move_by(&mut self, (x, y): Point) {
        self.offset = (self.offset.0 + x, self.offset.1 + y);
    }
}

/// The area of one room on the screen. It is 0 if the axes are flattened to a line.
pub fn determinant((across, down): Axes) -> f64 {
    across.0 * down.1 - across.1 * down.0
}

/// Converts a distance on the screen from pixels to columns and rows.
pub fn screen_to_rooms((x, y): Point, axes @ (across, down): Axes) -> Point {
    (
        (x * down.1 - y * down.0) / determinant(axes),
        (y * across.0 - x * across.1) / determinant(axes),
    )
}

/// How two rectangles lie to each other.
#[derive(Clone, Copy, PartialEq)]
pub enum Contact {
    Overlap,
    Touch,
    /// They are apart, or meet only at a corner.
    Gap,
}

/// Compares two rectangles, each given by its least and its greatest corner.
pub fn contact(a: (Point, Point), b: (Point, Point)) -> Contact {
    let across = (a.0.0 - b.1.0).max(b.0.0 - a.1.0);
    let down = (a.0.1 - b.1.1).max(b.0.1 - a.1.1);
    match settle(across.max(down)) {
        0.0 if settle(across.min(down)) < 0.0 => Contact::Touch,
        ..0.0 => Contact::Overlap,
        _ => Contact::Gap,
    }
}
