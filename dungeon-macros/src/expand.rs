//! Runs a call, and turns its levels or its mistakes into tokens.

use std::path::PathBuf;

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use crate::diagnostic::{Mistakes, Site};
use crate::parse::{Spans, parse};
use crate::pipeline;
use crate::read::Files;
use crate::settings::Macro;
use crate::solve::Solved;

/// The facade's wrappers put their `$crate` before the input of `level!` and `levels!`.
pub fn call(called: Macro, input: TokenStream) -> TokenStream {
    let (facade, input) = if called == Macro::Dungeon {
        (None, input)
    } else {
        let mut tokens = input.into_iter();
        (tokens.next(), tokens.collect())
    };
    let (request, spans, mistakes) = parse(called, input);
    let mut files = Files::new(std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from));
    let levels = match pipeline::run(request, &mut files, mistakes) {
        Ok(levels) => levels,
        Err(mistakes) => return errors(mistakes, &spans),
    };

    // Including a file is the one stable way to make Cargo watch it. Nothing uses the bytes.
    let paths = files.opened();
    let watch =
        quote! { #( const _: &[::core::primitive::u8] = ::core::include_bytes!(#paths); )* };
    let unpack = |level: &Solved| {
        let (name, bytes) = (&level.name, Literal::byte_string(&level.packed));
        quote! { #facade::__private::unpack(#name, #bytes) }
    };
    match (called, &levels[..]) {
        (Macro::Dungeon, [level]) => {
            let hp = Literal::u32_suffixed(level.min_hp);
            if paths.is_empty() { quote!(#hp) } else { quote!({ #watch #hp }) }
        }
        (Macro::Level, [level]) => {
            let level = unpack(level);
            quote!({ #watch const LEVEL: #facade::Level<'static> = #level; LEVEL })
        }
        (Macro::Levels, _) => {
            let levels = levels.iter().map(unpack);
            quote!({ #watch const LEVELS: &[#facade::Level<'static>] = &[#(#levels),*]; LEVELS })
        }
        _ => errors(
            Site::Call.mistake("expected one level: use `levels!` for several").into(),
            &spans,
        ),
    }
}

/// Joins the errors with `|`, which makes one expression of them and also one pattern.
fn errors(mistakes: Mistakes, spans: &Spans) -> TokenStream {
    let errors = mistakes.into_report().into_iter().map(|mistake| {
        let (first, last) = spans.resolve(mistake.site);
        let mut message = Literal::string(&mistake.message);
        message.set_span(last);
        let arguments = quote_spanned!(last=> (#message));
        quote_spanned!(first=> ::core::compile_error! #arguments)
    });
    quote!((#(#errors)|*))
}
