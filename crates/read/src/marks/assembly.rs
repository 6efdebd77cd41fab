//! A level as the parts that it is made of. A world may have several, and any other level has one.

use dungeon_blueprint::sorting::{sort, sort_by_key};
use dungeon_level::error::validate;
use dungeon_level::{Limits, Pos};

use super::catalog::Catalog;
use super::level::MarkedLevel;
use super::object::{Point, nearest_rooms};
use super::world_place::{Contact, Surface, contact, screen_to_rooms};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::{advice, quoted};
use crate::diagnostic::site::Site;
use crate::files::paths::numbers;
use crate::settings::values::is_called;

/// Marked levels that are laid out on one grid, and solved as one level.
#[derive(Default)]
pub struct Assembly {
    pub name: String,
    pub site: Site,
    /// How messages name it.
    pub title: String,
    pub rows: usize,
    pub cols: usize,
    pub parts: Vec<AssemblyPart>,
    /// The row of its campaign in which it begins, or else 0.
    pub top: usize,
    pub is_world: bool,
    /// For some floors, why the floor after each may not be the next one of the game.
    pub gaps: Vec<(usize, String)>,
}

/// A marked level, and its place in the assembly.
pub struct AssemblyPart {
    pub marked: MarkedLevel,
    /// The position of its top left room in the assembly.
    pub first: Pos,
    /// The floor that it is on, in the order in which `stairs(next)` leads through them.
    pub floor: usize,
    /// Its `(x, y)` from the first part of its surface, in rooms and before any rounding.
    exact: Point,
}

impl AssemblyPart {
    fn new(marked: MarkedLevel) -> Self {
        Self { marked, first: (0, 0), floor: 0, exact: (0.0, 0.0) }
    }

    /// The index within this part of a room of the assembly, if the part holds that room.
    pub fn room(&self, (row, col): Pos) -> Option<usize> {
        let (row, col) = (row.wrapping_sub(self.first.0), col.wrapping_sub(self.first.1));
        (row < self.marked.rows && col < self.marked.cols).then(|| row * self.marked.cols + col)
    }

    fn surface(&self) -> Option<Surface> {
        self.marked.world_place.surface
    }

    /// Its least and its greatest corner on its surface, before any rounding.
    fn extent(&self) -> (Point, Point) {
        let Self { marked, exact: (x, y), .. } = self;
        let whole = ((0.0, 0.0), (marked.cols as f64, marked.rows as f64));
        let (least, most) = marked.world_place.edges.unwrap_or(whole);
        ((x + least.0, y + least.1), (x + most.0, y + most.1))
    }

    fn shares_surface(&self, other: &Self) -> bool {
        self.surface().is_some() && self.surface() == other.surface()
    }

    /// The depths of two parts, if they are levels of one LDtk world.
    fn depths_in_one_world(&self, other: &Self) -> Option<(i64, i64)> {
        let (a, b) = (self.surface()?, other.surface()?);
        a.depth.zip(b.depth).filter(|_| (a.file, a.world) == (b.file, b.world))
    }

    /// How two parts lie to each other in their editor, if they are on one surface.
    pub fn contact(&self, other: &Self) -> Option<Contact> {
        self.shares_surface(other).then(|| contact(self.extent(), other.extent()))
    }

    /// Whether a point, in this part's own rooms, lies in another part.
    pub fn borders_on(&self, other: &Self, (x, y): Point) -> bool {
        let (least, most) = other.extent();
        self.shares_surface(other)
            && (least.0..most.0).contains(&(self.exact.0 + x))
            && (least.1..most.1).contains(&(self.exact.1 + y))
    }

    /// The number in the assembly of one of its own rooms. `cols` is the assembly's width.
    pub fn in_assembly(&self, room: usize, cols: usize) -> usize {
        (self.first.0 + room / self.marked.cols) * cols + self.first.1 + room % self.marked.cols
    }
}

impl Assembly {
    pub fn single(marked: MarkedLevel) -> Self {
        let MarkedLevel { site, rows, cols, .. } = marked;
        let (name, title) = (marked.name.clone(), marked.title.clone());
        let parts = vec![AssemblyPart::new(marked)];
        Self { name, site, title, rows, cols, parts, ..Self::default() }
    }

    /// Lays out the levels of each surface as their editor has them, and each surface below the one
    /// before it, with a row of wall between. A level on no surface is laid like a surface of its
    /// own.
    pub fn world(
        name: String,
        site: Site,
        levels: Vec<MarkedLevel>,
        limits: Limits,
        catalog: &Catalog,
    ) -> Result<Self, Diagnostic> {
        let title = format!("the world {}", quoted(&name));
        let mut parts: Vec<AssemblyPart> = levels.into_iter().map(AssemblyPart::new).collect();
        let (mut rows, mut cols) = (0_i64, 0_i64);
        for first in 0..parts.len() {
            let shares_surface = |i: &usize| *i == first || parts[*i].shares_surface(&parts[first]);
            if (0..first).any(|i| shares_surface(&i)) {
                continue;
            }
            let members: Vec<usize> = (first..parts.len()).filter(shares_surface).collect();
            let mut least = (0, 0);
            for &i in &members[1..] {
                parts[i].exact = offset(&parts[i].marked, &parts[first].marked)?;
                let (x, y) = nearest_rooms(parts[i].exact);
                least = (least.0.min(x), least.1.min(y));
            }
            let top = if first == 0 { 0 } else { rows + 1 };
            for &i in &members {
                let (x, y) = nearest_rooms(parts[i].exact);
                let (row, col) = (top + y - least.1, x - least.0);
                rows = rows.max(row + parts[i].marked.rows as i64);
                cols = cols.max(col + parts[i].marked.cols as i64);
                parts[i].first = (row as usize, col as usize);
            }
            let side = |side: i64| usize::try_from(side).unwrap_or(usize::MAX);
            validate::sides(side(rows), side(cols), limits)
                .map_err(|error| site.mistake(error).inside(&title).help(advice(error)))?;
        }
        number_floors(&mut parts);
        let gaps = gaps_between_floors(&parts, catalog);
        for (index, part) in parts.iter_mut().enumerate() {
            if part.marked.world_place.has_local_ids {
                keep_ids_apart(&mut part.marked, index + 1);
            }
        }
        let (rows, cols) = (rows as usize, cols as usize);
        Ok(Self { name, site, title, rows, cols, parts, top: 0, is_world: true, gaps })
    }

