//! Turns a solver's error into a mistake that a designer can mend the level from.

use dungeon_blueprint::edit::rooms_of;
use dungeon_blueprint::name::{Name, Word};
use dungeon_blueprint::placed::{GateWants, Placed, Placement};
use dungeon_level::{ErrorKind, Level, Moves, Pos, Potions};
use dungeon_read::diagnostic::Diagnostic;
use dungeon_read::diagnostic::phrases::{advice, quoted};
use dungeon_read::legend::draft::Draft;
use dungeon_read::legend::given::{given, near_name};
use dungeon_read::settings::Settings;
use dungeon_read::settings::legend::{Written, WrittenName, name_of};
use dungeon_read::settings::values::Expected;
use dungeon_solve::Diagnosis;
use dungeon_solve::diagnose::has_a_way;
use dungeon_solve::diagnose::least_cap::{LeastCap, NO_HEALTH_IS_ENOUGH};
use dungeon_solve::layout::diagnosis::words_of;

use super::tuning::{self, Family};

/// Words the diagnosis of one level.
pub struct Explainer<'a> {
    pub draft: &'a Draft,
    pub settings: &'a Settings,
    pub families: &'a [Family],
    pub diagnosis: &'a Diagnosis,
}

impl Explainer<'_> {
    /// The mistake for the diagnosis's error, at the room or the option that is to blame.
    pub fn failure(&self) -> Diagnostic {
        let Self { draft, settings, diagnosis, .. } = *self;
        let error = diagnosis.error();
        let words = words_of(diagnosis).cause;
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
                let mistake = match self.wrong_name(at).filter(|_| is_shut) {
                    Some((help, switch)) => {
                        // The solvers cannot tell a switch that the level lacks from an item.
                        let words = switch.map_or(words.to_owned(), |name| {
                            words.replace(
                                &format!("needs a {name}"),
                                &format!("wants the switch {name} on"),
                            )
                        });
                        self.with_rooms_to_clear(draft.mistake_at(at, words)).help(help)
                    }
                    None => self.at(Some(at), words),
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
            ErrorKind::WorkLimit { .. } => draft
                .mistake(error)
                .blame(settings.work_limit.site())
                .note(words_of(diagnosis).note),
            ErrorKind::LootHpOutOfRange { .. } => {
                draft.mistake(error).blame(settings.loot_hp.site())
            }
            _ => draft.mistake(error),
        };
        mistake.help(advice(error))
    }

    /// Help for a lock in this room whose name nothing gives, if that name is a slip away from one
    /// that the level, `carry` or an arm gives, or if no arm could give it as an item. Adding an
    /// item does not mend that, nor a gate that nothing is wired to. With the help comes the name, if the legend makes it a switch.
    fn wrong_name(&self, at: Pos) -> Option<(String, Option<String>)> {
        let mechanics = &self.draft.blueprint.mechanics;
        let mut names = given(mechanics);
        names.extend(mechanics.carried.iter().map(|held| held.0.clone()));
        let is_unwired = |placement: &Placement| {
            placement.rooms.contains(&at)
                && matches!(&placement.mechanic, Placed::Gate(name @ Name::Object(_), _) if !names.contains(name))
        };
        if mechanics.placed.iter().any(is_unwired) {
            let help = "nothing in the level is wired to this gate: in the editor, point its lever or its button at it";
            return Some((help.to_owned(), None));
        }
        let mut locks =
            mechanics.placed.iter().filter(|placement| placement.rooms.contains(&at)).filter_map(
                |placement| match &placement.mechanic {
                    Placed::Door(name @ Name::Word(word), _)
                    | Placed::Gate(name @ Name::Word(word), GateWants::Any | GateWants::Count(_))
                        if !names.contains(name) =>
                    {
                        Some(word)
                    }
                    _ => None,
                },
            );
        let mut known = names.clone();
        for arm in self.settings.legend.get().map_or(&[][..], |legend| &legend.arms) {
            for written in arm
                .meanings
                .named()
                .into_iter()
                .filter(|written| !written.is_lock() && !matches!(written, Written::Resist(..)))
            {
                if let Some(WrittenName::Fixed(word)) = name_of(written) {
                    known.insert(Name::Word(word.clone()));
                }
            }
        }
        let legend = self.settings.legend.get()?;
        let help = |word: &Word| {
            let name = quoted(word.spelling());
            let is_a_switch = legend.can_flip(word) && !legend.can_give(word);
            let is_known = known.contains(&Name::word(word));
            let help = match near_name(word, &known).filter(|_| !is_known) {
                // Either of the two may be the one that is misspelt.
                Some(near) => Some(format!(
                    "nothing gives {name}, but there is a {near}: if they are the same thing, \
                     spell them alike"
                )),
                None if is_a_switch => Some(format!(
                    "the legend makes {name} a switch, and this level has none: put one within \
                     reach"
                )),
                None if is_known || legend.can_give(word) => None,
                None => Some(format!(
                    "no arm of the legend gives or flips {name}: mend the name, or give a mark \
                     the meaning `item({:?})`",
                    word.spelling()
                )),
            };
            Some((help?, is_a_switch.then_some(name)))
        };
        locks.find_map(help)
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
        let mut advice = words_of(self.diagnosis).advice;
        for (edit, line) in mistake.0.edits.iter_mut().zip(&mut advice) {
            if let Some(message) = tuning::message(edit, self.families) {
                *line = line.replace(&edit.message, &message);
                edit.message = message;
            }
        }
        advice.into_iter().fold(mistake, Diagnostic::help)
    }

    fn with_rooms_to_clear(&self, mut mistake: Diagnostic) -> Diagnostic {
        let clear = self.diagnosis.rooms_to_clear();
        mistake.0.clear = (!clear.is_empty()).then(|| clear.to_vec());
        mistake
    }

    /// The mistake for a `max_hp` that is too low, with what is known of the least one that wins.
    fn low_cap(&self) -> Diagnostic {
        let words = words_of(self.diagnosis).cause;
        match words_of(self.diagnosis).least_cap {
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
                self.at(None, &NO_HEALTH_IS_ENOUGH.to_string())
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
