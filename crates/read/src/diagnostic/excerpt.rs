//! Draws the rooms that a message is about.

use std::fmt::Write;
use std::ops::Range;

use dungeon_level::{Limits, Pos};

/// How many rows and columns a window shows on each side of its room.
const AROUND: (usize, usize) = (3, 6);
/// The most rows and columns of one window that holds everything.
const LARGEST: (usize, usize) = (21, 25);
const MOST_WINDOWS: usize = 13;

pub struct Excerpt<'a> {
    pub shape: (usize, usize),
    pub label: &'a dyn Fn(Pos) -> String,
    /// The room that the message names.
    pub at: Pos,
    pub route: &'a [Pos],
    /// The rooms that the first edit changes.
    pub changed: &'a [Pos],
    /// Whether all of the level is shown.
    pub shows_all: bool,
}

type Window = (Range<usize>, Range<usize>);

impl Excerpt<'_> {
    /// The rooms under their row and column numbers, in several windows where they lie far apart.
    pub fn draw(&self) -> String {
        let windows = self.windows();
        let mut labels = String::new();
        for (rows, cols) in &windows {
            for row in rows.clone() {
                for col in cols.clone() {
                    labels += &(self.label)((row, col));
                }
            }
        }
        let sign = "*•°¤".chars().find(|&sign| !labels.contains(sign)).unwrap_or('‡');
        let mut text = String::new();
        for window in &windows {
            text += &self.window(window, sign);
            text.push('\n');
        }
        let mut key = Vec::new();
        if !self.route.is_empty() {
            key.push(format!("{sign} is on the route"));
        }
        if !self.changed.is_empty() {
            key.push("{ } is what the help changes".to_owned());
        }
        (text + &key.join("; ")).trim_end().to_owned()
    }

    fn around(&self, at: Pos) -> Window {
        let span = |centre: usize, reach: usize, len: usize| {
            let first = centre.saturating_sub(reach).min(len.saturating_sub(2 * reach + 1));
            first..len.min(first + 2 * reach + 1)
        };
        (span(at.0, AROUND.0, self.shape.0), span(at.1, AROUND.1, self.shape.1))
    }

    fn windows(&self) -> Vec<Window> {
        let widen = |(rows, cols): Window, at: &Pos| {
            (
                rows.start.min(at.0)..rows.end.max(at.0 + 1),
                cols.start.min(at.1)..cols.end.max(at.1 + 1),
            )
        };
        let (rows, cols) = self.shape;
        if self.shows_all && rows.max(cols) <= Limits::Standard.max_side() {
            return vec![(0..rows, 0..cols)];
        }
        let whole = self.changed.iter().chain(self.route).fold(self.around(self.at), widen);
        if whole.0.len() <= LARGEST.0 && whole.1.len() <= LARGEST.1 {
            return vec![whole];
        }
        let mut windows = vec![self.around(self.at)];
        for at in self.changed {
            if windows.len() < MOST_WINDOWS
                && !windows.iter().any(|(rows, cols)| rows.contains(&at.0) && cols.contains(&at.1))
            {
                windows.push(self.around(*at));
            }
        }
        windows
    }

    fn window(&self, (rows, cols): &Window, sign: char) -> String {
        let index = |at: Pos| (at.0 - rows.start) * cols.len() + at.1 - cols.start;
        let mut is_on_route = vec![false; rows.len() * cols.len()];
        for &at in self.route {
            if rows.contains(&at.0) && cols.contains(&at.1) {
                is_on_route[index(at)] = true;
            }
        }
        let mut lines = vec![Vec::new(); rows.len() + 1];
        let mut width = 0;
        for col in cols.clone() {
            lines[0].push(format!("{col} "));
            width = width.max(col.to_string().len() + 1);
            for row in rows.clone() {
                let label = match ((self.label)((row, col)), (row, col)) {
                    (label, at) if self.changed.contains(&at) => format!("{{{label}}}"),
                    (label, at) if at == self.at => format!("[{label}]"),
                    (label, at) if is_on_route[index(at)] => format!("{label}{sign}"),
                    (label, _) => label + " ",
                };
                width = width.max(label.chars().count()).max(3);
                lines[row - rows.start + 1].push(label);
            }
        }
        let mut text = String::new();
        let margin = (rows.end - 1).to_string().len();
        for (i, labels) in lines.iter().enumerate() {
            let row = if i == 0 { String::new() } else { (rows.start + i - 1).to_string() };
            _ = write!(text, "{}{row:>margin$} |", if i == 0 { "" } else { "\n" });
            for label in labels {
                _ = write!(text, "{label:>width$}");
            }
            text.truncate(text.trim_end().len());
        }
        text
    }
}
