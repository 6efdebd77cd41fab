//! The layers of one LDtk level.

use serde_json::Value;

use super::defs::Defs;
use super::entity::{self, pair};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::quoted;
use crate::files::text::Text;
use crate::marks::level::{Layer, MarkedLevel};
use crate::marks::mark::{Mark, Role, Turn};
use crate::marks::object::{Area, MarkObject, Point, nearest_rooms, rectangle};
use crate::read::hints::Hints;
use crate::read::interner::{Interner, UNSEEN};
use crate::read::json::{JsonFields, check_sides, damaged, deferred, undefer};
use crate::settings::format::Format;

fn name(layer: &Value) -> &str {
    layer.text("__identifier")
}

fn kind(layer: &Value) -> &str {
    layer.text("__type")
}

fn offset(layer: &Value) -> Result<(f64, f64), String> {
    Ok((layer.float_or("__pxTotalOffsetX", 0.0)?, layer.float_or("__pxTotalOffsetY", 0.0)?))
}

/// What a level is read from, and with.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub text: &'a Text,
    pub defs: &'a Defs<'a>,
    pub hints: &'a Hints,
    /// The grid of a level without layers.
    pub default_size: f64,
}

impl Sources<'_> {
    /// Whether the legend names a layer's tileset, or one of its tags.
    fn names_tiles_of(&self, layer: &Value) -> bool {
        let Ok(uid) = layer.int("__tilesetDefUid") else { return false };
        let Hints { named_tilesets, vocabulary, .. } = self.hints;
        named_tilesets.iter().any(|name| self.defs.tilesets.get(&uid) == Some(&name.as_str()))
            || self.defs.tags.iter().any(|(tagged, tag)| *tagged == uid && vocabulary.has_word(tag))
    }

    /// Whether a layer has tiles that were placed by hand and may have tags, which tell that they
    /// are more than decoration.
    fn may_have_tags(&self, layer: &Value) -> bool {
        let uid = layer.int("__tilesetDefUid");
        has_tiles(layer) && self.defs.tags.iter().any(|tag| uid == Ok(tag.0))
    }

    /// Whether all of a layer counts, and not only the tiles that the legend names.
    fn reads_whole(&self, layer: &Value, has_int_grid: bool) -> bool {
        let is_named = self.hints.layers.is_some()
            || self.hints.named_layers.iter().any(|named| named == name(layer));
        match kind(layer) {
            "Tiles" => {
                is_named || (!has_int_grid && has_tiles(layer) && self.names_tiles_of(layer))
            }
            "AutoLayer" => is_named,
            _ => true,
        }
    }
}

fn has_tiles(layer: &Value) -> bool {
    let tiles = &layer["gridTiles"];
    kind(layer) == "Tiles" && (deferred(tiles).is_some() || tiles.get(0).is_some())
}

/// The layers to read from the lowest up, and whether each is read whole.
fn choose<'a>(all: &'a [Value], sources: Sources<'_>) -> Result<Vec<(&'a Value, bool)>, String> {
    let has_values = |layer: &Value| {
        layer.list("intGridCsv").is_ok_and(|cells| cells.iter().any(|cell| cell != 0))
    };
    let has_int_grid = all.iter().any(has_values);
    let mut chosen = Vec::new();
    for layer in all {
        let is_listed = sources.hints.reads_layer(&[name(layer).to_owned()]);
        let is_whole = is_listed && sources.reads_whole(layer, has_int_grid);
        if !has_int_grid && has_tiles(layer) && !is_whole {
            let unread = name(layer);
            return Err(format!(
                "the level has no IntGrid value, so the unread tiles on {} may be its walls: list \
                 that layer in `layers`, with the others that count, and give its tiles arms",
                quoted(unread)
            ));
        } else if is_whole
            || (is_listed && (sources.names_tiles_of(layer) || sources.may_have_tags(layer)))
        {
            chosen.push((layer, is_whole));
        }
    }
    chosen.reverse();
    Ok(chosen)
}

