//! The legend: it turns a level's marks into a layout.

pub(crate) mod check;
mod ends;
mod matching;
mod meaning;
mod rooms;
pub(crate) mod unmatched;

use crate::diagnostic::Diagnostic;
use crate::draft::Draft;
use crate::marked::MarkedLevel;
use crate::mistakes::Mistakes;
use crate::settings::Settings;
use crate::settings::legend::Legend;
use crate::vocabulary::Vocabulary;
use matching::Matcher;
use unmatched::Unmatched;

/// One legend at work on the levels of a load.
pub struct Interpreter<'a> {
    settings: &'a Settings,
    matcher: Matcher<'a>,
    unmatched: Unmatched,
}

impl<'a> Interpreter<'a> {
    pub fn new(settings: &'a Settings, legend: &'a Legend, vocabulary: &'a Vocabulary) -> Self {
        Self {
            settings,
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
        let rooms = mistakes.keep(rooms::fill(&marked, &self.matcher, &mut self.unmatched))??;
        warnings.append(&mut marked.warnings);
        ends::draft(marked, &rooms, self.settings, mistakes)
    }

    /// Reports the marks of all the levels that no arm matches.
    pub fn finish(self, mistakes: &mut Mistakes) -> Unmatched {
        mistakes.keep(self.unmatched.report(self.settings.legend.name()));
        self.unmatched
    }
}
