//! Why a step is not taken.

use core::fmt;

/// Why a step is not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Refusal {
    /// The level is won or lost.
    Over,
    /// The level's moves do not go that way.
    Moves,
    /// There is a wall, or the edge of the level.
    Wall,
    /// A diagonal step would cut a corner.
    Corner,
    /// A one-way room does not allow it.
    OneWay,
    /// The player holds too little for a door.
    Door,
    /// A gate's item is not held, or its switch is wrong.
    Gate,
    /// There are no stairs here.
    NoStairs,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Over => "the game is over",
            Self::Moves => "no step goes that way",
            Self::Wall => "a wall is in the way",
            Self::Corner => "a corner is in the way",
            Self::OneWay => "that is against the one way",
            Self::Door => "the door is locked",
            Self::Gate => "the gate is shut",
            Self::NoStairs => "there are no stairs here",
        })
    }
}

impl core::error::Error for Refusal {}
