//! Finds where stairs and teleports lead.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use dungeon_level::Pos;

use crate::name::Name;
use crate::placed::{Link, Mechanics, Placed, Placement};

/// Whether a room is where a far end is looked for.
type Within<'a> = &'a dyn Fn(Pos) -> bool;

/// The rooms of the landings, jumps and objects that share one name.
#[derive(Clone, Default)]
struct Namesakes {
    landings: Vec<Pos>,
    jumps: Vec<Pos>,
    objects: Vec<Pos>,
}

pub(super) struct FarEnds<'a> {
    mechanics: &'a Mechanics,
    named: BTreeMap<&'a Name, Namesakes>,
    /// The jumps that lead to the next floor, and those that lead to the previous one.
    onward: Vec<Pos>,
    back: Vec<Pos>,
}

impl<'a> FarEnds<'a> {
    pub fn of(mechanics: &'a Mechanics) -> Self {
        let mut ends =
            Self { mechanics, named: BTreeMap::new(), onward: Vec::new(), back: Vec::new() };
        for Placement { mechanic, spot, .. } in &mechanics.placed {
            if let Placed::Landing(name) = mechanic {
                ends.namesakes(name).landings.push(*spot);
            } else if let Placed::Stairs(link) | Placed::Teleport(link) = mechanic {
                match link {
                    Link::Named(name) | Link::Property(name) | Link::InMap { name, .. } => {
                        ends.namesakes(name).jumps.push(*spot)
                    }
                    Link::Next => ends.onward.push(*spot),
                    Link::Previous => ends.back.push(*spot),
                    Link::Object(_) | Link::Room(_) => {}
                }
            }
        }
        for (name, spot) in &mechanics.objects {
            ends.namesakes(name).objects.push(*spot);
        }
        ends
    }

    fn namesakes(&mut self, name: &'a Name) -> &mut Namesakes {
        self.named.entry(name).or_default()
    }

    /// The part that holds a room. A level that is no world counts as its own part 0.
    fn part_of(&self, at: Pos) -> usize {
        self.mechanics.parts.iter().position(|part| part.holds(at)).unwrap_or(0)
    }

    fn floor_of(&self, at: Pos) -> usize {
        self.mechanics.parts.get(self.part_of(at)).map_or(0, |part| part.floor)
    }

    /// Whether a jump leads to the floor before a world's first. It is the way in, and so plain floor.
    pub fn is_way_in(&self, link: &Link, from: Pos) -> bool {
        *link == Link::Previous && !self.mechanics.parts.is_empty() && self.floor_of(from) == 0
    }

    /// The rooms that a jump could lead to: none, the one that it does lead to, or two of several.
    pub fn candidates(&self, link: &Link, from: Pos) -> Vec<Pos> {
        let unused = Namesakes::default();
        let named = |name| self.named.get(name).unwrap_or(&unused);
        let named_part = if let Link::InMap { part, .. } = link { *part } else { None };
        let part = self.mechanics.parts.get(named_part.unwrap_or(self.part_of(from)));
        let floor = self.floor_of(from);
        let near: Within<'_> = &|at| part.is_none_or(|part| part.holds(at));
        let far: Within<'_> = &|_| true;
        // The lists are tried in order. The first one with a room other than `from` gives the result.
        let choices: &[(&[Pos], Within<'_>)] = match link {
            Link::Named(name) => {
                let Namesakes { landings, jumps, objects } = named(name);
                &[
                    (landings, near),
                    (jumps, near),
                    (landings, far),
                    (jumps, far),
                    (objects, near),
                    (objects, far),
                ]
            }
            Link::Property(name) => {
                let Namesakes { landings, jumps, objects } = named(name);
                if landings.is_empty() {
                    &[(objects, near), (objects, far), (jumps, near), (jumps, far)]
                } else {
                    &[(landings, near), (jumps, near), (landings, far), (jumps, far)]
                }
            }
            Link::InMap { part: Some(_), name, .. } => {
                let Namesakes { landings, jumps, objects } = named(name);
                &[(landings, near), (objects, near), (jumps, near)]
            }
            Link::InMap { part: None, .. } => &[],
            Link::Object(name) => &[(&named(name).objects, far)],
            Link::Room(room) => &[(room.as_slice(), far)],
            Link::Next => &[(&self.back, &|at| self.floor_of(at) == floor + 1)],
            Link::Previous => &[(&self.onward, &|at| self.floor_of(at) + 1 == floor)],
        };
        let first_two = |&(rooms, within): &(&[Pos], Within<'_>)| {
            let mut rooms = rooms.iter().copied().filter(|&at| at != from && within(at));
            let first = rooms.next()?;
            Some([first].into_iter().chain(rooms.find(|&at| at != first)).collect())
        };
        choices.iter().find_map(first_two).unwrap_or_default()
    }
}
