//! A room in one word, as the solvers and `Level` keep it.

use super::Pos;
use super::unrolled::each_index;

/// The need of a room from which no health is enough.
pub const NO_NEED: u32 = 0;

/// Bits enough to count the steps of a walk that enters no room twice.
pub const STEP_BITS: u32 = 22;

/// From the top: the effect in 22 bits, a wall bit, an exit bit, and the tag in 8 bits.
///
/// The methods are always inlined because the macros run this crate unoptimised.
#[derive(Clone, Copy)]
pub struct RoomWord(pub u32);

impl RoomWord {
    pub const WALL: u32 = 1 << 9;
    pub const EXIT: u32 = 1 << 8;
    pub const EFFECT_SHIFT: u32 = 10;

    /// 0 for a wall.
    #[inline(always)]
    pub const fn effect(self) -> i64 {
        (self.0 as i32 >> Self::EFFECT_SHIFT) as i64
    }

    #[inline(always)]
    pub const fn is_wall(self) -> bool {
        self.0 & Self::WALL != 0
    }

    #[inline(always)]
    pub const fn is_exit(self) -> bool {
        self.0 & Self::EXIT != 0
    }

    #[inline]
    pub const fn tag(self) -> u8 {
        self.0 as u8
    }
}

/// A well-formed level, row by row.
#[derive(Clone, Copy)]
pub struct RoomGrid<'a> {
    pub rooms: &'a [u32],
    pub cols: usize,
    pub start: Pos,
    pub max_hp: u32,
}

impl RoomGrid<'_> {
    #[inline]
    pub const fn start_index(&self) -> usize {
        self.start.0 * self.cols + self.start.1
    }

    pub const fn has_several_exits(&self) -> bool {
        let rooms = self.rooms;
        let mut exits = 0;
        each_index!(room in rooms.len() => {
            exits += rooms[room] & RoomWord::EXIT;
        });
        exits > RoomWord::EXIT
    }
}

/// The least health before entering a room that leaves at least `after`.
#[inline(always)]
pub const fn need_before(effect: i64, after: i64) -> i64 {
    if after > effect { after - effect } else { 1 }
}

/// The health after entering a room.
#[inline(always)]
pub const fn health_after(before: i64, effect: i64, max_hp: i64) -> i64 {
    if before + effect < max_hp { before + effect } else { max_hp }
}
