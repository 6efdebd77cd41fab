//! Runs a call, and turns its levels and its diagnostics into tokens.

use dungeon_blueprint::pack::pack;
use dungeon_load::__private::{Count, Purpose, run_in_order};
use dungeon_read::Diagnostic;
use dungeon_read::diagnostic::mistakes::Mistakes;
use dungeon_read::files::access::Access;
use dungeon_read::files::store::Disk;
use dungeon_read::settings::Settings;
use dungeon_read::settings::conflicts::refuse;
use dungeon_read::settings::request::Request;
use dungeon_read::settings::setting::Setting;
use dungeon_read::settings::values::{Denial, Source};
use dungeon_solve::LevelBuf;
use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::cargo::Build;
use super::tokens::Spans;

/// The facade's wrappers put their `$crate` before the input of `level!` and `levels!`.
pub fn call(called: Macro, input: TokenStream) -> TokenStream {
    let (facade, input) = match called {
        Macro::Dungeon | Macro::Check => (None, input),
        Macro::Level | Macro::Levels => {
            let mut tokens = input.into_iter();
            (tokens.next(), tokens.collect())
        }
    };
    let spans = Spans::default();
    let request = Request { tokens: spans.convert(input), ..Request::default() };
    let mut build = Build::default();
    build.vouches_for_files = called == Macro::Check;
    let mut access = Access::new(&build, &Disk, None);
    let mut setup =
        request.resolve_with(&mut access, &|settings, mistakes| called.check(settings, mistakes));
    if called != Macro::Check && !(called == Macro::Levels && setup.wants_all) {
        setup.need_one_difficulty("difficulty = NAME");
    }
    let (count, purpose) = match called {
        Macro::Dungeon => (Count::One, Purpose::Number),
        Macro::Level => (Count::One, Purpose::Level),
        Macro::Levels => (Count::All, Purpose::Level),
        Macro::Check => (Count::All, Purpose::Proof),
    };
    let report = run_in_order(setup, count, &mut access, purpose);
    let warnings = report.warnings.clone();
    let levels = match report.into_levels().map_err(|mistakes| errors(&mistakes, &spans)) {
        Ok(levels) => levels,
        Err(errors) if called == Macro::Check => return quote!(const _: () = #errors;),
        Err(errors) => return errors,
    };

    let watch = build.watch(access.opened());
    let warn = warn(&warnings, &spans);
    let unpack = |level: &LevelBuf| {
        let level = level.as_level();
        let name = level.name();
        let bytes = Literal::byte_string(&pack(&level));
        let difficulty = level.difficulty().map_or(quote!(None), |name| quote!(Some(#name)));
        quote! { #facade::__private::unpack(#name, ::core::option::Option::#difficulty, #bytes) }
    };
    let hp = levels.iter().map(LevelBuf::min_hp);
    let levels = levels.iter().map(unpack);
    match called {
        Macro::Check => quote!(#watch #warn),
        Macro::Dungeon if watch.is_empty() => {
            // The number may stand in a pattern, where no item can carry a warning.
            warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
            quote!(#(#hp)*)
        }
        Macro::Dungeon => {
            quote!({ #watch #warn #(#hp)* })
        }
        Macro::Level => {
            quote!({ #watch #warn const LEVEL: #facade::Level<'static> = #(#levels)*; LEVEL })
        }
        Macro::Levels => {
            // rustc limits the steps of each constant, so each level is one of its own.
            quote!({
                #watch
                #warn
                const LEVELS: &[#facade::Level<'static>] = &[#(const { #levels }),*];
                LEVELS
            })
        }
    }
}

/// Joins the errors with `|`, which makes one expression of them and also one pattern.
pub fn errors(mistakes: &[Diagnostic], spans: &Spans) -> TokenStream {
    let errors = mistakes.iter().map(|mistake| {
        let (first, last) = spans.resolve(mistake.0.site);
        let mut message = Literal::string(&mistake.to_string());
        message.set_span(last);
        let arguments = quote_spanned!(last=> (#message));
        quote_spanned!(first=> ::core::compile_error! #arguments)
    });
    quote!((#(#errors)|*))
}

/// On stable Rust a macro can warn only by using something deprecated.
pub fn warn(warnings: &[Diagnostic], spans: &Spans) -> TokenStream {
    let items = warnings.iter().map(|warning| {
        let note = warning.to_string();
        let (span, _) = spans.resolve(warning.0.site);
        quote_spanned!(span=> const _: () = {
            #[deprecated(note = #note)]
            const LEVEL_WARNING: () = ();
            LEVEL_WARNING
        };)
    });
    quote!(#(#items)*)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Macro {
    Dungeon,
    Level,
    Levels,
    Check,
}

impl Macro {
    /// Reports the options in the call that belong to another macro.
    pub fn check(self, settings: &Settings, mistakes: &mut Mistakes) {
        if self == Self::Levels {
            let message = "`levels!` takes every level: use `level!` for one, or leave some out \
                           with `except = [\"name\"]`";
            refuse(&settings.level, message, mistakes);
        }
        if matches!(self, Self::Levels | Self::Check) {
            return;
        }
        if let Setting::Set { value: Source::Files(_), site, .. } = settings.source {
            mistakes.push(site.mistake(
                "`files` gives several levels: use `levels!`, or `file` for one level, or `stack` \
                 for its layers",
            ));
        }
        let message = "`except` belongs to `levels!`: use that macro, or pick one level with \
                       `level = \"name\"`";
        if !settings.has_parts() {
            refuse(&settings.except, message, mistakes);
        }
        for denial in settings.deny.get().into_iter().flatten() {
            if denial.value == Denial::EasierThanPrevious {
                mistakes.push(denial.site.mistake(
                    "`easier_than_previous` compares levels: use `levels!`, or remove this check",
                ));
            }
        }
    }
}