    /// Tells it and its parts where they lie in the whole, in whose row `top` it begins.
    pub fn laid_at(mut self, top: usize) -> Self {
        for part in &mut self.parts {
            part.marked.in_whole = (top + part.first.0, part.first.1);
            let MarkedLevel { left_out, in_whole, .. } = &mut part.marked;
            left_out.iter_mut().for_each(|layer| layer.in_whole = *in_whole);
        }
        Self { top, ..self }
    }

    /// The part that holds a room, and the room's number in it. Where two do, it is one that has a
    /// mark there.
    pub fn part_at(&self, at: Pos) -> Option<(&MarkedLevel, usize)> {
        let holders: Vec<_> =
            self.parts.iter().filter_map(|part| Some((&part.marked, part.room(at)?))).collect();
        let has_mark = |(marked, room): &&(&MarkedLevel, usize)| {
            holders.len() == 1 || !marked.layers_at(*room).is_empty()
        };
        holders.iter().find(has_mark).or(holders.first()).copied()
    }
}

/// A level's `(x, y)` on its surface, in rooms from another's.
fn offset(level: &MarkedLevel, first: &MarkedLevel) -> Result<Point, Diagnostic> {
    let place = level.world_place;
    let other = first.world_place;
    let axes = place.axes.filter(|_| place.axes == other.axes).ok_or_else(|| {
        level.mistake(format!(
            "the parts of a world need rooms of one size and shape, and those of {} differ from \
             those of {}: change its grid, or leave it out with `except`",
            quoted(&level.name),
            quoted(&first.name)
        ))
    })?;
    Ok(screen_to_rooms((place.offset.0 - other.offset.0, place.offset.1 - other.offset.1), axes))
}

/// Each part is a floor of its own, in order, except that the levels of an LDtk world are one floor
/// for each depth, from the lowest up.
fn number_floors(parts: &mut [AssemblyPart]) {
    let mut floors = 0;
    let depth = |part: &AssemblyPart| part.surface().and_then(|surface| surface.depth);
    for levels in parts.chunk_by_mut(|a, b| a.depths_in_one_world(b).is_some()) {
        let mut depths: Vec<_> = levels.iter().map(depth).collect();
        sort(&mut depths);
        depths.dedup();
        for part in levels {
            part.floor = floors + depths.partition_point(|&other| other < depth(part));
        }
        floors += depths.len();
    }
}

/// The floors after which one seems to be missing, each with what shows it.
fn gaps_between_floors(parts: &[AssemblyPart], catalog: &Catalog) -> Vec<(usize, String)> {
    let mut floors: Vec<&AssemblyPart> = parts.iter().collect();
    sort_by_key(&mut floors, |part| part.floor);
    floors.dedup_by_key(|part| part.floor);
    let gap = |pair: &[&AssemblyPart]| Some((pair[0].floor, gap(pair[0], pair[1], catalog)?));
    floors.windows(2).filter_map(gap).collect()
}

fn gap(from: &AssemblyPart, to: &AssemblyPart, catalog: &Catalog) -> Option<String> {
    if let Some((from, to)) = from.depths_in_one_world(to) {
        return (to > from + 1).then(|| format!("no level of depth {} is read", from + 1));
    }
    let numbered = |part: &AssemblyPart| {
        numbers(&format!("{}/{}", part.marked.path.as_deref().unwrap_or(""), part.marked.name))
    };
    let differing = numbered(from).into_iter().zip(numbered(to)).find(|pair| pair.0 != pair.1);
    let (from, to) = (&from.marked.name, &to.marked.name);
    let mut between = catalog.levels.iter().skip_while(|level| !is_called(level, from));
    let is_left_out =
        |name: &str| catalog.left_out.iter().any(|level| is_called(&level.full_name, name));
    if let Some(next) = between.nth(1).filter(|next| !is_called(next, to) && is_left_out(next)) {
        return Some(format!("`except` leaves out {}", quoted(next)));
    }
    let (number, next) = differing?;
    (next > number + 1).then(|| {
        format!("no part between {} and {} is numbered {}", quoted(from), quoted(to), number + 1)
    })
}

/// Makes the ids of a level's objects, and its references to them, differ from those of other
/// parts.
fn keep_ids_apart(level: &mut MarkedLevel, part: usize) {
    for mark in &mut level.marks {
        let targets = mark.properties.iter_mut().flat_map(|property| &mut property.targets);
        mark.id.iter_mut().chain(targets).for_each(|id| id.part = part);
    }
}
