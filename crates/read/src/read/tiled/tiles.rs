//! Gathers the tiles of all layers, and the box around them.

use dungeon_level::Limits;
use serde_json::Value;

use super::data;
use super::geometry::Vector;
use super::object::Surroundings;
use crate::diagnostic::Diagnostic;
use crate::files::text::Text;
use crate::marks::level::MarkedLevel;
use crate::marks::mark::Mark;
use crate::marks::object::nearest_rooms;
use crate::read::cells::ID_BITS;
use crate::read::interner::{Interner, UNSEEN};
use crate::read::json::{JsonFields, check_sides, damaged};

/// The most cells in all the layers of a map: eight layers of the largest level.
pub const MOST_CELLS: usize = 8 * 2000 * 2000;

/// A finite layer or a chunk: its `(x, y)`, its width, and its gids.
struct Block {
    layer: usize,
    corner: (i64, i64),
    /// What is left of its layer's offset once that is rounded to whole rooms.
    nudge: Vector,
    width: usize,
    gids: Vec<u32>,
}

pub struct Tiles {
    blocks: Vec<Block>,
    cells: usize,
    is_infinite: bool,
    /// Whether the level grows around the tiles.
    grows: bool,
    limits: Limits,
    /// The least and the greatest `(x, y)` of the level.
    bounds: Option<((i64, i64), (i64, i64))>,
}

impl Tiles {
    pub fn new(map: &Value, limits: Limits) -> Result<Self, String> {
        let is_infinite =
            map.field("infinite").is_some_and(|flag| flag == true || flag == "1" || flag == 1);
        let mut bounds = None;
        if !is_infinite {
            let (rows, cols) = check_sides(map.int("height")?, map.int("width")?, limits)?;
            bounds = Some(((0, 0), (cols as i64 - 1, rows as i64 - 1)));
        }
        Ok(Self { blocks: Vec::new(), cells: 0, is_infinite, grows: is_infinite, limits, bounds })
    }

    /// No tiles, in the same box.
    pub fn blank(&self) -> Self {
        Self { blocks: Vec::new(), cells: 0, grows: false, ..*self }
    }

    /// Adds a tile layer, moved by an offset in rooms.
    pub fn add(
        &mut self,
        text: &Text,
        value: &Value,
        layer: usize,
        offset: Vector,
    ) -> Result<(), String> {
        let shift = nearest_rooms(offset);
        let nudge = (offset.0 - shift.0 as f64, offset.1 - shift.1 as f64);
        let parts =
            if self.is_infinite { value.list("chunks")? } else { std::slice::from_ref(value) };
        let has_data = value
            .field("data")
            .is_some_and(|data| !data.is_string() || !value.text("data").trim().is_empty());
        if self.is_infinite && parts.is_empty() && has_data {
            return Err(damaged("the map is infinite, and this layer's data is in no chunk"));
        }
        for part in parts {
            // A layer may differ from its map in size.
            let (height, width) = match (part.int("height")?, part.int("width")?) {
                (0, _) | (_, 0) => continue,
                (height, width) => check_sides(height, width, Limits::Large)?,
            };
            self.cells += height * width;
            if self.cells > MOST_CELLS {
                return Err(format!(
                    "the layers have more than {MOST_CELLS} cells in all: leave decoration out \
                     with `layers = [..]`"
                ));
            }
            let corner = (part.int_or("x", 0)? + shift.0, part.int_or("y", 0)? + shift.1);
            let gids = data::gids(text, part.required("data")?, value, height * width)?;
            let block = Block { layer, corner, nudge, width, gids };
            if self.grows {
                self.enclose(&block)?;
            }
            self.blocks.push(block);
        }
        Ok(())
    }

    /// Grows the bounds of an infinite map around a block's tiles.
    fn enclose(&mut self, block: &Block) -> Result<(), String> {
        let Block { corner: (left, top), width, gids, .. } = block;
        let filled = (0..gids.len()).filter(|&cell| gids[cell] & ID_BITS != 0);
        let cells = filled.map(|cell| (left + (cell % width) as i64, top + (cell / width) as i64));
        let boxes = cells.map(|at| (at, at)).chain(self.bounds);
        let Some((least, most)) = boxes
            .reduce(|(a, b), (c, d)| ((a.0.min(c.0), a.1.min(c.1)), (b.0.max(d.0), b.1.max(d.1))))
        else {
            return Ok(());
        };
        self.bounds = Some((least, most));
        check_sides(most.1 - least.1 + 1, most.0 - least.0 + 1, self.limits).map(drop).map_err(
            |why| {
                format!(
                    "{why}; an infinite map's level is the box around its tiles, which \
                     reaches from x {}, y {} to x {}, y {}",
                    least.0, least.1, most.0, most.1
                )
            },
        )
    }

    /// Gives the level its size and its tiles. What an offset moves off a finite map is cut off.
    pub fn place(
        &self,
        marked: &mut MarkedLevel,
        text: &Text,
        around: &Surroundings<'_>,
    ) -> Result<(), Diagnostic> {
        let Surroundings { tilesets, geometry, project, .. } = *around;
        let no_tiles = "this infinite map has no tiles, so its level has no size: draw some";
        let (least, most) = self.bounds.ok_or_else(|| text.mistake_in(no_tiles))?;
        let (cols, rows) = (most.0 - least.0 + 1, most.1 - least.1 + 1);
        marked.rows = rows as usize;
        marked.cols = cols as usize;
        marked.corner = Some(least);
        for blocks in self.blocks.chunk_by(|a, b| a.layer == b.layer) {
            let mut known = Interner::default();
            let mut lost = Interner::default();
            let layer = blocks[0].layer;
            let mut placed = Vec::new();
            for Block { corner, nudge, width, gids, .. } in blocks {
                for (cell, &gid) in gids.iter().enumerate() {
                    let x = corner.0 - least.0 + (cell % *width) as i64;
                    let y = corner.1 - least.1 + (cell / *width) as i64;
                    if gid & ID_BITS == 0 {
                        continue;
                    } else if x < 0 || y < 0 || x >= cols || y >= rows {
                        if let (UNSEEN, Ok((tileset, id))) =
                            (std::mem::replace(lost.number(gid as i64), 1), tilesets.find(gid))
                        {
                            marked.cut_off.push(Mark { layer, ..tileset.mark(id, project) });
                        }
                        continue;
                    }
                    // With the flips in its lowest bits, the key stays small.
                    let slot = known.number(gid.rotate_left(4) as i64);
                    if *slot == UNSEEN {
                        let in_layer =
                            |why| marked.mistake_in(&marked.layers[layer].names[0], "", why);
                        let (tileset, id) = tilesets.find(gid).map_err(in_layer)?;
                        let outlines = tileset.reach(id, gid, geometry, *nudge);
                        let turn = geometry.turn_of(gid, 0.0);
                        marked.marks.push(Mark {
                            layer,
                            turn,
                            outlines,
                            ..tileset.mark(id, project)
                        });
                        *slot = marked.marks.len() as u32;
                    }
                    placed.push(((y * cols + x) as u32, *slot - 1));
                }
            }
            if blocks.len() > 1 {
                placed.sort_unstable_by_key(|placed| placed.0);
            }
            marked.layers[layer].placed = placed;
        }
        Ok(())
    }
}
