//! Turns a solver's error into a mistake that a designer can mend the level from.

use std::collections::HashSet;

use dungeon_blueprint::edit::rooms_of;
use dungeon_blueprint::name::Name;
use dungeon_blueprint::placed::Placed;
use dungeon_level::error::raise;
use dungeon_level::error::wording::describe_not_optional;
use dungeon_level::{Error, ErrorKind, Level, Moves, Pos, Potions, Sought};
use dungeon_read::diagnostic::Diagnostic;
use dungeon_read::diagnostic::phrases::{advice, quoted};
use dungeon_read::legend::draft::Draft;
use dungeon_read::legend::meaning::Meaning;
use dungeon_read::settings::Settings;
use dungeon_read::settings::values::Expected;
use dungeon_solve::Diagnosis;
use dungeon_solve::diagnose::has_a_way;
use dungeon_solve::diagnose::least_cap::LeastCap;
use dungeon_solve::layout::diagnosis::explanation;

use super::Bounds;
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
                let is_shut = matches!(error.kind(), ErrorKind::Shut { .. });
                let legend = settings.legend.get().filter(|_| is_shut);
                let slip = legend.and_then(|legend| slips::of_lock(draft, legend, at));
                let slip = slip.or_else(|| slips::walled_lock(&draft.blueprint, settings));
                let mistake = if let Some(Slip { help, cause }) = slip {
                    let mistake = draft.mistake_at(at, cause.as_ref().unwrap_or(words));
                    self.with_rooms_to_clear(mistake).help(help)
                } else {
                    let mechanics = &draft.blueprint.mechanics;
                    let idle = legend.and_then(|legend| slips::idle_key(mechanics, legend, at));
                    let hint = idle.as_deref().unwrap_or(self.hint);
                    Explainer { hint, ..*self }.at(Some(at), words)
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
            ErrorKind::NotOptional { at, short_by, is_exact, .. } => {
                let message =
                    describe_not_optional(&self.optional_thing(at), at, short_by, is_exact);
                draft.mistake_at(at, message.as_str())
            }
            ErrorKind::MaxHpTooLow { .. } => self.low_cap().blame(settings.max_hp.site()),
            ErrorKind::WorkLimit { sought, .. } => {
                let part = if let Sought::LeastHealth { part, .. } = sought { part } else { None };
                let stage = part.and_then(|part| draft.stages().nth(part));
                let mistake = stage.map_or(draft, |stage| stage.0).mistake(error);
                mistake.blame(settings.work_limit.site()).note(&explanation(diagnosis).note)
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
        mistake = mistake.help(self.hint).help(self.double_damage(at));
        advice.into_iter().fold(mistake, Diagnostic::help)
    }

    /// Help for a level that is too hard, if a monster or a trap on the way was pasted twice.
    fn double_damage(&self, lowest: Option<Pos>) -> String {
        if !is_too_hard(self.diagnosis.error()) {
            return String::new();
        }
        let mut way: HashSet<Pos> = self.diagnosis.route().iter().copied().chain(lowest).collect();
        self.diagnosis.edits().iter().for_each(|edit| way.extend(rooms_of(edit)));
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
        let explanation = explanation(self.diagnosis);
        let known = explanation.least_cap.filter(|cap| cap.wins.is_some() || cap.loses < u32::MAX);
        let Some(LeastCap { loses, wins }) = known else {
            return self.at(None, &raise::max_hp_too_low(u32::MAX).to_string());
        };
        let mistake = self.at(wins.map(|(_, lowest)| lowest), &explanation.cause);
        match wins {
            Some((wins, lowest)) if wins == loses + 1 => mistake.note(format!(
                "the least that wins is `max_hp = {wins}`, and health is then lowest at {lowest:?}"
            )),
            Some((wins, _)) => mistake.help(format!(
                "the least `max_hp` that wins is in {}..={wins}; raise `work_limit` to narrow \
                 that down",
                loses + 1
            )),
            None => mistake.help(format!(
                "the least `max_hp` that wins is above {loses}; raise `work_limit` to find it"
            )),
        }
    }

    /// The mistake of a level whose best route has too much health or too little. `expected` is the
    /// range that its `min_hp` or its margin misses.
    pub fn along_route(&self, level: Level<'_>, expected: Option<&Expected>) -> Diagnostic {
        let error = self.diagnosis.error();
        let lowest = level.route().lowest().map_or(level.start(), |step| step.at);
        let (fact, option, lowest) = match (error.kind(), expected) {
            (ErrorKind::UnexpectedHp { min_hp, .. }, Some(expected)) => {
                (expected.miss(min_hp).0, "expect_hp", lowest)
            }
            (ErrorKind::UnexpectedMargin { at_least, at_most, .. }, Some(expected)) => {
                let margin = Bounds { at_least, at_most: Some(at_most) };
                let fact =
                    format!("the margin is {margin}, but `expect_margin` is {}", expected.spelling);
                (fact, "expect_margin", tightest(level))
            }
            (ErrorKind::StartHpTooLow { .. }, _) => {
                let mistake = self.at(Some(lowest), &error.to_string());
                return mistake.blame(self.settings.start_hp.site());
            }
            _ => return self.failure(),
        };
        let fix = if is_too_hard(error) { "easier" } else { "harder" };
        let message = format!(
            "{fact}: the best route's health is lowest at {lowest:?}; make the way there {fix}, \
             or change `{option}`"
        );
        self.at(Some(lowest), &message).blame(expected.map(|expected| expected.site))
    }

    /// What the designer calls the optional thing in a room: its item, or else its mark.
    fn optional_thing(&self, at: Pos) -> String {
        let mut name = None;
        self.draft.each_mark(&mut |mark, meaning, rooms| {
            if rooms.contains(&at) && meaning.mechanics.contains(&Placed::Optional) {
                let item = meaning.mechanics.iter().find_map(|mechanic| match mechanic {
                    Placed::Item(Name::Word(word), _) => Some(word.to_string()),
                    _ => None,
                });
                name = item.or(mark.names().into_iter().next());
            }
        });
        name.map_or("room".to_owned(), |name| quoted(&name))
    }
}

/// Whether an error says that a level asks for too much health.
pub fn is_too_hard(error: Error) -> bool {
    match error.kind() {
        ErrorKind::UnexpectedHp { is_too_hard, .. }
        | ErrorKind::UnexpectedMargin { is_too_hard, .. } => is_too_hard,
        kind => matches!(kind, ErrorKind::MaxHpTooLow { .. } | ErrorKind::StartHpTooLow { .. }),
    }
}

/// The first room in which a route has its least health, the health that it starts with included.
pub fn tightest(level: Level<'_>) -> Pos {
    let lowest = level.route().lowest().filter(|step| step.hp < level.start_hp());
    lowest.map_or(level.start(), |step| step.at)
}
