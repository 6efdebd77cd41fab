//! Points each fault that `dungeon-core` finds in a grid at the tokens that cause it.

use dungeon_level::error::validate;
use dungeon_level::error::wording::describe_effect;
use dungeon_level::{ErrorKind, Limits, Rules};
use proc_macro2::Span;
use syn::Error;

use super::parse::WrittenRow;

/// More errors than this are only counted.
pub const MOST_SHOWN: usize = 20;
const LIMITS: Limits = Limits::Standard;

/// The effects of all rooms in reading order, and the number of columns. They make a level only if
/// there is no error.
pub fn rectangle(rows: &[WrittenRow], errors: &mut Vec<Error>) -> (Vec<i32>, usize) {
    let is_whole = shape(rows, errors);
    let cols = rows.iter().map(|row| row.effects.len()).max().unwrap_or(0);
    if !(1..=Limits::Large.max_side().pow(2)).contains(&rows.len().saturating_mul(cols)) {
        return (Vec::new(), cols);
    }

    let mut effects = vec![0; rows.len() * cols];
    for (index, row) in rows.iter().enumerate() {
        effects[index * cols..][..row.effects.len()].copy_from_slice(&row.effects);
        for (col, digits) in &row.huge {
            let message = describe_effect(digits, Some((index, *col)), LIMITS);
            errors.push(row.error_at(*col, message.as_str()));
        }
    }
    validate::rooms(&effects, cols, Rules::new(), &mut |fault| {
        let (row, col) = match fault.kind() {
            ErrorKind::EffectOutOfRange { at, .. } => at,
            ErrorKind::StartInWall { at, .. } if is_whole => at,
            // In a level of one room the exit is the start, which has been reported.
            ErrorKind::ExitInWall { at, .. } if is_whole && at != (0, 0) => at,
            _ => return,
        };
        // Finding a cell's tokens walks its row, which is not worth it for an error that is only counted.
        errors.push(if errors.len() < MOST_SHOWN {
            rows[row].error_at(col, fault)
        } else {
            Error::new(Span::call_site(), "")
        });
    });
    (effects, cols)
}

/// Reports ragged rows and sides past the limits, and tells whether the rows are known to have neither.
fn shape(rows: &[WrittenRow], errors: &mut Vec<Error>) -> bool {
    let lengths: Vec<_> =
        rows.iter().map(|row| (!row.is_in_doubt).then_some(row.effects.len())).collect();
    let mut is_whole = !lengths.contains(&None);
    validate::shape(&lengths, LIMITS, &mut |fault| {
        is_whole = false;
        errors.push(match fault.kind() {
            ErrorKind::EmptyRow { row, .. } | ErrorKind::RaggedRow { row, .. } => {
                Error::new_spanned(&rows[row].group, fault)
            }
            ErrorKind::TooManyRows { .. } => {
                Error::new_spanned(&rows[LIMITS.max_side()].group, fault)
            }
            ErrorKind::TooManyCols { .. } => {
                let first = lengths.iter().position(|&len| len > Some(0)).unwrap_or(0);
                rows[first].error_at(LIMITS.max_side(), fault)
            }
            _ => Error::new(Span::call_site(), fault),
        });
    });
    is_whole
}
