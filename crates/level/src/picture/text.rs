//! A level as text: its `Display`.

use core::fmt::{self, Write};

use crate::error::message::{Message, printable};
use crate::grid::Pos;
use crate::grid::direction::Way;
use crate::level::stored_route::{Hop, MoveReader, StoredMove, opposite};
use crate::level::{Level, LevelData};
use crate::mechanic::stored::Stored;
use crate::mechanic::view::Mechanic;

const ARROWS: [char; 8] = ['>', 'v', '<', '^', '\\', '/', '\\', '/'];
/// More mechanics than this, and more milestones, are left out of their lists.
const LISTED: usize = 24;

/// The route's stretches past this many are only counted; the map shows them.
const STRETCHES_SHOWN: usize = 16;

impl fmt::Display for Level<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.data.name.is_empty() {
            self.data.name.chars().try_for_each(|c| f.write_char(printable(c)))?;
            f.write_str(": ")?;
        }
        write!(f, "{}×{}, min_hp {}", self.data.rows, self.data.cols, self.data.min_hp)?;
        if let Some(margin) = self.margin() {
            write!(f, ", margin {margin} from health {}", self.start_hp())?;
        }
        if let Some(loot) = self.loot() {
            write!(f, ", loot {} from health {}", loot.total(), loot.hp())?;
        }
        f.write_char('\n')?;
        write_map(self, f)?;
        write!(f, "{}", Directions(*self))?;
        write_mechanics(self, f)
    }
}

#[inline]
fn write_map(level: &Level<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    // Without a heap the route is replayed for each band of rows that fits on the stack.
    let arrows = &mut [0; 2 * crate::grid::rules::Limits::Large.max_side()][..];

    let width =
        level.places().map(|at| label(level, at).as_str().chars().count()).max().unwrap_or(1);
    let band = arrows.len() / level.data.cols * level.data.cols;
    // The arrows are left out where replaying the route would take longer than drawing the map.
    let has_arrows = level.data.moves.len() / 64 <= band;
    for (i, at) in level.places().enumerate() {
        if i % band == 0 && has_arrows {
            mark_arrows(level, i, arrows);
        }
        write!(f, "{:>width$}", label(level, at).as_str())?;
        let ends_row = at.1 + 1 == level.data.cols;
        match arrows[i % band] {
            0 if ends_row => {}
            0 => f.write_char(' ')?,
            one if u8::is_power_of_two(one) => f.write_char(ARROWS[one.ilog2() as usize])?,
            _ => f.write_char('*')?,
        }
        f.write_char(if ends_row { '\n' } else { ' ' })?;
    }
    Ok(())
}

#[inline]
fn label(level: &Level<'_>, at: Pos) -> Message {
    let mut label = Message::new();
    label.text(if at == level.start() { "S" } else { "" });
    label.text(if level.is_exit(at) { "E" } else { "" });
    for mechanic in level.mechanics(at).take(4) {
        match mechanic {
            Mechanic::Once { effect } => label.text("(").signed(effect).text(")"),
            other => label.text(other.sign().encode_utf8(&mut [0; 4])),
        };
    }
    match level.effect(at) {
        None => label.text("#"),
        Some(0) if label.as_str().is_empty() => label.text("."),
        Some(0) => &mut label,
        Some(effect) => label.signed(effect),
    };
    label
}

/// Sets a bit for each direction in which the route leaves a room, from room number `first` on.
#[inline]
fn mark_arrows(level: &Level<'_>, first: usize, arrows: &mut [u8]) {
    arrows.fill(0);
    let mut at = level.start();
    for hop in MoveReader(level.data.moves).hops() {
        let i = (at.0 * level.data.cols + at.1).checked_sub(first);
        if let (Some(arrow), Way::Step(direction)) = (i.and_then(|i| arrows.get_mut(i)), hop.way) {
            *arrow |= 1 << direction as u8;
        }
        at = hop.after(at, level.data.cols);
    }
}

/// A level's route in words, such as "route: right 2, down 1".
#[derive(Debug)]
pub struct Directions<'a>(pub Level<'a>);

