//! Applies the legend, which turns a level's marks into a blueprint.

pub(crate) mod bad_arms;
pub(crate) mod draft;
mod ends;
mod joining;
mod loose_tests;
mod lost_marks;
mod matching;
mod meaning;
mod objects;
mod open_locks;
mod placing;
mod resolve;
mod room_sum;
mod rooms;
mod seams;
mod uncounted;
pub(crate) mod unmatched;
mod unnamed;
mod unused_arms;
pub(crate) mod wiring;

use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::diagnostic::mistakes::Mistakes;
use crate::marks::assembly::Assembly;
use crate::marks::catalog::Catalog;
use crate::marks::level::MarkedLevel;
use crate::marks::vocabulary::Vocabulary;
use crate::settings::Settings;
use crate::settings::legend::Legend;

use draft::Draft;
use matching::Matcher;
use meaning::Meaning;
use open_locks::MechanicsInLevels;
use placing::Placer;
use room_sum::RoomSum;
use seams::WorldGrid;
use unmatched::Unmatched;
use unused_arms::NamesInLevels;
use wiring::Wiring;

/// Applies one legend to each level of a load, and gathers what can be judged only over them all.
pub struct Interpreter<'a> {
    settings: &'a Settings,
    legend: &'a Legend,
    vocabulary: &'a Vocabulary,
    matcher: Matcher<'a>,
    seen: NamesInLevels,
    census: MechanicsInLevels,
    unmatched: Unmatched,
}

impl<'a> Interpreter<'a> {
    /// `lists_numbers` is as for [`Matcher::new`].
    pub fn new(
        settings: &'a Settings,
        legend: &'a Legend,
        vocabulary: &'a Vocabulary,
        lists_numbers: bool,
    ) -> Self {
        Self {
            settings,
            legend,
            vocabulary,
            seen: NamesInLevels::default(),
            census: MechanicsInLevels::default(),
            matcher: Matcher::new(legend, vocabulary, lists_numbers),
            unmatched: Unmatched::default(),
        }
    }

    /// Applies the legend to one level. `None` means that it has a mistake, or a mark without an
    /// arm.
    pub fn draft(
        &mut self,
        level: Arc<Assembly>,
        mistakes: &mut Mistakes,
        warnings: &mut Vec<Diagnostic>,
    ) -> Option<Draft> {
        for part in &level.parts {
            mistakes.append(part.marked.mistakes.clone());
        }
        let mut placer = Placer::new(&level);
        let mut grid = level.is_world.then(|| WorldGrid::new(&level));
        let mut rooms = Vec::new();
        let mut meanings = Vec::new();
        for (index, part) in level.parts.iter().enumerate() {
            placer.part = index;
            let Some((sums, own)) = self.rooms(&part.marked, &mut placer, mistakes, warnings)
            else {
                continue;
            };
            if grid.as_mut().is_none_or(|grid| mistakes.keep(grid.lay(index, &sums)).is_some()) {
                meanings.push(own);
                rooms = sums;
            }
        }
        if meanings.len() < level.parts.len() {
            return None;
        }
        if let Some(grid) = grid {
            warnings.extend(grid.gap());
            warnings.extend(
                level.parts.iter().zip(&meanings).find_map(|(part, own)| grid.overhang(part, own)),
            );
            rooms = grid.rooms;
        }
        let mechanics = placer.finish();
        if !mechanics.placed.is_empty() || self.legend.counts_references() {
            warnings.extend(Wiring::new(self.legend, &level, &mechanics).warnings(&meanings));
        }
        let collect = self.settings.collect.get();
        warnings.extend(unnamed::find(self.legend, &level, &mechanics, &meanings, collect));
        self.census.add(&level, &mechanics);
        ends::draft(level, &rooms, mechanics, self.settings, mistakes)
    }

    /// The summed rooms of one part, and what each of its marks means. `None` is as for `draft`.
    fn rooms(
        &mut self,
        marked: &MarkedLevel,
        placer: &mut Placer<'_>,
        mistakes: &mut Mistakes,
        warnings: &mut Vec<Diagnostic>,
    ) -> Option<(Vec<RoomSum>, Vec<Meaning>)> {
        let Self { matcher, unmatched, seen, settings, .. } = self;
        let mut own = Mistakes::default();
        let (meanings, is_matched) = rooms::meanings(marked, matcher, unmatched, &mut own);
        let rooms = rooms::fill(marked, &meanings, matcher, placer, &mut own);
        seen.add(marked, &meanings, matcher.arms());
        mistakes.keep(own.or(())).filter(|()| is_matched)?;
        warnings.extend(
            marked
                .warnings
                .iter()
                .cloned()
                .chain(lost_marks::find(marked, &meanings, &rooms, matcher)),
        );
        warnings.extend(loose_tests::find(marked, &meanings, matcher));
        if settings.start.is_unset() && !settings.is_world() {
            warnings.extend(lost_marks::start_in_a_range(marked, &meanings, matcher.arms()));
        }
        Some((rooms, meanings))
    }

    /// Reports the marks of all the levels that no arm matches, and warns of arms, gates and goals
    /// that name what no level has. The catalog is `None` if a file or the legend has a mistake.
    pub fn finish(
        self,
        catalog: Option<&Catalog>,
        mistakes: &mut Mistakes,
        warnings: &mut Vec<Diagnostic>,
    ) -> Unmatched {
        warnings.extend(self.seen.warnings(self.legend, self.vocabulary, self.settings, catalog));
        if catalog.is_some() {
            warnings.extend(self.census.warnings(self.legend, self.settings, &self.seen));
        }
        mistakes.keep(self.unmatched.report(self.settings.legend.name()));
        self.unmatched
    }
}
