//! Marks that are not bound to the grid, and the rooms that they cover.

use std::ops::Range;

/// `(x, y)` in rooms from the top left.
pub type Point = (f64, f64);

pub struct MarkObject {
    /// The index of its mark in the level.
    pub mark: usize,
    /// What the editor calls it, such as "object 12".
    pub label: String,
    /// The point that tells which room it is in: its centre, or its feet.
    pub spot: Point,
    pub area: Area,
}

#[derive(Clone)]
pub enum Area {
    /// The corners of a polygon. A point has none.
    Within(Vec<Point>),
    /// A shape whose area is not known, such as a polyline. It has the name that messages give it,
    /// and the corners of its outline as far as that is known.
    Unknown(&'static str, Vec<Point>),
}

impl Area {
    pub fn outline(&self) -> &[Point] {
        let (Self::Within(corners) | Self::Unknown(_, corners)) = self;
        corners
    }
}

/// The corners of an upright rectangle with this centre and this size.
pub fn rectangle((x, y): Point, (width, height): Point) -> Vec<Point> {
    let left = x - width / 2.0;
    let right = x + width / 2.0;
    let top = y - height / 2.0;
    let bottom = y + height / 2.0;
    vec![(left, top), (right, top), (right, bottom), (left, bottom)]
}

/// The distance from the centre of an object of this height down to its feet, which are half a room
/// above its bottom edge.
pub fn drop_to_feet(height: f64) -> f64 {
    (height / 2.0 - 0.5).max(0.0)
}

/// The corners of a polygon after a step.
pub fn moved(corners: &[Point], step: Point) -> Vec<Point> {
    corners.iter().map(|(x, y)| (x + step.0, y + step.1)).collect()
}

/// The sides of a closed polygon, as pairs of corners.
pub fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// The least and the greatest `(x, y)`.
pub fn bounds(corners: &[Point]) -> Option<(Point, Point)> {
    let widen = |(least, most): (Point, Point), &(x, y): &Point| {
        ((least.0.min(x), least.1.min(y)), (most.0.max(x), most.1.max(y)))
    };
    let (least, most) = corners.iter().fold((*corners.first()?, corners[0]), widen);
    Some(((settle(least.0), settle(least.1)), (settle(most.0), settle(most.1))))
}

/// The rooms whose centres a polygon holds, left and top edges included, as runs within rows.
pub fn runs(corners: &[Point], (rows, cols): (usize, usize)) -> Vec<(usize, Range<usize>)> {
    let Some((least, most)) = bounds(corners) else { return Vec::new() };
    let within = centres(least.1, most.1, rows);
    let mut crossings = vec![Vec::new(); within.len()];
    for (from, to) in edges(corners) {
        for row in centres(from.1.min(to.1), from.1.max(to.1), rows) {
            let x = from.0 + (to.0 - from.0) * (row as f64 + 0.5 - from.1) / (to.1 - from.1);
            let known: &mut Vec<f64> = &mut crossings[row - within.start];
            known.insert(known.partition_point(|&other| other < x), x);
        }
    }
    let in_row = |(row, crossings): (usize, Vec<f64>)| {
        let pairs = crossings.chunks_exact(2);
        Vec::from_iter(pairs.map(|pair| (row, centres(pair[0], pair[1], cols))))
    };
    within.zip(crossings).flat_map(in_row).filter(|run| !run.1.is_empty()).collect()
}

/// The rows or columns whose centres are in `from..to`.
fn centres(from: f64, to: f64, len: usize) -> Range<usize> {
    let first_from = |edge: f64| ((settle(edge) - 0.5).ceil() as usize).min(len);
    first_from(from)..first_from(to)
}

/// Rounds away the error of float arithmetic, so that an edge is on the same side everywhere.
pub fn settle(rooms: f64) -> f64 {
    (rooms * 1e6).round() / 1e6
}

/// Rounds the offset of a layer or a part to whole rooms. A half goes right or down.
pub fn nearest_rooms((x, y): (f64, f64)) -> (i64, i64) {
    let nearest = |rooms: f64| (settle(rooms) + 0.5).floor().clamp(-1e15, 1e15) as i64;
    (nearest(x), nearest(y))
}
