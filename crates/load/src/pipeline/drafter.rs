//! Applies the legend of one difficulty to one level after another.

use std::sync::Arc;

use dungeon_read::diagnostic::doubt::Doubt;
use dungeon_read::diagnostic::findings::Findings;
use dungeon_read::diagnostic::mistakes::Mistakes;
use dungeon_read::legend::draft::Draft;
use dungeon_read::legend::unmatched::Unmatched;
use dungeon_read::legend::{Interpreter, bad_arms};
use dungeon_read::marks::assembly::Assembly;
use dungeon_read::marks::catalog::Catalog;
use dungeon_read::settings::Settings;
use dungeon_read::settings::legend::{Legend, Pattern};

use super::candidate::{Candidate, settle};

pub struct Drafter<'a> {
    settings: &'a Settings,
    interpreter: Interpreter<'a>,
    /// `None` means that some file could not be read.
    catalog: Option<&'a Catalog>,
    /// Whether the legend can be applied.
    is_sound: bool,
    /// What is wrong with the legend, or with several levels at once.
    general: Findings,
    unmatched: Unmatched,
}

impl<'a> Drafter<'a> {
    pub fn new(
        settings: &'a Settings,
        legend: &Legend,
        interpreter: Interpreter<'a>,
        catalog: Option<&'a Catalog>,
    ) -> Self {
        let mut general = Findings::default();
        let is_sound = general.mistakes.keep(bad_arms::check(legend, settings, catalog)).is_some()
            && !settings.legend.is_invalid();
        Self { settings, interpreter, catalog, is_sound, general, unmatched: Unmatched::default() }
    }

    /// Gives a candidate its draft or its mistakes. `marked` is the level, or each level of a campaign.
    pub fn draft(
        &mut self,
        marked: &Result<Vec<Arc<Assembly>>, Mistakes>,
        candidate: &mut Candidate,
    ) {
        let Self { settings, interpreter, .. } = self;
        let mistakes = &mut candidate.findings.mistakes;
        let unmatched =
            if candidate.is_wanted { &mut self.unmatched } else { &mut Unmatched::default() };
        let may_draft = self.is_sound && (self.catalog.is_some() || !settings.has_parts());
        let Some(marked) = mistakes.keep(marked.clone()).filter(|_| may_draft) else { return };
        let mut drafts = Vec::new();
        marked
            .iter()
            .for_each(|level| drafts.extend(interpreter.draft(level, unmatched, mistakes)));
        candidate.draft = if drafts.len() < marked.len() {
            None
        } else if settings.is_campaign() {
            mistakes.keep(Draft::campaign(&candidate.name, drafts, settings))
        } else {
            drafts.pop()
        };
    }

    /// Settles the doubts, of which `shared` are about all the levels. Gives what is wrong with several
    /// levels at once, the marks without an arm, and those that are in doubt for want of one.
    pub fn finish(
        self,
        shared: &[Doubt],
        candidates: &mut [Candidate],
    ) -> (Findings, Unmatched, Unmatched) {
        let Self { settings, interpreter, catalog, is_sound, mut general, unmatched } = self;
        let absent = catalog.filter(|_| is_sound).map(|catalog| interpreter.finish(catalog));
        let doubts = [shared, &absent.unwrap_or_default()].concat();
        general.mistakes.append(settle(&doubts, candidates, settings));
        let patterns = settings.legend.get().map(Legend::patterns).unwrap_or_default();
        let word = |pattern: &Pattern| {
            if let Pattern::Word(word) = pattern { Some(word.clone()) } else { None }
        };
        let words: Vec<String> =
            patterns.iter().filter_map(|pattern| word(&pattern.value)).collect();
        general.mistakes.keep(unmatched.report(settings.legend.name(), &words));
        (general, unmatched, interpreter.in_doubt)
    }
}