/// Fills a marked level that has its name.
pub fn read(
    level: &Value,
    layers: &Value,
    sources: Sources<'_>,
    marked: &mut MarkedLevel,
) -> Result<(), Diagnostic> {
    let all = layers
        .as_array()
        .ok_or_else(|| marked.mistake(damaged("`layerInstances` is not a list")))?;
    let layers = choose(all, sources).map_err(|why| marked.mistake(why))?;
    // Offsets are measured from the level, unless every layer of the kind that frames it has one.
    let lowest = |wanted| {
        let mut all =
            layers.iter().filter(|layer| layer.1 && kind(layer.0) == wanted).map(|layer| layer.0);
        all.clone().find(|layer| offset(layer) == Ok((0.0, 0.0))).or(all.next())
    };
    let base = lowest("IntGrid").or(lowest("Tiles")).or(lowest("AutoLayer")).or(lowest("Entities"));
    let (size, origin) = frame(level, base, sources, marked).map_err(|why| marked.mistake(why))?;
    marked.world_place.axes = Some(((size, 0.0), (0.0, size)));
    if let (Ok(width), Ok(height)) = (level.positive("pxWid"), level.positive("pxHei")) {
        let in_rooms = |x: f64, y: f64| ((x - origin.0) / size, (y - origin.1) / size);
        marked.world_place.edges = Some((in_rooms(0.0, 0.0), in_rooms(width, height)));
    }
    marked.world_place.offset = origin;
    marked.world_place.origin = origin;
    let grid = entity::Grid { room: size, cell: size, shift: (0.0, 0.0) };
    let fields = level.list("fieldInstances").unwrap_or_default().iter();
    marked.properties =
        fields.filter_map(|field| entity::property(field, marked, grid).as_text()).collect();
    let has_int_grid = lowest("IntGrid").is_some();
    let mut builder = Builder { marked, sources, size, shift: (0.0, 0.0), has_int_grid };
    for &(layer, is_whole) in &layers {
        let added = builder.add(layer, is_whole, base.map(name), origin);
        added.map_err(|why| builder.marked.mistake_in(name(layer), "", why))?;
    }
    for layer in all.iter().filter(|layer| !sources.hints.reads_layer(&[name(layer).to_owned()])) {
        let mut level = marked.blank();
        let is_whole = matches!(kind(layer), "IntGrid" | "Entities");
        let mut builder =
            Builder { marked: &mut level, sources, size, shift: (0.0, 0.0), has_int_grid: true };
        if (is_whole || has_tiles(layer)) && builder.add(layer, is_whole, None, origin).is_ok() {
            marked.left_out.push(level);
        }
    }
    Ok(())
}

/// Gives the level the shape of its base layer, and returns that layer's grid size and offset.
fn frame(
    level: &Value,
    base: Option<&Value>,
    Sources { default_size, hints, .. }: Sources<'_>,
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
    sources: Sources<'a>,
    /// A room's side in pixels.
    size: f64,
    /// The offset of the layer in hand, in rooms.
    shift: (f64, f64),
    has_int_grid: bool,
}

