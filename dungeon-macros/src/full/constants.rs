//! `constants!`: the settings' constants and difficulties as Rust items.

use dungeon_read::Diagnostic;
use dungeon_read::diagnostic::site::Site;
use dungeon_read::files::access::Access;
use dungeon_read::files::store::Disk;
use dungeon_read::settings::conflicts::refuse;
use dungeon_read::settings::constants::Constant;
use dungeon_read::settings::request::Request;
use dungeon_read::settings::setup::Setup;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;
use unicode_ident::{is_xid_continue, is_xid_start};

use super::cargo::Build;
use super::expand::errors;
use super::tokens::Spans;

/// The items are given even if there are errors, so that their uses cause no further ones.
pub fn expand(input: TokenStream) -> TokenStream {
    let spans = Spans::default();
    let build = Build::default();
    let mut access = Access::new(&build, &Disk, None);
    let request = Request { tokens: spans.convert(input), ..Request::default() };
    let setup = request.resolve_with(&mut access, &|settings, mistakes| {
        let message = "`constants!` gives every difficulty: remove `difficulty`, and pick one \
                       with `Difficulty`";
        refuse(&settings.difficulty, message, mistakes);
    });

    let mut mistakes = setup.errors();
    let mut namer = Namer { setup: &setup, mistakes: &mut mistakes, taken: Vec::new() };
    let constants = constants(&mut namer);
    let difficulty = difficulty(&mut namer);
    if mistakes.is_empty() && constants.is_empty() && difficulty.is_empty() {
        let message = "these settings have no constants: add `constants = { GOBLIN = 3 }`, or \
                       `include` a file that has some";
        mistakes.push(Site::Call.mistake(message));
    }
    let errors = (!mistakes.is_empty()).then(|| errors(&mistakes, &spans)).into_iter();
    let watch = build.watch(access.opened());
    quote!(#constants #difficulty #watch #(const _: () = #errors;)*)
}

/// Makes Rust's names for those of the settings, and reports the ones that Rust would refuse.
struct Namer<'a> {
    setup: &'a Setup,
    mistakes: &'a mut Vec<Diagnostic>,
    /// The names within `Difficulty`, each with a description of what has it.
    taken: Vec<(String, String)>,
}

impl Namer<'_> {
    fn refuse(&mut self, site: Site, fault: String) {
        self.mistakes.push(self.setup.locate(site.mistake(fault + ": rename it")));
    }

    /// `name` as an identifier. `owner` is what the settings call it, and `role` what it becomes.
    fn identifier(&mut self, name: &str, owner: &str, role: &str, site: Site) -> Option<Ident> {
        let is_word =
            name.starts_with(|c| c == '_' || is_xid_start(c)) && name.chars().all(is_xid_continue);
        if is_word && !is_keyword(name) {
            return Some(Ident::new(name, Span::call_site()));
        }
        let why = if is_word { "a keyword" } else { "no name" };
        let fault = format!("`{owner}` would be the {role} `{name}`, which is {why} in Rust");
        self.refuse(site, fault);
        None
    }

    /// The same for a name within `Difficulty`, which must differ from the others there.
    fn member(&mut self, name: String, owner: &str, role: &str, site: Site) -> Option<Ident> {
        if let Some((_, other)) = self.taken.iter().find(|entry| entry.0 == name) {
            let becomes = format!("`{owner}` would be the {role} `{name}` of `Difficulty`");
            self.refuse(site, format!("{becomes}, which collides with {other}"));
            return None;
        }
        let identifier = self.identifier(&name, owner, role, site);
        self.taken.push((name, format!("that of `{owner}`")));
        identifier
    }
}

fn is_keyword(name: &str) -> bool {
    const KEYWORDS: &str = "_ Self abstract as async await become box break const continue crate \
                            do dyn else enum extern false final fn for gen if impl in let loop \
                            macro match mod move mut override priv pub ref return self static \
                            struct super trait true try type typeof unsafe unsized use virtual \
                            where while yield";
    KEYWORDS.split(' ').any(|keyword| keyword == name)
}

fn type_of(constant: &Constant) -> TokenStream {
    let name = Ident::new(&constant.type_name, Span::call_site());
    quote!(::core::primitive::#name)
}

/// A constant with a mistake is 0, in a build that fails anyway.
fn value_of(constant: &Constant) -> Literal {
    Literal::i128_unsuffixed(constant.value.unwrap_or(0))
}

fn constants(namer: &mut Namer<'_>) -> TokenStream {
    let mut items = TokenStream::new();
    for constant in &namer.setup.constants.list {
        let written = &constant.name;
        let Some(name) = namer.identifier(&written.value, &written.value, "constant", written.site)
        else {
            continue;
        };
        let type_name = type_of(constant);
        let value = value_of(constant);
        let doc = format!(
            "The constant `{name}` of the level settings, as it is written there: {value}."
        );
        items.extend(quote!(#[doc = #doc] pub const #name: #type_name = #value;));
    }
    items
}

/// `very_hard` becomes `VeryHard`.
fn camel_case(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
        let is_shouted = !word.contains(char::is_lowercase);
        first + &if is_shouted { letters.as_str().to_lowercase() } else { letters.collect() }
    };
    name.split('_').map(capitalised).collect()
}

/// The enum `Difficulty`, if the settings have difficulties.
fn difficulty(namer: &mut Namer<'_>) -> TokenStream {
    let setup = namer.setup;
    namer.taken.push(("ALL".to_owned(), "its list `ALL`".to_owned()));
    namer.taken.push(("name".to_owned(), "its own method `name`".to_owned()));
    let mut variants = Vec::new();
    let mut names = Vec::new();
    let mut tables = Vec::new();
    for variant in &setup.variants {
        let Some(written) = &variant.difficulty else { return TokenStream::new() };
        if let Some(name) =
            namer.member(camel_case(&written.value), &written.value, "variant", written.site)
        {
            variants.push(name);
            names.push(&written.value);
            tables.push(&variant.constants.list);
        }
    }

    let mut methods = TokenStream::new();
    for (index, constant) in setup.constants.list.iter().enumerate() {
        let written = &constant.name;
        let lower = written.value.to_lowercase();
        // A keyword in lower case has been reported as a constant.
        if lower == written.value && is_keyword(&lower) {
            continue;
        }
        let Some(name) = namer.member(lower, &written.value, "method", written.site) else {
            continue;
        };
        let type_name = type_of(constant);
        let values = tables.iter().map(|table| value_of(&table[index]));
        let doc = format!("The constant `{}` on this difficulty.", written.value);
        methods.extend(quote! {
            #[doc = #doc]
            #[must_use]
            #[inline]
            pub const fn #name(self) -> #type_name {
                match self { #(Self::#variants => #values),* }
            }
        });
    }

    let docs = names.iter().map(|name| format!("The difficulty `{name}`."));
    let count = variants.len();
    quote! {
        /// The difficulties of the level settings, in the order in which they are written.
        #[derive(
            ::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::cmp::PartialEq,
            ::core::cmp::Eq, ::core::cmp::PartialOrd, ::core::cmp::Ord, ::core::hash::Hash,
        )]
        pub enum Difficulty { #(#[doc = #docs] #variants),* }

        impl Difficulty {
            /// Every difficulty, in order.
            pub const ALL: [Self; #count] = [#(Self::#variants),*];

            /// Its name in the settings.
            #[must_use]
            #[inline]
            pub const fn name(self) -> &'static ::core::primitive::str {
                match self { #(Self::#variants => #names),* }
            }

            #methods
        }
    }
}
