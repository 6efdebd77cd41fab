//! The legend: it turns a level's marks into a layout.

pub(crate) mod bad_arms;
pub(crate) mod draft;
mod ends;
mod lost_marks;
mod matching;
mod meaning;
mod objects;
mod open_locks;
mod placing;
mod resolve;
mod room_sum;
mod rooms;
pub(crate) mod unmatched;
mod unused_arms;

use dungeon_core::__private::PlacedPart;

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
use open_locks::MechanicsInLevels;
use placing::Placer;
use room_sum::RoomSum;
use unmatched::Unmatched;
use unused_arms::NamesInLevels;

/// One legend at work on the levels of a load.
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
    pub fn new(settings: &'a Settings, legend: &'a Legend, vocabulary: &'a Vocabulary) -> Self {
        Self {
            settings,
            legend,
            vocabulary,
            seen: NamesInLevels::default(),
            census: MechanicsInLevels::default(),
            matcher: Matcher::new(legend, vocabulary),
            unmatched: Unmatched::default(),
        }
    }

    /// `None` means that the level has a mistake, or a mark without an arm.
    pub fn draft(
        &mut self,
        mut level: Assembly,
        mistakes: &mut Mistakes,
        warnings: &mut Vec<Diagnostic>,
    ) -> Option<Draft> {
        let mut placer = Placer::default();
        let mut is_sound = true;
        let mut all =
            if level.is_world { vec![RoomSum::WALL; level.rows * level.cols] } else { Vec::new() };
        for (first, marked) in &mut level.parts {
            placer.corner = *first;
            match self.rooms(marked, &mut placer, mistakes, warnings) {
                None => is_sound = false,
                Some(rooms) if !level.is_world => all = rooms,
                Some(rooms) => {
                    for (row, rooms) in (first.0..).zip(rooms.chunks(marked.cols)) {
                        all[row * level.cols + first.1..][..marked.cols].copy_from_slice(rooms);
                    }
                }
            }
        }
        let mut mechanics = is_sound.then_some(placer.mechanics)?;
        self.census.add(&level, &mechanics);
        for (first, part) in level.parts.iter().filter(|_| level.is_world) {
            mechanics.parts.push(PlacedPart {
                name: part.name.clone(),
                first: *first,
                shape: (part.rows, part.cols),
            });
        }
        ends::draft(level, &all, mechanics, self.settings, mistakes)
    }

    fn rooms(
        &mut self,
        marked: &mut MarkedLevel,
        placer: &mut Placer,
        mistakes: &mut Mistakes,
        warnings: &mut Vec<Diagnostic>,
    ) -> Option<Vec<RoomSum>> {
        let Self { matcher, unmatched, seen, settings, .. } = self;
        let mut own = Mistakes::default();
        mistakes.append(std::mem::take(&mut marked.mistakes));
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
        if settings.start.is_unset() && !settings.is_world() {
            warnings.extend(lost_marks::start_in_a_range(marked, &meanings, matcher.arms()));
        }
        Some(rooms)
    }

    /// Reports the marks of all the levels that no arm matches, and the arms that miss.
    pub fn finish(
        self,
        catalog: Option<&Catalog>,
        mistakes: &mut Mistakes,
        warnings: &mut Vec<Diagnostic>,
    ) -> Unmatched {
        warnings.extend(self.seen.warnings(self.legend, self.vocabulary, self.settings, catalog));
        if catalog.is_some() {
            warnings.extend(self.census.warnings(self.legend, self.settings));
        }
        mistakes.keep(self.unmatched.report(self.settings.legend.name()));
        self.unmatched
    }
}
