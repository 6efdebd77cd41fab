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
#[cfg(feature = "editors")]
mod objects;
mod placing;
mod resolve;
mod room_sum;
mod rooms;
pub mod unmatched;
mod world_grid;

use std::sync::Arc;

use crate::diagnostic::doubt::Doubt;
use crate::diagnostic::mistakes::Mistakes;
use crate::marks::assembly::{Assembly, AssemblyPart};
use crate::marks::catalog::Catalog;
use crate::marks::vocabulary::Vocabulary;
use crate::settings::Settings;
use crate::settings::setting::Setting;
use crate::settings::values::Source;

use doubts::absent::Census;
use doubts::reading::{Reading, marks_of};
use draft::Draft;
use matching::Matcher;
use placing::Placer;
use unmatched::Unmatched;
use world_grid::WorldGrid;

/// Applies one legend to each level of a load, and gathers what can be judged only over them all.
pub struct Interpreter<'a> {
    settings: &'a Settings,
    matcher: Matcher<'a>,
    census: Census,
    /// Whether the legend could be applied to every level so far.
    has_drafted_all: bool,
    /// An arm for each kind of mark that has none.
    pub unmatched: Unmatched,
    /// An arm for each kind of mark that is in doubt for want of one.
    pub in_doubt: Unmatched,
}

impl<'a> Interpreter<'a> {
    /// With `lists_numbers`, each number in a table needs an arm.
    pub fn new(settings: &'a Settings, vocabulary: &'a Vocabulary, lists_numbers: bool) -> Self {
        Self {
            settings,
            matcher: Matcher::new(settings.legend(), vocabulary, lists_numbers),
            census: Census::default(),
            has_drafted_all: true,
            unmatched: Unmatched::default(),
            in_doubt: Unmatched::default(),
        }
    }

    /// The draft of the rows in the settings, of one level, or of a campaign of several. `None` means
    /// that there is a mistake, or a mark without an arm, which is noted if the level `is_wanted`.
    pub fn draft(
        &mut self,
        name: &str,
        levels: &[Arc<Assembly>],
        is_wanted: bool,
        catalog: &Catalog,
        mistakes: &mut Mistakes,
    ) -> Option<Draft> {
        let settings = self.settings;
        if let Setting::Set { value: Source::Rows(rows), site, .. } = &settings.source {
            self.has_drafted_all = false;
            return mistakes.keep(Draft::from_rows(rows.clone(), *site, settings));
        }
        let mut drafts: Vec<Draft> = levels
            .iter()
            .filter_map(|level| self.level(level, is_wanted, catalog, mistakes))
            .collect();
        if drafts.len() < levels.len() {
            self.has_drafted_all = false;
            None
        } else if settings.is_campaign() {
            mistakes.keep(Draft::campaign(name, drafts, settings))
        } else {
            drafts.pop()
        }
    }

    fn level(
        &mut self,
        level: &Arc<Assembly>,
        is_wanted: bool,
        catalog: &Catalog,
        mistakes: &mut Mistakes,
    ) -> Option<Draft> {
        let Self { settings, matcher, census, in_doubt, .. } = self;
        let legend = settings.legend();
        let unmatched = if is_wanted { &mut self.unmatched } else { &mut Unmatched::default() };
        let mut parts = level.parts.iter().filter(|_| settings.layers.is_unset());
        let renamed_layer = parts.find_map(|part| bad_arms::renamed_layer(legend, &part.marked));
        let mut placer = Placer::new(level);
        let mut grid = level.is_world.then(|| WorldGrid::new(level));
        let mut rooms = Vec::new();
        let mut meanings = Vec::new();
        for (index, AssemblyPart { marked, .. }) in level.parts.iter().enumerate() {
            let before = mistakes.count();
            placer.part = index;
            let (of_part, lacking) = rooms::meanings(marked, matcher, mistakes);
            rooms = rooms::fill(marked, &of_part, matcher, &mut placer, mistakes);
            if !lacking.is_empty() {
                unmatched.add(marked, &lacking, false);
                unmatched.renamed_layer = unmatched.renamed_layer.take().or(renamed_layer.clone());
            } else if mistakes.count() == before
                && grid.as_mut().is_none_or(|grid| mistakes.keep(grid.lay(index, &rooms)).is_some())
            {
                meanings.push(of_part);
            }
        }
        if meanings.len() < level.parts.len() {
            return None;
        }
        let grid = grid.as_ref();
        let rooms = grid.map_or(&rooms, |grid| &grid.rooms);
        let mut draft =
            ends::draft(level.clone(), rooms, meanings, placer.finish(), settings, mistakes);
        draft.renamed_layer = renamed_layer.filter(|_| matcher.fallback.is_some());
        let mechanics = &draft.blueprint.mechanics;
        let given = &given::given(mechanics);
        let [marks, left_out] = &marks_of(level, &draft, legend);
        let reading = Reading {
            level,
            catalog,
            rooms,
            grid,
            draft: &draft,
            mechanics,
            given,
            marks,
            left_out,
            legend,
            matcher,
            settings,
        };
        census.add(reading);
        // Without its ends a level fails anyway, and the error has the help of its reader's doubt.
        if mistakes.is_empty() {
            draft.doubts = doubts::find(reading, in_doubt);
        }
        Some(draft)
    }

    /// The doubts about what the rules ask for and no level has, if every level has a draft.
    pub fn absent(&self, catalog: &Catalog) -> Vec<Doubt> {
        if self.has_drafted_all { self.census.doubts(self.settings, catalog) } else { Vec::new() }
    }
}
