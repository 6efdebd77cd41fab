//! A level as numbers, ready to be checked and solved, and how to point at its rooms.

use std::fmt::{Display, Write};

use dungeon_core::__private::validate;
use dungeon_core::{Error, Pos, WALL};

use crate::diagnostic::{Diagnostic, Mistakes, Site};
use crate::marked::{Format, MarkedLevel};
use crate::settings::{Given, Numbers, Rows, Settings};
use crate::words::{advice, visible};

/// How many rows and columns an excerpt shows on each side of its room.
const AROUND: (usize, usize) = (3, 6);

pub struct Draft {
    pub effects: Numbers,
    /// One for each room, or none.
    pub tags: Vec<u8>,
    pub loot: Option<Numbers>,
    pub start: Pos,
    pub exits: Vec<Pos>,
    /// Whether the rows make a rectangle within the limits.
    pub is_whole: bool,
    pub origin: Origin,
}

pub enum Origin {
    /// The whole grid, and each row.
    Literal(Site, Vec<Site>),
    MarkedLevel(Box<MarkedLevel>),
}

impl Draft {
    pub fn from_rows(rows: Rows, site: Site, options: &Settings, mistakes: &mut Mistakes) -> Self {
        let before = mistakes.count();
        let lengths: Vec<usize> = rows.grid.rows.iter().map(Vec::len).collect();
        let mut report = |result: Result<(), Error>, site: &dyn Fn() -> Site| {
            if let Err(error) = result {
                mistakes.push(site().mistake(error).and(advice(error)));
            }
        };
        let most = options.limits.max_side();
        report(validate::rows(lengths.len(), options.limits), &|| rows.sites[most]);
        let (mut expected, mut previous) = (None, None);
        for (row, &len) in lengths.iter().enumerate().filter(|(row, _)| !rows.unsure.contains(row))
        {
            if expected.is_none() && len > 0 {
                expected = Some(len);
                report(validate::cols(len, options.limits), &|| rows.sites[row].cell(most));
            }
            // Rows that agree with the one before them repeat its mistake, or show up the first.
            if previous != Some(len) {
                report(validate::row(row, len, expected.unwrap_or(len)), &|| rows.sites[row]);
            }
            previous = Some(len);
        }
        let last = (lengths.len() - 1, expected.unwrap_or(1) - 1);
        let (start, exits) = placed_or_corners(options, last);
        Self {
            is_whole: mistakes.count() == before && rows.unsure.is_empty(),
            effects: rows.grid,
            tags: Vec::new(),
            loot: None,
            start,
            exits,
            origin: Origin::Literal(site, rows.sites),
        }
    }

    pub fn name(&self) -> &str {
        match &self.origin {
            Origin::Literal(..) => "",
            Origin::MarkedLevel(marked) => &marked.name,
        }
    }

    /// A mistake of the level as a whole.
    pub fn mistake(&self, message: impl Display) -> Diagnostic {
        match &self.origin {
            Origin::Literal(site, _) => site.mistake(message),
            Origin::MarkedLevel(marked) => marked.mistake(message),
        }
    }

    /// A mistake that names a room of the level, with its place and the map around it.
    pub fn mistake_at(&self, at: Pos, message: impl Display) -> Diagnostic {
        let mistake = match &self.origin {
            Origin::Literal(_, rows) => rows[at.0].cell(at.1).mistake(message),
            Origin::MarkedLevel(marked) if marked.title.is_empty() => marked.site.mistake(message),
            Origin::MarkedLevel(marked) => {
                let place = marked.place_of_room(at.0 * marked.cols + at.1);
                marked.site.mistake(message).and(format!("at {place}"))
            }
        };
        mistake.and(self.excerpt(at))
    }

    /// The rooms around one, which is in brackets, under their row and column numbers.
    fn excerpt(&self, at: Pos) -> String {
        let window = |centre: usize, reach: usize, len: usize| {
            let first = centre.saturating_sub(reach).min(len.saturating_sub(2 * reach + 1));
            first..len.min(first + 2 * reach + 1)
        };
        let grid = &self.effects.rows;
        let (rows, cols) =
            (window(at.0, AROUND.0, grid.len()), window(at.1, AROUND.1, grid[at.0].len()));
        let mut lines = vec![Vec::new(); rows.len() + 1];
        let mut width = 0;
        for col in cols {
            lines[0].push(format!("{col} "));
            width = width.max(col.to_string().len() + 1);
            for row in rows.clone() {
                let label =
                    if col < grid[row].len() { self.label((row, col)) } else { String::new() };
                let label = if (row, col) == at { format!("[{label}]") } else { label + " " };
                width = width.max(label.chars().count());
                lines[row - rows.start + 1].push(label);
            }
        }
        let (mut text, margin) = (String::new(), (rows.end - 1).to_string().len());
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

    /// A room as its map draws it, or else as `Level` prints it.
    fn label(&self, at: Pos) -> String {
        if let Origin::MarkedLevel(marked) = &self.origin
            && let [layer] = &marked.layers[..]
            && let (Format::Map, Some((text, offsets))) = (layer.format, &layer.text)
        {
            let offset = offsets[at.0 * marked.cols + at.1] as usize;
            return text.body[offset..].chars().take(1).map(visible).collect();
        }
        let start = if at == self.start { "S" } else { "" };
        let exit = if self.exits.contains(&at) { "E" } else { "" };
        match self.effects.rows[at.0][at.1] {
            WALL => format!("{start}{exit}#"),
            0 if self.effects.huge.iter().any(|huge| huge.0 == at) => format!("{start}{exit}…"),
            0 if start == exit => ".".to_owned(),
            0 => format!("{start}{exit}"),
            effect => format!("{start}{exit}{effect}"),
        }
    }
}

/// The start and the exits that the options set.
pub fn placed(options: &Settings) -> (Option<Pos>, Option<Vec<Pos>>) {
    let positions =
        |exits: &Given<Vec<Given<Pos>>>| exits.value.iter().map(|exit| exit.value).collect();
    (options.start.map(|start| start.value), options.exits.as_ref().map(positions))
}

/// The same, with the first and the `last` room for those that they leave out.
pub fn placed_or_corners(options: &Settings, last: Pos) -> (Pos, Vec<Pos>) {
    let (start, exits) = placed(options);
    (start.unwrap_or((0, 0)), exits.unwrap_or(vec![last]))
}
