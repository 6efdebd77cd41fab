//! How the pictures show mechanics, and the order of a route.

use core::fmt;

use crate::error::message::printable;
use crate::grid::direction::Way;
use crate::grid::pos::Pos;
use crate::level::Level;
use crate::level::mechanics::Mechanic;
use crate::level::stored_route::opposite;

/// The steps that are searched for milestones.
const MOST_STEPS: usize = 5000;

/// Each sign, and what it stands for.
pub const SIGNS: [(char, &str); 8] = [
    ('o', "acts once"),
    ('i', "item"),
    ('D', "door"),
    ('G', "gate"),
    ('X', "switch"),
    ('→', "one way"),
    ('H', "stairs"),
    ('T', "teleport"),
];

/// Its place in [`SIGNS`].
#[inline]
pub fn kind(mechanic: Mechanic<'_>) -> usize {
    match mechanic {
        Mechanic::Once { .. } => 0,
        Mechanic::Item { .. } => 1,
        Mechanic::Door { .. } => 2,
        Mechanic::Gate { .. } | Mechanic::SwitchGate { .. } => 3,
        Mechanic::Switch { .. } => 4,
        Mechanic::OneWay { .. } => 5,
        Mechanic::Stairs { .. } => 6,
        Mechanic::Teleport { .. } => 7,
    }
}

#[inline]
pub fn sign(mechanic: Mechanic<'_>) -> char {
    if let Mechanic::OneWay { direction } = mechanic {
        direction.arrow()
    } else {
        SIGNS[kind(mechanic)].0
    }
}

/// It is written as a legend would, with the far end of a jump in place of its name.
impl fmt::Display for Mechanic<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (meaning, name, count) = match *self {
            Self::Once { effect } => return write!(f, "once({effect})"),
            Self::OneWay { direction } => return write!(f, "one_way({})", direction.word()),
            Self::Stairs { to } => return write!(f, "stairs to {to:?}"),
            Self::Teleport { to } => return write!(f, "teleport to {to:?}"),
            Self::Item { name, count, .. } => ("item(", name, count),
            Self::Door { name, count } => ("door(", name, count),
            Self::Gate { name, count } => ("gate(", name, count),
            Self::SwitchGate { name, on } => (if on { "gate(" } else { "gate(!" }, name, 1),
            Self::Switch { name } => ("switch(", name, 1),
        };
        write!(f, "{meaning}\"")?;
        name.chars().try_for_each(|c| fmt::Write::write_char(f, printable(c)))?;
        if count == 1 { f.write_str("\")") } else { write!(f, "\", {count})") }
    }
}

/// The rooms that tell a route's order: where something happens, and where it turns back.
#[inline]
pub fn milestones<'a>(level: &Level<'a>) -> impl Iterator<Item = Pos> + use<'a> {
    let steps = level.route().outline().take(MOST_STEPS);
    let level = *level;
    let pairs = steps.clone().zip(steps.clone().skip(1).map(Some).chain([None]));
    pairs.enumerate().filter_map(move |(i, (step, next))| {
        let turns = matches!((step.way, next.map(|next| next.way)), (Way::Step(a), Some(Way::Step(b))) if opposite(a as u8) == b as u8);
        let happens = |mechanic| match mechanic {
            Mechanic::Once { .. } | Mechanic::Item { .. } | Mechanic::Door { .. } => steps.clone().take(i).all(|earlier| earlier.at != step.at),
            Mechanic::Switch { .. } => true,
            _ => false,
        };
        (turns || matches!(step.way, Way::Stairs | Way::Teleport) || level.mechanics(step.at).any(happens)).then_some(step.at)
    })
}
