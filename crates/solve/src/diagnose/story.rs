//! A walk, an obstacle, and what makes a search large, in words.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use dungeon_blueprint::sorting::{sort, sort_by_key};
use dungeon_blueprint::words::{in_a_row, quoted};
use dungeon_level::grid::direction::DIRECTIONS;
use dungeon_level::{Pos, Way};

use super::obstacle::{Obstacle, Reachable};
use crate::game::mechanics::{Deed, Demand, Traits};
use crate::game::memory::{has, set};
use crate::game::rulebook::Rulebook;

/// A story has at most this many events, the last ones.
const MOST_EVENTS: usize = 6;

/// "(0, 1), (0, 2) and 3 more"
pub fn list(rooms: &[Pos], most: usize) -> String {
    in_a_row(rooms.iter().take(most).map(|at| format!("{at:?}")).collect(), rooms.len(), "and")
}

/// What a message calls one item of a kind. An editor's object has no name that a designer knows.
pub(super) fn name(book: &Rulebook, kind: usize) -> String {
    let kind = &book.item_kinds[kind];
    if kind.is_wiring { "object".into() } else { quoted(&kind.spelling) }
}

/// What a walk does, without its plain steps.
pub(super) fn events(book: &Rulebook, places: &[usize]) -> String {
    let mut events = Vec::new();
    let mut memory = book.blank();
    for (i, &place) in places.iter().enumerate() {
        let at = book.pos(place);
        let told = events.len();
        let contents = book.at(place);
        match i.checked_sub(1).map(|i| book.way(places[i], place)) {
            Some(way @ (Way::Stairs | Way::Teleport)) => {
                let jump = if way == Way::Stairs { "stairs" } else { "teleport" };
                events.push(format!("take the {jump} at {:?} to {at:?}", book.pos(places[i - 1])))
            }
            Some(Way::Step(_)) if contents.one_way.is_some() => {
                events.push(format!("enter the one-way room at {at:?}"))
            }
            _ => {}
        }
        for &mechanic in &contents.mechanics {
            let traits = Traits::of(mechanic);
            match traits.deed {
                _ if traits.spent_bit().is_some_and(|bit| has(&memory, bit)) => {}
                Some(Deed::Opens) => events.push(format!("open the door at {at:?}")),
                Some(Deed::Takes { kind, .. }) => {
                    events.push(format!("take the {} at {at:?}", name(book, kind)))
                }
                Some(Deed::Flips { .. }) => events.push(format!("flip the switch at {at:?}")),
                None => {}
            }
        }
        book.enter(&contents.mechanics, &mut memory);
        if i + 1 == places.len() && events.len() == told {
            events.push(format!("step from {:?} to {at:?}", book.pos(places[i.saturating_sub(1)])));
        }
    }
    events.dedup();
    match events.len().checked_sub(MOST_EVENTS) {
        Some(earlier @ 2..) => {
            format!("after {earlier} earlier events, {}", events[earlier..].join("; "))
        }
        _ => events.join("; "),
    }
}

/// What stops the player. `is_later` means that the walk has begun.
pub(super) fn obstacle(reachable: &Reachable<'_>, is_later: bool) -> String {
    match if is_later { reachable.obstacle() } else { reachable.first_obstacle() } {
        Obstacle::Walls => "no exit can be reached".into(),
        Obstacle::Unknown => "no walk wins, and the search for the cause ran out of work".into(),
        Obstacle::Item(room) if reachable.reached[room] => {
            must_collect(reachable, room) + ", and no one walk gets it and all else that it needs"
        }
        Obstacle::Item(room) => must_collect(reachable, room) + ", and is out of reach",
        Obstacle::Shut(room) => match reachable.lost_goal() {
            Some(goal) => {
                must_collect(reachable, goal.room) + ", but " + &shut(reachable, room, is_later)
            }
            None => shut(reachable, room, is_later),
        },
    }
}

fn must_collect(reachable: &Reachable<'_>, room: usize) -> String {
    let book = reachable.book;
    let goal =
        reachable.items().into_iter().find(|item| item.room == room && has(&book.goals, item.bit));
    let kind = goal.map_or(0, |item| item.kind);
    format!("the {} at {:?} must be collected", name(book, kind), book.pos(room))
}

