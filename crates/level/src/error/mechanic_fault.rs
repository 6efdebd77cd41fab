//! What can be wrong with a mechanic, and the words for it.

/// What is wrong with the mechanic in an [`ErrorKind::BadMechanic`](crate::ErrorKind::BadMechanic).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MechanicFault {
    /// An item, a lock or a `resist` has a count outside `1..=1_000_000`.
    CountOutOfRange,
    /// Every room of an item is a wall.
    ItemInWall,
    /// A switch is in a wall.
    SwitchInWall,
    /// A switch has the name of an item.
    SwitchNamedAsItem,
    /// A door names a switch, which cannot be given up.
    DoorWantsSwitch,
    /// A gate wants an item to be off.
    GateWantsItemOff,
    /// A gate wants a number of a switch.
    GateCountsSwitch,
    /// A gate wants all of an item, of which there are more than `u32::MAX`.
    GateWantsTooMany,
    /// No landing and no other jump has the name of a jump.
    NoFarEnd,
    /// A jump refers to an object that is not in the level.
    NoSuchObject,
    /// A jump names a map that is no part of the level.
    NoSuchMap,
    /// A jump leads to a point outside the level, or to its own room.
    NoSuchRoom,
    /// Stairs to the next or the previous floor have no counterpart there.
    NoSuchFloor,
    /// A jump could lead to more than one room.
    SeveralFarEnds,
    /// The far end of a jump is in a wall.
    FarEndInWall,
    /// The start is a door or a gate.
    LockedStart,
    /// The far end of a teleport is a door or a gate.
    LockedFarEnd,
    /// A room has more than one `one_way`.
    TwoOneWays,
    /// A room has more than one jump.
    TwoJumps,
    /// The `once` of one room come to more than a billion.
    TooManyOnces,
    /// A `resist` names a switch.
    ResistNamesSwitch,
    /// A `resist` names an item that a door takes.
    ResistNamesKey,
    /// Every room of something that is `required` is a wall.
    RequiredInWall,
}

impl MechanicFault {
    /// The words before the position, and those after it.
    pub(super) const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::CountOutOfRange => ("the count", "is outside 1..=1000000: use one in that range"),
            Self::ItemInWall => ("the item", "is in a wall: move it, or make that room `open`"),
            Self::SwitchInWall => ("the switch", "is in a wall: move it, or make that room `open`"),
            Self::SwitchNamedAsItem => {
                ("the switch", "has the name of an item: rename one of them")
            }
            Self::DoorWantsSwitch => {
                ("the door", "wants a switch, which cannot be given up: make it a `gate`")
            }
            Self::GateWantsItemOff => {
                ("the gate", "wants an item to be off, as only a switch can be: remove the `!`")
            }
            Self::GateCountsSwitch => {
                ("the gate", "counts a switch, which is only on or off: remove the count")
            }
            Self::GateWantsTooMany => {
                ("the gate", "wants more than can be counted: give fewer items")
            }
            Self::NoFarEnd => (
                "the jump",
                "has no far end: add one `landing` of its name, or one other `stairs` or \
                 `teleport`",
            ),
            Self::NoSuchObject => (
                "the jump",
                "refers to no other object of this level: mend the reference, or read the levels \
                 as one `world`",
            ),
            Self::NoSuchMap => (
                "the jump",
                "names a map that is not one part of this level: mend the name, or read the maps \
                 as one `world`",
            ),
            Self::NoSuchRoom => {
                ("the jump", "points at no other room of its level: move the point")
            }
            Self::NoSuchFloor => (
                "the jump",
                "has no far end: `stairs(next)` needs one `stairs(previous)` on the next floor of \
                 a `world`, and the other way round",
            ),
            Self::SeveralFarEnds => (
                "the jump",
                "could lead to several rooms: give each pair a name of its own, or add one \
                 `landing`",
            ),
            Self::FarEndInWall => {
                ("the far end", "is in a wall: move it, or make that room `open`")
            }
            Self::LockedStart => ("the start", "is a door or a gate: move one of them"),
            Self::LockedFarEnd => (
                "the far end of a teleport",
                "is a door or a gate: to lock the teleport, put a `landing` at its far end, or \
                 use `stairs`",
            ),
            Self::ResistNamesSwitch => {
                ("the `resist`", "names a switch, and only an item can lessen damage: name an item")
            }
            Self::ResistNamesKey => (
                "the `resist`",
                "names an item that a door takes, so that opening the door would do harm: make \
                 the door a `gate`, or give it a key of its own",
            ),
            Self::RequiredInWall => {
                ("the `required` room", "is a wall: move it, or make that room `open`")
            }
            Self::TwoOneWays => ("the room", "has two `one_way`: keep one"),
            Self::TwoJumps => ("the room", "has two far ends, by stairs or teleports: keep one"),
            Self::TooManyOnces => ("the room", "has too many `once`: spread them out"),
        }
    }
}
