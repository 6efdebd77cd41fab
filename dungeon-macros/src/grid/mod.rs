//! The classic `dungeon!`: rows of literals in, the least starting health out.
//!
//! `parse` reads the rows, `shape` and `rooms` point each fault at the tokens that cause it, and
//! `dungeon-core` solves them. Each of these stages reports all its mistakes, and then ends the run.

mod parse;

use dungeon_level::error::validate;
use dungeon_level::error::wording::describe_effect;
use dungeon_level::{ErrorKind, Limits, Rules, min_hp_rows};
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::Error;

use parse::WrittenRow;

/// The answer as a `u32` literal, or every mistake.
pub fn expand(input: TokenStream) -> Result<TokenStream, Vec<Error>> {
    let mut errors = Vec::new();
    let rows = parse::rows(input, &mut errors).unwrap_or_default();
    for stage in [shape, rooms] {
        if errors.is_empty() {
            errors = stage(&rows);
        }
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    match min_hp_rows(&rows.iter().map(|row| &row.effects[..]).collect::<Vec<_>>()) {
        Ok(hp) => Ok(quote!(#hp)),
        Err(error) => Err(vec![match error.kind() {
            ErrorKind::WalledOff { nearest: (row, col), .. } => rows[row].error_at(col, error),
            _ => rows[0].error_at(0, error),
        }]),
    }
}

/// Joins the errors with `|`, which makes one expression of them and also one pattern.
pub fn compile_errors(mut errors: Vec<Error>) -> TokenStream {
    if errors.len() > MOST_SHOWN {
        let message = format!("and {} more: mend those above first", errors.len() - MOST_SHOWN);
        errors.truncate(MOST_SHOWN);
        errors.push(Error::new(errors[MOST_SHOWN - 1].span(), message));
    }
    let errors = errors.into_iter().map(Error::into_compile_error);
    quote!((#(#errors)|*))
}

/// More errors than this are only counted.
const MOST_SHOWN: usize = 20;
const LIMITS: Limits = Limits::Standard;

/// The effects that are out of range, and a start or an exit in a wall. The rows are a rectangle.
fn rooms(rows: &[WrittenRow]) -> Vec<Error> {
    let mut errors = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        for (col, digits) in &row.huge {
            let message = describe_effect(digits, Some((index, *col)), LIMITS);
            errors.push(row.error_at(*col, message.as_str()));
        }
    }
    let effects: Vec<i32> = rows.iter().flat_map(|row| &row.effects).copied().collect();
    validate::rooms(&effects, rows[0].effects.len(), Rules::new(), &mut |fault| {
        let (row, col) = match fault.kind() {
            ErrorKind::EffectOutOfRange { at, .. } | ErrorKind::StartInWall { at, .. } => at,
            // In a level of one room the exit is the start, which has been reported.
            ErrorKind::ExitInWall { at, .. } if at != (0, 0) => at,
            _ => return,
        };
        // Finding a cell's tokens walks its row, which is not worth it for an error that is only counted.
        errors.push(if errors.len() < MOST_SHOWN {
            rows[row].error_at(col, fault)
        } else {
            Error::new(Span::call_site(), "")
        });
    });
    errors
}

/// The ragged rows, and the sides that are past the limits.
fn shape(rows: &[WrittenRow]) -> Vec<Error> {
    let lengths: Vec<_> = rows.iter().map(|row| Some(row.effects.len())).collect();
    let mut errors = Vec::new();
    validate::shape(&lengths, LIMITS, &mut |fault| {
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
    errors
}
