//! Doubts about something that silently stands in for what the designer meant: a built-in mark, a
//! number's own effect, another jump, or another floor.

use std::collections::HashSet;

use dungeon_blueprint::name::Name;
use dungeon_blueprint::placed::{Link, Placed};
use dungeon_level::WALL;

use super::list::Doubts;
use super::reach::only;
use super::reading::Reading;
use crate::diagnostic::doubt::Allowance;
use crate::diagnostic::phrases::quoted;
use crate::marks::mark::may_be_a_tile_id;
use crate::settings::legend::{Arm, Pattern, Written};

pub(super) fn find<'a>(reading: Reading<'a>, doubts: &mut Doubts<'a>) {
    tile_ids(reading, doubts);
    nothing_to_collect(reading, doubts);
    if !reading.legend.arms.is_empty() {
        lines_of_text(reading, doubts);
        built_ins(reading, doubts);
        paired_jumps(reading, doubts);
        missing_floors(reading, doubts);
    }
}

/// Doubts each row of a map file that may be a title or a ruler: one that is mostly symbols which only
/// `_` takes and no other row has, or a word on top whose `E` would be an exit.
fn lines_of_text(reading: Reading<'_>, doubts: &mut Doubts<'_>) {
    for (part, meanings) in reading.level.parts.iter().zip(&reading.draft.meanings) {
        let marked = &part.marked;
        let is_map_file = marked.path.is_some() && marked.is_drawn() && marked.rows > 1;
        let ([layer], Some(_)) = (&marked.layers[..], reading.matcher.fallback) else { continue };
        if !is_map_file || reading.settings.skip_rows.get() == Some(&0) {
            continue;
        }
        let row_of = |cell: &(u32, u32)| cell.0 as usize / marked.cols;
        // For each mark, the first row that it is in and the last.
        let mut spans = vec![(usize::MAX, 0); meanings.len()];
        for cell in &layer.placed {
            let span = &mut spans[cell.1 as usize];
            *span = (span.0.min(row_of(cell)), row_of(cell));
        }
        let meaning = |cell: &(u32, u32)| &meanings[cell.1 as usize];
        let is_unnamed = |cell: &&(u32, u32)| {
            meaning(cell).arm == reading.matcher.fallback && !meaning(cell).wall
        };
        let is_letter = |cell: &(u32, u32)| {
            marked.marks[cell.1 as usize].words.concat().starts_with(char::is_alphanumeric)
        };
        for row in layer.placed.chunk_by(|a, b| row_of(a) == row_of(b)) {
            let mut odd: Vec<_> = row.iter().filter(is_unnamed).collect();
            let is_word = row_of(&row[0]) == 0
                && odd.iter().any(|cell| cell.1 != odd[0].1)
                && row.iter().all(is_letter);
            odd.retain(|cell| spans[cell.1 as usize].0 == spans[cell.1 as usize].1);
            if 2 * odd.len() <= row.len() {
                odd.clear();
            }
            odd.extend(row.iter().filter(|cell| is_word && meaning(cell).exit));
            let room =
                |cell: &(u32, u32)| only(part.in_assembly(cell.0 as usize, reading.level.cols));
            let why = "whose symbols only `_` matches: drop it with `skip_rows` or `comment`, or give them an arm";
            doubts.rooms(
                &Vec::from_iter(odd.into_iter().map(room)),
                None,
                "a line that may be a title",
                why,
            );
        }
    }
}

/// Doubts a table file whose numbers are their own effects, if they could all be ids of tiles.
fn tile_ids(reading: Reading<'_>, doubts: &mut Doubts<'_>) {
    let marked = &reading.level.parts[0].marked;
    let is_table = marked.path.is_some()
        && marked.layers.iter().any(|layer| layer.conventions.numbers_are_effects);
    if is_table
        && marked.doubts.is_empty()
        && reading
            .marks
            .iter()
            .all(|read| read.arm.is_none() && may_be_a_tile_id(read.meaning.effect))
        && marked.marks.iter().any(|mark| mark.number >= Some(0))
        && reading.draft.blueprint.effects.iter().all(|&effect| effect != WALL)
        && !reading
            .matcher
            .empty()
            .is_ok_and(|empty| empty.is_some_and(|meaning| meaning.hinders()))
    {
        let message = "nothing in this table blocks or takes more than 1, so its numbers are probably \
                       the ids of tiles: give each an arm, as in `legend = { -1 => 0, 1 => wall }`, \
                       or write `legend = { _ => value }` if they are effects";
        doubts.everywhere(None, message);
    }
}

fn nothing_to_collect(reading: Reading<'_>, doubts: &mut Doubts<'_>) {
    let Reading { settings, mechanics, given, .. } = reading;
    let is_won_by_collecting = matches!(settings.exits.get(), Some(None))
        && !settings.has_own_rules()
        && (!settings.collect.is_unset() || settings.deny.is_unset());
    let wants_any =
        mechanics.collects_all || mechanics.collected.iter().any(|name| given.contains(name));
    if is_won_by_collecting && !(wants_any && reading.has_items()) {
        let message = "the level is won at the start, since it has no exit and nothing to `collect`: \
                       give it an exit, or an item that `collect` names";
        doubts.everywhere(Some(Allowance::NothingToCollect), message);
    }
}