impl fmt::Display for Directions<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = &self.0;
        f.write_str("route:")?;
        if level.data.moves.is_empty() {
            let is_exit = level.is_exit(level.start());
            return f.write_str(if is_exit {
                " the start is an exit"
            } else {
                " won at the start"
            });
        }
        let mut moves = MoveReader(level.data.moves).moves().peekable();
        for shown in 0..STRETCHES_SHOWN {
            let Some(stored) = moves.next() else { break };
            f.write_str(if shown == 0 { " " } else { ", " })?;
            match stored {
                StoredMove::Circuit { trips, hops } => {
                    match (hops.hops().next().map(|hop| hop.way), hops.hops().count()) {
                        (Some(Way::Step(direction)), 2) => {
                            write!(f, "{direction} and back ×{trips}")
                        }
                        (_, steps) => write!(f, "round {steps} rooms ×{trips}"),
                    }
                }
                StoredMove::Hop(Hop { way: way @ Way::Step(direction), .. }) => {
                    let straight = |next: &StoredMove<'_>| matches!(next, StoredMove::Hop(hop) if hop.way == way);
                    let steps = 1 + core::iter::from_fn(|| moves.next_if(straight)).count();
                    write!(f, "{direction} {steps}")
                }
                StoredMove::Hop(hop) => {
                    f.write_str(if hop.way == Way::Stairs { "stairs" } else { "teleport" })
                }
            }?;
        }
        match moves.next() {
            Some(_) => write!(f, ", … ({} rooms in all)", level.route().steps()),
            None => Ok(()),
        }
    }
}

/// One of a level's names as the designer wrote it, or `None` if it stands for an editor's object.
#[inline]
pub fn spelling<'a>(level: &Level<'a>, name: &'a str) -> Option<&'a str> {
    let table = level.data.table;
    let is_an_object = (0..table.name_count()).any(|number| table.name(number) == (name, true));
    (!is_an_object).then(|| table.spelling(name))
}

/// The order in which the route comes to the mechanics, and what each is.
#[inline]
fn write_mechanics(level: &Level<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if !level.data.table.has_mechanics() {
        return Ok(());
    }
    for (i, at) in milestones(level).take(LISTED + 1).enumerate() {
        let before = if i == 0 { "\norder: " } else { ", " };
        if i < LISTED { write!(f, "{before}{at:?}") } else { f.write_str(", …") }?;
    }
    let all = level.places().flat_map(|at| level.mechanics(at).map(move |mechanic| (at, mechanic)));
    let listed =
        all.filter(|entry| !matches!(entry.1, Mechanic::Once { .. } | Mechanic::OneWay { .. }));
    for (i, (at, mechanic)) in listed.take(LISTED + 1).enumerate() {
        if i < LISTED {
            write!(f, "\n{} {at:?} ", mechanic.sign())?;
            mechanic.describe(f, level.data.table)
        } else {
            f.write_str("\n…")
        }?;
    }
    Ok(())
}

/// The steps that are searched for milestones.
const MOST_STEPS: usize = 5000;

/// The rooms that tell a route's order: where something happens, and where it turns back. An object
/// of several rooms counts only where it is first entered.
#[inline]
fn milestones<'a>(level: &Level<'a>) -> impl Iterator<Item = Pos> + use<'a> {
    let steps = level.route().outline().take(MOST_STEPS);
    let LevelData { table, cols, .. } = level.data;
    let mechanics =
        move |at: Pos| table.of_room(at.0 * cols + at.1).map(move |index| table.stored(index));
    let one_time_bit = |mechanic| match mechanic {
        Stored::Once { bit, .. } | Stored::Item { bit, .. } | Stored::Door { bit, .. } => Some(bit),
        _ => None,
    };
    let pairs = steps.clone().zip(steps.clone().skip(1).map(Some).chain([None]));
    pairs.enumerate().filter_map(move |(i, (step, next))| {
        let turns = match (step.way, next.map(|next| next.way)) {
            (Way::Step(there), Some(Way::Step(back))) => opposite(there as u8) == back as u8,
            _ => false,
        };
        let earlier = steps.clone().take(i).flat_map(|earlier| mechanics(earlier.at));
        let happens = |mechanic| match one_time_bit(mechanic) {
            Some(bit) => !earlier.clone().any(|other| one_time_bit(other) == Some(bit)),
            None => matches!(mechanic, Stored::Switch { .. }),
        };
        (turns
            || matches!(step.way, Way::Stairs | Way::Teleport)
            || mechanics(step.at).any(happens))
        .then_some(step.at)
    })
}
