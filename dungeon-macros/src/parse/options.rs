//! `name = value`: the options, and the sources that have a name.

use dungeon_core::{Check, Limits, Moves, Potions};
use proc_macro2::Delimiter::Bracket;

use super::tokens::{Token, spelling};
use super::{Parser, is_option};
use crate::diagnostic::Diagnostic;
use crate::marked::Format;
use crate::settings::{Denial, Expected, Given, Macro, Request, Source};
use crate::words::{list, nearest, owned, quoted};

/// Stands among the options given for the source that has no name.
pub const ROWS: &str = "rows";
const SOURCES: [&str; 5] = ["map", "file", "files", "stack", ROWS];
const NAMES: [&str; 23] = [
    "map",
    "file",
    "files",
    "stack",
    "moves",
    "potions",
    "start",
    "exits",
    "max_hp",
    "limits",
    "work_limit",
    "expect_hp",
    "deny",
    "loot",
    "loot_hp",
    "keep_needs",
    "legend",
    "format",
    "layers",
    "level",
    "except",
    "skip_rows",
    "skip_cols",
];
const CHECKS: [(&str, Denial); 4] = [
    ("unreachable_rooms", Denial::Layout(Check::UnreachableRooms)),
    ("unreachable_items", Denial::Layout(Check::UnreachableItems)),
    ("dead_ends", Denial::Layout(Check::DeadEnds)),
    ("easier_than_previous", Denial::EasierThanPrevious),
];

/// The option that a word names or is nearest to, and whether that is no more than a slip away.
fn intended(written: &str) -> (&'static str, bool) {
    let known = |word: &str| NAMES.into_iter().find(|name| *name == word);
    if let Some(name) = known(written) {
        return (name, true);
    }
    let names = owned(&NAMES);
    let (near, is_near) = nearest(written, &names).unwrap_or_default();
    (known(near).unwrap_or_default(), is_near)
}

impl Parser {
    pub(super) fn options(&mut self, items: &[&[Token]], request: &mut Request) {
        let mut has_stray_rows = false;
        for item in items {
            let before = self.mistakes.count();
            let written = item[0].word().unwrap_or_default();
            let (name, is_near) = intended(written);
            let parsed = if item[0].group(Bracket).is_some() && !is_option(item) {
                if std::mem::replace(&mut has_stray_rows, true) {
                    continue;
                }
                request.source = None;
                Err(self.mistake(item, "this row comes after an option: put all rows first"))
            } else if !is_option(item) {
                Err(self.expected(item, "an option such as `max_hp = 10`"))
            } else if name != written {
                let unknown = format!("unknown option {}", quoted(written));
                Err(if is_near {
                    self.mistake(&item[..1], format!("{unknown}: did you mean `{name}`?"))
                } else {
                    self.mistake(
                        &item[..1],
                        format!("{unknown}: the nearest known one is `{name}`"),
                    )
                    .help(format!("the options are {}", list(&owned(&NAMES), "and")))
                })
            } else {
                self.option(name, item, request)
            };
            self.mistakes.keep(parsed);
            if self.mistakes.count() > before && !written.is_empty() {
                request.options.unread.push(name);
            }
        }
        if !request.options.trusts(&["limits"]) {
            request.options.limits = Limits::Large;
        }
    }

    fn option(
        &mut self,
        name: &'static str,
        item: &[Token],
        request: &mut Request,
    ) -> Result<(), Diagnostic> {
        let site = self.spans.site(&item[..1]);
        let given = &mut request.options.given;
        let rival = given.iter().map(|other| other.value).find(|other| SOURCES.contains(other));
        if given.iter().any(|other| other.value == name) {
            return Err(site.mistake(format!("the option `{name}` is given twice: keep one")));
        } else if let (Some(rival), true) = (rival, SOURCES.contains(&name)) {
            request.source = None;
            let rival = if rival == ROWS { "the rows".to_owned() } else { quoted(rival) };
            return Err(
                site.mistake(format!("a call has one source: keep either {rival} or `{name}`"))
            );
        }
        given.push(Given { value: name, site });
        match &item[2..] {
            _ if item[1].is(':') => {
                Err(self.mistake(&item[1..2], format!("an option takes `=`: write `{name} = ..`")))
            }
            [] => Err(site.mistake(format!("`{name}` has no value: add one after the `=`"))),
            value if SOURCES.contains(&name) => {
                let source = self.source(name, value, request.called)?;
                request.source = Some(Given { value: source, site: self.spans.site(value) });
                Ok(())
            }
            value => self.value(name, value, request),
        }
    }

