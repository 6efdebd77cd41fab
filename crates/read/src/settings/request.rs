//! What a front asks to be loaded, and how that becomes settings.
//!
//! The call, the file that it includes and those that this includes are layers. Each is first read
//! in outline, which finds the next layer and the constants. Then all are parsed in full, once for
//! each difficulty, so that everything after this sees plain numbers.

use std::path::PathBuf;

use super::Settings;
use super::constants::{Constants, MOST_DIFFICULTIES, Tuning};
use super::parse::lex::lex;
use super::parse::tokens::Token;
use super::parse::{outline, parse};
use super::setting::Setting;
use super::setup::{Setup, Variant, files_source};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::site::{Given, Site};
use crate::files::access::Access;
use crate::files::paths::PathRef;
use crate::files::text::Text;

const MOST_INCLUDES: usize = 64;

/// Reports what a front does not take in its own input.
pub type Vet<'a> = &'a dyn Fn(&Settings, &mut Mistakes);

/// A front's own settings, not yet parsed, and what its flags or its methods add to them.
#[derive(Clone, Default)]
pub struct Request {
    /// A macro's input.
    pub tokens: Vec<Token>,
    /// Settings in a text that is in no file. They stand in place of the tokens.
    pub text: Option<String>,
    /// A rules file to include, unless the settings name one.
    pub include: Option<String>,
    /// Level files that replace the source.
    pub files: Option<Vec<String>>,
    /// If there are any, only the levels in these files get a verdict. All are still read, so that
    /// it is the verdict that they get among the others.
    pub only: Vec<String>,
    /// The one level to take.
    pub level: Option<String>,
    /// The one difficulty to take.
    pub difficulty: Option<String>,
}

/// The tokens of the call or of one rules file.
struct SettingsLayer {
    tokens: Vec<Token>,
    /// What messages call it.
    subject: &'static str,
    path: Option<String>,
    tuning: Tuning,
    difficulty: Option<Given<String>>,
}

/// The call first, and then each included file.
#[derive(Default)]
struct Layers {
    list: Vec<SettingsLayer>,
    /// Why the next layer could not be read.
    failure: Option<Diagnostic>,
}

impl Request {
    /// Settings that are in no file.
    pub fn from_text(text: &str) -> Self {
        Self { text: Some(text.to_owned()), ..Self::default() }
    }

    /// Reads all that the settings include, and parses them.
    pub fn resolve(&self, access: &mut Access<'_>) -> Setup {
        self.resolve_with(access, &|_, _| {})
    }

    /// The same, with a check of the front's own settings.
    pub fn resolve_with(&self, access: &mut Access<'_>, vet: Vet<'_>) -> Setup {
        let beginning = self.tokens.first().map_or(Site::Call, |first| first.site);
        let mut setup = Setup { beginning, only: self.only.clone(), ..Setup::default() };
        let mut layers = Layers::default();
        layers.failure = self.read_layers(&mut layers.list, &mut setup, access).err();

        let mut tuning = Tuning { is_partial: layers.failure.is_some(), ..Tuning::default() };
        let mut chosen = None;
        for layer in layers.list.iter_mut().rev() {
            tuning.overlay(std::mem::take(&mut layer.tuning), &mut setup.doubts);
            chosen = layer.difficulty.take().or(chosen);
        }
        let mistakes = &mut setup.mistakes;
        if let Some(extra) = tuning.difficulties.get(MOST_DIFFICULTIES) {
            mistakes
                .push(extra.name.site.mistake("there are more than 64 difficulties: remove some"));
            tuning.difficulties.truncate(MOST_DIFFICULTIES);
        }
        setup.constants = tuning.evaluate(&[], mistakes);

        let variant = |difficulty, mut constants: Constants, mut mistakes: Mistakes| {
            let settings = self.settings(&layers, &mut constants, vet, &mut mistakes);
            Variant { difficulty, constants, settings, mistakes }
        };
        for difficulty in &tuning.difficulties {
            let mut found = Mistakes::default();
            let constants = tuning.evaluate(&difficulty.changes, &mut found);
            found.shown.retain(|mistake| !mistakes.shown.contains(mistake));
            setup.variants.push(variant(Some(difficulty.name.clone()), constants, found));
        }
        if tuning.difficulties.is_empty() {
            setup.variants.push(variant(None, setup.constants.clone(), Mistakes::default()));
        }

        let chosen =
            self.difficulty.clone().map(|name| Given { value: name, site: Site::Call }).or(chosen);
        if let Some(Err(mistake)) = chosen.map(|name| setup.choose(&name)) {
            setup.mistakes.push_some(Some(mistake).filter(|_| !tuning.is_partial));
            setup.chosen = Some(0);
        }
        setup
    }

