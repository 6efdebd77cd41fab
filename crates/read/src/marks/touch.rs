//! Where an outline would touch a player who walks from the centre of one room to that of the next.
//!
//! Along each axis the player stands in a band around a room's centre, or passes through the narrow
//! band between two of those. Band `2 * i` is that of room `i`, and the odd bands lie between. So an
//! outline is drawn into a grid of bands, row by row.

use std::ops::{Range, RangeInclusive};

use dungeon_level::Pos;

use super::object::{Point, bounds, edges};

/// How far a player stays from each side of a room. It is a little over two pixels of sixteen.
pub const CLEARANCE: f64 = 0.13;

/// Where an outline touches the player.
#[derive(Default)]
pub struct Touches {
    /// The rooms in which the player stands, as runs within rows.
    pub runs: Vec<(usize, Range<usize>)>,
    /// The steps during which it does, each as its two rooms.
    pub steps: Vec<[Pos; 2]>,
}

/// Where the sides of a polygon touch a player in a grid of this shape.
pub fn touches(corners: &[Point], (rows, cols): (usize, usize)) -> Touches {
    let mut found = Touches::default();
    for (from, to) in edges(corners) {
        let (top, bottom) = (from.1.min(to.1), from.1.max(to.1));
        let x_at = |y: f64| from.0 + (to.0 - from.0) * (y - from.1) / (to.1 - from.1);
        for band in bands(top, bottom, rows) {
            let (a, b) = match top == bottom {
                true => (from.0, to.0),
                false => (x_at(start_of(band).max(top)), x_at(start_of(band + 1).min(bottom))),
            };
            let across = bands(a.min(b), a.max(b), cols);
            if across.is_empty() {
                continue;
            }
            let row = band / 2;
            let run = across.start().div_ceil(2)..across.end() / 2 + 1;
            if band % 2 == 1 {
                found.steps.extend(run.map(|col| [(row, col), (row + 1, col)]));
            } else if run.is_empty() {
                found.steps.push([(row, run.start - 1), (row, run.start)]);
            } else {
                found.runs.push((row, run));
            }
        }
    }
    found
}

/// Whether a polygon around the room `(0, 0)` is clear of a player in any other room.
pub fn stays_in_its_cell(corners: &[Point]) -> bool {
    bounds(corners).is_none_or(|(least, most)| {
        least.0.min(least.1) > -CLEARANCE && most.0.max(most.1) < 1.0 + CLEARANCE
    })
}

/// The bands from one coordinate to another, along a side of `len` rooms.
fn bands(from: f64, to: f64, len: usize) -> RangeInclusive<usize> {
    let band = |at: f64| {
        let room = (at - CLEARANCE).floor();
        2.0 * room + if at - room < 1.0 - CLEARANCE { 0.0 } else { 1.0 }
    };
    let last = band(to).min(2.0 * len as f64 - 2.0);
    if last < 0.0 { RangeInclusive::new(1, 0) } else { band(from) as usize..=last as usize }
}

fn start_of(band: usize) -> f64 {
    (band / 2) as f64 + if band.is_multiple_of(2) { CLEARANCE } else { 1.0 - CLEARANCE }
}
