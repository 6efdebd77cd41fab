//! Makes a draft of a marked level's rooms, and finds its start and exits.

use dungeon_core::__private::validate;
use dungeon_core::{Pos, WALL};

use super::rooms::RoomSum;
use crate::diagnostic::Mistakes;
use crate::draft::{Draft, Origin, placed, placed_or_corners};
use crate::marked::MarkedLevel;
use crate::settings::{Numbers, Settings};
use crate::words::quoted;

/// Stands for the start of a level that has none, so that no excerpt shows one.
const NOWHERE: Pos = (usize::MAX, usize::MAX);

/// `None` means that the level's start or exits hang on an option with a mistake.
pub fn draft(
    marked: MarkedLevel,
    rooms: Vec<RoomSum>,
    options: &Settings,
) -> Result<Option<Draft>, Mistakes> {
    let (mut tags, mut starts, mut exits) = (vec![0; rooms.len()], Vec::new(), Vec::new());
    let (all, slots, mut i) = (&rooms[..], &mut tags[..], 0);
    while i < all.len() {
        slots[i] = all[i].tag;
        if all[i].start {
            starts.push(marked.pos(i));
        }
        if all[i].exit {
            exits.push(marked.pos(i));
        }
        i += 1;
    }
    let (is_editor, cols) = (marked.is_from_editor(), marked.cols);
    if !is_editor && starts.is_empty() && exits.is_empty() {
        let ends = placed_or_corners(options, marked.pos(rooms.len() - 1));
        return Ok(Some(assemble(marked, &rooms, tags, ends, options)));
    }
    if !options.trusts(&["start", "exits"]) {
        return Ok(None);
    }

    let subject = if marked.name.is_empty() {
        "the level".to_owned()
    } else {
        format!("level {}", quoted(&marked.name))
    };
    let how = |mark: char, meaning: &str| {
        let arm = format!("a mark that the legend reads as `{meaning}`");
        if is_editor && options.layers.is_some() {
            format!("place {arm} on a layer that `layers` lists")
        } else if is_editor {
            format!("place {arm}")
        } else {
            format!("put `{mark}` or {arm} in a room")
        }
    };
    let (start, given_exits) = placed(options);
    starts = start.map_or(starts, |start| vec![start]);
    let ends = (starts.first().copied().unwrap_or(NOWHERE), given_exits.unwrap_or(exits));
    let draft = assemble(marked, &rooms, tags, ends, options);

    let mut mistakes = Mistakes::default();
    match starts[..] {
        [] => mistakes.push(draft.mistake(format!("{subject} has no start: {}, or add `start = (row, col)`", how('S', "start")))),
        [_] => {}
        [first, second, ..] => mistakes.push(draft.mistake_at(
            second,
            format!("{subject} has {} starts, the first two at {first:?} and {second:?}: keep one, or choose with `start = (row, col)`", starts.len()),
        )),
    }
    if draft.exits.is_empty() {
        mistakes.push(draft.mistake(format!(
            "{subject} has no exit: {}, or add `exits = [(row, col)]`",
            how('E', "exit")
        )));
    }
    let effects = draft.effects.rows.concat();
    let marked_start = starts.first().filter(|_| options.start.is_none());
    let start_error = marked_start
        .and_then(|&at| Some((at, validate::start(&effects, cols, at).err()?, "start")));
    let mut marked_exits = draft.exits.iter().filter(|_| options.exits.is_none());
    let exit_error =
        marked_exits.find_map(|&at| Some((at, validate::exit(&effects, cols, at).err()?, "exit")));
    for (at, error, meaning) in start_error.into_iter().chain(exit_error) {
        let help =
            format!("for a door set in a wall, give its mark the meaning `({meaning}, open)`");
        mistakes.push(draft.mistake_at(at, error).help(help));
    }
    mistakes.or(Some(draft))
}

fn assemble(
    marked: MarkedLevel,
    rooms: &[RoomSum],
    tags: Vec<u8>,
    (start, exits): (Pos, Vec<Pos>),
    options: &Settings,
) -> Draft {
    Draft {
        effects: grid(rooms, marked.cols, false),
        tags,
        loot: options.legend.has_loot().then(|| grid(rooms, marked.cols, true)),
        start,
        exits,
        is_whole: true,
        origin: Origin::MarkedLevel(Box::new(marked)),
    }
}

/// The effects or the loot. A wall has neither.
fn grid(rooms: &[RoomSum], cols: usize, of_loot: bool) -> Numbers {
    let mut grid = Numbers::default();
    for (row, rooms) in rooms.chunks(cols).enumerate() {
        let mut numbers = vec![0; cols];
        let (slots, mut col) = (&mut numbers[..], 0);
        while col < cols {
            let room = &rooms[col];
            let number = if of_loot { room.loot } else { room.effect };
            if room.wall && !room.open {
                slots[col] = WALL;
            } else if WALL as i128 >= number || number > i32::MAX as i128 {
                grid.huge.push(((row, col), number.to_string()));
            } else {
                slots[col] = number as i32;
            }
            col += 1;
        }
        grid.rows.push(numbers);
    }
    grid
}