/// Why the player cannot pass a lock or a one-way room.
fn shut(reachable: &Reachable<'_>, room: usize, is_later: bool) -> String {
    let book = reachable.book;
    let (lock, kind, count) = match reachable.demand(room).filter(|_| !reachable.reached[room]) {
        Some(Demand::Pay { kind, count, .. }) => ("door", kind, count),
        Some(Demand::Hold { kind, count }) => ("gate", kind, count),
        Some(Demand::Switch { bit, on }) => return wants_switch(reachable, room, bit, on),
        None => {
            let way = DIRECTIONS[book.at(room).one_way.unwrap_or(0)];
            let at = book.pos(room);
            return format!("the one-way room at {at:?} leads only {way}, and is in the way");
        }
    };
    let mut items = reachable.items();
    items.retain(|item| item.kind == kind);
    items.dedup_by_key(|item| item.bit);
    let (near, far): (Vec<usize>, Vec<usize>) =
        items.iter().map(|item| item.room).partition(|&room| reachable.reached[room]);
    let which = |rooms: &[usize]| match *rooms {
        [only] => format!("the one at {:?} is", book.pos(only)),
        _ => format!("those at {} are", list(&book.positions(rooms), 3)),
    };
    let is_wired = book.item_kinds[kind].is_wiring;
    let why = match (&near[..], &far[..]) {
        ([], []) if book.item_kinds[kind].most() == 0 => "the level has none".into(),
        ([], []) if is_later && book.held(kind, &reachable.memory) == 0 => "none is left".into(),
        ([], []) => "what the player holds is not enough for the whole way".into(),
        (near, []) => format!("{} not enough for the whole way", which(near)),
        (_, far) => format!("{} {}", which(far), whereabouts(reachable, room, far)),
    };
    let wanted = match count {
        1 if is_wired => "an object that is wired to it".into(),
        _ if is_wired => format!("{count} objects that are wired to it"),
        1 => format!("a {}", name(book, kind)),
        _ => format!("{count} of {}", name(book, kind)),
    };
    format!("the {lock} at {:?} needs {wanted}, and {why}", book.pos(room))
}

fn wants_switch(reachable: &Reachable<'_>, gate: usize, bit: usize, on: bool) -> String {
    let book = reachable.book;
    let switches = reachable.switches(bit);
    let at = list(&book.positions(&switches), 3);
    let why = match switches[..] {
        [] => "the level has no such switch".into(),
        [only] if !reachable.reached[only] => {
            format!("the one at {at} is {}", whereabouts(reachable, gate, &[only]))
        }
        _ => format!("no walk can set the one at {at} so and then reach the gate"),
    };
    let state = if on { "on" } else { "off" };
    format!("the gate at {:?} wants its switch {state}, and {why}", book.pos(gate))
}

/// Where some rooms that cannot be reached lie: behind a lock, if that is on the easiest way to them.
fn whereabouts(reachable: &Reachable<'_>, lock: usize, rooms: &[usize]) -> &'static str {
    let way = reachable.locks_before(rooms);
    if way.is_some_and(|way| way.contains(&lock)) { "behind it" } else { "out of reach" }
}

/// How many kinds of thing are named.
const MOST_NAMED: usize = 8;

/// What the search had to remember in this level, in words, and the most numerous first. It is empty if
/// there is nothing.
pub(super) fn bulk(book: &Rulebook) -> String {
    let mut seen = book.blank();
    // For each thing, the words for one and for several of it, and its kind of item.
    let mut things = Vec::new();
    for mechanic in book.mechanics() {
        let Some(bit) = Traits::of(mechanic).bit.filter(|&bit| !has(&seen, bit)) else { continue };
        set(&mut seen, bit);
        let words = match (mechanic.item(), mechanic.price(), mechanic.once()) {
            (Some(_), ..) => ("of ", "of "),
            (_, Some(_), _) => ("door for ", "doors for "),
            (.., Some((_, 1..))) => ("potion that heals once", "potions that heal once"),
            (.., Some(_)) => ("monster", "monsters"),
            _ => ("switch", "switches"),
        };
        things.push((words, mechanic.count_change().map(|tally| tally.kind)));
    }
    sort(&mut things);
    let mut counts: Vec<_> =
        things.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
    sort_by_key(&mut counts, |&(_, count)| Reverse(count));
    let mut parts = Vec::new();
    for &(((one, several), kind), count) in counts.iter().take(MOST_NAMED) {
        let item = kind.map(|kind| name(book, kind)).unwrap_or_default();
        parts.push(format!("{count} {}{item}", if count == 1 { one } else { several }));
    }
    parts.extend((counts.len() > MOST_NAMED).then(|| "and more".into()));
    if parts.is_empty() {
        String::new()
    } else {
        format!("the search grows with each of: {}", parts.join("; "))
    }
}
