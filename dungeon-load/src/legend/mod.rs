//! The legend: it turns a level's marks into a layout.

pub(crate) mod check;
mod ends;
mod losses;
mod matching;
mod meaning;
mod misses;
mod objects;
mod rooms;
mod sum;
pub(crate) mod unmatched;

use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::draft::Draft;
use crate::marked::MarkedLevel;
use crate::mistakes::Mistakes;
use crate::settings::Settings;
use crate::settings::legend::Legend;
use crate::vocabulary::Vocabulary;
use matching::Matcher;
use misses::Seen;
use unmatched::Unmatched;

/// One legend at work on the levels of a load.
pub struct Interpreter<'a> {
    settings: &'a Settings,
    legend: &'a Legend,
    vocabulary: &'a Vocabulary,
    matcher: Matcher<'a>,
    seen: Seen,
    unmatched: Unmatched,
}

impl<'a> Interpreter<'a> {
    pub fn new(settings: &'a Settings, legend: &'a Legend, vocabulary: &'a Vocabulary) -> Self {
        Self {
            settings,
            legend,
            vocabulary,
            seen: Seen::default(),
            matcher: Matcher::new(legend, vocabulary),
            unmatched: Unmatched::default(),
        }
    }

    /// `None` means that the level has a mistake, or a mark without an arm.
    pub fn draft(
        &mut self,
        mut marked: MarkedLevel,
        mistakes: &mut Mistakes,
        warnings: &mut Vec<Diagnostic>,
    ) -> Option<Draft> {
        let Self { matcher, unmatched, .. } = self;
        let mut own = Mistakes::default();
        mistakes.append(std::mem::take(&mut marked.mistakes));
        let (meanings, is_matched) = rooms::meanings(&marked, matcher, unmatched, &mut own);
        let rooms = rooms::fill(&marked, &meanings, matcher, &mut own);
        self.seen.add(&marked, &meanings, matcher.arms());
        mistakes.keep(own.or(())).filter(|()| is_matched)?;
        warnings.extend(
            marked
                .warnings
                .iter()
                .cloned()
                .chain(losses::find(&marked, &meanings, &rooms, matcher)),
        );
        ends::draft(marked, &rooms, self.settings, mistakes)
    }

    /// Reports the marks of all the levels that no arm matches, and the arms that miss.
    pub fn finish(
        self,
        catalog: Option<&Catalog>,
        mistakes: &mut Mistakes,
        warnings: &mut Vec<Diagnostic>,
    ) -> Unmatched {
        warnings.extend(self.seen.warnings(self.legend, self.vocabulary, self.settings, catalog));
        mistakes.keep(self.unmatched.report(self.settings.legend.name()));
        self.unmatched
    }
}
