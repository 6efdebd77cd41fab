//! `name = value`: the sources and the options.

use dungeon_level::{Limits, Moves, Potions};

use super::parser::{Parser, alternatives, is_option, not_empty, spelled_range};
use super::tokens::Delimiter::{Brace, Bracket};
use super::tokens::{Token, inside, site, spelling};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::doubt::{ALLOWANCES, Allowance};
use crate::diagnostic::phrases::{list, nearest, quoted};
use crate::diagnostic::site::{Given, Site};
use crate::files::paths::PathRef;
use crate::settings::Settings;
use crate::settings::format::Format;
use crate::settings::setting::Setting;
use crate::settings::values::{
    Anchor, CHECKS, Collect, Expected, LevelArm, Names, PerLevel, Rows, Source,
};

/// Parses a value into its setting. The site is that of the option's name.
pub type Setter = fn(&mut Parser<'_>, &mut Settings, Site, &[Token]) -> Result<(), Diagnostic>;

macro_rules! options {
    ($($name:ident $(in $field:ident)?: |$parser:ident, $value:ident| $parse:expr,)*) => {
        &[$((stringify!($name), |$parser, settings, name, $value| {
            let value = $parse?;
            let setting = Setting::Set { value, name, site: site($value), is_included: false };
            options!(@ settings $($field)? $name) = setting;
            Ok(())
        })),*]
    };
    (@ $settings:ident $field:ident $($name:ident)?) => { $settings.$field };
}

const SOURCES: &[(&str, Setter)] = options! {
    map in source: |p, v| p.text(v).map(Source::Map),
    file in source: |p, v| p.path(v).map(Source::File),
    files in source: |p, v| p.paths(v, "files").map(Source::Files),
    stack in source: |p, v| p.paths(v, "stack").map(Source::Stack),
    world in source: |p, v| p.world(v).map(Source::World),
    campaign in source: |p, v| p.paths(v, "campaign").map(Source::Campaign),
};

const OPTIONS: &[(&str, Setter)] = options! {
    include: |p, v| p.path(v),
    moves: |p, v| p.choice(v, &[("right_down", Moves::RightDown), ("four_way", Moves::FourWay), ("eight_way", Moves::EightWay)]),
    potions: |p, v| p.choice(v, &[("refill", Potions::Refill), ("once", Potions::Once)]),
    start: |p, v| if spelling(v) == "none" { Ok(None) } else { p.position(v).map(Some) },
    exits: |p, v| if spelling(v) == "none" { Ok(None) } else { p.list(v, "[(2, 4)]", Parser::position).map(Some) },
    max_hp: |p, v| p.health(v),
    start_hp: |p, v| p.health(v),
    retry_hp: |p, v| p.health(v),
    limits: |p, v| p.choice(v, &[("standard", Limits::Standard), ("large", Limits::Large)]),
    work_limit: |p, v| p.unsigned(v, u64::MAX),
    expect_hp: |p, v| p.expected_hp(v),
    expect_margin: |p, v| p.expected_hp(v),
    allow: |p, v| p.per_level(v, "[thin_walls]", |p, words| p.allowances(words)),
    deny: |p, v| p.list(v, "[dead_ends]", |p, check| p.choice(check, CHECKS)),
    loot: |p, v| p.loot(v),
    loot_hp: |p, v| p.health(v),
    keep_needs: |p, v| p.flag(v),
    legend: |p, v| p.legend(v),
    format: |p, v| p.choice(v, FORMATS),
    layers: |p, v| p.layers(v),
    level: |p, v| p.text(v),
    except: |p, v| p.names(v),
    skip_rows: |p, v| p.unsigned(v, u16::MAX.into()).map(|count| count as usize),
    skip_cols: |p, v| p.unsigned(v, u16::MAX.into()).map(|count| count as usize),
    comment: |p, v| p.comments(v),
    split: |p, v| p.choice(v, &[("blank_lines", ())]),
    project: |p, v| p.path(v),
    carry: |p, v| p.names(v),
    keep: |p, v| p.names(v),
    collect: |p, v| if spelling(v) == "all" { Ok(Collect::All) } else { p.names(v).map(Collect::Named) },
    step_cost: |p, v| p.health(v),
    cut_corners: |p, v| p.flag(v),
    own_rules: |p, v| p.flag(v),
    anchor: |p, v| p.choice(v, &[("centre", Anchor::Centre), ("center", Anchor::Centre), ("feet", Anchor::Feet)]),
    // The outline has parsed the values of these.
    constants: |_p, v| Ok::<_, Diagnostic>(()),
    difficulties: |_p, v| Ok::<_, Diagnostic>(()),
    difficulty: |_p, v| Ok::<_, Diagnostic>(()),
};

const FORMATS: &[(&str, Format)] = &[
    ("map", Format::Map),
    ("table", Format::Table),
    ("array", Format::Array),
    ("tiled_csv", Format::TiledCsv),
    ("sokoban", Format::Sokoban),
];

pub fn known_option(word: &str) -> Option<(&'static str, Setter)> {
    SOURCES.iter().chain(OPTIONS).find(|option| option.0 == word).copied()
}

fn option_names() -> Vec<String> {
    SOURCES.iter().chain(OPTIONS).map(|option| option.0.to_owned()).collect()
}

/// The option that a word names, or is a slip away from.
pub fn meant_option(word: &str) -> Option<&'static str> {
    let near = || known_option(nearest(word, &option_names()).filter(|near| near.1)?.0);
    known_option(word).or_else(near).map(|option| option.0)
}

