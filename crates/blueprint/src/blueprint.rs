//! A level as it was put together, before anything about it is checked.
//!
//! A campaign is one blueprint too, and each of its levels is a *stage*. The stages lie below each
//! other at the left edge, with a row of wall between them, so that one position names any room of
//! the game. Edits and doubts work on that grid. Names and jumps belong to one stage, so each stage
//! is checked alone.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem::take;

use dungeon_level::error::validate;
use dungeon_level::grid::rules::RuleOptions;
use dungeon_level::{Error, Pos, Rules, WALL};

use crate::name::Name;
use crate::placed::{Mechanics, Placed, PlacedPart, Placement};
use crate::resolve::resolve;
use crate::sorting::{sort, sort_by_key};

/// What a `Layout` holds, and what the loader makes of a level file. Rooms are in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Blueprint {
    /// The level's name.
    pub name: String,
    /// The number of its columns, which is not 0.
    pub cols: usize,
    /// An effect or `WALL` for each room.
    pub effects: Vec<i32>,
    /// A tag for each room, or nothing.
    pub tags: Vec<u8>,
    /// An amount of loot for each room, or nothing.
    pub loot: Vec<u32>,
    /// The start, if it replaces that of the rules.
    pub start: Option<Pos>,
    /// The exits. If there are any, they replace those of the rules.
    pub exits: Vec<Pos>,
    /// The mechanics, whose rooms are all inside the level.
    pub mechanics: Mechanics,
    /// What makes its parts the levels of a campaign, if they are.
    pub campaign: Option<CampaignBlueprint>,
}

/// What a campaign has beside its rooms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CampaignBlueprint {
    /// Each level without its rooms, its exits and what is placed in it.
    pub(crate) stages: Vec<Blueprint>,
    /// The items that go from one level to the next.
    pub kept: Vec<Name>,
}

