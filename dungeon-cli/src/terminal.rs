//! What goes to standard error: diagnostics, progress and remarks. A failure to write is ignored,
//! since there is nowhere left to report it.

use std::io::{self, IsTerminal, Write, stderr};
use std::sync::mpsc::{Receiver, RecvTimeoutError::Timeout};
use std::time::{Duration, Instant};

use annotate_snippets::{Group, Level, Origin, Renderer};
pub use dungeon_blueprint::words::one_line;
use dungeon_read::diagnostic::Note;
use dungeon_read::{Diagnostic, Severity};

const PROGRESS_EVERY: Duration = Duration::from_millis(200);

pub fn say(text: &str) {
    _ = writeln!(anstream::stderr(), "{text}");
}

pub fn complain(message: &str) {
    say(&Renderer::styled()
        .render(&[Group::with_title(Level::ERROR.primary_title(one_line(message)))]));
}

pub fn diagnose(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        let level =
            if diagnostic.severity() == Severity::Warning { Level::WARNING } else { Level::ERROR };
        let mut group = Group::with_title(level.secondary_title(diagnostic.message()));
        for note in &diagnostic.0.notes {
            group = match note {
                Note::At(place) | Note::In(place) => group.element(Origin::path(place)),
                Note::Lines(lines) => group.element(Level::NOTE.no_name().message(lines)),
                Note::Fact(fact) => group.element(Level::NOTE.message(fact)),
                Note::Help(help) => group.element(Level::HELP.message(help)),
            };
        }
        say(&(Renderer::styled().render(&[group]) + "\n"));
    }
}

/// Counts what arrives, and on a terminal shows the count while that takes long.
pub fn count_progress(receiver: &Receiver<()>, total: usize) {
    let mut done = 0;
    let mut shown_at = Instant::now();
    let mut text = String::new();
    while let got @ (Ok(()) | Err(Timeout)) = receiver.recv_timeout(PROGRESS_EVERY) {
        done += usize::from(got.is_ok());
        if shown_at.elapsed() >= PROGRESS_EVERY && stderr().is_terminal() {
            text = format!("checked {done} of {total}");
            _ = write!(stderr(), "\r{text}");
            shown_at = Instant::now();
        }
    }
    if !text.is_empty() {
        _ = write!(stderr(), "\r{}\r", " ".repeat(text.len()));
    }
}

/// A reader that has closed the pipe, as `head` does, has all that it wants. The verdict stands.
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}
