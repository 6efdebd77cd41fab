//! A level as `dungeon show` prints it: its map, its route, and what happens on the way.

use std::fmt::Write;

use dungeon_level::level::route::steps_taken;
use dungeon_level::picture::text::{Directions, spelling};
use dungeon_level::{Direction, Level, Way};
use dungeon_read::diagnostic::phrases::visible;
use dungeon_solve::{Event, Play};

use crate::{summary, terminal};

/// A playthrough is cut off after this many lines, and a route after this many steps.
const MOST_LINES: usize = 200;
const MOST_STEPS: usize = 1_000_000;

/// A level that has a route. `drawing` has the designer's characters, if the level is a map.
pub fn of(level: Level<'_>, drawing: Option<&[Vec<char>]>) -> String {
    let mut text = match drawing {
        Some(drawing) => {
            let name = terminal::one_line(level.name());
            let colon = if name.is_empty() { "" } else { ": " };
            let steps = summary::steps(steps_taken(&level));
            let loot = level
                .loot()
                .map(|loot| format!(", loot {} from health {}", loot.total(), loot.hp()))
                .unwrap_or_default();
            let heading = format!(
                "{name}{colon}{}×{}, min_hp {}, {steps}{loot}",
                level.rows(),
                level.cols(),
                level.min_hp()
            );
            format!(
                "{heading}\n{}\n{}\n{}",
                numbered(drawing),
                Directions(level),
                numbered(&with_route(level, drawing))
            )
        }
        None => format!("{level}\n"),
    };
    text += "\nplaythrough:\n";
    for (index, line) in lines(level).iter().enumerate() {
        _ = writeln!(text, "{:>3}. {}", index + 1, line.chars().map(visible).collect::<String>());
    }
    text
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
    _ = writeln!(
        text,
        "{:margin$} {}",
        "",
        "0123456789".chars().cycle().take(cols).collect::<String>()
    );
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
            *cell = if [drawing[row][col], arrow(direction)].contains(cell) {
                arrow(direction)
            } else {
                '•'
            };
        }
    }
    marked
}

fn arrow(direction: Direction) -> char {
    match direction {
        Direction::Right => '→',
        Direction::Down => '↓',
        Direction::Left => '←',
        Direction::Up => '↑',
        Direction::DownRight => '↘',
        Direction::DownLeft => '↙',
        Direction::UpLeft => '↖',
        _ => '↗',
    }
}

/// What happens on the route, played from `min_hp`.
fn lines(level: Level<'_>) -> Vec<String> {
    let mut play = Play::new(level, level.min_hp());
    let mut lines = vec![format!("start at {:?}", level.start())];
    if level.min_hp() > 1 || level.route().take(MOST_STEPS).any(|step| step.hp > 1) {
        lines[0] += &format!(" with {} health", level.min_hp());
    }
    let mut route = level.route().take(MOST_STEPS).filter(|step| step.way != Way::Teleport).skip(1);
    loop {
        let changes_health =
            |event: &Event<'_>| matches!(event, Event::Hurt { .. } | Event::Healed { .. });
        let mut left = play.events().filter(changes_health).count();
        for event in play.events() {
            left -= usize::from(changes_health(&event));
            let health = if changes_health(&event) && left == 0 {
                format!(", which leaves {}", play.hp())
            } else {
                String::new()
            };
            lines.push(told(level, event) + &health);
        }
        if lines.len() >= MOST_LINES || route.next().is_none_or(|step| play.follow(step).is_err()) {
            break;
        }
    }
    let end = level.route().last().map_or(level.start(), |step| step.at);
    let goal = if level.is_exit(end) { "reach the exit" } else { "win" };
    let skip = if play.is_won() { "" } else { "go on along the route, and " };
    lines.push(format!("{skip}{goal} at {end:?}"));
    lines
}

fn told(level: Level<'_>, event: Event<'_>) -> String {
    let name = |name| spelling(&level, name).map(|name| format!("`{name}`"));
    match event {
        Event::PickedUp { at, item, count, .. } => match (name(item), count) {
            (Some(name), 1) => format!("take the {name} at {at:?}"),
            (Some(name), _) => format!("take {count} of {name} at {at:?}"),
            (None, _) => format!("take the object at {at:?}"),
        },
        Event::Opened { at, .. } => format!("open the door at {at:?}"),
        Event::Flipped { at, switch, is_on, .. } => {
            let switch = name(switch).map_or("switch".to_owned(), |name| format!("switch {name}"));
            format!("turn the {switch} at {at:?} {}", if is_on { "on" } else { "off" })
        }
        Event::Hurt { at, amount, .. } => format!("lose {amount} health at {at:?}"),
        Event::Healed { at, amount, .. } => format!("gain {amount} health at {at:?}"),
        Event::Jumped { from, to, .. } => format!("jump from {from:?} to {to:?}"),
        other => format!("{other:?}"),
    }
}
