//! Rows of any type as slices.

use alloc::vec::Vec;

use dungeon_level::error::{Error, validate};
use dungeon_level::grid::rules::Limits;

/// Asks each row for its slice once, so that what is checked is also what is read.
pub(crate) fn slices<T>(rows: &[impl AsRef<[T]>]) -> Vec<&[T]> {
    rows.iter().map(AsRef::as_ref).collect()
}

/// Checks that rows make a rectangle within the limits, and gives the number of its columns.
pub(super) fn rectangle(rows: &[&[i32]], limits: Limits) -> Result<usize, Error> {
    let lengths: Vec<_> = rows.iter().map(|row| Some(row.len())).collect();
    validate::first(|report| validate::shape(&lengths, limits, report))
}
