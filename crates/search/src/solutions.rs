//! The solutions file: a line for each level, with its name, a colon, and its moves.
//!
//! Moves are never parsed. A replay writes each move that the game offers, and takes the one that reads
//! as the next word does.

use alloc::borrow::ToOwned;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Debug;
use std::io::ErrorKind;
use std::path::Path;

use crate::game::Game;
use crate::outcome::{Failure, Played, Walked, follow};

/// The lines of a file, with its comments.
#[derive(Default)]
pub(crate) struct Solutions(Vec<String>);

/// The name and the moves of a line, unless it is blank or a comment.
fn parts(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let (name, moves) = line.rsplit_once(": ").or_else(|| line.rsplit_once(':'))?;
    (!line.starts_with("//")).then_some((name.trim(), moves.trim()))
}

/// How a line has a name that could not be read back if it were written as it is.
pub(crate) fn escaped(name: &str) -> String {
    format!("\"{}\"", name.escape_default().to_string().replace(':', "\\u{3a}"))
}

impl Solutions {
    /// A file that is not there has no lines yet.
    pub fn read(path: &Path) -> Result<Self, String> {
        let shown = path.display();
        let text = match std::fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            read => read
                .map_err(|error| format!("the solutions file `{shown}` cannot be read: {error}"))?,
        };
        let lines: Vec<String> =
            text.trim_start_matches('\u{feff}').lines().map(str::to_owned).collect();
        let is_bad = |line: &String| {
            parts(line).is_none() && !line.trim().is_empty() && !line.trim().starts_with("//")
        };
        match lines.iter().position(is_bad) {
            Some(index) => Err(format!(
                "{shown}:{}: this line names no level: write `name: moves` on one line, or begin a comment with `//`",
                index + 1
            )),
            None => Ok(Self(lines)),
        }
    }

    /// The name and the moves of each line that has some.
    pub fn lines(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter_map(|line| parts(line))
    }

    /// Gives a level these moves, in the place of its line if it has one.
    pub fn set(&mut self, name: &str, moves: &str) {
        let is_plain = parts(format!("{name}: {moves}").as_str()) == Some((name, moves))
            && !name.contains(['\n', '\r', '\u{feff}']);
        let name = if is_plain { name.to_owned() } else { escaped(name) };
        let line = format!("{name}: {moves}").trim().to_owned();
        match self.0.iter_mut().find(|line| parts(line).is_some_and(|parts| parts.0 == name)) {
            Some(known) => *known = line,
            None => self.0.push(line),
        }
    }

    pub fn write(&self, path: &Path) -> Result<(), String> {
        let text: String = self.0.iter().map(|line| format!("{line}\n")).collect();
        std::fs::write(path, text).map_err(|error| {
            format!("the solutions file `{}` cannot be written: {error}", path.display())
        })
    }
}

/// A move as the file has it.
pub(crate) fn word<G: Game<Move: Debug>>(game: &G, action: &G::Move) -> String {
    let word = game
        .notation(action)
        .unwrap_or_else(|| format!("{action:?}").trim_matches(['\'', '"']).to_owned());
    word.replace(char::is_whitespace, "")
}

/// Some moves as a line has them.
pub(crate) fn line<G: Game<Move: Debug>>(game: &G, moves: &[G::Move]) -> String {
    let words: Vec<String> = moves.iter().map(|action| word(game, action)).collect();
    words.join(if words.iter().all(|word| word.chars().count() == 1) { "" } else { " " })
}

/// Plays moves that need not be `PartialEq`, by what their `Debug` prints.
pub(crate) fn play_moves<G: Game<Move: Debug>>(game: &G, moves: &[G::Move]) -> Walked<G::Move> {
    follow(game, moves.len(), &|index, offered| {
        format!("{offered:?}") == format!("{:?}", moves[index])
    })
}

/// A line that does not win.
pub(crate) struct Broken<M> {
    pub failure: Failure<M>,
    /// The word of the move that is not allowed, if it is one of those.
    pub word: Option<String>,
}

/// Plays a line as words, or else letter by letter. If neither wins, the error is that of the
/// reading that gets further.
pub(crate) fn play<G: Game<Move: Debug>>(
    game: &G,
    line: &str,
) -> Result<Played<G::Move>, Broken<G::Move>> {
    let attempt = |words: Vec<String>| {
        follow(game, words.len(), &|index, offered| word(game, offered) == words[index])
            .map_err(|failure| Broken { word: words.get(failure.walk().0.len()).cloned(), failure })
    };
    attempt(line.split_whitespace().map(str::to_owned).collect()).or_else(|by_words| {
        let letters = line.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_string());
        attempt(letters.collect()).map_err(|by_letters| {
            let played = |broken: &Broken<G::Move>| broken.failure.walk().0.len();
            if played(&by_letters) > played(&by_words) { by_letters } else { by_words }
        })
    })
}
