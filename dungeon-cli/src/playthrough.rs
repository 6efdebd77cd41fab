//! A level as `dungeon show` prints it: its map, its route, and what happens on the way.

use std::fmt::Write;

use dungeon_blueprint::placed::PlacedPart;
use dungeon_level::level::route::steps_taken;
use dungeon_level::picture::text::Directions;
use dungeon_level::{Level, Room, Way};

use crate::names::ThingNames;
use crate::story::{self, Line};
use crate::{summary, terminal};

/// A playthrough is cut off after this many lines, and a route after this many steps.
const MOST_LINES: usize = 200;
const MOST_STEPS: usize = 1_000_000;
/// A level whose text is wider than this is drawn with one sign for each room.
const MOST_COLUMNS: usize = 100;
/// The signs for that. The last one is for all the kinds of room that are left.
const SIGNS: &str = "abcdefghijklmnopqrstuvwxyzABCDFGHIJKLMNOPQRTUVWXYZ0123456789?";

/// A level that has a route. `drawing` has the designer's characters, if the level is a map.
pub fn of(level: Level<'_>, drawing: Option<&[Vec<char>]>, names: &ThingNames) -> String {
    let plain = if drawing.is_none() { format!("{level}\n") } else { String::new() };
    let is_wide =
        plain.lines().skip(1).take(level.rows()).any(|row| row.chars().count() > MOST_COLUMNS);
    let has_parts = drawing.is_none() && names.parts.len() > 1;
    let (signs, key) = (is_wide || has_parts).then(|| in_signs(level, names)).unzip();
    let story = listed(&story::of_route(level, names, MOST_STEPS, MOST_LINES).lines);
    let Some(drawing) = drawing.or(signs.as_deref()) else { return plain + &story };
    let name = terminal::one_line(level.name());
    let colon = if name.is_empty() { "" } else { ": " };
    let size = format!("{}×{}", level.rows(), level.cols());
    let margin = level.margin().map(|margin| format!("margin {margin}, ")).unwrap_or_default();
    let steps = summary::steps(steps_taken(&level));
    let loot =
        level.loot().map(|loot| format!(", loot {} from health {}", loot.total(), loot.hp()));
    let figures = format!("{margin}min_hp {}, {steps}{}", level.min_hp(), loot.unwrap_or_default());
    let map = in_turn(drawing, names);
    let route = in_turn(&with_route(level, drawing), names) + &key.unwrap_or_default();
    format!("{name}{colon}{size}, {figures}\n{map}\n{}\n{route}{story}", Directions(level))
}

fn listed(lines: &[Line]) -> String {
    let mut text = "\nplaythrough:\n".to_owned();
    for (index, line) in lines.iter().enumerate() {
        _ = writeln!(text, "{:>3}. {}", index + 1, terminal::one_line(&line.words));
    }
    text
}

/// One level of a campaign that has a route. `drawing` has that level's own characters, if it is a map.
pub fn of_part(
    level: Level<'_>,
    part: &PlacedPart,
    drawing: Option<Vec<Vec<char>>>,
    names: &ThingNames,
) -> String {
    let PlacedPart { first: (top, _), shape: (rows, cols), .. } = *part;
    let (mut whole, key) = in_signs(level, names);
    let key = if drawing.is_some() { "" } else { &key };
    for (row, drawn) in whole[top..].iter_mut().zip(drawing.iter().flatten()) {
        row[..cols].copy_from_slice(drawn);
    }
    let rooms: Vec<_> = level.route().take(MOST_STEPS).map(|step| step.at).collect();
    let mut lines = story::of_route(level, names, MOST_STEPS, usize::MAX).lines;
    lines.retain(|line| part.holds(rooms[line.step]));
    let heading = format!("{}: {rows}×{cols}", terminal::one_line(&part.name));
    let route = cropped(&with_route(level, &whole), part);
    format!("{heading}\n{}\n{route}{key}{}", cropped(&whole, part), listed(&lines))
}