fn unknown_option(written: &str, site: Site) -> Diagnostic {
    let names = option_names();
    let (name, is_near) = nearest(written, &names).unwrap_or_default();
    let unknown = format!("unknown option {}", quoted(written));
    if is_near {
        return site.mistake(format!("{unknown}: did you mean `{name}`?"));
    }
    let mistake = site.mistake(format!("{unknown}: the nearest known one is `{name}`"));
    mistake.help(format!("the options are {}", list(&names, "and")))
}

type ValueParser<T> = fn(&mut Parser<'_>, &[Token]) -> Result<T, Diagnostic>;

impl Parser<'_> {
    pub fn settings(&mut self, rows: &[&[Token]], options: &[&[Token]]) -> Settings {
        let mut settings = Settings::default();
        // The options that were given so far, and what messages call the source once there is one.
        let mut given = Vec::new();
        let mut source = None;
        if let Some(first) = rows.first() {
            let site = site(first);
            source = Some("the rows".to_owned());
            if let Some(rows) = self.rows(rows) {
                let value = Source::Rows(rows);
                settings.source = Setting::Set { value, name: site, site, is_included: false };
            }
        }
        let mut has_stray_rows = false;
        for item in options {
            if item[0].group(Bracket).is_some() {
                if !std::mem::replace(&mut has_stray_rows, true) {
                    self.report(item, "this row comes after an option: put all rows first");
                }
                continue;
            }
            let option = self.option(item, &mut given, &mut source);
            let parsed = option.and_then(|set| set(self, &mut settings, item[0].site, &item[2..]));
            self.mistakes.keep(parsed);
        }
        settings
    }

    /// The option that an item gives a value to.
    pub fn option(
        &self,
        item: &[Token],
        given: &mut Vec<&'static str>,
        source: &mut Option<String>,
    ) -> Result<Setter, Diagnostic> {
        if !is_option(item) {
            return Err(self.expected(item, "an option such as `max_hp = 10`"));
        }
        let written = item[0].word().unwrap_or_default();
        let (name, set) =
            known_option(written).ok_or_else(|| unknown_option(written, item[0].site))?;
        let refuse = |message: String| Err(item[0].site.mistake(message));
        let is_repeated = given.contains(&name);
        given.push(name);
        if is_repeated {
            refuse(format!("the option `{name}` is given twice: keep one"))
        } else if SOURCES.iter().any(|source| source.0 == name)
            && let Some(rival) = source.replace(quoted(name))
        {
            refuse(format!("a call has one source: keep either {rival} or `{name}`"))
        } else if item[1].is(':') {
            Err(item[1].site.mistake(format!("an option takes `=`: write `{name} = ..`")))
        } else if item.len() == 2 {
            refuse(format!("`{name}` has no value: add one after the `=`"))
        } else {
            Ok(set)
        }
    }

    fn path(&mut self, tokens: &[Token]) -> Result<PathRef, Diagnostic> {
        let named_in = self.path.map(str::to_owned);
        Ok(PathRef { written: self.text(tokens)?, site: site(tokens), named_in, is_literal: false })
    }

    /// A list of files, which may not be empty.
    fn paths(&mut self, tokens: &[Token], option: &str) -> Result<Vec<PathRef>, Diagnostic> {
        let paths = self.list(tokens, r#"["a", "b"]"#, Self::path)?;
        let empty = format!("`{option}` is empty: name at least one file");
        Ok(not_empty(paths, tokens, &empty)?.into_iter().map(|path| path.value).collect())
    }

    fn world(&mut self, tokens: &[Token]) -> Result<Vec<PathRef>, Diagnostic> {
        if tokens[0].group(Bracket).is_some() {
            self.paths(tokens, "world")
        } else {
            Ok(vec![self.path(tokens)?])
        }
    }

    fn layers(&mut self, tokens: &[Token]) -> Result<Names, Diagnostic> {
        let empty = "`layers` is empty: name at least one, or remove it to read all";
        not_empty(self.names(tokens)?, tokens, empty)
    }

    fn comments(&mut self, tokens: &[Token]) -> Result<Vec<String>, Diagnostic> {
        if tokens[0].group(Bracket).is_none() {
            return Ok(vec![self.comment(tokens)?]);
        }
        let markers = self.list(tokens, r#"[";", "Title:"]"#, Self::comment)?;
        let empty = "`comment` is empty: say what a comment begins with, or remove it";
        Ok(not_empty(markers, tokens, empty)?.into_iter().map(|marker| marker.value).collect())
    }

    fn comment(&mut self, tokens: &[Token]) -> Result<String, Diagnostic> {
        let marker = self.text(tokens)?;
        if marker.starts_with(|c: char| !c.is_whitespace()) && !marker.contains('\n') {
            Ok(marker)
        } else {
            Err(site(tokens).mistake(
                "a comment must begin with something visible: write that, such as `\";\"`",
            ))
        }
    }

    fn loot(&mut self, tokens: &[Token]) -> Result<Rows, Diagnostic> {
        match tokens {
            [grid] if grid.group(Bracket).is_some() => Ok(self.rows(&[tokens]).unwrap_or_default()),
            _ => Err(self.expected(tokens, "a grid such as `[[0, 5], [1, 0]]`")),
        }
    }

    fn expected_hp(&mut self, tokens: &[Token]) -> Result<PerLevel<Expected>, Diagnostic> {
        self.per_level(tokens, "1..=3", |parser, tokens| {
            let range = parser.range_of(tokens, |parser, end| parser.number(end).map(Some))?;
            Ok(Expected { spelling: spelled_range(tokens, &range), range, site: site(tokens) })
        })
    }

    fn allowances(&mut self, tokens: &[Token]) -> Result<Vec<Given<Allowance>>, Diagnostic> {
        self.list(tokens, "[thin_walls]", |parser, word| parser.choice(word, ALLOWANCES))
    }

    fn per_level<T>(
        &mut self,
        tokens: &[Token],
        example: &str,
        value: ValueParser<T>,
    ) -> Result<PerLevel<T>, Diagnostic> {
        let Some(inside) = inside(tokens, Brace) else {
            return Ok(PerLevel(vec![LevelArm { names: Vec::new(), value: value(self, tokens)? }]));
        };
        let mut arms = Vec::new();
        let mut before = Vec::new();
        for tokens in self.items(&inside) {
            let arm =
                self.sides(tokens, &format!("\"gate\" => {example}")).and_then(|[left, right]| {
                    let names = self.level_names(left, &before)?;
                    before.push(names.clone());
                    Ok(LevelArm { names, value: value(self, right)? })
                });
            arms.extend(self.mistakes.keep(arm));
        }
        Ok(PerLevel(arms))
    }

    /// The names on the left of an arm. `before` has the names of the earlier arms.
    fn level_names(&mut self, left: &[Token], before: &[Names]) -> Result<Names, Diagnostic> {
        let mut names = Vec::new();
        if before.last().is_some_and(Vec::is_empty) {
            return Err(site(left).mistake("no level comes to an arm after `_`: put the `_` last"));
        }
        if spelling(left) != "_" {
            for name in alternatives(left, left)? {
                let value = self.text(name)?;
                if before.iter().flatten().any(|earlier| earlier.value == value) {
                    let message = format!("level {} has two arms: keep one", quoted(&value));
                    return Err(site(name).mistake(message));
                }
                names.push(Given { value, site: site(name) });
            }
        }
        Ok(names)
    }
}
