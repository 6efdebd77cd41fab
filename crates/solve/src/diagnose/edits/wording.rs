//! An edit in words.

use alloc::string::String;
use alloc::vec::Vec;

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::edit::Change;
use dungeon_blueprint::words::quoted;
use dungeon_level::Pos;

use crate::diagnose::story::{list, name};
use crate::game::rulebook::Rulebook;

/// More rooms than this are only counted.
const ROOMS_LISTED: usize = 12;

/// What to do to a level, as a command. The book is that of the blueprint.
pub(super) fn message(blueprint: &Blueprint, book: &Rulebook, changes: &[Change]) -> String {
    let cleared = |change: &Change| match *change {
        Change::Clear { room, .. } => Some(room),
        _ => None,
    };
    if let Some(rooms) = changes.iter().map(cleared).collect::<Option<Vec<_>>>() {
        return clearing(blueprint, &rooms);
    }
    let words = |change: &Change| match *change {
        Change::Move { room, to, .. } => {
            let thing = match book.at(room.0 * book.cols + room.1).mechanics.first() {
                Some(first) => first.item().map_or("switch".into(), |item| name(book, item.kind)),
                None => "object".into(),
            };
            format!("move the {thing} from {room:?} to {to:?}")
        }
        Change::Add { room, ref item, count, .. } => {
            let item = book.kind_called(item).map_or(quoted(item), |kind| name(book, kind));
            let amount = if count == 1 { "a".into() } else { format!("{count} of") };
            format!("add {amount} {item} at {room:?}")
        }
        Change::Turn { room, way, .. } => {
            format!("make the one-way room at {room:?} lead {way}")
        }
        Change::Effect { room, by, .. } => {
            let effect = blueprint.strongest_effect(room).0;
            format!("change the effect at {room:?} from {effect} to {}", effect + by)
        }
        Change::MaxHp { to, .. } => format!("raise `max_hp` to {to}"),
        Change::Wall { room, .. } => format!("put a wall at {room:?}"),
        Change::Clear { room, .. } => clearing(blueprint, &[room]),
        _ => unreachable!("every change that is proposed has its words above"),
    };
    changes.iter().map(words).collect::<Vec<_>>().join(", and ")
}

fn clearing(blueprint: &Blueprint, cleared: &[Pos]) -> String {
    let rooms = list(cleared, ROOMS_LISTED);
    match cleared.len() {
        _ if cleared.iter().any(|&at| blueprint.effect_at(at).is_some()) => {
            format!("turn {rooms} into plain floor")
        }
        1 => format!("open the wall at {rooms}"),
        _ => format!("open the walls at {rooms}"),
    }
}
