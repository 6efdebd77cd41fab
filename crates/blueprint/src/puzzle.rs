//! A level that is well formed, and not yet solved.

use alloc::string::String;
use alloc::vec::Vec;

use dungeon_level::error::validate;
use dungeon_level::grid::per_room::PerRoom;
use dungeon_level::grid::room::{RoomGrid, RoomWord};
use dungeon_level::grid::rules::RuleOptions;
use dungeon_level::level::LevelData;
use dungeon_level::mechanic::stored::{MechanicTable, Passage, Stored};
use dungeon_level::{Error, Level, Pos, Rules};

use crate::blueprint::{Blueprint, CampaignBlueprint};
use crate::pack::words_of;
use crate::placed::Placed;
use crate::resolve::resolve;
use crate::table_writer::{CheckedStage, join};

/// What the solvers and the checks take.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub name: String,
    pub rooms: Vec<u32>,
    pub cols: usize,
    pub options: RuleOptions,
    pub table: Vec<u8>,
    /// An amount for each room, or nothing.
    pub loot: Vec<u32>,
    /// The open rooms of each thing that is `required`, of which the first names it in messages.
    pub required: Vec<Vec<usize>>,
    /// The rooms that no walk may enter. Unlike walls, they narrow no diagonal step.
    pub avoided: Vec<usize>,
}

impl Puzzle {
    /// Checks a blueprint.
    ///
    /// # Errors
    ///
    /// With its first fault.
    pub fn new(blueprint: &Blueprint, rules: Rules<'_>) -> Result<Self, Error> {
        if let Some(campaign) = &blueprint.campaign {
            return Self::joined(blueprint, campaign, rules);
        }
        let rules = blueprint.rules(rules);
        let options = RuleOptions::of(rules);
        let Blueprint { mechanics, effects, .. } = blueprint;
        let (rows, cols) = blueprint.shape();
        validate::sides(rows, cols, options.limits)?;
        let mut rooms = vec![0; effects.len()];
        validate::lay_out(effects, cols, rules, &mut rooms)?;
        validate::first(|report| blueprint.loot_faults(report))?;
        let table = validate::first(|report| resolve(mechanics, effects, cols, &options, report))?;
        for (room, &tag) in rooms.iter_mut().zip(&blueprint.tags) {
            *room |= tag as u32;
        }
        Ok(Self {
            name: blueprint.name.clone(),
            rooms,
            cols,
            options,
            table,
            loot: blueprint.loot.clone(),
            required: blueprint.rooms_of(&Placed::Required),
            avoided: Vec::new(),
        })
    }

    /// Checks each level of a campaign alone, and puts them together again.
    fn joined(
        whole: &Blueprint,
        campaign: &CampaignBlueprint,
        rules: Rules<'_>,
    ) -> Result<Self, Error> {
        let options = RuleOptions::of(whole.rules(rules));
        let mut levels = Vec::new();
        for stage in whole.stages() {
            // A stage without exits is refused here, or its bottom right room would become the exit.
            validate::exit_count(stage.exits.len() + usize::from(!options.has_exits))?;
            levels.push(Self::new(&stage, rules)?);
        }
        let mut rooms = vec![RoomWord::WALL; whole.effects.len()];
        let mut stages = Vec::new();
        for (level, part) in levels.iter().zip(&whole.mechanics.parts) {
            for (row, words) in level.rooms.chunks(level.cols).enumerate() {
                rooms[(part.first.0 + row) * whole.cols..][..level.cols].copy_from_slice(words);
            }
            let table = MechanicTable(&level.table);
            stages.push(CheckedStage { table, part, start: level.grid().start_index() });
        }
        let table = join(&stages, &campaign.kept, whole.cols);
        let name = whole.name.clone();
        let required = whole.rooms_of(&Placed::Required);
        Ok(Self {
            name,
            rooms,
            cols: whole.cols,
            options,
            table,
            loot: Vec::new(),
            required,
            avoided: Vec::new(),
        })
    }

    /// The puzzle of a solved level, which no longer knows its required rooms.
    pub fn of_level(level: Level<'_>) -> Self {
        let level = LevelData::of(level);
        let words = |column| words_of(column, level.rows, level.cols);
        Self {
            name: level.name.into(),
            rooms: words(level.rooms),
            cols: level.cols,
            options: level.options,
            table: level.table.0.into(),
            loot: level.richest.map(|richest| words(richest.amounts)).unwrap_or_default(),
            required: Vec::new(),
            avoided: Vec::new(),
        }
    }

    /// The same level with a cap that is less by `reserve`. Any walk that wins it from a health that is
    /// less by as much keeps that reserve in this level.
    pub fn holding_back(&self, reserve: u32) -> Self {
        let mut level = self.clone();
        if level.options.max_hp != u32::MAX {
            level.options.max_hp -= reserve;
        }
        level
    }

    /// The same level for a player who keeps out of some rooms, none of which is a start.
    pub fn avoiding(&self, rooms: &[usize]) -> Self {
        let mut level = self.clone();
        // The fast solvers know only walls, and under their rules a wall stops nothing but entering.
        if self.is_plain() && !self.is_campaign() {
            rooms.iter().for_each(|&room| level.rooms[room] = RoomWord::WALL);
        } else {
            level.avoided.extend(rooms);
        }
        level
    }

    /// Whether its parts are played one after another. No search may take those for one level.
    pub fn is_campaign(&self) -> bool {
        MechanicTable(&self.table).stage_count() > 0
    }

    /// The room of each teleport, and its far end. With `has_stairs` those of the stairs too.
    pub fn jumps(&self, has_stairs: bool) -> Vec<(Pos, Pos)> {
        let table = MechanicTable(&self.table);
        let pos = |room: usize| (room / self.cols, room % self.cols);
        let ends = |index| {
            let jump = table.stored(index);
            let is_wanted = has_stairs || matches!(jump, Stored::Passage(Passage::Teleport { .. }));
            jump.far_end().filter(|_| is_wanted).map(|to| (pos(table.room(index)), pos(to)))
        };
        table.of_all_rooms().filter_map(ends).collect()
    }

    /// Whether it was given loot, even if every amount is 0.
    pub fn has_loot(&self) -> bool {
        !self.loot.is_empty()
    }

    /// Whether it has no mechanics and only straight, free steps to an exit, as the fast solvers need.
    pub fn is_plain(&self) -> bool {
        self.options.are_plain() && !MechanicTable(&self.table).has_mechanics()
    }

    /// Whether walls alone decide where walks can go, as `heapless::reach` assumes.
    pub fn has_plain_walks(&self) -> bool {
        RuleOptions { step_cost: 0, ..self.options }.are_plain()
            && !MechanicTable(&self.table).has_mechanics()
    }

    pub fn grid(&self) -> RoomGrid<'_> {
        let RuleOptions { start, max_hp, .. } = self.options;
        RoomGrid { rooms: &self.rooms, cols: self.cols, start, max_hp }
    }

    /// The level with a route that is played from `hp`, and with neither needs nor loot.
    pub fn with_route<'a>(&'a self, moves: &'a [u8], hp: u32) -> Level<'a> {
        LevelData {
            name: &self.name,
            rows: self.rooms.len() / self.cols,
            cols: self.cols,
            options: self.options,
            min_hp: hp,
            rooms: PerRoom::Words(&self.rooms),
            table: MechanicTable(&self.table),
            moves,
            needs: None,
            richest: None,
            margins: None,
            difficulty: None,
        }
        .into_level()
    }
}
