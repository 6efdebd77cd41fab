//! The text in an SVG picture: the label that a key shares with its door, a lever with its gate and a
//! jump with its far end, and the escaping that keeps a user's text from becoming markup.

use core::fmt::{self, Formatter, Write};

use super::scale::WHITE;
use crate::error::message::printable;
use crate::mechanic::stored::{MechanicTable, Stored};

/// Light colours that stay apart for most kinds of colour blindness. Labels tell the rest apart.
const COLOURS: [&str; 8] =
    ["#ffd54a", "#7cc7f2", "#f29fc5", "#7ddbb0", "#ff9d5c", "#c3a6ff", "#d7e86b", "#c9b29b"];
/// In a level with more mechanics than this the jumps are not numbered, which would take too long.
const MOST_MECHANICS: usize = 5000;

/// A letter, and a number unless that is 0.
#[derive(Clone, Copy)]
pub struct NameLabel {
    pub letter: char,
    pub number: usize,
    /// Whether it is that of a gate which wants its switch off.
    pub is_negated: bool,
    pub colour: &'static str,
}

impl NameLabel {
    /// A white label that no other mechanic shares.
    #[inline]
    pub const fn plain(letter: char) -> Self {
        Self { letter, number: 0, is_negated: false, colour: WHITE }
    }

    /// The first letter of a name, with a number if an earlier name begins alike.
    #[inline]
    pub fn of_name(table: MechanicTable<'_>, name: usize) -> Self {
        let initial = |name: usize| match table.name(name) {
            (_, true) => 'w',
            (text, false) => text.chars().next().unwrap_or('?'),
        };
        let earlier = (0..name).filter(|&other| initial(other) == initial(name)).count();
        let number = if earlier > 0 || table.name(name).1 { earlier + 1 } else { 0 };
        Self { number, colour: COLOURS[name % COLOURS.len()], ..Self::plain(initial(name)) }
    }

    /// The label of the mechanic with this index. It is `sign` if the mechanic has no name and is no jump.
    #[inline]
    pub fn of_mechanic(table: MechanicTable<'_>, index: usize, sign: char) -> Self {
        match table.stored(index) {
            Stored::SwitchGate { name, on, .. } => {
                Self { is_negated: !on, ..Self::of_name(table, name) }
            }
            jump if jump.far_end().is_some() => Self::of_jump(table, index),
            _ if table.name_of(index) < table.name_count() => {
                Self::of_name(table, table.name_of(index))
            }
            _ => Self::plain(sign),
        }
    }

    /// Jumps share a label if they lead to one room, or to each other.
    #[inline]
    fn of_jump(table: MechanicTable<'_>, index: usize) -> Self {
        let all = table.of_all_rooms();
        if all.end > MOST_MECHANICS {
            return Self::plain('J');
        }
        // Two jumps that lead to each other meet in the earlier of their rooms.
        let meeting = |index: usize| {
            let to = table.stored(index).far_end()?;
            lone_far_end(table, index).or(Some(to.min(table.room(index))))
        };
        let wanted = meeting(index);
        let earlier = all.take_while(|&other| meeting(other) != wanted);
        let is_first_half = |other: usize| meeting(other) == Some(table.room(other));
        let is_counted =
            |&other: &usize| lone_far_end(table, other).is_some() || is_first_half(other);
        let count = earlier.filter(is_counted).count();
        let colour = COLOURS[(table.name_count() + count) % COLOURS.len()];
        Self { letter: 'J', number: count + 1, is_negated: false, colour }
    }

    /// How many characters it has.
    #[inline]
    pub fn width(self) -> u32 {
        1 + u32::from(self.is_negated) + self.number.checked_ilog10().map_or(0, |digits| digits + 1)
    }
}

/// It is written as XML text.
impl fmt::Display for NameLabel {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let not = if self.is_negated { "!" } else { "" };
        write!(f, "{not}{}", Escaped(self.letter.encode_utf8(&mut [0; 4]), 1))?;
        if self.number > 0 { write!(f, "{}", self.number) } else { Ok(()) }
    }
}

/// The far end of the mechanic with this index, if it is a jump that has no jump back.
#[inline]
pub fn lone_far_end(table: MechanicTable<'_>, index: usize) -> Option<usize> {
    let is_back = |other| table.stored(other).far_end() == Some(table.room(index));
    table.stored(index).far_end().filter(|&to| !table.of_room(to).any(is_back))
}

/// At most this many characters of a user's text, as XML text.
pub struct Escaped<'a>(pub &'a str, pub usize);

impl fmt::Display for Escaped<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (i, c) in self.0.chars().enumerate() {
            match c {
                _ if i == self.1 => return f.write_char('…'),
                '&' => f.write_str("&amp;"),
                '<' => f.write_str("&lt;"),
                '>' => f.write_str("&gt;"),
                '"' | '\'' | '\t' | '\n' | '\r' => write!(f, "&#{};", c as u32),
                // XML has no way to write these.
                '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
                _ => f.write_char(printable(c)),
            }?;
        }
        Ok(())
    }
}

/// Writes all that it is given as XML text.
pub struct Xml<'a, 'b>(pub &'a mut Formatter<'b>);

impl Write for Xml<'_, '_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        write!(self.0, "{}", Escaped(text, usize::MAX))
    }
}
