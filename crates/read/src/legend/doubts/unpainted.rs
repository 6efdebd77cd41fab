//! Doubts about the rooms in which nothing was drawn.

use dungeon_blueprint::placed::Placed;

use super::list::Doubts;
use super::reach::only;
use super::reading::Reading;
use crate::legend::matching::Width;
use crate::legend::meaning::Meaning;
use crate::marks::assembly::AssemblyPart;
use crate::marks::mark::Mark;

/// Doubts the rooms without a tile, if the level paints its floor. It does so if floor is painted
/// under the start or beside it, or in most of the open rooms.
pub(super) fn find(reading: Reading<'_>, doubts: &mut Doubts<'_>) {
    let Reading { level, rooms, draft, .. } = reading;
    let empty = reading.matcher.empty().ok().flatten();
    let may_leave_rooms = |part: &AssemblyPart| match &part.marked.layers[..] {
        [layer] => layer.conventions.empty_is_floor && !layer.conventions.is_drawn,
        layers => !layers.is_empty(),
    };
    if empty.as_ref().is_some_and(|meaning| !meaning.wall)
        || !level.parts.iter().any(may_leave_rooms)
    {
        return;
    }
    let start = draft.start.filter(|start| start.0 < level.rows && start.1 < level.cols);
    let start = start.map_or(usize::MAX / 2, |(row, col)| row * level.cols + col);
    let is_painted = &mut vec![false; rooms.len()][..];
    let mut floor = 0;
    let mut is_start_on_floor = false;
    for (part, meanings) in level.parts.iter().zip(&reading.draft.meanings) {
        let is_floor: Vec<bool> =
            meanings.iter().map(|meaning| meaning.arm.is_some() && !meaning.matters()).collect();
        let layers = &part.marked.layers;
        let floor_on = |layer: &usize| {
            layers[*layer].placed.iter().filter(|placed| is_floor[placed.1 as usize]).count()
        };
        let ground =
            if layers.len() > 1 { (0..layers.len()).rev().max_by_key(floor_on) } else { Some(0) };
        // Off the ground, decoration and what is picked up are no floor.
        let lies_on_top = |(mark, meaning): (&Mark, &Meaning)| {
            let is_wide = |arm| {
                let subject = reading.matcher.subject(mark, &layers[mark.layer]);
                reading.matcher.pattern_width(arm, &subject) >= Some(Width::Layer(0))
            };
            let is_item = |mechanic: &Placed| matches!(mechanic, Placed::Item(..));
            Some(mark.layer) != ground
                && (meaning.loot > 0
                    || meaning.first_effect() > 0
                    || meaning.mechanics.iter().any(is_item)
                    || (!meaning.matters() && meaning.arm.is_some_and(is_wide)))
        };
        let is_on_top: Vec<bool> =
            part.marked.marks.iter().zip(meanings).map(lies_on_top).collect();
        for layer in layers {
            for (room, mark) in &layer.placed {
                let room = part.in_assembly(*room as usize, level.cols);
                let meaning = &meanings[*mark as usize];
                if is_floor[*mark as usize] {
                    floor += usize::from(!is_painted[room]);
                    is_start_on_floor |=
                        room.abs_diff(start) <= 1 || room.abs_diff(start) == level.cols;
                }
                is_start_on_floor |=
                    room == start && meaning.arm.is_some() && !meaning.start && !meaning.wall;
                is_painted[room] |= !is_on_top[*mark as usize]
                    && (meaning.arm.is_some() || !layer.conventions.has_ids_by_layer);
            }
        }
    }
    if floor == 0 && !is_start_on_floor {
        return;
    }
    let is_bare = |&index: &usize| {
        let room = &rooms[index];
        let is_exit = room.exit || draft.exits.contains(&(index / level.cols, index % level.cols));
        !(is_painted[index] || room.wall || room.open || is_exit || index == start)
    };
    let bare: Vec<_> = (0..rooms.len()).filter(is_bare).map(only).collect();
    if is_start_on_floor || floor >= bare.len() {
        let why = match empty {
            None => {
                "in a level that paints its floor: paint it, or add the arm `empty => wall` or `empty => 0`"
            }
            Some(_) => {
                "which only something on top of it keeps from being `empty`: paint it, or add `open` to that thing's arm"
            }
        };
        doubts.rooms(&bare, None, "an unpainted room", why);
    }
}
