//! Settings with all that they include, and the mistakes in them.

use std::path::PathBuf;

use super::Settings;
use super::parse::lex;
use super::parse::parse;
use super::parse::tokens::Token;
use super::setting::Setting;
use super::values::Source;
use crate::diagnostic::mistakes::Mistakes;
use crate::diagnostic::site::Site;
use crate::diagnostic::{Diagnostic, Note};
use crate::files::access::Access;
use crate::files::paths::PathRef;
use crate::files::paths::extension;
use crate::files::text::Text;

const MOST_INCLUDES: usize = 64;

/// What a front asks to be loaded.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The source and the options.
    pub settings: Settings,
    /// What is wrong with them.
    pub mistakes: Mistakes,
    /// Whether each number in a table needs an arm, so that a tile's id is not taken for an effect.
    pub lists_numbers: bool,
    /// Where a source would be expected.
    pub(crate) beginning: Site,
    /// The texts that [`Site::Text`] counts.
    texts: Vec<Text>,
}

impl Request {
    /// Parses a front's own tokens. `subject` is what messages call them.
    #[must_use]
    pub fn from_tokens(tokens: &[Token], subject: &str) -> Self {
        let mut request = Self::default();
        request.beginning = tokens.first().map_or(Site::Call, |first| first.site);
        request.settings = parse(tokens, subject, None, &mut request.mistakes);
        request
    }

    /// Parses settings that are in no file.
    #[must_use]
    pub fn from_text(text: &str) -> Self {
        let mut request = Self::default();
        request.settings = request.parse(Text::new(None, text, Site::Call)).unwrap_or_else(unknown);
        request
    }

    /// Adds `include = path`, unless these settings have one.
    pub fn include(&mut self, path: String) {
        self.settings.include.include(literal(PathRef::literal(path)));
    }

    /// Replaces the source with these files. Tiled's `.world` is read as a world.
    pub fn set_files(&mut self, paths: Vec<String>) {
        let is_world = matches!(&paths[..], [only] if extension(only) == "world");
        let paths = paths.into_iter().map(PathRef::literal).collect();
        self.settings.source =
            literal(if is_world { Source::World(paths) } else { Source::Files(paths) });
    }

    /// Picks a level by its name.
    pub fn set_level(&mut self, name: String) {
        self.settings.level = literal(name);
    }

    /// Makes these settings count as included, so that another source can stand beside them.
    pub(crate) fn share(&mut self, source: Option<String>) {
        let shared = std::mem::take(&mut self.settings);
        if let Some(path) = source {
            self.set_files(vec![path]);
        }
        self.settings.include(shared);
    }

    fn parse(&mut self, text: Text) -> Option<Settings> {
        let tokens = self.mistakes.keep(lex::lex(&text.body, self.texts.len()));
        let settings = tokens
            .map(|tokens| parse(&tokens, "a rules file", text.path.as_deref(), &mut self.mistakes));
        self.texts.push(text);
        settings
    }

    /// Reads the file that `include` names, and those that it includes.
    pub fn follow_includes(&mut self, access: &mut Access<'_>) {
        let settings = std::mem::take(&mut self.settings);
        self.settings = self.complete(settings, access, &mut Vec::new());
    }

    fn complete(
        &mut self,
        mut settings: Settings,
        access: &mut Access<'_>,
        trail: &mut Vec<PathBuf>,
    ) -> Settings {
        let included = match std::mem::take(&mut settings.include) {
            Setting::Unset => return settings,
            Setting::Invalid => None,
            Setting::Set { value, .. } => {
                let text = self.mistakes.keep(open_rules(&value, access, trail));
                text.and_then(|text| self.parse(text))
            }
        };
        match included {
            Some(included) => {
                let included = self.complete(included, access, trail);
                settings.include(included);
                settings
            }
            None => unknown(),
        }
    }

    /// The first rules file that was read.
    pub(crate) fn rules_file(&self) -> Option<&str> {
        self.texts.iter().find_map(|text| text.path.as_deref())
    }

    /// Tells where in a text of settings a diagnostic points, and moves its site out to the front's
    /// own tokens.
    pub(crate) fn locate(&self, mut diagnostic: Diagnostic) -> Diagnostic {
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

fn literal<T>(value: T) -> Setting<T> {
    Setting::Set { value, name: Site::Call, site: Site::Call, is_included: false }
}

/// Settings that could not be read, so that nothing is concluded from them.
fn unknown() -> Settings {
    Settings {
        source: Setting::Invalid,
        legend: Setting::Invalid,
        moves: Setting::Invalid,
        potions: Setting::Invalid,
        ..Settings::default()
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
