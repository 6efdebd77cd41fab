//! Finds the doors and gates that guard nothing: with one shut for good, every other room that could be
//! reached still can be. Locks that touch count as one, such as the halves of a double door.

use alloc::vec;
use alloc::vec::Vec;

use dungeon_level::grid::direction::DIRECTIONS;

use super::reached;
use super::soft_lock::errand_to;
use crate::game::mechanics::Traits;
use crate::game::memory::set;
use crate::game::rulebook::Rulebook;
use crate::game::variants::bare;
use crate::search::general::driver::any_walk;
use crate::search::shorten::routes::shortest_walk;
use crate::search::work::{OutOfWork, Work};

/// The first room of each lock that guards nothing. `books` are one level as each player can find it.
pub(super) fn locks(books: &[Rulebook], work: &mut Work) -> Result<Vec<usize>, OutOfWork> {
    let book = &books[0];
    let mut entered = vec![false; book.rooms.len()];
    for book in books {
        let own = reached::from_the_start(book.clone(), work)?;
        entered.iter_mut().zip(own).for_each(|(known, is_entered)| *known |= is_entered);
    }
    let mut found = Vec::new();
    let mut is_seen = vec![false; entered.len()];
    for first in (0..entered.len()).filter(|&room| entered[room] && book.demand(room).is_some()) {
        if is_seen[first] {
            continue;
        }
        let lock = touching(book, first);
        lock.iter().for_each(|&room| is_seen[room] = true);
        // A lock also guards what is in its own room.
        let holds_something = |&room: &usize| {
            let mut mechanics = book.at(room).mechanics.iter();
            book.is_exit(room) || mechanics.any(|&mechanic| Traits::of(mechanic).is_worth_reaching)
        };
        let mut lost: Vec<usize> =
            (0..entered.len()).filter(|room| entered[*room] && !lock.contains(room)).collect();
        for book in books.iter().filter(|_| !lock.iter().any(holds_something)) {
            work.spend(3 * book.copy_steps())?;
            let (mut barred, memory) = shut(book, &lock);
            barred.never_ends = !book.options.has_exits && book.goals == book.blank();
            let possible = reached::rooms_at_most(&barred, barred.start(), &memory);
            if books.len() == 1 && lost.iter().any(|&room| !possible[room]) {
                break;
            }
            let still = reached::rooms(&barred, barred.start(), &memory, work)?;
            lost.retain(|&room| !still[room]);
        }
        found.extend(lost.is_empty().then_some(first));
    }
    Ok(found)
}

/// The rooms beside one.
fn sides(book: &Rulebook, room: usize) -> Vec<usize> {
    let places = DIRECTIONS[..4].iter().map(|direction| direction.beside(book.pos(room)));
    let inside = places.filter(|at| at.0 < book.rooms.len() / book.cols && at.1 < book.cols);
    inside.map(|at| at.0 * book.cols + at.1).collect()
}

/// The rooms of the lock that has this one.
fn touching(book: &Rulebook, first: usize) -> Vec<usize> {
    let mut lock = vec![first];
    let mut done = 0;
    while let Some(&room) = lock.get(done) {
        for side in sides(book, room) {
            lock.extend((book.demand(side).is_some() && !lock.contains(&side)).then_some(side));
        }
        done += 1;
    }
    lock
}

/// The level with a lock shut for good, and the memory at its start.
fn shut(book: &Rulebook, lock: &[usize]) -> (Rulebook, Vec<u64>) {
    let barred = bare(book).with_barriers(&[lock.to_vec()]);
    let mut memory = barred.first_memory();
    set(&mut memory, book.bits);
    (barred, memory)
}

/// The places of a walk to the far side of the lock in this room, which does not pass the lock.
pub(crate) fn way_around(book: &Rulebook, room: usize, work: &mut Work) -> Option<Vec<usize>> {
    let lock = touching(book, room);
    let (barred, memory) = shut(book, &lock);
    let walk_to = |side: usize| {
        work.spend(book.copy_steps()).ok()?;
        let errand = errand_to(&barred, side);
        let walk = any_walk(&errand, errand.start(), &memory, work).ok()??;
        Some(shortest_walk(&errand, walk.places, &memory, 1))
    };
    let is_open = |&side: &usize| {
        !dungeon_level::grid::room::RoomWord(book.rooms[side]).is_wall() && !lock.contains(&side)
    };
    lock.iter()
        .flat_map(|&room| sides(book, room))
        .filter(is_open)
        .filter_map(walk_to)
        .max_by_key(Vec::len)
}