impl Builder<'_> {
    /// The layer must have the grid of the layer `base`, if that is given.
    fn add(
        &mut self,
        layer: &Value,
        is_whole: bool,
        base: Option<&str>,
        origin: (f64, f64),
    ) -> Result<(), String> {
        let (x, y) = offset(layer)?;
        self.shift = ((x - origin.0) / self.size, (y - origin.1) / self.size);
        let own_size = layer.positive("__gridSize")?;
        let size = self.size;
        let mut placed = match kind(layer) {
            _ if !is_whole => self.tiles(layer, Role::Decoration)?,
            "IntGrid" | "Tiles" | "AutoLayer" if own_size != size && base.is_some() => {
                return Err(format!(
                    "layer {} has a grid of {own_size} pixels and {} one of {size}, so their \
                     cells are not the same rooms: choose the one with the walls, and others of \
                     its size, with `layers = [..]`",
                    quoted(name(layer)),
                    quoted(base.unwrap_or_default())
                ));
            }
            "IntGrid" => self.int_grid(layer)?,
            "Tiles" | "AutoLayer" => self.tiles(layer, Role::Cell)?,
            "Entities" => {
                for instance in layer.list("entityInstances")? {
                    let grid = entity::Grid { room: size, cell: own_size, shift: self.shift };
                    let (mark, object) =
                        entity::read(instance, self.marked, grid, self.sources.hints.anchor)?;
                    self.push(mark);
                    self.marked.objects.push(object);
                }
                Vec::new()
            }
            other => {
                return Err(damaged(format!("the layer has the unknown type {}", quoted(other))));
            }
        };
        if kind(layer) == "IntGrid" && self.sources.names_tiles_of(layer) {
            placed.extend(self.tiles(layer, Role::Decoration)?);
        }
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

    fn int_grid(&mut self, layer: &Value) -> Result<Vec<(u32, u32)>, String> {
        let cells = layer.list("intGridCsv")?;
        let width = layer.positive("__cWid")? as usize;
        if cells.len() as f64 != width as f64 * layer.positive("__cHei")? {
            return Err(damaged(format!(
                "`intGridCsv` has {} cells, which is not the layer's size",
                cells.len()
            )));
        }
        let side = layer.positive("__gridSize")? / self.size;
        let mut cells_of_layer = Cells::default();
        let names = &self.sources.defs.value_names;
        for (i, cell) in cells.iter().enumerate() {
            let value = cell
                .as_i64()
                .ok_or_else(|| damaged("a cell of `intGridCsv` is not a whole number"))?;
            if value == 0 {
                continue;
            }
            let mark = || {
                let word = names.get(&(name(layer), value));
                let is_other =
                    |(key, other): (&(&str, i64), _)| key.1 == value && Some(other) != word;
                Mark {
                    words: word.map(|&word| word.to_owned()).into_iter().collect(),
                    number: Some(value),
                    shares_number: word.is_some() && names.iter().any(is_other),
                    ..Mark::default()
                }
            };
            let corner = ((i % width) as f64 * side, (i / width) as f64 * side);
            self.place(corner, side, value, &mark, &mut cells_of_layer);
        }
        Ok(cells_of_layer.placed)
    }

    /// Puts the mark with a key in the room nearest to a corner on its layer, or else notes that it is
    /// cut off. A cell whose `side` is not one room becomes an object.
    fn place(
        &mut self,
        (x, y): Point,
        side: f64,
        key: i64,
        mark: &dyn Fn() -> Mark,
        cells: &mut Cells,
    ) {
        let corner = (x + self.shift.0, y + self.shift.1);
        if side != 1.0 {
            let spot = (corner.0 + side / 2.0, corner.1 + side / 2.0);
            let label = format!("the tile at pixel {}, {}", x * self.size, y * self.size);
            let mark = self.push(mark()) as usize;
            let area = Area::Within(rectangle(spot, (side, side)));
            return self.marked.objects.push(MarkObject { mark, label, spot, area });
        }
        let (col, row) = nearest_rooms(corner);
        let (cols, rows) = (self.marked.cols as i64, self.marked.rows as i64);
        if col < 0 || row < 0 || col >= cols || row >= rows {
            if std::mem::replace(cells.cut_off.number(key), 1) == UNSEEN {
                self.marked.cut_off.push(Mark { layer: self.marked.layers.len(), ..mark() });
            }
            return;
        }
        let slot = cells.inside.number(key);
        if *slot == UNSEEN {
            let centre = (corner.0 - col as f64 + 0.5, corner.1 - row as f64 + 0.5);
            *slot = 1 + self.push(Mark { outlines: vec![rectangle(centre, (1.0, 1.0))], ..mark() });
        }
        cells.placed.push(((row * cols + col) as u32, *slot - 1));
    }

    fn tiles(&mut self, layer: &Value, role: Role) -> Result<Vec<(u32, u32)>, String> {
        let key = if kind(layer) == "Tiles" { "gridTiles" } else { "autoLayerTiles" };
        let Sources { text, defs, .. } = self.sources;
        let mut cells = Cells::default();
        let tiles =
            undefer(text, &layer[key], &[]).map_err(|mistake| mistake.message().to_owned())?;
        let side = layer.positive("__gridSize")? / self.size;
        let tiles =
            if tiles.is_null() { Some(&[][..]) } else { tiles.as_array().map(Vec::as_slice) };
        for tile in tiles.ok_or_else(|| damaged(format!("`{key}` is not a list")))? {
            let (x, y) = pair(tile, "px")?;
            let id = tile.int("t")?;
            let uid = layer.int("__tilesetDefUid")?;
            let tileset = defs.tilesets.get(&uid).zip(u32::try_from(id).ok());
            let (&tileset, own_id) =
                tileset.ok_or_else(|| damaged(format!("tile {id} is in no tileset")))?;
            // Beside an IntGrid layer a bare number means its values alone.
            let number = (!self.has_int_grid && role == Role::Cell).then_some(id);
            // LDtk has the flip across in the lowest bit, and that upside down in the next.
            let flips = (tile.int_or("f", 0)? & 3) as u32;
            let mark = || {
                let words = defs.tile_tags.get(&(uid, id)).cloned().unwrap_or_default();
                Mark {
                    words,
                    number,
                    tile: Some((tileset.to_owned(), own_id)),
                    role,
                    turn: Turn::of_gid(flips.reverse_bits()),
                    ..Mark::default()
                }
            };
            let corner = (x / self.size, y / self.size);
            self.place(corner, side, 4 * id + i64::from(flips), &mark, &mut cells);
        }
        cells.placed.sort_unstable();
        Ok(cells.placed)
    }
}

/// The cells of one layer so far, and the marks that have been made for them.
#[derive(Default)]
struct Cells {
    placed: Vec<(u32, u32)>,
    inside: Interner,
    cut_off: Interner,
}