    fn source(&mut self, name: &str, value: &[Token], called: Macro) -> Result<Source, Diagnostic> {
        let paths = match name {
            "map" => return self.text(value).map(Source::Map),
            "file" => vec![Given { value: self.text(value)?, site: self.spans.site(value) }],
            "files" if called != Macro::Levels => {
                return Err(self.mistake(value, "`files` gives several levels: use `levels!`, or `file` for one level, or `stack` for its layers"));
            }
            _ => self.names(value)?,
        };
        if paths.is_empty() {
            return Err(self.mistake(value, format!("`{name}` is empty: name at least one file")));
        }
        Ok(if name == "stack" { Source::Stack(paths) } else { Source::Files(paths) })
    }

    fn value(
        &mut self,
        name: &str,
        tokens: &[Token],
        request: &mut Request,
    ) -> Result<(), Diagnostic> {
        let (options, site) = (&mut request.options, self.spans.site(tokens));
        macro_rules! given {
            ($value:expr) => {
                Some(Given { value: $value, site })
            };
        }
        match name {
            "moves" => {
                options.moves = given!(self.choice(
                    tokens,
                    &[("right_down", Moves::RightDown), ("four_way", Moves::FourWay)]
                )?)
            }
            "potions" => {
                options.potions = given!(
                    self.choice(tokens, &[("refill", Potions::Refill), ("once", Potions::Once)])?
                )
            }
            "start" => options.start = given!(self.position(tokens)?),
            "exits" => options.exits = given!(self.list(tokens, "[(2, 4)]", Self::position)?),
            "max_hp" => options.max_hp = given!(self.unsigned(tokens, u32::MAX)?),
            "limits" => {
                options.limits = self
                    .choice(tokens, &[("standard", Limits::Standard), ("large", Limits::Large)])?
            }
            "work_limit" => options.work_limit = given!(self.unsigned(tokens, u64::MAX)?),
            "expect_hp" => {
                options.expect_hp =
                    given!(Expected { range: self.range(tokens)?, spelling: spelling(tokens) })
            }
            "deny" => {
                options.deny =
                    self.list(tokens, "[dead_ends]", |parser, check| parser.choice(check, &CHECKS))?
            }
            "loot" if tokens.len() == 1 && tokens[0].group(Bracket).is_some() => {
                options.loot = self.rows(&[tokens]).map(|value| Given { value, site });
            }
            "loot" => return Err(self.expected(tokens, "a grid such as `[[0, 5], [1, 0]]`")),
            "loot_hp" => options.loot_hp = given!(self.unsigned(tokens, u32::MAX)?),
            "keep_needs" => {
                options.keep_needs = self.choice(tokens, &[("true", true), ("false", false)])?
            }
            "legend" => options.legend = self.legend(tokens)?,
            "format" => {
                let formats = [
                    ("map", Format::Map),
                    ("table", Format::Table),
                    ("tiled_csv", Format::TiledCsv),
                ];
                options.format = Some(self.choice(tokens, &formats)?);
            }
            "layers" => match self.names(tokens)? {
                names if names.is_empty() => {
                    return Err(site.mistake(
                        "`layers` is empty: name at least one, or remove it to read all",
                    ));
                }
                names => options.layers = Some(names),
            },
            "level" => options.level = given!(self.text(tokens)?),
            "except" => options.except = self.names(tokens)?,
            "skip_rows" => options.skip_rows = Some(self.unsigned(tokens, u16::MAX)?.into()),
            _ => options.skip_cols = Some(self.unsigned(tokens, u16::MAX)?.into()),
        }
        Ok(())
    }
}
