//! What the marks of one room come to.

use std::ops::Range;

use super::meaning::Meaning;

/// The sum of the meanings in one room. Its amounts are wide, and are checked for range later.
#[derive(Clone, Copy, Default)]
pub struct RoomSum {
    /// A room without a mark means what the legend gives `empty`.
    pub is_marked: bool,
    pub wall: bool,
    pub open: bool,
    pub exit: bool,
    pub start: bool,
    /// Whether something in it is meant to stop a player.
    pub blocks: bool,
    /// The tag with the lowest rank, as `(rank, tag)`.
    pub tag: Option<(u32, u8)>,
    pub effect: i128,
    pub loot: i128,
}

impl RoomSum {
    /// Adds what another part of a world has in the same room. A wall in either stays a wall.
    pub fn merge(&mut self, other: &Self) {
        self.wall = self.is_wall() || other.is_wall();
        self.open = false;
        self.exit |= other.exit;
        self.start |= other.start;
        self.blocks |= other.blocks;
        self.effect += other.effect;
        self.loot += other.loot;
    }

    pub fn is_wall(&self) -> bool {
        self.wall && !self.open
    }

    /// Adds what holds in every room that a mark covers.
    #[inline(always)]
    fn cover(&mut self, meaning: &Meaning) {
        self.is_marked = true;
        self.wall |= meaning.wall;
        self.blocks |= meaning.blocks;
        self.open |= meaning.open;
        self.exit |= meaning.exit;
        self.effect += meaning.each as i128;
        match (meaning.tag, self.tag) {
            (Some(new), Some(known)) if known.0 <= new.0 => {}
            (Some(_), _) => self.tag = meaning.tag,
            (None, _) => {}
        }
    }

    /// Adds all that a mark means, in the room under its centre.
    #[inline(always)]
    pub fn hold(&mut self, meaning: &Meaning) {
        self.cover(meaning);
        self.centre(meaning);
    }

    /// Adds what holds only in the room under a mark's centre.
    #[inline(always)]
    pub fn centre(&mut self, meaning: &Meaning) {
        self.is_marked = true;
        self.effect += meaning.effect as i128;
        self.loot += meaning.loot as i128;
        self.start |= meaning.start;
    }
}

/// Applies each meaning to its run of columns in one row. Where the runs overlap much, a sweep over
/// their ends keeps running sums, so that a hundred objects over all of a level cost little more
/// than one.
pub fn cover(rooms: &mut [RoomSum], runs: &[(Range<usize>, &Meaning)]) {
    if runs.iter().map(|run| run.0.len()).sum::<usize>() <= 4 * rooms.len() {
        for (run, meaning) in runs {
            rooms[run.clone()].iter_mut().for_each(|room| room.cover(meaning));
        }
        return;
    }
    let mut changes = vec![Vec::new(); rooms.len() + 1];
    for (run, meaning) in runs {
        changes[run.start].push((*meaning, 1));
        changes[run.end].push((*meaning, -1));
    }
    let mut counts = [0_i128; 5];
    let mut each = 0;
    let mut tags = Vec::new();
    let mut sum = Meaning::default();
    for (room, changes) in rooms.iter_mut().zip(&changes) {
        for &(meaning, sign) in changes {
            let flags = [true, meaning.wall, meaning.open, meaning.exit, meaning.blocks];
            counts
                .iter_mut()
                .zip(flags)
                .for_each(|(count, flag)| *count += sign * i128::from(flag));
            each += sign * i128::from(meaning.each);
            if let Some(tag) = meaning.tag {
                let place = tags.partition_point(|other| *other < tag);
                if sign > 0 { tags.insert(place, tag) } else { _ = tags.remove(place) }
            }
            sum.blocks = counts[4] > 0;
            sum.wall = counts[1] > 0;
            sum.open = counts[2] > 0;
            sum.exit = counts[3] > 0;
            sum.tag = tags.first().copied();
        }
        if counts[0] > 0 {
            room.cover(&sum);
            room.effect += each;
        }
    }
}
