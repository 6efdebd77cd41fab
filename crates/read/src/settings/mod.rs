//! A macro's input or a rules file, as plain data.

pub mod conflicts;
pub mod constants;
pub(crate) mod expression;
pub(crate) mod format;
pub mod legend;
pub mod parse;
pub mod request;
pub mod setting;
pub mod setup;
pub mod values;

use dungeon_level::{Check, Limits, Moves, Pos, Potions, Rules};
use format::Format;
use legend::Legend;
use setting::Setting;
use values::{Anchor, Collect, Denial, Expected, Names, PerLevel, Rows, Source};

use crate::diagnostic::doubt::Allowance;
use crate::diagnostic::site::{Given, Site};
use crate::files::paths::{PathRef, stem};

macro_rules! settings {
    ($($visibility:vis $name:ident: $value:ty,)*) => {
        /// A source and the options.
        #[derive(Clone, Default)]
        pub struct Settings {
            $(#[doc = concat!("`", stringify!($name), "`")] $visibility $name: Setting<$value>,)*
        }

        impl Settings {
            fn include_each(&mut self, included: Self) {
                $(self.$name.include(included.$name);)*
            }
        }
    };
}

settings! {
    pub source: Source,
    pub include: PathRef,

    pub moves: Moves,
    pub potions: Potions,
    pub start: Option<Pos>,
    pub exits: Option<Vec<Given<Pos>>>,
    pub step_cost: u32,
    pub cut_corners: bool,
    pub carry: Names,
    pub keep: Names,
    pub collect: Collect,
    pub max_hp: u32,
    pub start_hp: u32,
    pub retry_hp: u32,
    pub limits: Limits,
    pub work_limit: u64,
    pub expect_hp: PerLevel<Expected>,
    pub expect_margin: PerLevel<Expected>,
    pub allow: PerLevel<Vec<Given<Allowance>>>,
    pub deny: Vec<Given<Denial>>,
    pub loot: Rows,
    pub loot_hp: u32,
    pub keep_needs: bool,

    pub legend: Legend,
    pub format: Format,
    pub layers: Names,
    pub level: String,
    pub except: Names,
    pub skip_rows: usize,
    pub skip_cols: usize,
    pub comment: Vec<String>,
    pub split: (),
    pub project: PathRef,
    pub anchor: Anchor,
    pub constants: (),
    pub difficulties: (),
    pub difficulty: (),
    pub own_rules: bool,
}

impl Settings {
    /// Fills in what these leave unset from an included file, and adds its legend's arms.
    pub(crate) fn include(&mut self, mut included: Self) {
        let has_source = !self.source.is_unset();
        if has_source || !self.level.is_unset() {
            included.level = Setting::Unset;
        }
        if let Setting::Set { value: legend, .. } = &mut included.legend {
            let mut arms = self.legend().clone();
            arms.include(std::mem::take(legend));
            match &mut self.legend {
                Setting::Set { value, .. } => *value = arms,
                Setting::Unset => *legend = arms,
            }
        }
        self.include_each(included);
    }

    /// Whether an option was written for other levels than those of the source: it is included,
    /// and the source is not.
    pub(crate) fn is_borrowed<T>(&self, option: &Setting<T>) -> bool {
        option.is_included() && !self.source.is_included()
    }

    /// Where an option's name stands, if it is set and was written for the levels of the source.
    pub(crate) fn meant_here<T>(&self, option: &Setting<T>) -> Option<Site> {
        option.name().filter(|_| !self.is_borrowed(option))
    }

    /// Whether `carry` lists an item, whose name is in lower case.
    pub(crate) fn carries(&self, item: &str) -> bool {
        self.carry.items().iter().any(|name| name.value.to_lowercase() == item)
    }

    /// Whether the source is one level made of several parts: a world or a campaign.
    pub fn has_parts(&self) -> bool {
        matches!(self.source.get(), Some(Source::World(_) | Source::Campaign(_)))
    }

    /// Whether the source is levels that are played one after another.
    pub fn is_campaign(&self) -> bool {
        matches!(self.source.get(), Some(Source::Campaign(_)))
    }

    /// Whether the source is one level made of several files, none of which can be played alone.
    pub fn joins_files(&self) -> bool {
        self.has_parts() || matches!(self.source.get(), Some(Source::Stack(_)))
    }

    /// Whether a game's own rules judge the levels, so that those need no exit.
    pub fn has_own_rules(&self) -> bool {
        self.own_rules.get() == Some(&true)
    }

    pub fn limits(&self) -> Limits {
        self.limits.get().copied().unwrap_or_default()
    }

    /// The legend, which has no arms if none is given.
    pub fn legend(&self) -> &Legend {
        static NO_ARMS: Legend = Legend { arms: Vec::new() };
        self.legend.get().unwrap_or(&NO_ARMS)
    }

    /// What an option with an arm for each level says of the level with this name and this file.
    pub fn for_level<'a, T>(
        &self,
        option: &'a Setting<PerLevel<T>>,
        name: &str,
        path: Option<&str>,
    ) -> Option<&'a T> {
        let file = path.filter(|_| !self.has_parts()).map(stem);
        Some(&option.get()?.arm(name, file.as_deref())?.value)
    }

    /// Whether `allow` lists a word for the level with this name and this file.
    pub fn allows(&self, word: Option<Allowance>, name: &str, path: Option<&str>) -> bool {
        let listed = self.for_level(&self.allow, name, path);
        listed.is_some_and(|listed| listed.iter().any(|listed| Some(listed.value) == word))
    }

    /// The exits that the option lists.
    pub fn listed_exits(&self) -> &[Given<Pos>] {
        self.exits.get().and_then(Option::as_deref).unwrap_or_default()
    }

    pub fn moves(&self) -> Moves {
        self.moves.get().copied().unwrap_or_default()
    }

    pub fn denies(&self, denial: Denial) -> bool {
        self.deny.items().iter().any(|denied| denied.value == denial)
    }

    /// The checks of each level that `deny` lists, each once.
    pub fn checks(&self) -> Vec<Check> {
        let mut checks = Vec::new();
        for denial in self.deny.items() {
            if let Denial::Layout(check) = denial.value
                && !checks.contains(&check)
            {
                checks.push(check);
            }
        }
        checks
    }

    /// The rules but for the start and the exits, which each level has of its own.
    pub fn rules(&self) -> Rules<'static> {
        let mut rules = Rules::new().limits(self.limits()).moves(self.moves());
        rules = self.potions.get().map_or(rules, |&potions| rules.potions(potions));
        rules = self.max_hp.get().map_or(rules, |&max_hp| rules.max_hp(max_hp));
        rules = self.step_cost.get().map_or(rules, |&cost| rules.step_cost(cost));
        rules = self.cut_corners.get().map_or(rules, |&cuts| rules.cut_corners(cuts));
        rules = if matches!(self.exits.get(), Some(None)) { rules.no_exits() } else { rules };
        self.work_limit.get().map_or(rules, |&limit| rules.work_limit(limit))
    }

    /// Whether it is unsaid if a diagonal step may go between two walls.
    pub fn doubts_corners(&self) -> bool {
        self.moves() == Moves::EightWay && self.cut_corners.is_unset()
    }
}
