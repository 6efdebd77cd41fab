//! A level as the parts that it is made of. All but a world have one.

use dungeon_core::__private::validate;
use dungeon_core::{Limits, Pos};

use super::level::{MarkedLevel, WorldPlace};
use super::object::nearest_rooms;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::phrases::{advice, quoted};
use crate::diagnostic::site::Site;

pub struct Assembly {
    pub name: String,
    pub site: Site,
    /// How messages name it.
    pub title: String,
    pub rows: usize,
    pub cols: usize,
    /// Each with its first room.
    pub parts: Vec<(Pos, MarkedLevel)>,
    pub is_world: bool,
}

impl Assembly {
    pub fn single(marked: MarkedLevel) -> Self {
        let name = marked.name.clone();
        let title = marked.title.clone();
        Self {
            name,
            site: marked.site,
            title,
            rows: marked.rows,
            cols: marked.cols,
            parts: vec![((0, 0), marked)],
            is_world: false,
        }
    }

    /// Lays each floor below the last, with a row of wall between.
    pub fn world(
        name: String,
        site: Site,
        mut parts: Vec<MarkedLevel>,
        limits: Limits,
    ) -> Result<Self, Diagnostic> {
        let title = format!("the world {}", quoted(&name));
        let mut places = vec![None; parts.len()];
        let mut rows = 0_i64;
        let mut cols = 0;
        while let Some(first) = places.iter().position(Option::is_none) {
            let floor = parts[first].world_place.floor;
            let members: Vec<usize> = (first..parts.len())
                .filter(|&i| i == first || (floor.is_some() && parts[i].world_place.floor == floor))
                .collect();
            let mut corners = Vec::new();
            for &i in &members {
                corners.push(if members.len() == 1 {
                    (0, 0)
                } else {
                    corner(&parts[i], &parts[first])?
                });
            }
            let least = corners
                .iter()
                .fold((i64::MAX, i64::MAX), |least, at| (least.0.min(at.0), least.1.min(at.1)));
            let top = if first == 0 { 0 } else { rows + 1 };
            for (&i, (x, y)) in members.iter().zip(corners) {
                let (row, col) = (top + y - least.1, x - least.0);
                (rows, cols) =
                    (rows.max(row + parts[i].rows as i64), cols.max(col + parts[i].cols as i64));
                places[i] = Some((row as usize, col as usize));
            }
            let side = |side: i64| usize::try_from(side).unwrap_or(usize::MAX);
            validate::sides(side(rows), side(cols), limits)
                .map_err(|error| site.mistake(error).inside(&title).help(advice(error)))?;
        }
        for (number, part) in
            parts.iter_mut().enumerate().filter(|part| part.1.world_place.has_local_ids)
        {
            for mark in &mut part.marks {
                if let Some(id) = &mut mark.id {
                    id.part = number + 1;
                }
                for property in &mut mark.properties {
                    for id in &mut property.targets {
                        id.part = number + 1;
                    }
                }
            }
        }
        let parts = places.into_iter().flatten().zip(parts).collect();
        let world = Self {
            name,
            site,
            title,
            rows: rows as usize,
            cols: cols as usize,
            parts,
            is_world: true,
        };
        world.check_overlaps().map(|()| world)
    }

    fn check_overlaps(&self) -> Result<(), Diagnostic> {
        let mut owners = vec![usize::MAX; self.rows * self.cols];
        for (i, (first, part)) in self.parts.iter().enumerate() {
            for row in first.0..first.0 + part.rows {
                let rooms = &mut owners[row * self.cols + first.1..][..part.cols];
                if let Some(&other) = rooms.iter().find(|&&owner| owner != usize::MAX) {
                    let own = quoted(&part.name);
                    let other = quoted(&self.parts[other].1.name);
                    return Err(part.mistake(format!("the parts {own} and {other} overlap, so their rooms cannot be told apart: move one")));
                }
                rooms.fill(i);
            }
        }
        Ok(())
    }

    /// The part that holds a room, and the room's number in it.
    pub fn part_at(&self, (row, col): Pos) -> Option<(&MarkedLevel, usize)> {
        self.parts.iter().find_map(|(first, part)| {
            let (row, col) = (row.wrapping_sub(first.0), col.wrapping_sub(first.1));
            (row < part.rows && col < part.cols).then(|| (part, row * part.cols + col))
        })
    }
}

/// A part's `(x, y)` on its floor, in rooms from another's.
fn corner(part: &MarkedLevel, first: &MarkedLevel) -> Result<(i64, i64), Diagnostic> {
    let WorldPlace { offset, room_size, .. } = part.world_place;
    let size = room_size.filter(|_| room_size == first.world_place.room_size).ok_or_else(|| {
        part.mistake(format!("the parts of a world need upright rooms of one size, and those of {} are not: change its grid, or leave it out with `except`", quoted(&part.name)))
    })?;
    Ok(nearest_rooms((
        (offset.0 - first.world_place.offset.0) / size.0,
        (offset.1 - first.world_place.offset.1) / size.1,
    )))
}