/// Doubts a built-in `S` or `E` where the legend has a start or an exit of its own, and a built-in
/// mark that a range or an early `_` takes.
fn built_ins<'a>(reading: Reading<'a>, doubts: &mut Doubts<'a>) {
    let names_a_symbol = |arm: &Arm| {
        arm.patterns.iter().any(|pattern| match &pattern.value {
            Pattern::Word(word) => word.chars().count() == 1,
            other => matches!(other, Pattern::Chars(_)),
        })
    };
    let has_own = |is_end: fn(&Arm) -> bool| {
        reading.marks.iter().any(|mark| mark.arm.is_some_and(is_end))
            || reading.legend.arms.iter().any(|arm| is_end(arm) && names_a_symbol(arm))
    };
    for read in reading.marks.iter().filter(|read| read.mark.words.len() == 1) {
        let layer = read.marked.layer_of(read.mark);
        let meaning = read.meaning;
        let is_swept = |arm| {
            reading.matcher.width(arm, &reading.subject(read)).is_wide()
                && !matches!(reading.legend.arms[arm].patterns[0].value, Pattern::Layer(_))
        };
        match (meaning.arm, read.mark.words[0].as_str()) {
            _ if !layer.conventions.has_built_ins => {}
            (None, letter)
                if (meaning.start && has_own(|arm| arm.meanings.start))
                    || (meaning.exit && has_own(|arm| arm.meanings.exit)) =>
            {
                let end = if meaning.start { "start" } else { "exit" };
                let message = format!(
                    "`{letter}` is read as the built-in {end}, although the legend has its own: give \
                     it an arm, which may be `'{letter}' => {end}`"
                );
                doubts.whole(read, None, message);
            }
            (Some(arm), "#" | "WALL") if !meaning.wall && is_swept(arm) => {
                let why = "which a wide arm takes before the built-in wall: put the `_` last, or give it an arm";
                doubts.mark(read, None, why);
            }
            (Some(arm), "S")
                if !reading.draft.has_marked_ends
                    && reading.settings.start.is_unset()
                    && is_swept(arm) =>
            {
                let message = "a wide arm takes this `S`, so it is not the start: put `'S' => start, \
                               'E' => exit` before that arm, or add `start = (row, col)`";
                doubts.whole(read, None, message.to_owned());
            }
            _ => {}
        }
    }
}

/// The link of a jump that leads to a name, and that name.
fn far_end(mechanic: &Placed) -> Option<(&Link, &Name)> {
    let (Placed::Stairs(link) | Placed::Teleport(link)) = mechanic else { return None };
    match link {
        Link::Named(name) | Link::Property(name) | Link::InMap { name, .. } => Some((link, name)),
        _ => None,
    }
}

/// Doubts a jump that leads to another of its name, if it may be meant for a far end that is not
/// there.
fn paired_jumps<'a>(reading: Reading<'a>, doubts: &mut Doubts<'a>) {
    let Reading { mechanics, marks, .. } = reading;
    let is_landing = |written: &Written| matches!(written, Written::Landing(_));
    let mut targets = HashSet::new();
    let mut landings = HashSet::new();
    for placed in &mechanics.placed {
        if let Some((_, name)) = far_end(&placed.mechanic) {
            targets.insert(name.clone());
        } else if let Placed::Landing(name) = &placed.mechanic {
            landings.insert(name.clone());
        }
    }
    let has_idle_landing = !landings.is_subset(&targets);
    for mark in marks {
        for mechanic in &mark.meaning.mechanics {
            let Some((link, name @ Name::Word(word))) = far_end(mechanic) else { continue };
            let mut unread = mark.marked.left_out.iter().flat_map(|layer| &layer.marks);
            let is_unread =
                unread.any(|other| other.name.as_deref().map(Name::word).as_ref() == Some(name));
            let lack = if is_unread {
                format!(
                    "the object {} is on a layer that is not read: list that layer in `layers`",
                    quoted(word.spelling())
                )
            } else if has_idle_landing || reading.legend.can_name(word, &is_landing) {
                format!("the level has no `landing` called {}: place one", quoted(word.spelling()))
            } else {
                continue;
            };
            let has_far_end = landings.contains(name)
                || (!matches!(link, Link::Named(_))
                    && mechanics.objects.iter().any(|object| object.0 == *name));
            if !has_far_end {
                doubts.mark(
                    mark,
                    Some(Allowance::PairedJumps),
                    &format!("which leads to another jump of its name, since {lack}"),
                );
            }
        }
    }
}

/// Doubts a world whose stairs lead past a floor.
fn missing_floors(reading: Reading<'_>, doubts: &mut Doubts<'_>) {
    let leads_on = |placed: &Placed| {
        matches!(placed, Placed::Stairs(Link::Next) | Placed::Teleport(Link::Next))
    };
    for (floor, gap) in &reading.level.gaps {
        let mut on_floor =
            reading.marks.iter().filter(|mark| reading.level.parts[mark.part].floor == *floor);
        if let Some(mark) = on_floor.find(|mark| mark.meaning.mechanics.iter().any(leads_on)) {
            let message =
                format!("these stairs lead past a floor, since {gap}: put that floor in the world");
            doubts.whole(mark, Some(Allowance::MissingFloors), message);
        }
    }
}
