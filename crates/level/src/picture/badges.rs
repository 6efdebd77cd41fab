//! Mechanics and what is wrong with a level, as SVG.

use core::fmt::{self, Formatter};

use super::key::{CHANGED, FAR_END, KINDS, Symbol};
use super::labels::{NameLabel, Xml, lone_far_end};
use super::scale::{ALARM, INK, ROOM, Scale, VEIL};
use crate::grid::Pos;
use crate::mechanic::view::Mechanic;

/// The size of a badge that has a room to itself.
const LARGEST: f32 = 0.66;

#[inline]
pub fn centre((row, col): Pos) -> (f32, f32) {
    ((col * ROOM + ROOM / 2) as f32, (row * ROOM + ROOM / 2) as f32)
}

/// A badge for each mechanic, and for each far end that has no jump back.
#[inline]
pub fn badges(f: &mut Formatter<'_>, scale: &Scale<'_>) -> fmt::Result {
    let level = &scale.level;
    let table = level.data.table;
    for index in table.of_all_rooms() {
        let Some(mechanic) = Mechanic::read(table, index, level.data.cols) else { continue };
        let room = table.room(index);
        let at = (room / level.data.cols, room % level.data.cols);
        let label = NameLabel::of_mechanic(table, index, mechanic.sign());
        let records = table.of_room(room);
        let (place, size) = slot(at, index - records.start, records.len(), scale.effect(at) != 0);
        f.write_str("<g><title>")?;
        mechanic.describe(&mut Xml(f), table)?;
        f.write_str("</title>")?;
        if let Some(&(.., shape)) = KINDS.iter().find(|kind| kind.0 == mechanic.kind_sign()) {
            Symbol { shape, label, ink: INK }.draw(f, place, size * scale.enlargement())?;
        }
        f.write_str("</g>\n")?;
        if let Some(to) = lone_far_end(table, index) {
            let end = (to / level.data.cols, to % level.data.cols);
            let (x, y) = centre(end);
            let is_bare = table.of_room(to).is_empty() && level.effect(end) == Some(0);
            let (place, size) = if is_bare { ((x, y), LARGEST) } else { ((x - 6.0, y), 0.4) };
            Symbol { shape: FAR_END, label, ink: INK }.draw(
                f,
                place,
                size * scale.enlargement(),
            )?;
        }
    }
    Ok(())
}

/// The middle and the size of one of a room's `count` badges. They leave room for the room's number.
#[inline]
fn slot(at: Pos, index: usize, count: usize, has_number: bool) -> ((f32, f32), f32) {
    let per_row = if count <= 3 { count } else { (2 * count).isqrt() + 1 };
    let size = (1.0 / per_row as f32).min(if has_number { 0.4 } else { LARGEST });
    let side = size * ROOM as f32;
    let (x, y) = centre(at);
    let dx = ((index % per_row) as f32 - (per_row - 1) as f32 / 2.0) * side;
    let lowest = if has_number || count > per_row { (ROOM as f32 - side) / 2.0 } else { 0.0 };
    ((x + dx, y + lowest - (index / per_row) as f32 * side), size)
}

/// Veils what is out of reach, rings the room that the error is about, and crosses the rooms to change.
#[inline]
pub fn overlay(f: &mut Formatter<'_>, scale: &Scale<'_>) -> fmt::Result {
    let Some(overlay) = scale.overlay else { return Ok(()) };
    write!(f, r#"<path fill="{VEIL}" fill-opacity="0.55" shape-rendering="crispEdges" d=""#)?;
    for (at, &is_reached) in scale.level.places().zip(overlay.reached) {
        if !is_reached && scale.level.effect(at).is_some() {
            write!(f, "M{} {}h{ROOM}v{ROOM}h-{ROOM}z", at.1 * ROOM, at.0 * ROOM)?;
        }
    }
    f.write_str("\"/>\n")?;
    if let Some((x, y)) = overlay.blamed.map(centre) {
        let radius = 13.0 * scale.enlargement();
        write!(f, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="none" stroke="{ALARM}" "#)?;
        writeln!(f, r#"stroke-width="2"><title>the room of the error</title></circle>"#)?;
    }
    overlay.changed.iter().try_for_each(|&at| CHANGED.draw(f, centre(at), scale.enlargement()))
}
