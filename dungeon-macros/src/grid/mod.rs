//! The classic `dungeon!`: rows of literals in, the least starting health out.
//!
//! `parse` reads the rows, `rectangle` points each fault in their form at the tokens that cause it,
//! and `dungeon-core` solves them. The first two go on after a mistake, so that one build reports
//! all mistakes that are independent.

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
    let Some(rows) = parse::rows(input, &mut errors) else { return Err(errors) };
    let (effects, cols) = rectangle(&rows, &mut errors);
    if !errors.is_empty() {
        return Err(errors);
    }
    match min_hp_rows(&effects.chunks(cols).collect::<Vec<_>>()) {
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

/// The effects of all rooms in reading order, and the number of columns. They make a level only if
/// there is no error.
fn rectangle(rows: &[WrittenRow], errors: &mut Vec<Error>) -> (Vec<i32>, usize) {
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
