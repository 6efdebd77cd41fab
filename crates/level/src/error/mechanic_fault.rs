//! What can be wrong with a mechanic, and the words for it.

/// Declares each fault with its message, which is its documentation too. The position of the fault
/// goes between the two parts of the message.
macro_rules! faults {
    ($($fault:ident: $subject:literal, $rest:literal;)*) => {
        /// What is wrong with the mechanic in an [`ErrorKind::BadMechanic`](crate::ErrorKind::BadMechanic).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum MechanicFault {
            $(#[doc = concat!("Says that ", $subject, " ", $rest, ".")] $fault,)*
        }

        impl MechanicFault {
            /// The words before the position, and those after it.
            pub(super) const fn words(self) -> (&'static str, &'static str) {
                match self {
                    $(Self::$fault => ($subject, $rest),)*
                }
            }
        }
    };
}

faults! {
    CountOutOfRange: "the count", "is outside 1..=1000000: use one in that range";
    ItemInWall: "the item", "is in a wall: move it, or make that room `open`";
    SwitchInWall: "the switch", "is in a wall: move it, or make that room `open`";
    SwitchNamedAsItem: "the switch", "has the name of an item: rename one of them";
    DoorWantsSwitch: "the door", "wants a switch, which cannot be given up: make it a `gate`";
    GateWantsItemOff: "the gate", "wants an item to be off, as only a switch can be: remove the \
        `!`";
    GateCountsSwitch: "the gate", "counts a switch, which is only on or off: remove the count";
    GateWantsTooMany: "the gate", "wants more than can be counted: give fewer items";
    NoFarEnd: "the jump", "has no far end: add one `landing` of its name, or one other `stairs` or \
        `teleport`";
    NoSuchObject: "the jump", "refers to no other object of this level: mend the reference, or \
        read the levels as one `world`";
    NoSuchMap: "the jump", "names a map that is not one part of this level: mend the name, or read \
        the maps as one `world`";
    NoSuchRoom: "the jump", "points at no other room of its level: move the point";
    NoSuchFloor: "the jump", "has no far end: `stairs(next)` needs one `stairs(previous)` on the \
        next floor of a `world`, and the other way round";
    SeveralFarEnds: "the jump", "could lead to several rooms: give each pair a name of its own, or \
        add one `landing`";
    FarEndInWall: "the far end", "is in a wall: move it, or make that room `open`";
    LockedStart: "the start", "is a door or a gate: move one of them";
    LockedFarEnd: "the far end of a teleport", "is a door or a gate: to lock the teleport, put a \
        `landing` at its far end, or use `stairs`";
    TwoOneWays: "the room", "has two `one_way`: keep one";
    TwoJumps: "the room", "has two far ends, by stairs or teleports: keep one";
    TooManyOnces: "the room", "has too many `once`: spread them out";
    ResistNamesSwitch: "the `resist`", "names a switch, and only an item can lessen damage: name \
        an item";
    ResistNamesKey: "the `resist`", "names an item that a door takes, so that opening the door \
        would do harm: make the door a `gate`, or give it a key of its own";
    RequiredInWall: "the `required` room", "is a wall: move it, or make that room `open`";
}
