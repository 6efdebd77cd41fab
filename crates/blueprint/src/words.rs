//! Users' text in a message.

use alloc::string::String;
use alloc::vec::Vec;

use dungeon_level::error::message::printable;

/// The text on one line, without the control characters that a file or its name may have put in it.
pub fn one_line(text: &str) -> String {
    text.chars().map(printable).collect()
}

/// A user's text in backticks, on one line and of a length that can be read.
pub fn quoted(text: &str) -> String {
    const MOST: usize = 60;
    let shown: String = text.chars().take(MOST).map(printable).collect();
    format!("`{shown}{}`", if text.chars().nth(MOST).is_some() { "…" } else { "" })
}

/// "a, b and 3 more" for the first few of `count` things, with `last` in place of "and".
pub fn in_a_row(mut first: Vec<String>, count: usize, last: &str) -> String {
    first.extend((count > first.len()).then(|| format!("{} more", count - first.len())));
    let end = first.pop().unwrap_or("none".into());
    if first.is_empty() { end } else { format!("{} {last} {end}", first.join(", ")) }
}
