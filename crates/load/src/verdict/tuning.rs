//! Effects that an arm of the legend gives. A designer cannot change those room by room, so an edit is to
//! the arm, or to its constant, and changes all its rooms alike.

use dungeon_blueprint::edit::{Change, Edit, rooms_of};
use dungeon_blueprint::placed::Placed;
use dungeon_level::Pos;
use dungeon_read::diagnostic::phrases::quoted;
use dungeon_read::legend::draft::Draft;
use dungeon_read::settings::Settings;
use dungeon_read::settings::constants::Constants;
use dungeon_read::settings::legend::{Amount, Meanings};
use dungeon_solve::diagnose::story::list;

/// More rooms than this are only counted.
const ROOMS_LISTED: usize = 4;

/// The rooms whose effect is the one fixed amount of one arm.
pub struct Family {
    pub rooms: Vec<Pos>,
    effect: i64,
    /// The first mark that the arm takes.
    mark: String,
    /// The constant that is the amount, with its value, if nothing else uses it.
    constant: Option<(String, i64)>,
}

/// The one amount by which an arm changes health, if it is the same for all its marks.
fn fixed_effect(meanings: &Meanings) -> Option<i64> {
    let mut amounts = [meanings.effect.as_slice(), meanings.each.as_slice()].concat();
    for written in &meanings.mechanics {
        if let Placed::Once(amount) = written {
            amounts.push(amount.clone());
        }
    }
    match amounts[..] {
        [Amount::Fixed(effect)] if effect != 0 && !meanings.joined => Some(effect),
        _ => None,
    }
}

/// The families of a level. An arm has none if something else adds to the effect of one of its rooms.
pub fn families(draft: &Draft, settings: &Settings, constants: &Constants) -> Vec<Family> {
    let arms = &settings.legend().arms;
    let mut families: Vec<Option<Family>> = Vec::new();
    for arm in arms {
        let name = arm.meanings.amount_text.trim_start_matches(['-', ' ']);
        let constant = constants.used_once(name).map(|value| (name.to_owned(), value as i64));
        let family = |effect| Family { rooms: Vec::new(), effect, mark: String::new(), constant };
        families.push(fixed_effect(&arm.meanings).map(family));
    }
    let mut hurts = vec![0_u8; draft.blueprint.effects.len()];
    let index = |at: Pos| at.0 * draft.blueprint.cols + at.1;
    draft.each_mark(&mut |mark, meaning, rooms| {
        if let Some(Some(family)) = meaning.arm.and_then(|arm| families.get_mut(arm)) {
            if family.rooms.is_empty() {
                family.mark = mark.names().into_iter().next().unwrap_or_default();
            }
            for &at in if meaning.each == 0 { &rooms[..rooms.len().min(1)] } else { rooms } {
                family.rooms.push(at);
                hurts[index(at)] = hurts[index(at)].saturating_add(1);
            }
        }
    });
    let is_alone = |at: Pos, effect: i64| {
        hurts[index(at)] == 1 && i64::from(draft.blueprint.strongest_effect(at).0) == effect
    };
    let is_pure = |family: &Family| family.rooms.iter().all(|&at| is_alone(at, family.effect));
    families.into_iter().filter_map(|family| family.filter(is_pure)).collect()
}

/// What an edit adds to the effect of its rooms, if it adds the same to each.
pub fn even_change(edit: &Edit) -> Option<i32> {
    let Change::Effect { by, .. } = edit.changes[0] else { return None };
    let is_alike = |it: &Change| matches!(*it, Change::Effect { by: other, .. } if other == by);
    edit.changes.iter().all(is_alike).then_some(by)
}

/// The words for an edit that changes all the rooms of a family alike.
pub fn message(edit: &Edit, families: &[Family]) -> Option<String> {
    let by = even_change(edit)?;
    let rooms = rooms_of(edit);
    let family =
        families.iter().find(|it| it.rooms.len() == rooms.len() && it.rooms.contains(&rooms[0]))?;
    let effect = family.effect + i64::from(by);
    let change = match &family.constant {
        Some((name, value)) => {
            let to = if *value == family.effect { effect } else { -effect };
            let verb = if to < *value { "lower" } else { "raise" };
            format!("{verb} {} from {value} to {to}", quoted(name))
        }
        None => format!(
            "change the arm for {} from {} to {effect}",
            quoted(&family.mark),
            family.effect
        ),
    };
    Some(format!("{change}, which here changes {}", list(&rooms, ROOMS_LISTED)))
}
