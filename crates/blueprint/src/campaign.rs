//! Levels that are played one after another, as one blueprint.
//!
//! Each level is a *stage*. The stages lie below each other at the left edge, with a row of wall
//! between them, so that one position names any room of the game. Edits and doubts work on that
//! grid. Names and jumps belong to one stage, so each stage is checked alone.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem::take;

use dungeon_level::grid::pos::Pos;
use dungeon_level::grid::rules::WALL;

use crate::blueprint::{Blueprint, CampaignBlueprint};
use crate::name::Name;
use crate::placed::{PlacedPart, Placement};

impl Blueprint {
    /// Lets a level of a campaign know the kept names as items. Only the first has what is carried.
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
        let stages = self.campaign.iter().flat_map(|campaign| &campaign.stages);
        stages.zip(&self.mechanics.parts).map(|(rest, part)| self.stage(rest, part)).collect()
    }

    /// Puts the rooms, exits and mechanics of one part back into the `rest` of its level.
    fn stage(&self, rest: &Self, part: &PlacedPart) -> Self {
        let mut stage = rest.clone();
        let within = |&at: &Pos| part.holds(at).then(|| (at.0 - part.first.0, at.1));
        for row in part.first.0..part.first.0 + part.shape.0 {
            let rooms = row * self.cols..row * self.cols + part.shape.1;
            stage.effects.extend_from_slice(&self.effects[rooms.clone()]);
            stage.tags.extend_from_slice(&self.tags[rooms]);
        }
        stage.exits = self.exits.iter().filter_map(within).collect();
        for Placement { mechanic, spot, rooms } in &self.mechanics.placed {
            let rooms: Vec<Pos> = rooms.iter().filter_map(within).collect();
            if let Some(spot) = within(spot).or(rooms.first().copied()) {
                stage.mechanics.placed.push(Placement { mechanic: mechanic.clone(), spot, rooms });
            }
        }
        stage
    }
}
