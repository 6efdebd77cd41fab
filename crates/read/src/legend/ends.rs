//! Makes a draft of a level's rooms, and finds its start and exits.

use std::collections::HashSet;
use std::sync::Arc;

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::placed::Mechanics;
use dungeon_level::{Moves, Pos, WALL};

use super::draft::{Draft, Misfit, Origin};
use super::joining::beside;
use super::meaning::Meaning;
use super::room_sum::RoomSum;
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::phrases::quoted;
use crate::marks::assembly::{Assembly, AssemblyPart};
use crate::marks::level::MarkedLevel;
use crate::marks::mark::{Mark, may_be_a_tile_id};
use crate::marks::vocabulary::BUILT_IN;
use crate::settings::Settings;

const EXPORTED_LAYER: &str = "the table has tile ids and empty cells, as one layer of a map has: if \
                              there are other layers, read them all as one level with `stack`";

pub fn draft(
    level: Arc<Assembly>,
    rooms: &[RoomSum],
    meanings: Vec<Vec<Meaning>>,
    mechanics: Mechanics,
    settings: &Settings,
    mistakes: &mut Mistakes,
) -> Draft {
    let pos = |room: usize| (room / level.cols, room % level.cols);
    let mut starts = Vec::new();
    let mut exits = Vec::new();
    for (index, room) in rooms.iter().enumerate() {
        if room.start {
            starts.push(pos(index));
        }
        if room.exit {
            exits.push(pos(index));
        }
    }
    if exits.iter().any(|at| rooms[at.0 * level.cols + at.1].is_wall()) {
        exits = without_walls_beside_doorways(exits, rooms, level.cols);
    }
    let is_export = is_one_exported_layer(&level.parts[0].marked, &meanings[0]);
    let doubt = match level.parts[0].marked.misread_line() {
        none if none.is_empty() && is_export => EXPORTED_LAYER.to_owned(),
        line => line,
    };
    let is_editor = level.parts.iter().any(|part| part.marked.is_from_editor());
    // Corners stand in only in a table of numbers and in a level that is written in the call.
    // Elsewhere a level without either end has lost both.
    let is_word = |mark: &Mark| {
        mark.words.iter().any(|word| !BUILT_IN.contains(&word.to_uppercase().as_str()))
    };
    let is_of_words = |marked: &MarkedLevel| {
        let is_plain = |mark: &Mark| mark.number.is_none();
        marked.doubts.is_empty()
            && marked.marks.iter().all(is_plain)
            && marked.marks.iter().any(is_word)
    };
    let is_map_file = |AssemblyPart { marked, .. }: &AssemblyPart| {
        marked.path.is_some() && (marked.is_drawn() || is_of_words(marked))
    };
    let arms = &settings.legend().arms;
    let has_marked_ends = is_editor
        || is_export
        || level.is_world
        || !starts.is_empty()
        || !exits.is_empty()
        || level.parts.iter().any(is_map_file)
        || arms.iter().any(|arm| arm.meanings.start || arm.meanings.exit)
        || (settings.has_own_rules() && rooms[0].wall);
    if !has_marked_ends {
        starts = vec![(0, 0)];
        exits = vec![pos(rooms.len() - 1)];
    }
    let subject = if level.name.is_empty() {
        "the level".to_owned()
    } else {
        format!("level {}", quoted(&level.name))
    };
    let how = |mark: char, meaning: &str| {
        let arm = format!("a mark that the legend reads as `{meaning}`");
        if is_editor && !settings.layers.is_unset() {
            format!("place {arm} on a layer that `layers` lists")
        } else if is_editor {
            format!("place {arm}")
        } else {
            format!("put `{mark}` or {arm} in a room")
        }
    };
    let (blueprint, misfits) = columns(rooms, level.cols, settings);
    let (name, start) = (level.name.clone(), starts.first().copied());
    let blueprint = Blueprint { name, start, exits, mechanics, ..blueprint };
    let draft = Draft::new(blueprint, misfits, Origin::Marked(level), settings);

    let of_start = match starts[..] {
        _ if !settings.start.is_unset() => None,
        [] => Some(draft.mistake(format!(
            "{subject} has no start: {}, or add `start = (row, col)`",
            how('S', "start")
        ))),
        [_] => None,
        [first, second, ..] => {
            let message = format!(
                "{subject} has {} starts, the first two at {first:?} and {second:?}: keep one, or \
                 choose with `start = (row, col)`",
                starts.len()
            );
            Some(draft.mistake_at(second, message))
        }
    };
    mistakes.push_some(of_start.map(|mistake| mistake.help(doubt)));
    if draft.exits.is_empty() && settings.exits.is_unset() && !settings.has_own_rules() {
        mistakes.push(draft.mistake(format!(
            "{subject} has no exit: {}, or add `exits = [(row, col)]`",
            how('E', "exit")
        )));
    }
    Draft { has_marked_ends, meanings, ..draft }
}

