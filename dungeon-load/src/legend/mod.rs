//! The legend: it turns a level's marks into a layout.

pub(crate) mod check;
mod ends;
mod idle;
mod losses;
mod matching;
mod meaning;
mod misses;
mod objects;
mod resolve;
mod rooms;
mod sum;
mod things;
pub(crate) mod unmatched;

use dungeon_core::__private::PlacedPart;

use crate::assembly::Assembly;
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::draft::Draft;
use crate::marked::MarkedLevel;
use crate::mistakes::Mistakes;
use crate::settings::Settings;
use crate::settings::legend::Legend;
use crate::vocabulary::Vocabulary;
use idle::Census;
use matching::Matcher;
use misses::Seen;
use sum::RoomSum;
use things::Things;
use unmatched::Unmatched;

/// One legend at work on the levels of a load.
pub struct Interpreter<'a> {
    settings: &'a Settings,
    legend: &'a Legend,
    vocabulary: &'a Vocabulary,
    matcher: Matcher<'a>,
    seen: Seen,
    census: Census,
    unmatched: Unmatched,
}

impl<'a> Interpreter<'a> {
    pub fn new(settings: &'a Settings, legend: &'a Legend, vocabulary: &'a Vocabulary) -> Self {
        Self {
            settings,
            legend,
            vocabulary,
            seen: Seen::default(),
            census: Census::default(),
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
        let (mut things, mut is_sound) = (Things::default(), true);
        let mut all =
            if level.is_world { vec![RoomSum::WALL; level.rows * level.cols] } else { Vec::new() };
        for (first, marked) in &mut level.parts {
            things.corner = *first;
            match self.rooms(marked, &mut things, mistakes, warnings) {
                None => is_sound = false,
                Some(rooms) if !level.is_world => all = rooms,
                Some(rooms) => {
                    for (row, rooms) in (first.0..).zip(rooms.chunks(marked.cols)) {
                        all[row * level.cols + first.1..][..marked.cols].copy_from_slice(rooms);
                    }
                }
            }
        }
        let mut mechanics = is_sound.then(|| things.finish())?;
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
        things: &mut Things,
        mistakes: &mut Mistakes,
        warnings: &mut Vec<Diagnostic>,
    ) -> Option<Vec<RoomSum>> {
        let (Self { matcher, unmatched, seen, settings, .. }, mut own) =
            (self, Mistakes::default());
        mistakes.append(std::mem::take(&mut marked.mistakes));
        let (meanings, is_matched) = rooms::meanings(marked, matcher, unmatched, &mut own);
        let rooms = rooms::fill(marked, &meanings, matcher, things, &mut own);
        seen.add(marked, &meanings, matcher.arms());
        mistakes.keep(own.or(())).filter(|()| is_matched)?;
        warnings.extend(
            marked.warnings.iter().cloned().chain(losses::find(marked, &meanings, &rooms, matcher)),
        );
        if settings.start.is_unset() && !settings.is_world() {
            warnings.extend(losses::start_in_a_range(marked, &meanings, matcher.arms()));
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
