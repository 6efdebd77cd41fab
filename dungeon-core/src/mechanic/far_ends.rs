//! Finds where stairs and teleports lead.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::placed::{Link, Mechanics, Placed, Placement};
use crate::grid::pos::Pos;

/// Stands for the whole level where a part would.
const ANY_PART: usize = usize::MAX;

/// The spots of the landings and of the jumps, by their link and their part.
pub(super) struct FarEnds<'a> {
    mechanics: &'a Mechanics,
    spots: BTreeMap<(Link, usize), [Vec<Pos>; 2]>,
}

impl<'a> FarEnds<'a> {
    #[inline]
    pub fn of(mechanics: &'a Mechanics) -> Self {
        let mut ends = Self { mechanics, spots: BTreeMap::new() };
        for Placement { mechanic, spot, .. } in &mechanics.placed {
            let (link, rank) = match mechanic {
                Placed::Landing(name) => (Link::Named(name.clone()), 0),
                Placed::Stairs(link) | Placed::Teleport(link)
                    if !matches!(link, Link::Object(_)) =>
                {
                    (link.clone(), 1)
                }
                _ => continue,
            };
            for part in [ends.part(*spot), ANY_PART] {
                let spots = &mut ends.spots.entry((link.clone(), part)).or_default()[rank];
                // Three are enough to tell one other from several.
                if spots.len() < 3 && !spots.contains(spot) {
                    spots.push(*spot);
                }
            }
        }
        for (id, spot) in &mechanics.objects {
            ends.spots.entry((Link::Object(id.clone()), ANY_PART)).or_default()[0].push(*spot);
        }
        ends
    }

    #[inline]
    fn part(&self, at: Pos) -> usize {
        self.mechanics.parts.iter().position(|part| part.holds(at)).unwrap_or(0)
    }

    /// The rooms that a jump could lead to.
    #[inline]
    pub fn candidates(&self, link: &Link, from: Pos) -> Vec<Pos> {
        let part = self.part(from);
        let keys = match link {
            Link::Object(_) => alloc::vec![(link.clone(), ANY_PART)],
            Link::Named(_) => alloc::vec![(link.clone(), part), (link.clone(), ANY_PART)],
            Link::Next => alloc::vec![(Link::Previous, part + 1)],
            Link::Previous => {
                part.checked_sub(1).map(|part| (Link::Next, part)).into_iter().collect()
            }
        };
        for spots in keys.iter().filter_map(|key| self.spots.get(key)).flatten() {
            let others: Vec<Pos> = spots.iter().copied().filter(|&at| at != from).collect();
            if !others.is_empty() {
                return others;
            }
        }
        Vec::new()
    }
}
