//! What a front asks to be loaded, and how that becomes settings.
//!
//! The call, the file that it includes and those that this includes are layers. Each is first read
//! in outline, which finds the next layer and the constants. Then all are parsed in full, once for
//! each difficulty, so that everything after this sees plain numbers.

use std::path::PathBuf;

use super::Settings;
use super::constants::{Constants, DifficultyChanges, MOST_DIFFICULTIES, Tuning};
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
        if let Err(mistakes) = self.parse_into(&mut setup, access, vet) {
            setup.mistakes = mistakes;
            setup.variants = vec![Variant::default()];
        }
        setup
    }

    /// Gives a setup its constants and its variants. It is an error if no variant can be made.
    fn parse_into(
        &self,
        setup: &mut Setup,
        access: &mut Access<'_>,
        vet: Vet<'_>,
    ) -> Result<(), Mistakes> {
        let mut layers = self.read_layers(&mut setup.texts, access)?;
        let mut tuning = Tuning::default();
        let mut chosen = None;
        for layer in layers.iter_mut().rev() {
            tuning.overlay(std::mem::take(&mut layer.tuning), &mut setup.doubts);
            chosen = layer.difficulty.take().or(chosen);
        }
        if let Some(extra) = tuning.difficulties.get(MOST_DIFFICULTIES) {
            return Err(extra
                .name
                .site
                .mistake("there are more than 64 difficulties: remove some")
                .into());
        }
        let mut mistakes = Mistakes::default();
        setup.constants = tuning.evaluate(&[], &mut mistakes);
        mistakes.or(())?;

        let variant = |difficulty: Option<&DifficultyChanges>| {
            let mut mistakes = Mistakes::default();
            let changes = difficulty.map_or(&[][..], |difficulty| &difficulty.changes);
            let mut constants = tuning.evaluate(changes, &mut mistakes);
            let settings = self.settings(&layers, &mut constants, vet, &mut mistakes);
            Variant {
                difficulty: difficulty.map(|difficulty| difficulty.name.clone()),
                constants,
                settings,
                mistakes,
            }
        };
        setup.variants = tuning.difficulties.iter().map(Some).map(variant).collect();
        if setup.variants.is_empty() {
            setup.variants.push(variant(None));
        }
        let by_front = self.difficulty.clone().map(|name| Given { value: name, site: Site::Call });
        Ok(by_front.or(chosen).map_or(Ok(()), |name| setup.choose(&name))?)
    }

    /// The call first, and then each included file. `texts` gets those that are texts.
    fn read_layers(
        &self,
        texts: &mut Vec<Text>,
        access: &mut Access<'_>,
    ) -> Result<Vec<SettingsLayer>, Mistakes> {
        let mut layers = Vec::new();
        let mut text = self.text.as_ref().map(|body| Text::new(None, body, Site::Call));
        let mut added = self.include.clone().map(PathRef::literal);
        let mut trail = Vec::new();
        loop {
            let path = text.as_ref().and_then(|text| text.path.clone());
            let (tokens, subject) = match text {
                None => (self.tokens.clone(), "a macro"),
                Some(text) => {
                    let tokens = lex(&text.body, texts.len());
                    texts.push(text);
                    (tokens?, "a rules file")
                }
            };
            let outline = outline(&tokens, subject)?;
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
            let Some(next) = written.or(added.take()) else { return Ok(layers) };
            text = Some(open_rules(&next, access, &mut trail)?);
        }
    }

    /// Parses every layer with these constants, and joins them.
    fn settings(
        &self,
        layers: &[SettingsLayer],
        constants: &mut Constants,
        vet: Vet<'_>,
        mistakes: &mut Mistakes,
    ) -> Settings {
        let mut parsed = Vec::new();
        for SettingsLayer { tokens, subject, path, .. } in layers {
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
