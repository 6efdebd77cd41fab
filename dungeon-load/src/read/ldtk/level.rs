//! The layers of one LDtk level.

use serde_json::Value;

use super::defs::Defs;
use crate::format::Format;
use crate::hints::Hints;
use crate::marked::{Area, Layer, Mark, MarkedLevel, Object, nearest_rooms};
use crate::read::interner::{Interner, UNSEEN};
use crate::read::json::{Fields, check_sides, damaged, spell};
use crate::words::quoted;

/// What is wrong, and in which layer if in one.
pub type Fault = (Option<String>, String);

fn name(layer: &Value) -> &str {
    layer.text("__identifier")
}

fn kind(layer: &Value) -> &str {
    layer.text("__type")
}

fn pair(of: &Value, key: &str) -> Result<(f64, f64), String> {
    let numbers = if let [x, y] = of.list(key)? { x.as_f64().zip(y.as_f64()) } else { None };
    numbers.ok_or_else(|| damaged(format!("`{key}` is not two numbers")))
}

fn offset(layer: &Value) -> Result<(f64, f64), String> {
    Ok((layer.float_or("__pxTotalOffsetX", 0.0)?, layer.float_or("__pxTotalOffsetY", 0.0)?))
}

/// The layers to read, from the lowest up.
fn choose<'a>(level: &'a Value, hints: &Hints) -> Result<Vec<&'a Value>, String> {
    let all = level.list("layerInstances")?;
    let is_read = |layer: &&Value| {
        let is_named =
            hints.layers.is_some() || hints.named_layers.iter().any(|own| own == name(layer));
        hints.reads_layer(&[name(layer).to_owned()])
            && kind(layer) != "AutoLayer"
            && (kind(layer) != "Tiles" || is_named)
    };
    let has_tiles = |layer: &&Value| {
        kind(layer) == "Tiles" && layer.list("gridTiles").is_ok_and(|tiles| !tiles.is_empty())
    };
    if all.iter().all(|layer| kind(layer) != "IntGrid")
        && let Some(unread) = all.iter().filter(has_tiles).find(|layer| !is_read(layer)).map(name)
    {
        let also = if hints.layers.is_some() { ", and list it in `layers`" } else { "" };
        return Err(format!(
            "the level has no IntGrid layer, so the unread tiles on {} may be its walls: add the arm `layer({unread:?}) => wall` or `layer({unread:?}) => 0`{also}",
            quoted(unread)
        ));
    }
    Ok(all.iter().rev().filter(is_read).collect())
}

/// Fills a marked level that has its name. `default_size` is the grid of a level without layers.
pub fn read(
    level: &Value,
    defs: &Defs<'_>,
    default_size: f64,
    hints: &Hints,
    marked: &mut MarkedLevel,
) -> Result<(), Fault> {
    let layers = choose(level, hints).map_err(|why| (None, why))?;
    let lowest = |wanted| layers.iter().copied().find(|layer| kind(layer) == wanted);
    let base = lowest("IntGrid").or(lowest("Tiles")).or(lowest("Entities"));
    let (size, origin) =
        frame(level, base, default_size, hints, marked).map_err(|why| (None, why))?;
    let has_int_grid = lowest("IntGrid").is_some();
    let mut builder = Builder { marked, defs, size, shift: (0.0, 0.0), has_int_grid };
    for layer in layers {
        builder
            .add(layer, base.map_or("", name), origin)
            .map_err(|why| (Some(name(layer).to_owned()), why))?;
    }
    Ok(())
}

/// Gives the level the shape of its base layer, and returns that layer's grid size and offset.
fn frame(
    level: &Value,
    base: Option<&Value>,
    default_size: f64,
    hints: &Hints,
    marked: &mut MarkedLevel,
) -> Result<(f64, (f64, f64)), String> {
    let cells = |key| level.positive(key).map(|pixels| (pixels / default_size).ceil() as i64);
    let (rows, cols, size, origin) = match base {
        Some(base) => {
            (base.int("__cHei")?, base.int("__cWid")?, base.positive("__gridSize")?, offset(base)?)
        }
        None => (cells("pxHei")?, cells("pxWid")?, default_size, (0.0, 0.0)),
    };
    (marked.rows, marked.cols) = check_sides(rows, cols, hints.limits)?;
    Ok((size, origin))
}

struct Builder<'a> {
    marked: &'a mut MarkedLevel,
    defs: &'a Defs<'a>,
    /// A room's side in pixels.
    size: f64,
    /// The offset of the layer in hand, in rooms.
    shift: (f64, f64),
    has_int_grid: bool,
}

