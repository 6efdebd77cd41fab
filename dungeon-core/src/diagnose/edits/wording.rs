//! An edit in words.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::diagnose::story::{list, quoted};
use crate::grid::pos::Pos;
use crate::level::blueprint::Blueprint;
use crate::level::edit::Change;
use crate::mechanic::name::Name;
use crate::mechanic::placed::Placed;

/// More rooms than this are only counted.
const ROOMS_LISTED: usize = 12;

/// What to do to a level, as a command.
pub(super) fn message(blueprint: &Blueprint, changes: &[Change]) -> String {
    let mut parts = Vec::new();
    let mut cleared = Vec::new();
    for change in changes {
        parts.push(match *change {
            Change::Move { room, to } => {
                format!("move the {} from {room:?} to {to:?}", thing(blueprint, room))
            }
            Change::Add { room, ref item, count: 1 } => {
                format!("add a {} at {room:?}", spelling(blueprint, item))
            }
            Change::Add { room, ref item, count } => {
                format!("add {count} of {} at {room:?}", spelling(blueprint, item))
            }
            Change::Turn { room, way } => format!("make the one-way room at {room:?} lead {way}"),
            Change::Effect { room, by } => {
                let effect = blueprint.strongest_effect(room).0;
                format!("change the effect at {room:?} from {effect} to {}", effect + by)
            }
            Change::MaxHp { to } => format!("raise `max_hp` to {to}"),
            Change::Wall { room } => format!("put a wall at {room:?}"),
            Change::Clear { room } => {
                cleared.push(room);
                continue;
            }
        });
    }
    let rooms = list(&cleared, ROOMS_LISTED);
    match cleared.len() {
        0 => {}
        _ if cleared.iter().any(|&at| blueprint.effect_at(at).is_some()) => {
            parts.push(format!("turn {rooms} into plain floor"))
        }
        1 => parts.push(format!("open the wall at {rooms}")),
        _ => parts.push(format!("open the walls at {rooms}")),
    }
    parts.join(", and ")
}

/// What a message calls the first thing in a room.
fn thing(blueprint: &Blueprint, at: Pos) -> String {
    match blueprint.mechanics.placed.iter().find(|own| own.spot == at).map(|own| &own.mechanic) {
        Some(Placed::Item(Name::Word(word), _)) => quoted(word.spelling()),
        Some(Placed::Switch(_)) => "switch".into(),
        _ => "object".into(),
    }
}

/// An item's name as the level writes it: for an item, or else for a lock.
fn spelling(blueprint: &Blueprint, item: &str) -> String {
    let mut spelling = item;
    for own in &blueprint.mechanics.placed {
        match &own.mechanic {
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
