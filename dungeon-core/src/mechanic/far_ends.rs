//! Finds where stairs and teleports lead.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::name::Name;
use super::placed::{Link, Mechanics, Placed, Placement};
use crate::grid::pos::Pos;

/// A room that a jump may lead to, and the part of the world that it is in.
#[derive(Clone, Copy)]
struct End {
    at: Pos,
    part: usize,
}

/// All that goes by one name.
#[derive(Clone, Default)]
struct Namesakes {
    landings: Vec<End>,
    jumps: Vec<End>,
    objects: Vec<End>,
}

pub(super) struct FarEnds<'a> {
    mechanics: &'a Mechanics,
    /// Each name's index in `named`. The first entry there stands for every name that is not used.
    numbers: BTreeMap<&'a Name, usize>,
    named: Vec<Namesakes>,
    /// The jumps that lead to the next part, and those that lead to the previous one.
    onward: Vec<End>,
    back: Vec<End>,
}

impl<'a> FarEnds<'a> {
    pub fn of(mechanics: &'a Mechanics) -> Self {
        let mut ends = Self {
            mechanics,
            numbers: BTreeMap::new(),
            named: vec![Namesakes::default()],
            onward: Vec::new(),
            back: Vec::new(),
        };
        for Placement { mechanic, spot, .. } in &mechanics.placed {
            if let Placed::Landing(name) = mechanic {
                let end = ends.end(*spot);
                ends.namesakes(name).landings.push(end);
            } else if let Placed::Stairs(link) | Placed::Teleport(link) = mechanic {
                let end = ends.end(*spot);
                match link {
                    Link::Named(name) => ends.namesakes(name).jumps.push(end),
                    Link::Next => ends.onward.push(end),
                    Link::Previous => ends.back.push(end),
                    Link::Object(_) => {}
                }
            }
        }
        for (name, spot) in &mechanics.objects {
            let end = ends.end(*spot);
            ends.namesakes(name).objects.push(end);
        }
        ends
    }

    fn namesakes(&mut self, name: &'a Name) -> &mut Namesakes {
        let number = *self.numbers.entry(name).or_insert(self.named.len());
        if number == self.named.len() {
            self.named.push(Namesakes::default());
        }
        &mut self.named[number]
    }

    fn end(&self, at: Pos) -> End {
        End { at, part: self.mechanics.parts.iter().position(|part| part.holds(at)).unwrap_or(0) }
    }

    /// The rooms that a jump could lead to: none, the one that it does lead to, or two of several.
    ///
    /// A landing comes before another jump, and the jump's own part before the rest of the world.
    pub fn candidates(&self, link: &Link, from: Pos) -> Vec<Pos> {
        let part = self.end(from).part;
        let named = |name| &self.named[self.numbers.get(name).copied().unwrap_or(0)];
        let choices: &[(&[End], Option<usize>)] = match link {
            Link::Object(name) => &[(&named(name).objects, None)],
            Link::Named(name) => {
                let Namesakes { landings, jumps, .. } = named(name);
                &[(landings, Some(part)), (jumps, Some(part)), (landings, None), (jumps, None)]
            }
            Link::Next => &[(&self.back, Some(part + 1))],
            Link::Previous => &[(&self.onward, Some(part.wrapping_sub(1)))],
        };
        let mut found = Vec::new();
        for &(ends, part) in choices {
            for end in ends {
                if end.at != from
                    && part.is_none_or(|part| part == end.part)
                    && !found.contains(&end.at)
                {
                    found.push(end.at);
                    if found.len() == 2 {
                        return found;
                    }
                }
            }
            if !found.is_empty() {
                break;
            }
        }
        found
    }
}
