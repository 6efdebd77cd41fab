//! Which walls an edit may open, and which of them are worth a trial.

use alloc::string::String;
use alloc::vec::Vec;

use dungeon_blueprint::blueprint::Blueprint;
use dungeon_blueprint::placed::PlacedPart;
use dungeon_blueprint::sorting::sort_by_key;
use dungeon_level::grid::direction::DIRECTIONS;
use dungeon_level::{Direction, Pos, WALL};

use crate::game::rulebook::Rulebook;

/// The first `most` items that differ in their keys.
pub(super) fn first_distinct<T: Copy, K: PartialEq>(
    items: impl IntoIterator<Item = T>,
    most: usize,
    key: impl Fn(T) -> K,
) -> Vec<T> {
    let mut chosen: Vec<T> = Vec::new();
    for item in items {
        if chosen.len() < most && chosen.iter().all(|&other| key(other) != key(item)) {
            chosen.push(item);
        }
    }
    chosen
}

/// For each room, whether it is a wall that may be opened. That leaves out the outer wall, the void
/// between and around the parts, and the walls in which something was placed.
pub(super) fn may_open(blueprint: &Blueprint) -> Vec<bool> {
    let cols = blueprint.cols;
    let mut may_open = vec![false; blueprint.effects.len()];
    let whole =
        [PlacedPart { name: String::new(), first: (0, 0), shape: blueprint.shape(), floor: 0 }];
    let parts =
        if blueprint.mechanics.parts.is_empty() { &whole[..] } else { &blueprint.mechanics.parts };
    let mut kept = Vec::new();
    for &PlacedPart { first: (top, left), shape: (rows, width), .. } in parts {
        for row in top..top + rows {
            for col in left..left + width {
                let room = row * cols + col;
                may_open[room] = blueprint.effects[room] == WALL;
            }
        }
        if rows >= 3 {
            kept.extend(outer_wall(blueprint, (top, left), width, Direction::Up));
            kept.extend(outer_wall(blueprint, (top + rows - 1, left), width, Direction::Down));
        }
        if width >= 3 {
            kept.extend(outer_wall(blueprint, (top, left), rows, Direction::Left));
            kept.extend(outer_wall(blueprint, (top, left + width - 1), rows, Direction::Right));
        }
    }
    // A wall that a map leaves blank is outside what was drawn.
    for room in 0..blueprint.tags.len() {
        if blueprint.tags[room] == b' ' && blueprint.effects[room] == WALL {
            kept.push((room / cols, room % cols));
            kept.extend(DIRECTIONS[..4].iter().map(|way| way.beside((room / cols, room % cols))));
        }
    }
    for placement in &blueprint.mechanics.placed {
        kept.extend_from_slice(&placement.rooms);
    }
    for at in kept {
        if let Some(room) = blueprint.index(at) {
            may_open[room] = false;
        }
    }
    may_open
}

/// The rooms of one side of a part that have nothing beyond them, if that side is mostly wall. It is
/// `len` rooms long from `first`.
fn outer_wall(blueprint: &Blueprint, first: Pos, len: usize, outward: Direction) -> Vec<Pos> {
    let runs_across = matches!(outward, Direction::Up | Direction::Down);
    let side = (0..len).map(|step| {
        if runs_across { (first.0, first.1 + step) } else { (first.0 + step, first.1) }
    });
    let is_wall = |at: Pos| blueprint.effect_at(at).is_none();
    let is_mostly_wall = 4 * side.clone().filter(|&at| is_wall(at)).count() >= 3 * len;
    side.filter(|&at| is_mostly_wall && is_wall(outward.beside(at))).collect()
}

/// One wall for each two zones that a single wall parts, where `is_near` holds for one of the two
/// sides and not for the other. The walls between two dead ends come first, since those look most
/// like a corridor that was walled up.
pub(super) fn between_zones(
    book: &Rulebook,
    may_open: &[bool],
    zones: &[usize],
    is_near: &[bool],
    most: usize,
) -> Vec<Pos> {
    let ways = |room: usize| book.sides(room).iter().flatten().count();
    let mut found = Vec::new();
    for wall in (0..may_open.len()).filter(|&room| may_open[room]) {
        let around = book.sides(wall);
        for (from, to) in (0..16).map(|pair| (pair / 4, pair % 4)) {
            if let (Some(near), Some(far)) = (around[from], around[to])
                && is_near[near]
                && !is_near[far]
            {
                let is_corner = from ^ to != 2;
                let rank = 2 * (ways(near) + ways(far)) + usize::from(is_corner);
                found.push((rank, book.pos(wall), (zones[near], zones[far])));
            }
        }
    }
    let mut walls = Vec::new();
    let mut joined = Vec::new();
    sort_by_key(&mut found, |&(rank, ..)| rank);
    for (_, wall, pair) in found {
        if walls.len() < most && !joined.contains(&pair) && !walls.contains(&wall) {
            joined.push(pair);
            walls.push(wall);
        }
    }
    walls
}