impl Builder<'_> {
    fn add(&mut self, layer: &Value, base: &str, origin: (f64, f64)) -> Result<(), String> {
        let (x, y) = offset(layer)?;
        self.shift = ((x - origin.0) / self.size, (y - origin.1) / self.size);
        let (own_size, size) = (layer.positive("__gridSize")?, self.size);
        let placed = match kind(layer) {
            "IntGrid" | "Tiles" if own_size != size => {
                return Err(format!(
                    "layer {} has a grid of {own_size} pixels and {} one of {size}, so their cells are not the same rooms: choose layers of one size with `layers = [..]`",
                    quoted(name(layer)),
                    quoted(base)
                ));
            }
            "IntGrid" => self.int_grid(layer)?,
            "Tiles" => self.tiles(layer)?,
            "Entities" => {
                layer.list("entityInstances")?.iter().try_for_each(|entity| self.entity(entity))?;
                Vec::new()
            }
            other => {
                return Err(damaged(format!("the layer has the unknown type {}", quoted(other))));
            }
        };
        self.marked.layers.push(Layer {
            names: vec![name(layer).to_owned()],
            conventions: Format::Ldtk.conventions(),
            placed,
            text: None,
        });
        Ok(())
    }

    fn push(&mut self, mark: Mark) -> u32 {
        self.marked.marks.push(Mark { layer: self.marked.layers.len(), ..mark });
        self.marked.marks.len() as u32 - 1
    }

    /// The room in a column and a row, unless that is outside the level.
    #[inline(always)]
    fn room(&self, x: i64, y: i64) -> Option<u32> {
        let (cols, rows) = (self.marked.cols as i64, self.marked.rows as i64);
        if x >= 0 && y >= 0 && x < cols && y < rows { Some((y * cols + x) as u32) } else { None }
    }

    fn int_grid(&mut self, layer: &Value) -> Result<Vec<(u32, u32)>, String> {
        let (cells, width) = (layer.list("intGridCsv")?, layer.positive("__cWid")? as usize);
        if cells.len() as f64 != width as f64 * layer.positive("__cHei")? {
            return Err(damaged(format!(
                "`intGridCsv` has {} cells, which is not the layer's size",
                cells.len()
            )));
        }
        let (shift, mut placed, mut marks) =
            (nearest_rooms(self.shift), Vec::new(), Interner::default());
        for (i, cell) in cells.iter().enumerate() {
            let value = cell
                .as_i64()
                .ok_or_else(|| damaged("a cell of `intGridCsv` is not a whole number"))?;
            if value != 0
                && let Some(room) =
                    self.room((i % width) as i64 + shift.0, (i / width) as i64 + shift.1)
            {
                let slot = marks.number(value);
                if *slot == UNSEEN {
                    let words = self
                        .defs
                        .value_names
                        .get(&(name(layer), value))
                        .map(|&name| name.to_owned());
                    *slot = 1 + self.push(Mark {
                        words: words.into_iter().collect(),
                        number: Some(value),
                        ..Mark::default()
                    });
                }
                placed.push((room, *slot - 1));
            }
        }
        Ok(placed)
    }

    fn tiles(&mut self, layer: &Value) -> Result<Vec<(u32, u32)>, String> {
        let (mut placed, mut marks) = (Vec::new(), Interner::default());
        for tile in layer.list("gridTiles")? {
            let ((x, y), id, uid) =
                (pair(tile, "px")?, tile.int("t")?, layer.int("__tilesetDefUid")?);
            let tileset = self.defs.tilesets.get(&uid).zip(u32::try_from(id).ok());
            let (&tileset, own_id) =
                tileset.ok_or_else(|| damaged(format!("tile {id} is in no tileset")))?;
            let (x, y) =
                nearest_rooms((x / self.size + self.shift.0, y / self.size + self.shift.1));
            let Some(room) = self.room(x, y) else { continue };
            let slot = marks.number(id);
            if *slot == UNSEEN {
                let words = self.defs.tile_tags.get(&(uid, id)).cloned().unwrap_or_default();
                // Beside an IntGrid layer a bare number means its values alone.
                let number = (!self.has_int_grid).then_some(id);
                *slot = 1 + self.push(Mark {
                    words,
                    number,
                    tile: Some((tileset.to_owned(), own_id)),
                    ..Mark::default()
                });
            }
            placed.push((room, *slot - 1));
        }
        placed.sort_unstable();
        Ok(placed)
    }

    fn entity(&mut self, entity: &Value) -> Result<(), String> {
        let ((x, y), pivot) = (pair(entity, "px")?, pair(entity, "__pivot")?);
        let (width, height) =
            (entity.int("width")? as f64 / self.size, entity.int("height")? as f64 / self.size);
        let centre = (
            x / self.size + (0.5 - pivot.0) * width + self.shift.0,
            y / self.size + (0.5 - pivot.1) * height + self.shift.1,
        );
        let fields = entity.list("fieldInstances")?.iter();
        let properties = fields
            .filter_map(|field| Some((name(field).to_owned(), spell(&field["__value"])?)))
            .collect();
        let mark = self.push(Mark {
            words: vec![name(entity).to_owned()],
            properties,
            is_object: true,
            ..Mark::default()
        });
        let label = format!("the {} at pixel {x}, {y}", quoted(name(entity)));
        self.marked.objects.push(Object {
            mark: mark as usize,
            label,
            centre,
            area: Area::Box(width, height),
        });
        Ok(())
    }
}
