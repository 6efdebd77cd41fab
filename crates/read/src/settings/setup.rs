//! Parsed settings with all that they include, once for each difficulty.

use super::constants::Constants;
use super::legend::Arm;
use super::setting::Setting;
use super::values::Source;
use super::{Settings, conflicts};
use crate::diagnostic::doubt::Doubt;
use crate::diagnostic::mistakes::{Mistakes, merge};
use crate::diagnostic::phrases::{choices, list, quoted};
use crate::diagnostic::site::{Given, Site};
use crate::diagnostic::{Diagnostic, Note};
use crate::files::paths::{PathRef, extension};
use crate::files::text::Text;

/// The settings of one load.
#[derive(Clone, Default)]
pub struct Setup {
    /// One for each difficulty. Settings without difficulties have one.
    pub variants: Vec<Variant>,
    /// The constants as they are written.
    pub constants: Constants,
    /// Whether each number in a table needs an arm, so that a tile's id is not taken for an effect.
    pub lists_numbers: bool,
    /// The index of the only variant that is wanted.
    pub chosen: Option<usize>,
    /// Whether `difficulty = all` asks for every variant.
    pub wants_all: bool,
    /// What is wrong whatever the difficulty.
    pub mistakes: Mistakes,
    /// What may have been misread whatever the difficulty.
    pub doubts: Vec<Doubt>,
    /// If there are any, only the levels in these files get a verdict.
    pub only: Vec<String>,
    /// Where a source would be expected.
    pub beginning: Site,
    /// The texts that [`Site::Text`] counts.
    pub(crate) texts: Vec<Text>,
}

/// The settings on one difficulty.
#[derive(Clone, Default)]
pub struct Variant {
    /// The name of the difficulty, if there are any.
    pub difficulty: Option<Given<String>>,
    /// The constants on this difficulty.
    pub constants: Constants,
    /// The source and the options.
    pub settings: Settings,
    /// What is wrong with them.
    pub mistakes: Mistakes,
}

impl Variant {
    pub fn name(&self) -> Option<&str> {
        self.difficulty.as_ref().map(|name| name.value.as_str())
    }
}

impl Setup {
    /// The settings of the first variant, for what no constant can change.
    pub fn settings(&self) -> &Settings {
        &self.variants[0].settings
    }

    pub(crate) fn difficulties(&self) -> Vec<String> {
        self.variants.iter().filter_map(|variant| variant.name().map(str::to_owned)).collect()
    }

    /// Picks the only difficulty to load. `all` picks every one, unless one has that name.
    pub fn choose(&mut self, name: &Given<String>) -> Result<(), Diagnostic> {
        let names = self.difficulties();
        let index = names.iter().position(|known| *known == name.value);
        if index.is_none() && name.value != "all" {
            let known = choices(&name.value, &names, "difficulties");
            return Err(name
                .site
                .mistake(format!("there is no difficulty {}: {known}", quoted(&name.value))));
        }
        self.chosen = index;
        self.wants_all = index.is_none();
        Ok(())
    }

    /// For a front that returns levels, makes it a mistake if there are difficulties and none is
    /// picked. `how` shows how to pick one, with `NAME` in the place of its name.
    pub fn need_one_difficulty(&mut self, how: &str) {
        if let (names @ [first, ..], None) = (&self.difficulties()[..], self.chosen) {
            let how = how.replace("NAME", first);
            let message = format!(
                "the levels depend on the difficulty, which may be {}: pick one, as in `{how}`",
                list(names, "or")
            );
            let note =
                "only `levels!`, `Loader::levels` and `Loader::levels_in` give `all` of them";
            self.mistakes.push(Site::Call.mistake(message).note(if self.wants_all {
                note
            } else {
                ""
            }));
            self.chosen = Some(0);
        }
    }

    /// Drops the variants that are not wanted, and reports the options that conflict in the others if
    /// all could be parsed.
    pub fn check_wanted(&mut self) {
        if let Some(index) = self.chosen.take() {
            self.variants = vec![self.variants.swap_remove(index)];
        }
        if self.all_mistakes().is_empty() {
            for Variant { settings, mistakes, .. } in &mut self.variants {
                conflicts::check(settings, mistakes);
            }
        }
    }

    /// What is wrong with the settings on any difficulty, with each mistake once.
    pub fn all_mistakes(&self) -> Mistakes {
        let on_each =
            self.variants.iter().map(|variant| (variant.name(), variant.mistakes.clone()));
        let mut all = self.mistakes.clone();
        all.append(merge(&on_each.collect::<Vec<_>>(), false));
        all
    }

    /// The errors to show for the settings alone.
    pub fn errors(&self) -> Vec<Diagnostic> {
        self.all_mistakes().into_report().into_iter().map(|error| self.locate(error)).collect()
    }

    /// Makes these settings count as included, so that another source can stand beside them.
    pub fn share(&mut self, source: Option<String>) {
        for Variant { settings, .. } in &mut self.variants {
            let shared = std::mem::take(settings);
            if let Some(path) = &source {
                settings.source = files_source(vec![path.clone()]);
            }
            settings.include(shared);
        }
    }

    /// The first rules file that was read.
    pub fn rules_file(&self) -> Option<&str> {
        self.texts.iter().find_map(|text| text.path.as_deref())
    }

    /// An arm as it is written, if that is in a text of settings.
    pub fn spelling(&self, arm: &Arm) -> Option<String> {
        let (Site::Text { text, offset: first }, Site::Text { offset, .. }) =
            (arm.patterns.first()?.site, arm.site)
        else {
            return None;
        };
        let body = &self.texts[text].body;
        let mut depth = 0;
        let length = body.get(offset..)?.find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0 && matches!(c, ',' | '}' | '\n')
        })?;
        Some(body.get(first..offset + length)?.trim().to_owned())
    }

    /// Tells where in a text of settings a diagnostic points, and moves its site out to the front's
    /// own tokens.
    pub fn locate(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        if let Site::Text { text, offset } = diagnostic.0.site {
            let text = &self.texts[text];
            let facts = &diagnostic.0;
            if !facts.notes.iter().any(|note| matches!(note, Note::At(_) | Note::In(_)))
                && facts.position.path.is_none()
            {
                let room = facts.position.room;
                let notes = std::mem::take(&mut diagnostic.0.notes);
                diagnostic = diagnostic.at(text.place(offset)).and(text.excerpt(offset));
                diagnostic.0.notes.extend(notes);
                diagnostic.0.position.room = room;
            } else if facts.blames_option {
                diagnostic =
                    diagnostic.note(format!("the rule is at {}", text.place(offset).words));
            }
        }
        while let Site::Text { text, .. } = diagnostic.0.site {
            diagnostic.0.site = self.texts[text].site;
        }
        diagnostic
    }
}

/// Level files that a program or a shell has named. Tiled's `.world` is read as a world.
pub fn files_source(paths: Vec<String>) -> Setting<Source> {
    let is_world = matches!(&paths[..], [only] if extension(only) == "world");
    let paths = paths.into_iter().map(PathRef::literal).collect();
    Setting::given_by_front(if is_world { Source::World(paths) } else { Source::Files(paths) })
}
