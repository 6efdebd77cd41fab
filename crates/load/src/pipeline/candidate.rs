//! A level that waits for its verdict, and what `allow` makes of the doubts about it.

use dungeon_read::diagnostic::doubt::{About, Doubt};
use dungeon_read::diagnostic::findings::Findings;
use dungeon_read::diagnostic::mistakes::Mistakes;
use dungeon_read::files::paths::stem;
use dungeon_read::legend::draft::Draft;
use dungeon_read::settings::Settings;
use dungeon_read::settings::setting::Setting;
use dungeon_read::settings::values::PerLevel;

/// A level on one difficulty.
#[derive(Default)]
pub struct Candidate {
    pub name: String,
    pub path: Option<String>,
    /// There is none if the level or the legend has a mistake.
    pub draft: Option<Draft>,
    pub findings: Findings,
    /// Whether its verdict is asked for. Otherwise it is read only for the sake of the others.
    pub is_wanted: bool,
    /// Whether a doubt about all the levels stands, so that it may not pass.
    pub is_in_doubt: bool,
    /// The words in `allow` that have settled a doubt about it as a whole.
    pub allowed: Vec<&'static str>,
    /// The doubts about its rooms that `allow` has settled.
    pub allowed_rooms: Vec<Doubt>,
}

impl Candidate {
    /// What an option with an arm for each level says of this one.
    pub fn value_of<'a, T>(
        &self,
        option: &'a Setting<PerLevel<T>>,
        settings: &Settings,
    ) -> Option<&'a T> {
        let file = self.path.as_deref().filter(|_| !settings.has_parts()).map(stem);
        Some(&option.get()?.arm(&self.name, file.as_deref())?.value)
    }

    /// Whether `allow` settles a doubt for this level. It takes note if so.
    fn allows(&mut self, doubt: &Doubt, settings: &Settings) -> bool {
        let listed = self.value_of(&settings.allow, settings).map_or(&[][..], Vec::as_slice);
        let Some(allowance) = listed.iter().find(|word| Some(word.value) == doubt.allowance) else {
            return settings.allow.is_invalid();
        };
        if let About::Rooms(_) = doubt.about {
            self.allowed_rooms.push(doubt.clone());
        } else if !self.allowed.contains(&allowance.value.word()) {
            self.allowed.push(allowance.value.word());
        }
        true
    }
}

/// Drops the doubts that are allowed, and makes errors of the others that are about a whole level.
/// `shared` are those about all the levels, whose errors it gives.
pub fn settle(shared: &[Doubt], levels: &mut [Candidate], settings: &Settings) -> Mistakes {
    let mut errors = Mistakes::default();
    for doubt in shared {
        let mut stands = false;
        for level in levels.iter_mut() {
            let is_allowed = level.allows(doubt, settings);
            level.is_in_doubt |= !is_allowed;
            stands |= level.is_wanted && !is_allowed;
        }
        if let (About::Whole(error), true) = (&doubt.about, stands) {
            errors.push(error.clone().help(doubt.way_out()));
        }
    }
    for level in levels {
        let Some(mut draft) = level.draft.take() else { continue };
        for doubt in std::mem::take(&mut draft.doubts) {
            match &doubt.about {
                _ if level.allows(&doubt, settings) => {}
                About::Whole(error) => {
                    level.findings.mistakes.push(error.clone().help(doubt.way_out()))
                }
                About::Rooms(_) => draft.doubts.push(doubt),
            }
        }
        level.draft = Some(draft);
    }
    errors
}