/// An exit zone may be wider than its doorway. Its rooms in the wall are no exits, if the zone has one
/// outside the wall.
fn without_walls_beside_doorways(mut exits: Vec<Pos>, rooms: &[RoomSum], cols: usize) -> Vec<Pos> {
    let is_wall = |at: &Pos| rooms[at.0 * cols + at.1].is_wall();
    let mut buried: HashSet<Pos> = exits.iter().copied().filter(is_wall).collect();
    let mut zone: Vec<Pos> = exits.iter().copied().filter(|at| !is_wall(at)).collect();
    while let Some(at) = zone.pop() {
        zone.extend(beside(at).into_iter().filter(|next| buried.remove(next)));
    }
    exits.retain(|at| !is_wall(at) || buried.contains(at));
    exits
}

/// Whether a level is one table file of tile ids with empty cells, which Tiled writes as -1.
fn is_one_exported_layer(marked: &MarkedLevel, meanings: &[Meaning]) -> bool {
    let [layer] = &marked.layers[..] else { return false };
    let is_empty_cell = |(mark, meaning): (&Mark, &Meaning)| {
        mark.number == Some(-1) && meaning.first_effect() != -1
    };
    let has_gaps =
        layer.conventions.empty_is_floor && layer.placed.len() < marked.rows * marked.cols;
    marked.path.is_some()
        && layer.conventions.has_cells
        && (has_gaps || marked.marks.iter().zip(meanings).any(is_empty_cell))
        && marked.marks.iter().all(|mark| mark.number.is_none_or(may_be_a_tile_id))
}

/// Splits the rooms into effects, tags and loot. A wall has neither an effect nor loot.
fn columns(rooms: &[RoomSum], cols: usize, settings: &Settings) -> (Blueprint, Vec<(Pos, Misfit)>) {
    let mut effects = vec![0; rooms.len()];
    let mut tags = vec![0; rooms.len()];
    let mut loot = vec![0; rooms.len()];
    let mut misfits = Vec::new();
    let mut has_loot = false;
    // This runs for each room of each level in the unoptimised macro, so it counts over slices.
    let (effect_of, tag_of, loot_of) = (&mut effects[..], &mut tags[..], &mut loot[..]);
    let mut i = 0;
    while i < rooms.len() {
        let room = &rooms[i];
        tag_of[i] = if let Some((_, tag)) = room.tag { tag } else { 0 };
        if room.wall && !room.open {
            effect_of[i] = WALL;
        } else {
            if room.effect > WALL as i128 && room.effect <= i32::MAX as i128 {
                effect_of[i] = room.effect as i32;
            } else {
                misfits.push(((i / cols, i % cols), Misfit::Effect(room.effect.to_string())));
            }
            if room.loot >= 0 && room.loot <= u32::MAX as i128 {
                loot_of[i] = room.loot as u32;
                has_loot = has_loot || room.loot > 0;
            } else {
                misfits.push(((i / cols, i % cols), Misfit::Loot(room.loot.to_string())));
            }
        }
        i += 1;
    }
    // A level without loot keeps its zeros only if the legend has loot and moves are `right_down`,
    // since one legend may also serve levels with other moves.
    let wants_loot = settings.legend().has_loot() && settings.moves() == Moves::RightDown;
    if !has_loot && !wants_loot {
        loot.clear();
    }
    (Blueprint { cols, effects, tags, loot, ..Blueprint::default() }, misfits)
}
