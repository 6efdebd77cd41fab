//! Gathers the mechanics of a level's marks, for its blueprint.

use std::path::{Path, PathBuf};

use dungeon_blueprint::name::Name;
use dungeon_blueprint::placed::{Link, Mechanics, Placed, PlacedPart, Placement};
use dungeon_level::Pos;

use super::joining::{self, Joinable};
use super::meaning::Meaning;
use crate::files::paths::{beside, tidy};
use crate::marks::assembly::Assembly;
use crate::marks::mark::Mark;
use crate::settings::legend::can_be_joined;

/// Collects the mechanics of a level part by part, in the coordinates of the whole level.
pub struct Placer<'a> {
    level: &'a Assembly,
    /// The index of the part whose marks are being placed. Rooms are given within that part.
    pub part: usize,
    mechanics: Mechanics,
    joinable: Vec<Joinable>,
}

impl<'a> Placer<'a> {
    pub fn new(level: &'a Assembly) -> Self {
        Self { level, part: 0, mechanics: Mechanics::default(), joinable: Vec::new() }
    }

    fn in_world(&self, (row, col): Pos) -> Pos {
        let first = self.level.parts[self.part].first;
        (first.0 + row, first.1 + col)
    }

    /// Notes where an object is, so that jumps can lead to it by its id or by its name.
    pub fn note_object(&mut self, mark: &Mark, meaning: &Meaning, spot: Pos) {
        let spot = self.in_world(spot);
        self.mechanics.objects.extend(mark.id.clone().map(|id| (Name::Object(id), spot)));
        // A key called `red` is no far end for a pair of portals of that colour.
        let has_other_use = |placed: &Placed| {
            placed.is_lock() || matches!(placed, Placed::Item(..) | Placed::Switch(_))
        };
        if let Some(name) = &mark.name
            && !meaning.mechanics.iter().any(has_other_use)
        {
            self.mechanics.objects.push((Name::word(name), spot));
        }
    }

    /// Adds the mechanics of a cell or a tile.
    pub fn add_in_room(&mut self, meaning: &Meaning, room: Pos) {
        self.add(meaning, room, &[room]);
    }

    /// Adds a meaning's mechanics in some rooms. Without rooms it adds only the relays, which work
    /// from anywhere.
    pub fn add(&mut self, meaning: &Meaning, spot: Pos, rooms: &[Pos]) {
        self.mechanics.relays.extend_from_slice(&meaning.relays);
        if rooms.is_empty() {
            return;
        }
        for (slot, mechanic) in meaning.mechanics.iter().enumerate() {
            let mut mechanic = mechanic.clone();
            if let Placed::Stairs(link) | Placed::Teleport(link) = &mut mechanic {
                self.place_link(link);
            } else if meaning.joined && can_be_joined(&mechanic) {
                let placement = self.mechanics.placed.len();
                self.joinable.push(Joinable { placement, arm: meaning.arm, slot });
            }
            let rooms = rooms.iter().map(|&at| self.in_world(at)).collect();
            self.mechanics.placed.push(Placement { mechanic, spot: self.in_world(spot), rooms });
        }
    }

    /// Moves a link's room from the current part into the whole level, or finds the part that it
    /// names.
    fn place_link(&self, link: &mut Link) {
        match link {
            Link::Room(Some(room)) => *room = self.in_world(*room),
            Link::InMap { map, part, .. } => *part = self.part_called(map),
            _ => {}
        }
    }

    /// The index of the part that `map`, in lower case, stands for. It is tried as a path from the
    /// current part, as a part's name, and as the end of a part's path, since a template's paths
    /// begin in its own folder. The first way that fits exactly one part wins.
    fn part_called(&self, map: &str) -> Option<usize> {
        if map.is_empty() {
            return Some(self.part);
        }
        let parts = &self.level.parts;
        let lower = |path: &str| -> PathBuf { tidy(Path::new(&path.to_lowercase())) };
        let path = lower(&beside(parts[self.part].marked.path.as_deref(), map));
        let end = lower(map.trim_start_matches("../")).with_extension("");
        let path_of = |i: usize| parts[i].marked.path.as_deref().map(lower);
        let ways: [&dyn Fn(usize) -> bool; 4] = [
            &|i| path_of(i).is_some_and(|known| known == path),
            &|i| parts[i].marked.name.to_lowercase() == map,
            &|i| {
                format!("{}/{}", parts[i].marked.world_name, parts[i].marked.name).to_lowercase()
                    == map
            },
            &|i| path_of(i).is_some_and(|known| known.with_extension("").ends_with(&end)),
        ];
        ways.iter().find_map(|fits| {
            let mut found = (0..parts.len()).filter(|&i| fits(i));
            found.next().filter(|_| found.next().is_none())
        })
    }

    /// Merges what is `joined`, and records where the parts of a world lie.
    pub fn finish(mut self) -> Mechanics {
        joining::join(&mut self.mechanics.placed, &self.joinable, self.level);
        for part in self.level.parts.iter().filter(|_| self.level.is_world) {
            let marked = &part.marked;
            self.mechanics.parts.push(PlacedPart {
                name: marked.name.clone(),
                first: part.first,
                shape: (marked.rows, marked.cols),
                floor: part.floor,
            });
        }
        self.mechanics
    }
}
