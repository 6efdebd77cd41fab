//! Draws the rooms that a message is about.

use std::collections::HashSet;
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
        let shows = |sign: char, (rows, cols): &Window| {
            rows.clone().any(|row| cols.clone().any(|col| (self.label)((row, col)).contains(sign)))
        };
        let is_free = |&sign: &char| !windows.iter().any(|window| shows(sign, window));
        let sign = "*•°¤".chars().find(is_free).unwrap_or('‡');
        let text: String = windows.iter().map(|window| self.window(window, sign)).collect();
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
        let widen = |span: Range<usize>, to: usize| span.start.min(to)..span.end.max(to + 1);
        let widen = |(rows, cols): Window, at: &Pos| (widen(rows, at.0), widen(cols, at.1));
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
        let route: HashSet<Pos> = self.route.iter().copied().collect();
        let label = |at: Pos| match (self.label)(at) {
            label if self.changed.contains(&at) => format!("{{{label}}}"),
            label if at == self.at => format!("[{label}]"),
            label if route.contains(&at) => format!("{label}{sign}"),
            label => label + " ",
        };
        let header: Vec<String> = cols.clone().map(|col| format!("{col} ")).collect();
        let line =
            |row: usize| (row.to_string(), cols.clone().map(|col| label((row, col))).collect());
        let lines: Vec<_> =
            [(String::new(), header)].into_iter().chain(rows.clone().map(line)).collect();
        let labels = lines.iter().flat_map(|(_, labels)| labels);
        let width = labels.map(|label| label.chars().count()).fold(3, usize::max);
        let margin = (rows.end - 1).to_string().len();
        let draw = |(row, labels): &(String, Vec<String>)| {
            let labels: String = labels.iter().map(|label| format!("{label:>width$}")).collect();
            format!("{row:>margin$} |{}\n", labels.trim_end())
        };
        lines.iter().map(draw).collect()
    }
}
