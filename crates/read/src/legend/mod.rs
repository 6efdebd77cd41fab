//! Applies the legend, which turns a level's marks into a blueprint.

pub mod bad_arms;
mod campaign;
mod doubts;
pub mod draft;
mod ends;
pub mod given;
mod joining;
mod matching;
pub mod meaning;
mod objects;
mod placing;
mod reach;
mod resolve;
mod room_sum;
mod rooms;
pub mod unmatched;
mod world_grid;

use std::collections::HashSet;
use std::sync::Arc;

use crate::diagnostic::doubt::Doubt;
use crate::diagnostic::mistakes::Mistakes;
use crate::marks::assembly::Assembly;
use crate::marks::catalog::Catalog;
use crate::marks::level::MarkedLevel;
use crate::marks::vocabulary::Vocabulary;
use crate::settings::Settings;
use crate::settings::legend::Legend;

use doubts::absent::Census;
use doubts::reading::Reading;
use draft::Draft;
use matching::Matcher;
use meaning::Meaning;
use placing::Placer;
use room_sum::RoomSum;
use unmatched::Unmatched;
use world_grid::WorldGrid;

/// Applies one legend to each level of a load, and gathers what can be judged only over them all.
pub struct Interpreter<'a> {
    settings: &'a Settings,
    legend: &'a Legend,
    matcher: Matcher<'a>,
    census: Census,
    /// The name of every property that some level has, if all could be read.
    properties: Option<&'a HashSet<String>>,
    /// An arm for each kind of mark that is in doubt for want of one.
    pub in_doubt: Unmatched,
    /// Whether the legend could be applied to every level so far.
    has_drafted_all: bool,
}

impl<'a> Interpreter<'a> {
    /// `lists_numbers` is as for [`Matcher::new`].
    pub fn new(
        settings: &'a Settings,
        legend: &'a Legend,
        vocabulary: &'a Vocabulary,
        catalog: Option<&'a Catalog>,
        lists_numbers: bool,
    ) -> Self {
        let matcher = Matcher::new(legend, vocabulary, lists_numbers);
        Self {
            settings,
            legend,
            matcher,
            census: Census::default(),
            properties: catalog.map(|catalog| &catalog.properties),
            in_doubt: Unmatched::default(),
            has_drafted_all: true,
        }
    }

    /// Applies the legend to one level. `None` means that it has a mistake, or a mark without an
    /// arm.
    pub fn draft(
        &mut self,
        level: &Arc<Assembly>,
        unmatched: &mut Unmatched,
        mistakes: &mut Mistakes,
    ) -> Option<Draft> {
        let draft = self.try_draft(level, unmatched, mistakes);
        self.has_drafted_all &= draft.is_some();
        draft
    }

    fn try_draft(
        &mut self,
        level: &Arc<Assembly>,
        unmatched: &mut Unmatched,
        mistakes: &mut Mistakes,
    ) -> Option<Draft> {
        for part in &level.parts {
            mistakes.append(part.marked.mistakes.clone());
        }
        let mut placer = Placer::new(level);
        let mut grid = level.is_world.then(|| WorldGrid::new(level));
        let mut rooms = Vec::new();
        let mut meanings = Vec::new();
        for (index, part) in level.parts.iter().enumerate() {
            placer.part = index;
            let Some((sums, of_part)) = self.rooms(&part.marked, &mut placer, unmatched, mistakes)
            else {
                continue;
            };
            if grid.as_mut().is_none_or(|grid| mistakes.keep(grid.lay(index, &sums)).is_some()) {
                meanings.push(of_part);
                rooms = sums;
            }
        }
        if meanings.len() < level.parts.len() {
            return None;
        }
        let Self { settings, legend, matcher, census, properties, in_doubt, .. } = self;
        let rooms = grid.as_ref().map_or(&rooms, |grid| &grid.rooms);
        let mut draft =
            ends::draft(level.clone(), rooms, &meanings, placer.finish(), settings, mistakes)?;
        draft.meanings = meanings;
        let reading = Reading {
            level,
            meanings: &draft.meanings,
            properties: *properties,
            rooms,
            grid: grid.as_ref(),
            draft: &draft,
            legend,
            matcher,
            settings,
        };
        census.add(reading);
        // Without its ends a level fails anyway, and the error has the help of its reader's doubt.
        draft.doubts =
            if mistakes.is_empty() { doubts::find(reading, in_doubt) } else { Vec::new() };
        Some(draft)
    }

    /// The summed rooms of one part, and what each of its marks means. `None` is as for `draft`.
    fn rooms(
        &self,
        marked: &MarkedLevel,
        placer: &mut Placer<'_>,
        unmatched: &mut Unmatched,
        mistakes: &mut Mistakes,
    ) -> Option<(Vec<RoomSum>, Vec<Meaning>)> {
        let before = mistakes.count();
        let (meanings, is_matched) = rooms::meanings(marked, &self.matcher, unmatched, mistakes);
        let rooms = rooms::fill(marked, &meanings, &self.matcher, placer, mistakes);
        (is_matched && mistakes.count() == before).then_some((rooms, meanings))
    }

    /// The doubts about what the rules ask for and no level has. Every level must have been drafted.
    pub fn finish(&self, catalog: &Catalog) -> Vec<Doubt> {
        if self.has_drafted_all {
            self.census.doubts(self.legend, self.settings, catalog)
        } else {
            Vec::new()
        }
    }
}
