//! Turns a map's pixels into rooms.

use serde_json::Value;

use crate::diagnostic::phrases::quoted;
use crate::marks::mark::Turn;
use crate::marks::world_place::{Axes, determinant, screen_to_rooms};
use crate::read::json::{JsonFields, damaged};

pub type Vector = (f64, f64);

pub struct Geometry {
    pub tile: Vector,
    pub is_isometric: bool,
    pub axes: Axes,
}

impl Geometry {
    pub fn of(map: &Value) -> Result<Self, String> {
        let orientation = map.text("orientation");
        let tile @ (width, height) = (map.positive("tilewidth")?, map.positive("tileheight")?);
        let axes = match orientation {
            "orthogonal" => ((width, 0.0), (0.0, height)),
            "oblique" => {
                ((width, map.float_or("skewy", 0.0)?), (map.float_or("skewx", 0.0)?, height))
            }
            "isometric" => ((width / 2.0, height / 2.0), (-width / 2.0, height / 2.0)),
            "" => return Err(damaged("`orientation` is missing")),
            other => {
                return Err(format!(
                    "a {} map is no square grid: use an orthogonal, oblique or isometric one",
                    quoted(other)
                ));
            }
        };
        let geometry = Self { tile, is_isometric: orientation == "isometric", axes };
        if determinant(axes).abs() < 1e-6 {
            return Err("the map's skew flattens it to a line: use a smaller skew".to_owned());
        }
        Ok(geometry)
    }

    /// Whether rows and columns run along the screen's edges.
    pub fn is_upright(&self) -> bool {
        (self.axes.0.1, self.axes.1.0) == (0.0, 0.0)
    }

    /// A step in the units of objects' places and shapes, in rooms.
    pub fn object_to_rooms(&self, (x, y): Vector) -> Vector {
        (x / if self.is_isometric { self.tile.1 } else { self.tile.0 }, y / self.tile.1)
    }

    pub fn screen_to_rooms(&self, step: Vector) -> Vector {
        screen_to_rooms(step, self.axes)
    }

    /// How a picture lies in the rooms, if its gid flips it and it is then rotated on the screen.
    pub fn turn_of(&self, gid: u32, degrees: f64) -> Turn {
        // A diagonal flip swaps the picture's own axes, which need not be of one length.
        let flip = |(x, y): Vector| {
            let (x, y) = Turn::of_gid(gid).apply((x / self.tile.0, y / self.tile.1));
            (x * self.tile.0, y * self.tile.1)
        };
        Turn::default()
            .then(&|step| self.screen_to_rooms(turn(flip(self.rooms_to_screen(step)), degrees)))
    }

    pub fn rooms_to_screen(&self, (x, y): Vector) -> Vector {
        let (across, down) = self.axes;
        (x * across.0 + y * down.0, x * across.1 + y * down.1)
    }
}

/// Turns a screen step clockwise.
pub fn turn((x, y): Vector, degrees: f64) -> Vector {
    let (sin, cos) = degrees.to_radians().sin_cos();
    (x * cos - y * sin, x * sin + y * cos)
}
