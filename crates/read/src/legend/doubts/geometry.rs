//! Doubts about what an editor draws and a grid of rooms cannot hold.

use std::ops::Range;

use dungeon_level::Moves;

use super::footprint::{footprint, leaks, only, sticks_out};
use super::list::Doubts;
use super::reading::Reading;
use crate::diagnostic::doubt::Allowance;
use crate::diagnostic::phrases::quoted;
use crate::legend::meaning::Meaning;
use crate::legend::objects::covered;
use crate::marks::assembly::AssemblyPart;
use crate::marks::mark::Role;
use crate::marks::object::{Area, Object, bounds, settle};
use crate::marks::world_place::Contact;

pub(super) fn find(reading: Reading<'_>, doubts: &mut Doubts<'_>) {
    for (index, part) in reading.level.parts.iter().enumerate() {
        if !part.marked.objects.is_empty() {
            objects(reading, index, doubts);
        }
        cut_off_tiles(reading, part, doubts);
        if part.marked.marks.iter().any(|mark| mark.overhang != (0, 0)) {
            large_tiles(reading, index, doubts);
        }
        let why = "which the level's edge cuts through, so a player may not fit: make the level a \
                   whole number of cells in size, or wall it";
        doubts.rooms(&slivers(reading, part), Some(Allowance::Slivers), "a sliver of a cell", why);
    }
    gaps(reading, doubts);
}

fn objects(reading: Reading<'_>, index: usize, doubts: &mut Doubts<'_>) {
    let part = &reading.level.parts[index];
    let marked = &part.marked;
    let cols = reading.level.cols;
    let marks = reading.marks_of(index);
    for object in
        marked.objects.iter().filter(|object| marked.marks[object.mark].role == Role::Object)
    {
        let mark = &marks[object.mark];
        let meaning = mark.meaning;
        let spot = marked.room_at(object.spot);
        let acts_on_its_area = !meaning.mechanics.is_empty() || meaning.each != 0;
        if spot.is_none()
            && (meaning.needs_its_spot()
                || (acts_on_its_area && covered(marked, object).is_empty()))
        {
            let message = "this object's centre is outside the level, so what it means there is cut off: move it in";
            doubts.whole(mark, Some(Allowance::CutOff), message.to_owned());
        }
        if !meaning.hinders() || (is_within_one_room(object) && spot.is_some()) {
            continue;
        }
        let rooms = footprint(reading, part, object);
        if meaning.wall || meaning.blocks || meaning.effect >= 0 {
            let held = if meaning.wall || meaning.blocks { &[] } else { &rooms[..] };
            let why = "which is thinner than a room, and leaves this one open: make it cover the \
                       centres of the rooms that it runs through";
            doubts.rooms(
                &leaks(reading, part, object, held),
                Some(Allowance::ThinWalls),
                &mark.name(),
                why,
            );
        }
        if let Some(spot) = spot.filter(|_| meaning.effect < 0 && !meaning.wall) {
            let spot = part.in_assembly(spot, cols);
            let all = [&rooms[..], &leaks(reading, part, object, &rooms)].concat();
            let around = |run: Range<usize>| {
                [run.start..run.end.min(spot), run.start.max(spot + 1)..run.end]
            };
            let others: Vec<_> =
                all.into_iter().flat_map(around).filter(|run| !run.is_empty()).collect();
            let why = match object.area {
                Area::Unknown(..) => {
                    "which hurts only in the room under its centre: draw it as a rectangle or a polygon, and write `each(..)`"
                }
                _ => {
                    "which hurts only in the room under its centre: write `each(..)` if it hurts in every room, or `once(..)` if it is one foe"
                }
            };
            doubts.rooms(&others, Some(Allowance::WideObjects), &mark.name(), why);
        }
        if reading.level.is_world && sticks_out(part, object) {
            let is_beyond = |room: &usize| part.room((room / cols, room % cols)).is_none();
            let beyond: Vec<_> = rooms.into_iter().flatten().filter(is_beyond).map(only).collect();
            let why = format!(
                "which hangs over from the part {}, and does not count here: end it at the edge, \
                 and put the rest in this part",
                quoted(&marked.name)
            );
            doubts.rooms(&beyond, Some(Allowance::Seams), &mark.name(), &why);
        }
    }
}

