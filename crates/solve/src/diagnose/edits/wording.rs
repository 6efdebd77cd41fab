//! An edit in words.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::edit::{Change, changed_rooms};
use dungeon_blueprint::name::Name;
use dungeon_blueprint::placed::Placed;
use dungeon_level::grid::pos::Pos;

use crate::diagnose::story::{list, quoted};

/// More rooms than this are only counted.
const ROOMS_LISTED: usize = 12;

/// What to do to a level, as a command.
pub(super) fn message(blueprint: &Blueprint, changes: &[Change]) -> String {
    if changes.iter().all(|change| matches!(change, Change::Clear { .. })) {
        return clearing(blueprint, &changes.iter().flat_map(changed_rooms).collect::<Vec<_>>());
    }
    let words = |change: &Change| match *change {
        Change::Move { room, to, .. } => {
            format!("move the {} from {room:?} to {to:?}", thing(blueprint, room))
        }
        Change::Add { room, ref item, count: 1, .. } => {
            format!("add a {} at {room:?}", spelling(blueprint, item))
        }
        Change::Add { room, ref item, count, .. } => {
            format!("add {count} of {} at {room:?}", spelling(blueprint, item))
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

/// What a message calls the first thing in a room.
fn thing(blueprint: &Blueprint, at: Pos) -> String {
    let first = blueprint.mechanics.placed.iter().find(|placement| placement.spot == at);
    match first.map(|placement| &placement.mechanic) {
        Some(Placed::Item(Name::Word(word), _)) => quoted(word.spelling()),
        Some(Placed::Switch(_)) => "switch".into(),
        _ => "object".into(),
    }
}

/// An item's name as the level writes it: for an item, or else for a lock.
fn spelling(blueprint: &Blueprint, item: &str) -> String {
    let mut spelling = item;
    for placement in &blueprint.mechanics.placed {
        match &placement.mechanic {
            Placed::Item(Name::Word(word), _) if **word == *item => return quoted(word.spelling()),
            Placed::Door(Name::Word(word), _) | Placed::Gate(Name::Word(word), _)
                if **word == *item =>
            {
                spelling = word.spelling()
            }
            _ => {}
        }
    }
    quoted(spelling)
}