/// A level with one sign for each kind of room, and the key to the signs.
fn in_signs(level: Level<'_>, names: &ThingNames) -> (Vec<Vec<char>>, String) {
    let mut kinds: Vec<String> = Vec::new();
    let mut sign = |room: Room| {
        let mut words =
            Vec::from_iter(names.thing(room.at).or(names.effect(room.at)).map(str::to_owned));
        words.extend(room.effect.filter(|&effect| effect != 0).map(|effect| format!("{effect:+}")));
        words.extend(level.mechanics(room.at).map(|mechanic| mechanic.to_string()));
        let words = words.join(", ");
        match room.effect {
            None => '#',
            _ if room.at == level.start() => 'S',
            _ if room.is_exit => 'E',
            _ if words.is_empty() => '.',
            _ => {
                let index = kinds.iter().position(|known| *known == words).unwrap_or(kinds.len());
                kinds.extend((index == kinds.len() && index + 1 < SIGNS.len()).then_some(words));
                char::from(SIGNS.as_bytes()[index])
            }
        }
    };
    let signs: Vec<char> = level.rooms().map(&mut sign).collect();
    kinds.extend(signs.contains(&'?').then(|| "any other".to_owned()));
    let key = SIGNS
        .chars()
        .zip(kinds)
        .map(|(sign, words)| terminal::one_line(&format!("{sign} {words}")) + "\n");
    (signs.chunks(level.cols()).map(<[char]>::to_vec).collect(), key.collect())
}

/// A drawing with its rows and columns numbered. Each part of a world or a campaign has its own numbers.
pub fn in_turn(drawing: &[Vec<char>], names: &ThingNames) -> String {
    let part = |part: &PlacedPart| terminal::one_line(&part.name) + ":\n" + &cropped(drawing, part);
    if names.parts.len() > 1 { names.parts.iter().map(part).collect() } else { numbered(drawing) }
}

/// The rooms of one part of a drawing, numbered.
fn cropped(drawing: &[Vec<char>], part: &PlacedPart) -> String {
    let PlacedPart { first: (top, left), shape: (rows, cols), .. } = *part;
    numbered(&Vec::from_iter(drawing[top..][..rows].iter().map(|row| row[left..][..cols].to_vec())))
}

/// Rows of characters, under the last digits of their columns and after their own numbers.
pub fn numbered(drawing: &[Vec<char>]) -> String {
    let margin = drawing.len().saturating_sub(1).to_string().len();
    let cols = drawing.first().map_or(0, Vec::len);
    let mut text = String::new();
    if cols > 10 {
        let tens: String = (0..cols).step_by(10).map(|col| format!("{col:<10}")).collect();
        _ = writeln!(text, "{:margin$} {}", "", tens.trim_end());
    }
    let digits: String = "0123456789".chars().cycle().take(cols).collect();
    _ = writeln!(text, "{:margin$} {digits}", "");
    for (row, line) in drawing.iter().enumerate() {
        _ = writeln!(text, "{row:>margin$} {}", line.iter().collect::<String>().trim_end());
    }
    text
}

/// The drawing with an arrow wherever the route leaves plain floor, or `•` if it does so in several ways.
fn with_route(level: Level<'_>, drawing: &[Vec<char>]) -> Vec<Vec<char>> {
    let mut marked = drawing.to_vec();
    let route = level.route().take(MOST_STEPS);
    for (from, to) in route.clone().zip(route.skip(1)) {
        let is_plain = level.effect(from.at) == Some(0) && level.mechanic(from.at, 0).is_none();
        if let Way::Step(direction) = to.way
            && is_plain
            && from.at != level.start()
            && !level.is_exit(from.at)
        {
            let (row, col) = from.at;
            let cell = &mut marked[row][col];
            let arrow = direction.arrow();
            *cell = if [drawing[row][col], arrow].contains(cell) { arrow } else { '•' };
        }
    }
    marked
}