/// Doubts the rooms into which the collision shape of a large tile reaches.
fn large_tiles(reading: Reading<'_>, index: usize, doubts: &mut Doubts<'_>) {
    let part = &reading.level.parts[index];
    let marks = reading.marks_of(index);
    for &(room, mark) in part.marked.layers.iter().flat_map(|layer| &layer.placed) {
        let mark = &marks[mark as usize];
        let (up, right) = mark.mark.overhang;
        if (up, right) == (0, 0) || !mark.meaning.hinders() {
            continue;
        }
        let (row, col) = part.marked.pos(room as usize);
        let run = |over: usize| {
            let first = part.in_assembly(over * part.marked.cols + col, reading.level.cols);
            first + usize::from(over == row)..first + (right + 1).min(part.marked.cols - col)
        };
        let runs: Vec<_> = (row.saturating_sub(up)..=row).map(run).collect();
        let why = "whose collision shape reaches beyond its cell: paint the other rooms too";
        doubts.rooms(&runs, Some(Allowance::WideObjects), &mark.name(), why);
    }
}

fn is_within_one_room(object: &Object) -> bool {
    bounds(object.area.outline()).is_none_or(|(least, most)| {
        most.0 <= least.0.floor() + 1.0 && most.1 <= least.1.floor() + 1.0
    })
}

/// Doubts a part if its layer's offset has moved a tile that affects play out of it.
fn cut_off_tiles(reading: Reading<'_>, part: &AssemblyPart, doubts: &mut Doubts<'_>) {
    let marked = &part.marked;
    let matters = |meaning: Option<Meaning>| meaning.is_some_and(|meaning| meaning.matters());
    let is_lost = |mark: &&_| reading.matcher.mark(mark, marked.layer_of(mark)).is_ok_and(matters);
    if let Some(lost) = marked.cut_off.iter().find(is_lost) {
        let error = marked.mistake(format!(
            "tiles of layer {} that mean something lie outside the level, and are cut off: take \
             back the layer's offset, or erase them",
            quoted(&marked.layer_of(lost).names[0])
        ));
        doubts.list.push(error.into_doubt(Some(Allowance::CutOff)));
    }
}

/// The open rooms that the edge of a part cuts through, where no other part goes on.
fn slivers(reading: Reading<'_>, part: &AssemblyPart) -> Vec<Range<usize>> {
    let marked = &part.marked;
    let Some(((left, top), (right, bottom))) = marked.world_place.edges else { return Vec::new() };
    let mut cut = Vec::new();
    // Each room, with a point just past the edge.
    for col in settle(right - left) as usize..marked.cols {
        cut.extend(
            (0..marked.rows)
                .map(|row| (row * marked.cols + col, (right + 1e-3, row as f64 + 1e-3))),
        );
    }
    for row in settle(bottom - top) as usize..marked.rows {
        cut.extend(
            (0..marked.cols)
                .map(|col| (row * marked.cols + col, (col as f64 + 1e-3, bottom + 1e-3))),
        );
    }
    cut.retain(|&(_, beyond)| {
        !reading.level.parts.iter().any(|other| part.borders_on(other, beyond))
    });
    let rooms = cut.iter().map(|&(room, _)| part.in_assembly(room, reading.level.cols));
    rooms.filter(|&room| !reading.rooms[room].is_wall()).map(only).collect()
}

/// Doubts the rooms where a player can walk between two parts that do not touch in the editor,
/// because rounding to whole rooms has closed the gap.
fn gaps(reading: Reading<'_>, doubts: &mut Doubts<'_>) {
    let Some(grid) = reading.grid else { return };
    let level = reading.level;
    let steps: &[(usize, isize)] = match reading.settings.moves() {
        Moves::EightWay => &[(0, 1), (1, 0), (1, 1), (1, -1)],
        _ => &[(0, 1), (1, 0)],
    };
    for room in 0..reading.rooms.len() {
        let Some(part) = grid.open_part(room) else { continue };
        for &(down, right) in steps {
            let (row, col) =
                (room / level.cols + down, (room % level.cols).wrapping_add_signed(right));
            if row < level.rows
                && col < level.cols
                && let Some(other) = grid.open_part(row * level.cols + col)
                && !std::ptr::eq(part, other)
                && part.contact(other) == Some(Contact::Gap)
            {
                let has_start =
                    reading.draft.start.is_some_and(|start| other.room(start).is_some());
                let far_side = if has_start { room } else { row * level.cols + col };
                let thing = format!(
                    "the seam of {} and {}",
                    quoted(&part.marked.name),
                    quoted(&other.marked.name)
                );
                let why = "where they are less than a room apart or meet only at a corner: move them \
                           together, or a whole room apart";
                doubts.rooms(&[only(far_side)], Some(Allowance::Seams), &thing, why);
            }
        }
    }
}
