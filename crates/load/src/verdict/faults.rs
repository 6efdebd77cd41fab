//! Reports every fault in a level's form, where `dungeon-core`'s solvers would stop at the first.

use dungeon_level::error::validate;
use dungeon_level::error::wording::{describe_effect, describe_loot};
use dungeon_level::{Error, ErrorKind, Pos};
use dungeon_read::diagnostic::Diagnostic;
use dungeon_read::diagnostic::mistakes::Mistakes;
use dungeon_read::diagnostic::phrases::advice;
use dungeon_read::diagnostic::site::Site;
use dungeon_read::legend::draft::{Draft, Misfit};
use dungeon_read::settings::Settings;

/// More digits than this are cut from a message.
const MOST_DIGITS: usize = 60;

pub fn check(draft: &Draft, settings: &Settings, mistakes: &mut Mistakes) {
    if draft.blueprint.campaign.is_some() {
        return draft.stages().for_each(|(stage, _)| check(stage, settings, mistakes));
    }
    for (at, misfit) in &draft.misfits {
        mistakes.push_with(|| word_misfit(*at, misfit, draft, settings));
    }
    let mut has_buried_exit = false;
    draft.blueprint.faults(settings.rules(), &mut |error| {
        let is_repeat = matches!(error.kind(), ErrorKind::ExitInWall { .. })
            && settings.exits.is_unset()
            && std::mem::replace(&mut has_buried_exit, true);
        // A board may have no start or no exit, and one wall may be both of them.
        let is_needless = match error.kind() {
            ErrorKind::StartOutside { .. }
            | ErrorKind::StartInWall { .. }
            | ErrorKind::BadMechanic { at: (0, 0), .. } => draft.start.is_none(),
            ErrorKind::ExitOutside { at, .. } | ErrorKind::ExitInWall { at, .. } => {
                draft.exits.is_empty()
                    || (draft.start == Some(at)
                        && settings.start.is_unset()
                        && settings.exits.is_unset())
            }
            _ => false,
        };
        if !is_repeat && !is_needless {
            mistakes.push_with(|| draft.in_parts(word(error, draft, settings)));
        }
    });
    if let Some(loot) = settings.loot.get() {
        let lengths: Vec<usize> = loot.numbers.iter().map(Vec::len).collect();
        validate::loot_shape(&lengths, draft.blueprint.shape(), &mut |error| {
            let site = match error.kind() {
                ErrorKind::LootCols { row, .. } => Some(loot.sites[row].0),
                _ => settings.loot.site(),
            };
            mistakes.push(draft.mistake(error).blame(site));
        });
    }
}

/// Turns a fault into a mistake that points at the room or the option to blame.
fn word(error: Error, draft: &Draft, settings: &Settings) -> Diagnostic {
    let end = |at, option: Option<Site>, meaning: &str| {
        let help =
            format!("for a door set in a wall, give its mark the meaning `({meaning}, open)`");
        let help = Some(help).filter(|_| option.is_none() && draft.has_marked_ends);
        draft.mistake_at(at, error).blame(option).help(help.unwrap_or_default())
    };
    let mistake = match error.kind() {
        ErrorKind::StartOutside { at, .. } | ErrorKind::StartInWall { at, .. } => {
            end(at, settings.start.site(), "start")
        }
        ErrorKind::ExitOutside { at, .. } | ErrorKind::ExitInWall { at, .. } => {
            let given = settings.listed_exits().iter().find(|exit| exit.value == at);
            end(at, given.map(|exit| exit.site), "exit")
        }
        ErrorKind::EffectOutOfRange { at, .. }
        | ErrorKind::PotionsUnset { at, .. }
        | ErrorKind::BadMechanic { at, .. } => draft.mistake_at(at, error),
        ErrorKind::LootOutOfRange { at, .. } | ErrorKind::LootInWall { at, .. } => {
            draft.mistake_at(at, error).blame(loot_site(at, settings))
        }
        _ => draft.mistake(error),
    };
    mistake.help(advice(error))
}

fn loot_site(at: Pos, settings: &Settings) -> Option<Site> {
    settings.loot.get().map(|loot| loot.site_of(at))
}

fn word_misfit(at: Pos, misfit: &Misfit, draft: &Draft, settings: &Settings) -> Diagnostic {
    let short = |digits: &str| match digits.get(..MOST_DIGITS).filter(|first| *first != digits) {
        Some(first) => format!("{first}…"),
        None => digits.to_owned(),
    };
    let message = match misfit {
        Misfit::Effect(digits) => {
            let message = describe_effect(&short(digits), Some(at), settings.limits());
            return draft.mistake_at(at, message.as_str());
        }
        Misfit::Loot(digits) => describe_loot(&short(digits), Some(at)).as_str().to_owned(),
        Misfit::LootWall => {
            format!("the loot has `WALL` at {at:?}, where the level has none: write an amount")
        }
    };
    draft.mistake_at(at, message).blame(loot_site(at, settings))
}
