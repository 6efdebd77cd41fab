//! Adds up the meanings of each room's marks. A *mark* is a character, a cell, a tile or an object, and
//! an *arm* of the legend says what it means.

use std::collections::HashSet;

use super::matching::Matcher;
use super::meaning::Meaning;
use super::placing::Placer;
use super::room_sum::RoomSum;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::phrases::count;
use crate::marks::level::MarkedLevel;
use crate::marks::mark::Role;

/// What each mark means, and the marks that lack an arm. Decoration that no arm names means nothing.
pub fn meanings(
    marked: &MarkedLevel,
    matcher: &Matcher<'_>,
    mistakes: &mut Mistakes,
) -> (Vec<Meaning>, Vec<usize>) {
    let mut meanings = Vec::with_capacity(marked.marks.len());
    let mut lacking = Vec::new();
    for (i, mark) in marked.marks.iter().enumerate() {
        let meaning = matcher.mark(mark, &marked.layers[mark.layer]);
        if matches!(meaning, Ok(None)) && mark.role != Role::Decoration {
            lacking.push(i);
        }
        let report = |mistake| mistakes.push_with(|| marked.at_first(i, mistake));
        meanings.push(meaning.map_err(report).unwrap_or(None).unwrap_or_default());
    }
    (meanings, lacking)
}

/// Sums the tiles, cells and objects of each room, in reading order, and hands their mechanics to
/// the placer.
pub fn fill(
    marked: &MarkedLevel,
    meanings: &[Meaning],
    matcher: &Matcher<'_>,
    placer: &mut Placer<'_>,
    mistakes: &mut Mistakes,
) -> Vec<RoomSum> {
    let mut all = vec![RoomSum::default(); marked.rows * marked.cols];
    // Unoptimised, a slice is indexed without a call.
    let rooms = &mut all[..];
    let marks = &marked.marks[..];
    let has_decoration = marks.iter().any(|mark| mark.role == Role::Decoration);
    let has_things = meanings.iter().any(|meaning| meaning.has_mechanics());
    let mut put =
        |room: u32, meaning: &Meaning| placer.add_in_room(meaning, marked.pos(room as usize));
    // Auto-tiles repeat what their IntGrid value says, so decoration adds no arm to a room twice.
    let mut applied = HashSet::new();
    let mut decoration = Vec::new();
    for layer in &marked.layers {
        for (room, mark) in &layer.placed {
            let meaning = &meanings[*mark as usize];
            if has_decoration && marks[*mark as usize].role == Role::Decoration {
                decoration.extend(meaning.arm.map(|arm| (*room, arm, meaning)));
            } else {
                rooms[*room as usize].hold(meaning);
                if has_things {
                    put(*room, meaning);
                }
                if has_decoration {
                    applied.extend(meaning.arm.map(|arm| (*room as usize, arm)));
                }
            }
        }
    }
    for (room, arm, meaning) in decoration {
        if applied.insert((room as usize, arm)) {
            rooms[room as usize].hold(meaning);
            put(room, meaning);
        }
    }
    #[cfg(feature = "editors")]
    super::objects::place(marked, meanings, rooms, placer, mistakes);
    mistakes.keep(fill_empty(marked, matcher, rooms, placer));
    all
}

/// Gives the rooms without a mark the meaning of `empty`. If there is no such arm they are an
/// error, unless the format takes them for floor.
fn fill_empty(
    marked: &MarkedLevel,
    matcher: &Matcher<'_>,
    rooms: &mut [RoomSum],
    placer: &mut Placer<'_>,
) -> Result<(), Diagnostic> {
    let meaning = matcher.empty()?;
    let is_map = marked.is_drawn();
    let mut empties = Vec::new();
    for (index, room) in rooms.iter_mut().enumerate().filter(|(_, room)| !room.is_marked) {
        empties.push(index);
        // A game draws a map's rooms by their characters, which it gets as tags.
        room.tag = is_map.then_some((u32::MAX, b' '));
        if let Some(meaning) = &meaning {
            room.hold(meaning);
            room.is_marked = false;
            placer.add_in_room(meaning, marked.pos(index));
        }
    }
    let is_floor = marked.layers.iter().any(|layer| layer.conventions.empty_is_floor);
    let needs_arm = meaning.is_none() && !is_floor && !marked.layers.is_empty();
    let Some(&first) = empties.first().filter(|_| needs_arm) else { return Ok(()) };
    let is_short = |room: usize| {
        marked.layers[0].text.as_ref().is_some_and(|(text, offsets)| {
            text.body[offsets[room] as usize..].trim_start_matches(' ').starts_with('\n')
        })
    };
    let cause = if is_map { "a space or a short line" } else { "an empty cell" };
    // Do not suggest `empty => 0` for a text that may be misread, or for short lines: floor there
    // would open ways that were never drawn.
    let fix = if !marked.misread_line().is_empty() {
        "fill it, unless the text is misread"
    } else if is_map && empties.iter().copied().all(is_short) {
        "fill it, or give the legend the arm `empty => wall`"
    } else {
        "fill it, or give the legend an arm such as `empty => 0` or `empty => wall`"
    };
    let others = if empties.len() > 1 {
        format!(" ({} in all)", count(empties.len(), "room"))
    } else {
        String::new()
    };
    let mistake = marked.site.mistake(format!(
        "room {:?} has no mark, because of {cause}{others}: {fix}",
        marked.pos(first)
    ));
    let is_in_a_file = marked.path.is_some();
    let mistake = if is_in_a_file { mistake.at(marked.place_of_room(first)) } else { mistake };
    Err(mistake.and(marked.excerpt(first, 0)).help(marked.misread_line()))
}
