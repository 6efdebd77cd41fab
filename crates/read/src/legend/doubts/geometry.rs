//! Doubts about what an editor draws and a grid of rooms cannot hold. A thing is wherever it reaches.

use std::ops::Range;

use dungeon_blueprint::placed::Placed;
use dungeon_level::Moves;

use super::list::Doubts;
use super::reach::{MarkPlace, only, places};
use super::reading::{ReadMark, Reading};
use crate::diagnostic::doubt::{Allowance, Spread};
use crate::diagnostic::phrases::quoted;
use crate::legend::meaning::Meaning;
use crate::legend::objects::{covered, is_frame};
use crate::marks::assembly::AssemblyPart;
use crate::marks::mark::Role;
use crate::marks::object::bounds;
use crate::marks::touch::{CLEARANCE, stays_in_its_cell};
use crate::marks::world_place::Contact;

pub(super) fn find<'a>(reading: Reading<'a>, doubts: &mut Doubts<'a>) {
    let marks = reading.marks;
    let has_required = marks.iter().any(|read| read.meaning.mechanics.contains(&Placed::Required));
    // Most of what helps a player does no harm if it is met a room sooner.
    let can_harm = |meaning: &Meaning| {
        meaning.hinders()
            || (meaning.exit && has_required)
            || (meaning.first_effect() > 0 && !reading.settings.max_hp.is_unset())
    };
    for of_part in marks.chunk_by(|a, b| a.part == b.part) {
        let overhangs = |read: &ReadMark<'_>| {
            !read.mark.outlines.iter().all(|corners| stays_in_its_cell(corners))
        };
        let mut is_wanted: Vec<bool> =
            of_part.iter().map(|read| can_harm(read.meaning) && overhangs(read)).collect();
        of_part[0].marked.objects.iter().for_each(|object| is_wanted[object.mark] = true);
        for place in places(reading, &of_part[0], &is_wanted) {
            let read = &of_part[place.mark];
            let meaning = read.meaning;
            let held = held(reading, read, &place);
            let is_lost =
                meaning.needs_its_spot() || (held.is_empty() && meaning.matters() && !meaning.wall);
            if place.room.is_none() && read.mark.role == Role::Object && is_lost {
                let message = "this object's centre is outside the level, so what it means there is cut off: move it in";
                doubts.whole(read, Some(Allowance::CutOff), message.to_owned());
            }
            if can_harm(meaning) {
                overreach(reading, read, &place, held, doubts);
            }
        }
    }
    for part in &reading.level.parts {
        cut_off_tiles(reading, part, doubts);
        let why = "which the level's edge cuts through, so a player may not fit: make the level a \
                   whole number of cells in size, or wall it";
        doubts.rooms(&slivers(reading, part), Some(Allowance::Slivers), "a sliver of a cell", why);
    }
    gaps(reading, doubts);
}

/// Whether a mark hurts, heals or flips a switch only in the room under its centre.
fn acts_in_one_room(meaning: &Meaning) -> bool {
    let is_switch = |placed: &Placed| matches!(placed, Placed::Switch(_));
    !meaning.wall && (meaning.effect != 0 || meaning.mechanics.iter().any(is_switch))
}

/// The rooms in which all of a mark's meaning holds.
fn held(reading: Reading<'_>, read: &ReadMark<'_>, place: &MarkPlace<'_>) -> Vec<Range<usize>> {
    let (top, left) = reading.level.parts[read.part].first;
    let in_level = |(row, run): (usize, Range<usize>)| {
        let first = (top + row) * reading.level.cols + left;
        first + run.start..first + run.end
    };
    match place.object {
        Some(object) if read.meaning.wall && is_frame(read.marked, object) => Vec::new(),
        Some(object) if !acts_in_one_room(read.meaning) => {
            covered(read.marked, object).into_iter().map(in_level).collect()
        }
        _ => Vec::from_iter(place.room.map(only)),
    }
}

/// Doubts the rooms that a mark reaches without counting in them.
fn overreach(
    reading: Reading<'_>,
    read: &ReadMark<'_>,
    place: &MarkPlace<'_>,
    held: Vec<Range<usize>>,
    doubts: &mut Doubts<'_>,
) {
    const OFF_GRID: &str = "which reaches into the player's way without holding this room's centre: snap it to the grid";
    const TILE: &str = "which reaches beyond its cell: paint the other rooms too, or give it a collision shape within the cell";
    const WIDE: &str = "which acts only in the room under its centre: fit it into that room, or write `each(..)` for a hazard that hurts in every room";
    let Reading { level, rooms, .. } = reading;
    let Meaning { wall, each, effect, exit, ref mechanics, .. } = *read.meaning;
    let from = held.first().map(|run| run.start);
    let mut beyond = place.reach_beyond(reading, held);
    if wall {
        let is_floor = |&room: &usize| !rooms[room].wall && !rooms[room].open;
        beyond = beyond.into_iter().flatten().filter(is_floor).map(only).collect();
    }
    let is_inside = |run: &Range<usize>| {
        level.parts[read.part].room((run.start / level.cols, run.start % level.cols)).is_some()
    };
    let (inside, outside): (Vec<_>, Vec<_>) = beyond.into_iter().partition(is_inside);
    let why = format!(
        "which hangs over from the part {}, and does not count here: end it at the edge, and put the rest in this part",
        quoted(&read.marked.name)
    );
    doubts.rooms(&outside, Some(Allowance::Seams), &read.name(), &why);

    let extent = place.object.and_then(|object| bounds(object.area.outline()));
    let is_small =
        extent.is_some_and(|(least, most)| (most.0 - least.0).max(most.1 - least.1) <= 1.5);
    let is_lock_or_foe = extent.is_some()
        && !wall
        && !exit
        && each == 0
        && (effect == 0 || (effect < 0 && is_small))
        && mechanics.iter().all(|mechanic| mechanic.is_lock() || !mechanic.can_hinder());
    let is_wide = place.object.is_none() || acts_in_one_room(read.meaning);
    let allowance = Some(if is_wide { Allowance::WideObjects } else { Allowance::ThinWalls });
    if let Some(from) = from.filter(|_| is_lock_or_foe && !inside.is_empty()) {
        let why = "which may be met here already, since it reaches into the player's way: snap it to the grid";
        let doubt = doubts.about(allowance, &read.name(), why);
        doubt.spreads.extend(inside.iter().map(|run| Spread { from, run: run.clone(), effect }));
        return doubt.runs.extend(inside);
    }
    let why = place.object.map_or(TILE, |_| if is_wide { WIDE } else { OFF_GRID });
    doubts.rooms(&inside, allowance, &read.name(), why);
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

/// The open rooms in which the edge of a part would touch a player, where no other part goes on.
fn slivers(reading: Reading<'_>, part: &AssemblyPart) -> Vec<Range<usize>> {
    let marked = &part.marked;
    let Some(((left, top), (right, bottom))) = marked.world_place.edges else { return Vec::new() };
    let mut cut = Vec::new();
    // Each room, with a point just past the edge.
    for col in (right - left + CLEARANCE) as usize..marked.cols {
        let beyond = |row| (row * marked.cols + col, (right + 1e-3, row as f64 + 1e-3));
        cut.extend((0..marked.rows).map(beyond));
    }
    for row in (bottom - top + CLEARANCE) as usize..marked.rows {
        let beyond = |col| (row * marked.cols + col, (col as f64 + 1e-3, bottom + 1e-3));
        cut.extend((0..marked.cols).map(beyond));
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
