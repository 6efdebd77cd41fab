//! A level as text: its `Display`.

use core::fmt::{self, Write};

use crate::level::Level;
use crate::message::{Message, printable};
use crate::moves::{Move, MoveReader, neighbour};
use crate::pos::Pos;

const DIRECTIONS: [(&str, char); 4] = [("right", '>'), ("down", 'v'), ("left", '<'), ("up", '^')];
/// The route's stretches past this many are only counted; the map shows them.
const STRETCHES_SHOWN: usize = 16;

impl fmt::Display for Level<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.name.is_empty() {
            self.name.chars().try_for_each(|c| f.write_char(printable(c)))?;
            f.write_str(": ")?;
        }
        write!(f, "{}×{}, min_hp {}", self.rows, self.cols, self.min_hp)?;
        if let Some(loot) = self.loot() {
            write!(f, ", loot {} from health {}", loot.total(), loot.hp())?;
        }
        f.write_char('\n')?;
        write_map(self, f)?;
        write_route(self, f)
    }
}

#[inline]
fn write_map(level: &Level<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    // Without a heap the route is replayed for each band of rows that fits on the stack.
    #[cfg(feature = "alloc")]
    let arrows = &mut alloc::vec![0; level.rows * level.cols][..];
    #[cfg(not(feature = "alloc"))]
    let arrows = &mut [0; crate::rules::Limits::Large.max_side()][..];

    let width = level.places().map(|at| label(level, at).as_str().len()).max().unwrap_or(1);
    let band = arrows.len() / level.cols * level.cols;
    // Where that would be dearer than the map itself, the arrows are left out.
    let has_arrows = level.moves.len() / 64 <= band;
    for (i, at) in level.places().enumerate() {
        if i % band == 0 && has_arrows {
            mark_arrows(level, i, arrows);
        }
        write!(f, "{:>width$}", label(level, at).as_str())?;
        let ends_row = at.1 + 1 == level.cols;
        match arrows[i % band] {
            0 if ends_row => {}
            0 => f.write_char(' ')?,
            one if u8::is_power_of_two(one) => f.write_char(DIRECTIONS[one.ilog2() as usize].1)?,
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
    for stored in MoveReader(level.moves) {
        let (Move::Step { direction, .. } | Move::Pace { direction, .. }) = stored;
        let i = (at.0 * level.cols + at.1).checked_sub(first);
        if let Some(arrow) = i.and_then(|i| arrows.get_mut(i)) {
            *arrow |= 1 << direction;
        }
        if matches!(stored, Move::Step { .. }) {
            at = neighbour(at, direction);
        }
    }
}

#[inline]
fn write_route(level: &Level<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str("route:")?;
    if level.moves.is_empty() {
        return f.write_str(" the start is an exit");
    }
    let mut moves = MoveReader(level.moves).peekable();
    for shown in 0..STRETCHES_SHOWN {
        let Some(stored) = moves.next() else { break };
        f.write_str(if shown == 0 { " " } else { ", " })?;
        match stored {
            Move::Pace { direction, trips } => {
                write!(f, "{} and back ×{trips}", DIRECTIONS[direction as usize].0)?;
            }
            Move::Step { direction, .. } => {
                let straight = |next: &Move| matches!(*next, Move::Step { direction: d, .. } if d == direction);
                let steps = 1 + core::iter::from_fn(|| moves.next_if(straight)).count();
                write!(f, "{} {steps}", DIRECTIONS[direction as usize].0)?;
            }
        }
    }
    match moves.next() {
        Some(_) => write!(f, ", … ({} rooms in all)", level.route().steps()),
        None => Ok(()),
    }
}
