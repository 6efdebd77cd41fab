//! Mechanics, the order of a route and what is wrong with a level, as SVG.

use core::fmt::{self, Formatter};

use super::key::Symbol;
use super::milestones;
use super::overlay::Overlay;
use super::scale::{self, ROOM, Scale};
use crate::grid::pos::Pos;
use crate::level::Level;
use crate::mechanic::view::Mechanic;

const MOST_MILESTONES: usize = 99;

#[inline]
pub fn centre((row, col): Pos) -> (usize, usize) {
    (col * ROOM + ROOM / 2, row * ROOM + ROOM / 2)
}

/// A badge for each mechanic. `describe` writes one as XML text, for a tooltip.
#[inline]
pub fn badges(
    f: &mut Formatter<'_>,
    level: &Level<'_>,
    scale: &Scale,
    describe: &dyn Fn(&mut Formatter<'_>, Mechanic<'_>) -> fmt::Result,
) -> fmt::Result {
    for at in level.places().take_while(|_| level.table.has_mechanics()) {
        let (x, y) = centre(at);
        let has_number = scale::shown_effect(level, at) != Some(0);
        for (i, mechanic) in level.mechanics(at).take(3).enumerate() {
            // A room's number stands in its middle, so its badges give way.
            let (dx, dy, size) = if has_number || i > 0 {
                (6.5 - 6.5 * i as f32, 6.5, 0.34)
            } else {
                (0.0, 0.0, 0.62)
            };
            f.write_str("<g><title>")?;
            describe(f, mechanic)?;
            f.write_str("</title>")?;
            Symbol::Badge(mechanic.sign()).draw(
                f,
                (x as f32 + dx, y as f32 + dy),
                size * scale.enlargement(),
            )?;
            f.write_str("</g>\n")?;
        }
    }
    Ok(())
}

/// Numbers the rooms that tell the route's order.
#[inline]
pub fn order(f: &mut Formatter<'_>, level: &Level<'_>, scale: &Scale) -> fmt::Result {
    let mut seen = [(0, 0); MOST_MILESTONES];
    for (i, at) in milestones::milestones(level).take(MOST_MILESTONES).enumerate() {
        let (x, y) = centre(at);
        let earlier = seen[..i].iter().filter(|&&other| other == at).count().min(2);
        let corner = (x as f32 - 6.5 + 6.5 * earlier as f32, y as f32 + 6.5);
        Symbol::Order(i + 1).draw(f, corner, 0.34 * scale.enlargement())?;
        seen[i] = at;
    }
    Ok(())
}

/// Veils what is out of reach, and crosses the rooms to change.
#[inline]
pub fn overlay(
    f: &mut Formatter<'_>,
    level: &Level<'_>,
    scale: &Scale,
    overlay: Overlay<'_>,
) -> fmt::Result {
    write!(
        f,
        r#"<path fill="{}" fill-opacity="0.55" shape-rendering="crispEdges" d=""#,
        scale::VEIL
    )?;
    for (at, _) in
        level.places().zip(overlay.reached).filter(|room| !room.1 && level.effect(room.0).is_some())
    {
        write!(f, "M{} {}h{ROOM}v{ROOM}h-{ROOM}z", at.1 * ROOM, at.0 * ROOM)?;
    }
    f.write_str("\"/>\n")?;
    let ring = |&at| {
        Symbol::Clear.draw(f, (centre(at).0 as f32, centre(at).1 as f32), scale.enlargement())
    };
    overlay.changed.iter().try_for_each(ring)
}
