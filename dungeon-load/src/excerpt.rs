//! Draws the rooms around one.

use std::fmt::Write;

use dungeon_core::Pos;

/// How many rows and columns an excerpt shows on each side of its room.
const AROUND: (usize, usize) = (3, 6);

/// The rooms around one, which is in brackets, under their row and column numbers.
pub fn excerpt(at: Pos, shape: (usize, usize), label: &dyn Fn(Pos) -> String) -> String {
    let window = |centre: usize, reach: usize, len: usize| {
        let first = centre.saturating_sub(reach).min(len.saturating_sub(2 * reach + 1));
        first..len.min(first + 2 * reach + 1)
    };
    let (rows, cols) = (window(at.0, AROUND.0, shape.0), window(at.1, AROUND.1, shape.1));
    let mut lines = vec![Vec::new(); rows.len() + 1];
    let mut width = 0;
    for col in cols {
        lines[0].push(format!("{col} "));
        width = width.max(col.to_string().len() + 1);
        for row in rows.clone() {
            let label = label((row, col));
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