impl Blueprint {
    /// The numbers of rows and of columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.effects.len() / self.cols, self.cols)
    }

    /// What entering a room adds to health, or `None` for a wall or a place outside the level.
    pub fn effect_at(&self, at: Pos) -> Option<i32> {
        self.index(at).map(|room| self.effects[room]).filter(|&effect| effect != WALL)
    }

    /// Whether some room adds or takes health.
    pub fn changes_health(&self) -> bool {
        let acts_once = |it: &Placement| matches!(it.mechanic, Placed::Once(effect) if effect != 0);
        self.effects.iter().any(|&effect| effect != 0 && effect != WALL)
            || self.mechanics.placed.iter().any(acts_once)
    }

    /// A room's number in reading order, if it is in the level.
    pub fn index(&self, (row, col): Pos) -> Option<usize> {
        (row < self.shape().0 && col < self.cols).then(|| row * self.cols + col)
    }

    /// Turns a room into plain floor. A mechanic that covers other rooms too stays in those.
    pub fn clear(&mut self, at: Pos) {
        self.mechanics.placed.retain_mut(|placed| {
            let is_pinned = !placed.mechanic.covers_rooms();
            placed.rooms.retain(|&room| room != at);
            !(placed.rooms.is_empty() || (is_pinned && placed.spot == at))
        });
        self.effects[at.0 * self.cols + at.1] = 0;
    }

    /// The open rooms of each placement of a mechanic, in reading order.
    pub fn rooms_of(&self, mechanic: &Placed) -> Vec<Vec<usize>> {
        let open_rooms = |placement: &Placement| {
            let open = placement.rooms.iter().filter(|&&at| self.effect_at(at).is_some());
            let mut rooms: Vec<usize> = open.map(|at| at.0 * self.cols + at.1).collect();
            sort(&mut rooms);
            rooms
        };
        let placed = self.mechanics.placed.iter();
        placed.filter(|placement| placement.mechanic == *mechanic).map(open_rooms).collect()
    }

    /// The rules with this level's own start and exits.
    pub(super) fn rules<'a>(&'a self, rules: Rules<'a>) -> Rules<'a> {
        let rules = self.start.map_or(rules, |start| rules.start(start));
        if self.exits.is_empty() || !RuleOptions::of(rules).has_exits {
            rules
        } else {
            rules.exits(&self.exits)
        }
    }

    pub(super) fn loot_faults(&self, report: &mut dyn FnMut(Error)) {
        validate::loot(&self.loot, self.cols, &|room| self.effects[room] == WALL, report);
    }

    /// Reports every fault of a level whose sides have been checked.
    pub fn faults(&self, rules: Rules<'_>, report: &mut dyn FnMut(Error)) {
        let rules = self.rules(rules);
        validate::rooms(&self.effects, self.cols, rules, report);
        self.loot_faults(report);
        resolve(&self.mechanics, &self.effects, self.cols, &RuleOptions::of(rules), report);
    }

    /// Declares the names that a campaign keeps as items of this level, with a count of 0. Only the
    /// first level starts with the items of `carry`.
    pub fn keep(&mut self, kept: &[Name], is_first: bool) {
        self.mechanics.carried.retain(|_| is_first);
        self.mechanics.carried.extend(kept.iter().map(|name| (name.clone(), 0)));
    }

    /// The campaign of these levels, of which there is at least one.
    pub fn joined(name: String, levels: Vec<Self>, kept: Vec<Name>) -> Self {
        let cols = levels.iter().map(|level| level.cols).max().unwrap_or(1);
        let mut whole = Self { name, cols, start: levels[0].start, ..Self::default() };
        let mut stages = Vec::new();
        for mut level in levels {
            if !stages.is_empty() {
                whole.effects.resize(whole.effects.len() + cols, WALL);
            }
            let top = whole.shape().0;
            let moved = |(row, col): Pos| (top + row, col);
            let shape = level.shape();
            let name = level.name.clone();
            whole.mechanics.parts.push(PlacedPart { name, first: (top, 0), shape, floor: 0 });
            whole.effects.resize((top + shape.0) * cols, WALL);
            whole.tags.resize(whole.effects.len(), 0);
            let effects = take(&mut level.effects);
            let tags = take(&mut level.tags);
            for row in 0..shape.0 {
                let span = row * shape.1..(row + 1) * shape.1;
                whole.effects[(top + row) * cols..][..shape.1]
                    .copy_from_slice(&effects[span.clone()]);
                if let Some(tags) = tags.get(span) {
                    whole.tags[(top + row) * cols..][..shape.1].copy_from_slice(tags);
                }
            }
            whole.exits.extend(level.exits.drain(..).map(moved));
            for mut placement in take(&mut level.mechanics.placed) {
                placement.spot = moved(placement.spot);
                for room in &mut placement.rooms {
                    *room = moved(*room);
                }
                whole.mechanics.placed.push(placement);
            }
            stages.push(level);
        }
        Self { campaign: Some(CampaignBlueprint { stages, kept }), ..whole }
    }

    /// Each level of a campaign as it is now, in its own positions. Any other blueprint has none.
    pub fn stages(&self) -> Vec<Self> {
        let Some(campaign) = &self.campaign else { return Vec::new() };
        let parts = &self.mechanics.parts;
        let mut stages = campaign.stages.clone();
        for (stage, part) in stages.iter_mut().zip(parts) {
            for row in part.first.0..part.first.0 + part.shape.0 {
                let rooms = row * self.cols..row * self.cols + part.shape.1;
                stage.effects.extend_from_slice(&self.effects[rooms.clone()]);
                stage.tags.extend_from_slice(&self.tags[rooms]);
            }
        }
        // The stage that holds a room, and the room's position in it.
        let locate = |&at: &Pos| {
            let index = parts.partition_point(|part| part.first.0 <= at.0) - 1;
            parts[index].holds(at).then(|| (index, (at.0 - parts[index].first.0, at.1)))
        };
        self.exits.iter().filter_map(locate).for_each(|(index, at)| stages[index].exits.push(at));
        for Placement { mechanic, spot, rooms } in &self.mechanics.placed {
            let mut spots: Vec<_> = [spot].into_iter().chain(rooms).filter_map(locate).collect();
            sort_by_key(&mut spots, |spot| spot.0);
            spots.dedup_by_key(|spot| spot.0);
            for (index, spot) in spots {
                let within = rooms.iter().filter_map(locate).filter(|room| room.0 == index);
                let rooms = within.map(|room| room.1).collect();
                let mechanic = mechanic.clone();
                stages[index].mechanics.placed.push(Placement { mechanic, spot, rooms });
            }
        }
        stages
    }
}
