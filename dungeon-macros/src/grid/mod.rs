//! The classic `dungeon!`: rows of literals in, the least starting health out.
//!
//! `parse` reads the rows, `validate` checks their form, and a const fn of `dungeon-core` solves
//! them. The first two go on after a mistake, so that one build reports all that are independent.

mod parse;
mod validate;

use dungeon_level::{ErrorKind, min_hp_rows};
use proc_macro2::TokenStream;
use quote::quote;
use syn::Error;
use validate::MOST_SHOWN;

/// The answer as a `u32` literal, or every mistake.
pub fn expand(input: TokenStream) -> Result<TokenStream, Vec<Error>> {
    let mut errors = Vec::new();
    let Some(rows) = parse::rows(input, &mut errors) else { return Err(errors) };
    let (effects, cols) = validate::rectangle(&rows, &mut errors);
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