    fn read_layers(
        &self,
        layers: &mut Vec<SettingsLayer>,
        setup: &mut Setup,
        access: &mut Access<'_>,
    ) -> Result<(), Diagnostic> {
        let mut text = self.text.as_ref().map(|body| Text::new(None, body, Site::Call));
        let mut added = self.include.clone().map(PathRef::literal);
        let mut trail = Vec::new();
        loop {
            let path = text.as_ref().and_then(|text| text.path.clone());
            let (tokens, subject) = match text {
                None => (self.tokens.clone(), "a macro"),
                Some(text) => {
                    let tokens = lex(&text.body, setup.texts.len());
                    setup.texts.push(text);
                    (tokens?, "a rules file")
                }
            };
            let outline = outline(&tokens, &mut setup.mistakes);
            let written = outline.include.map(|Given { value, site }| PathRef {
                written: value,
                site,
                named_in: path.clone(),
                is_literal: false,
            });
            layers.push(SettingsLayer {
                tokens,
                subject,
                path,
                tuning: outline.tuning,
                difficulty: outline.difficulty,
            });
            let Some(next) = written.or(added.take()) else { return Ok(()) };
            text = Some(open_rules(&next, access, &mut trail)?);
        }
    }

    /// Parses every layer with these constants, and joins them.
    fn settings(
        &self,
        layers: &Layers,
        constants: &mut Constants,
        vet: Vet<'_>,
        mistakes: &mut Mistakes,
    ) -> Settings {
        let mut parsed = Vec::new();
        for SettingsLayer { tokens, subject, path, .. } in &layers.list {
            let mut settings = parse(tokens, subject, path.as_deref(), constants, mistakes);
            if parsed.is_empty() {
                vet(&settings, mistakes);
                if let Some(paths) = &self.files {
                    settings.source = files_source(paths.clone());
                    if !self.only.is_empty() {
                        settings.except = Setting::given_by_front(Vec::new());
                    }
                }
                if let Some(name) = &self.level {
                    settings.level = Setting::given_by_front(name.clone());
                }
            }
            parsed.push(settings);
        }
        mistakes.push_some(layers.failure.clone());
        let join = |included, mut outer: Settings| {
            outer.include(included);
            outer
        };
        parsed.into_iter().rev().reduce(join).unwrap_or_default()
    }
}

fn open_rules(
    path: &PathRef,
    access: &mut Access<'_>,
    trail: &mut Vec<PathBuf>,
) -> Result<Text, Diagnostic> {
    let [wanted] = &access.find(path)?[..] else {
        return Err(path.site.mistake("`include` takes one file, and several match: name one"));
    };
    let identity = access.identity(&wanted.path);
    if trail.contains(&identity) {
        let message = format!("the file `{}` includes itself: remove this `include`", wanted.path);
        return Err(path.site.mistake(message));
    } else if trail.len() == MOST_INCLUDES {
        return Err(path.site.mistake("the includes are nested deeper than 64: join some files"));
    }
    trail.push(identity);
    access.open(wanted)
}
