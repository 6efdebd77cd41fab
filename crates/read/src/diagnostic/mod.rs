//! Errors and warnings as data.

pub mod doubt;
pub(crate) mod excerpt;
pub mod in_parts;
pub mod mistakes;
pub mod phrases;
pub mod site;

use std::fmt::{self, Display};

use dungeon_blueprint::Edit;
use dungeon_blueprint::edit::rooms_mut;
use dungeon_blueprint::words::one_line;
use dungeon_level::Pos;
use site::Site;

/// Whether a [`Diagnostic`] stops a level from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The level does not load.
    Error,
    /// The level loads, and something in its rules has no effect.
    Warning,
}

/// An error or a warning. `Display` gives the words that the macros print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(#[doc(hidden)] pub Box<Facts>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    pub is_warning: bool,
    pub message: String,
    pub notes: Vec<Note>,
    pub site: Site,
    /// Whether `site` is an option that the level does not meet, and not just its source.
    pub blames_option: bool,
    pub level: Option<String>,
    pub position: Position,
    pub route: Option<Vec<Pos>>,
    pub clear: Option<Vec<Pos>>,
    pub edits: Vec<Edit>,
    /// If it is about a doubt, the words for that doubt's kind.
    pub doubt_kind: Option<String>,
    /// How many places of that kind the level has.
    pub doubted_places: usize,
    /// Whether an earlier error is about the same kind of doubt.
    pub is_repeat: bool,
}

/// As much of a place as is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub path: Option<String>,
    pub line_and_column: Option<(usize, usize)>,
    pub room: Option<Pos>,
    pub in_editor: Option<InEditor>,
}

/// The names and the id by which a place is found in an editor's file, whose readers keep no lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InEditor {
    pub world: String,
    pub level: String,
    pub layer: String,
    /// It is empty if the place is at no object.
    pub object: String,
}

/// A position, and the words for it.
pub struct Place {
    pub words: String,
    pub position: Position,
}

/// What stands below a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// A place in a file.
    At(String),
    /// A file or a level as a whole.
    In(String),
    /// An excerpt, or a list.
    Lines(String),
    /// A fact that helps to understand the message.
    Fact(String),
    /// What to do.
    Help(String),
}

impl Site {
    /// A mistake that only follows from one that has been reported. It spoils the value that it is
    /// found in, and is never shown.
    pub(crate) fn echo(self) -> Diagnostic {
        self.mistake("")
    }

    /// An error about what stands here.
    pub fn mistake(self, message: impl Display) -> Diagnostic {
        let message = one_line(&message.to_string());
        Diagnostic(Box::new(Facts { message, site: self, ..Facts::default() }))
    }
}

impl Diagnostic {
    /// Whether it is an error or a warning.
    #[must_use]
    pub fn severity(&self) -> Severity {
        if self.0.is_warning { Severity::Warning } else { Severity::Error }
    }

    /// What is wrong and what to do, without the place, the excerpt and further help.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The name of the level, unless this is about the settings or about several levels.
    #[must_use]
    pub fn level(&self) -> Option<&str> {
        self.0.level.as_deref()
    }

    /// The file, as messages name it.
    #[must_use]
    pub fn path(&self) -> Option<&str> {
        self.0.position.path.as_deref()
    }

    /// The line in that file, from 1.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.0.position.line_and_column.map(|place| place.0)
    }

    /// The character in that line, from 1.
    #[must_use]
    pub fn column(&self) -> Option<usize> {
        self.0.position.line_and_column.map(|place| place.1)
    }

    /// The room that the message points at. In a world or a campaign it is a room of the whole.
    #[must_use]
    pub fn room(&self) -> Option<Pos> {
        self.0.position.room
    }

    /// The walk into a soft lock, from the start to the step that loses, or the walk that wins without
    /// entering a required room.
    #[must_use]
    pub fn route(&self) -> Option<&[Pos]> {
        self.0.route.as_deref()
    }

    /// The rooms to turn into plain floor, which removes this error.
    #[must_use]
    pub fn rooms_to_clear(&self) -> Option<&[Pos]> {
        self.0.clear.as_deref()
    }

    /// At most three ways to mend the level, the best first. Each removes this error.
    pub fn edits(&self) -> &[Edit] {
        &self.0.edits
    }

    fn with(mut self, note: fn(String) -> Note, text: impl Display) -> Self {
        let text = one_line(&text.to_string());
        if !text.is_empty() {
            self.0.notes.push(note(text));
        }
        self
    }

    /// Adds lines below the message, if there are any. The next four add one line each.
    #[doc(hidden)]
    pub fn and(mut self, lines: impl Display) -> Self {
        let lines: Vec<String> = lines.to_string().lines().map(one_line).collect();
        if !lines.is_empty() {
            self.0.notes.push(Note::Lines(lines.join("\n")));
        }
        self
    }

    #[doc(hidden)]
    pub fn help(self, advice: impl Display) -> Self {
        self.with(Note::Help, advice)
    }

    #[doc(hidden)]
    pub fn note(self, fact: impl Display) -> Self {
        self.with(Note::Fact, fact)
    }

    #[doc(hidden)]
    pub fn inside(self, title: impl Display) -> Self {
        self.with(Note::In, title)
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.position = place.position;
        self.with(Note::At, place.words)
    }

    /// Points at an option, if it is given.
    #[doc(hidden)]
    pub fn blame(mut self, option: Option<Site>) -> Self {
        if let Some(site) = option {
            self.0.site = site;
            self.0.blames_option = true;
        }
        self
    }

    /// Makes a mistake in one level a mistake of the campaign in whose row `top` that level begins.
    /// Its words keep the level's own positions, after a `lead` that names the level. Its room is one
    /// of the campaign already.
    #[doc(hidden)]
    pub fn in_campaign(mut self, lead: &str, top: usize) -> Self {
        let Facts { message, route, clear, edits, .. } = &mut *self.0;
        *message = one_line(&format!("{lead} {message}"));
        let changed = edits.iter_mut().flat_map(|edit| &mut edit.changes).flat_map(rooms_mut);
        let rooms = [route, clear].into_iter().flatten().flatten().chain(changed);
        rooms.for_each(|room| room.0 += top);
        self
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.0.is_warning = true;
        self
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)?;
        for note in &self.0.notes {
            let (label, text) = match note {
                Note::At(text) => ("at ", text),
                Note::In(text) => ("in ", text),
                Note::Lines(text) => ("", text),
                Note::Fact(text) => ("note: ", text),
                Note::Help(text) => ("help: ", text),
            };
            write!(f, "\n{label}{text}")?;
        }
        Ok(())
    }
}
