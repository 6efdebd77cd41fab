//! How a route is stored: a byte for each plain step, and a count for a walk that is repeated.

use crate::grid::Pos;
use crate::grid::direction::{DIRECTIONS, Way};
use crate::grid::per_room::word;

/// The bits of a move that hold its direction.
pub const DIRECTION: u8 = 7;
/// Flags a step whose change of health follows in a word.
pub const CHANGE: u8 = 16;
/// Flags a jump, whose room follows in a word. The direction is 1 for a teleport.
pub const JUMP: u8 = 32;
/// Flags a circuit. Its trips and the length of its moves follow in a word each, and then those.
pub const CIRCUIT: u8 = 64;
/// Flags a circuit of one step in its direction and one back. Its trips follow in a word.
pub(crate) const PACE: u8 = 128;
pub(crate) const PACE_LEN: usize = 5;
static PACES: [[u8; 2]; 4] = [[0, 2], [1, 3], [2, 0], [3, 1]];

#[inline(always)]
pub const fn opposite(direction: u8) -> u8 {
    direction ^ 2
}

#[derive(Clone, Copy, PartialEq)]
pub struct Hop {
    pub way: Way,
    /// The room that a jump leads to.
    room: usize,
    /// What it adds to health, unless that is the room's effect less the cost of a step.
    pub change: Option<i32>,
}

impl Hop {
    pub fn after(self, from: Pos, cols: usize) -> Pos {
        match self.way {
            Way::Step(direction) => direction.beside(from),
            Way::Start | Way::Stairs | Way::Teleport => (self.room / cols, self.room % cols),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum StoredMove<'a> {
    Hop(Hop),
    /// Hops that end where they begin and gain health, taken at least once.
    Circuit {
        trips: u32,
        hops: MoveReader<'a>,
    },
}

/// Reads stored moves.
#[derive(Clone, Copy, PartialEq)]
pub struct MoveReader<'a>(pub &'a [u8]);

impl<'a> MoveReader<'a> {
    fn word(&mut self) -> u32 {
        let value = word(self.0, 0);
        self.0 = &self.0[4..];
        value
    }

    pub fn read(&mut self) -> Option<StoredMove<'a>> {
        let [byte, ref rest @ ..] = *self.0 else { return None };
        self.0 = rest;
        if byte & PACE != 0 {
            let hops = MoveReader(&PACES[(byte & DIRECTION) as usize]);
            return Some(StoredMove::Circuit { trips: self.word(), hops });
        } else if byte & CIRCUIT != 0 {
            let trips = self.word();
            let len = self.word();
            let hops;
            (hops, self.0) = self.0.split_at(len as usize);
            return Some(StoredMove::Circuit { trips, hops: MoveReader(hops) });
        }
        let (way, room) = match (byte & JUMP != 0, byte & DIRECTION) {
            (false, direction) => (Way::Step(DIRECTIONS[direction as usize]), 0),
            (true, 0) => (Way::Stairs, self.word() as usize),
            (true, _) => (Way::Teleport, self.word() as usize),
        };
        let change = (byte & CHANGE != 0).then(|| self.word() as i32);
        Some(StoredMove::Hop(Hop { way, room, change }))
    }

    /// The hops, with one trip of each circuit.
    pub fn hops(mut self) -> impl Iterator<Item = Hop> + Clone + use<'a> {
        let mut circuit = MoveReader(&[]);
        core::iter::from_fn(move || {
            loop {
                match circuit.read().or_else(|| self.read())? {
                    StoredMove::Hop(hop) => return Some(hop),
                    StoredMove::Circuit { hops, .. } => circuit = hops,
                }
            }
        })
    }

    /// How many hops pass a test, with every trip of each circuit.
    pub fn count(self, counts: fn(Hop) -> bool) -> u64 {
        let hops = self.moves().map(|stored| match stored {
            StoredMove::Hop(hop) => counts(hop).into(),
            StoredMove::Circuit { trips, hops } => u64::from(trips) * hops.count(counts),
        });
        hops.sum()
    }

    pub fn moves(mut self) -> impl Iterator<Item = StoredMove<'a>> + Clone + use<'a> {
        core::iter::from_fn(move || self.read())
    }
}
