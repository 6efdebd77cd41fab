//! Turns a solver's error into a mistake that a designer can mend the level from.

use std::collections::HashSet;

use dungeon_blueprint::edit::rooms_of;
use dungeon_blueprint::placed::Placed;
use dungeon_level::error::raise;
use dungeon_level::{ErrorKind, Level, Moves, Pos, Potions, Sought};
use dungeon_read::diagnostic::Diagnostic;
use dungeon_read::diagnostic::phrases::advice;
use dungeon_read::legend::draft::Draft;
use dungeon_read::legend::meaning::Meaning;
use dungeon_read::settings::Settings;
use dungeon_read::settings::values::Expected;
use dungeon_solve::Diagnosis;
use dungeon_solve::diagnose::has_a_way;
use dungeon_solve::diagnose::least_cap::LeastCap;
use dungeon_solve::layout::diagnosis::explanation;

use super::slips::{self, Slip};
use super::tuning::{self, Family};

/// Words the diagnosis of one level.
pub struct Explainer<'a> {
    pub draft: &'a Draft,
    pub settings: &'a Settings,
    pub families: &'a [Family],
    pub diagnosis: &'a Diagnosis,
    /// Help that goes before the edits, or nothing.
    pub hint: &'a str,
}

impl Explainer<'_> {
    /// The mistake for the diagnosis's error, at the room or the option that is to blame.
    pub fn failure(&self) -> Diagnostic {
        let Self { draft, settings, diagnosis, .. } = *self;
        let error = diagnosis.error();
        let words = &explanation(diagnosis).cause;
        let mistake = match error.kind() {
            ErrorKind::WalledOff { nearest: at, .. }
            | ErrorKind::Shut { at, .. }
            | ErrorKind::Uncollected { at, .. } => {
                let four_way = settings.rules().moves(Moves::FourWay).potions(Potions::Refill);
                let would_do =
                    settings.moves() == Moves::RightDown && has_a_way(&draft.blueprint, four_way);
                let help = "moves go only right and down; if the player can also go left and up, \
                            write `moves = four_way`, and an exit can be reached";
                let mechanics = &draft.blueprint.mechanics;
                let legend = settings
                    .legend
                    .get()
                    .filter(|_| matches!(error.kind(), ErrorKind::Shut { .. }));
                let slip = legend.and_then(|legend| slips::of_lock(draft, legend, at));
                let mistake = match slip.or_else(|| slips::walled_lock(&draft.blueprint, settings))
                {
                    Some(Slip { help, cause }) => self
                        .with_rooms_to_clear(draft.mistake_at(at, cause.as_ref().unwrap_or(words)))
                        .help(help),
                    None => {
                        let idle = legend.and_then(|legend| slips::idle_key(mechanics, legend, at));
                        Explainer { hint: idle.as_deref().unwrap_or(self.hint), ..*self }
                            .at(Some(at), words)
                    }
                };
                mistake.help(if would_do { help } else { "" })
            }
            ErrorKind::SoftLock { at, .. } | ErrorKind::Skipped { at, .. } => {
                let mut mistake = self.at(Some(at), words);
                mistake.0.route = Some(diagnosis.route().to_vec());
                mistake
            }
            ErrorKind::Denied { first: [Some(at), ..], .. } => {
                let route = diagnosis.route();
                let mut mistake = draft.mistake_along(at, route, &[], &error.to_string());
                mistake.0.route = (!route.is_empty()).then(|| route.to_vec());
                mistake
            }
            ErrorKind::MaxHpTooLow { .. } => self.low_cap().blame(settings.max_hp.site()),
            ErrorKind::WorkLimit { sought, .. } => {
                let part = if let Sought::LeastHealth { part, .. } = sought { part } else { None };
                let level =
                    part.and_then(|part| draft.stages().nth(part)).map_or(draft, |stage| stage.0);
                level
                    .mistake(error)
                    .blame(settings.work_limit.site())
                    .note(&explanation(diagnosis).note)
            }
            ErrorKind::LootHpOutOfRange { .. } => {
                draft.mistake(error).blame(settings.loot_hp.site())
            }
            _ => draft.mistake(error),
        };
        mistake.help(advice(error))
    }

    /// A mistake with the route and the edits. It points at the given room, or else at the first that
    /// the best edit changes.
    fn at(&self, at: Option<Pos>, message: &str) -> Diagnostic {
        let edits = self.diagnosis.edits();
        let changed = edits.first().map(rooms_of).unwrap_or_default();
        let mut mistake = self.with_rooms_to_clear(match at.or(changed.first().copied()) {
            Some(at) => self.draft.mistake_along(at, self.diagnosis.route(), &changed, message),
            None => self.draft.mistake(message),
        });
        mistake.0.edits = edits.to_vec();
        for edit in &mut mistake.0.edits {
            if let Some(message) = tuning::message(edit, self.families) {
                edit.message = message;
            }
        }
        let advice = explanation(self.diagnosis).advice(&mistake.0.edits);
        advice
            .into_iter()
            .fold(mistake.help(self.hint).help(self.double_damage(at)), Diagnostic::help)
    }

    /// Help for a level that is too hard, if a monster or a trap on the way was pasted twice.
    fn double_damage(&self, lowest: Option<Pos>) -> String {
        let (ErrorKind::MaxHpTooLow { .. } | ErrorKind::UnexpectedHp { is_too_hard: true, .. }) =
            self.diagnosis.error().kind()
        else {
            return String::new();
        };
        let changed = self.diagnosis.edits().iter().flat_map(rooms_of).chain(lowest);
        let way: HashSet<Pos> = changed.chain(self.diagnosis.route().iter().copied()).collect();
        let hurts = |meaning: &Meaning, at| {
            let has_damage =
                meaning.mechanics.iter().any(|placed| matches!(placed, Placed::Once(..0)));
            (has_damage || meaning.effect + meaning.each < 0) && way.contains(&at)
        };
        slips::pasted_twice(self.draft, &hurts, "it hurts twice").unwrap_or_default()
    }

    fn with_rooms_to_clear(&self, mut mistake: Diagnostic) -> Diagnostic {
        let clear = self.diagnosis.rooms_to_clear();
        mistake.0.clear = (!clear.is_empty()).then(|| clear.to_vec());
        mistake
    }

    /// The mistake for a `max_hp` that is too low, with what is known of the least one that wins.
    fn low_cap(&self) -> Diagnostic {
        let words = &explanation(self.diagnosis).cause;
        match explanation(self.diagnosis).least_cap {
            Some(LeastCap { loses, wins: Some((wins, lowest)) }) if wins == loses + 1 => {
                self.at(Some(lowest), words).note(format!(
                    "the least that wins is `max_hp = {wins}`, and health is then lowest at \
                     {lowest:?}"
                ))
            }
            Some(LeastCap { loses, wins: Some((wins, lowest)) }) => {
                self.at(Some(lowest), words).help(format!(
                    "the least `max_hp` that wins is in {}..={wins}; raise `work_limit` to narrow \
                     that down",
                    loses + 1
                ))
            }
            Some(LeastCap { loses: u32::MAX, .. }) | None => {
                self.at(None, &raise::max_hp_too_low(u32::MAX).to_string())
            }
            Some(LeastCap { loses, .. }) => self.at(None, words).help(format!(
                "the least `max_hp` that wins is above {loses}; raise `work_limit` to find it"
            )),
        }
    }

    /// The mistake of a level whose exact `min_hp` is not what it should be.
    pub fn unexpected_hp(&self, level: Level<'_>, expected: &Expected) -> Diagnostic {
        let lowest = level.route().lowest().map_or(level.start(), |step| step.at);
        let (fact, fix) = expected.miss(level.min_hp());
        let message = format!(
            "{fact}: the best route's health is lowest at {lowest:?}; make the way there {fix}, \
             or change `expect_hp`"
        );
        self.at(Some(lowest), &message).blame(Some(expected.site))
    }
}
