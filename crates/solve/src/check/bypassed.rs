//! Finds the doors and gates that guard nothing: with one shut for good, every other room that could be
//! reached still can be, and the level can still be won. Locks that touch count as one, such as the halves of a double door.

use alloc::vec::Vec;

use super::reached;
use super::soft_lock::errand_to;
use crate::game::mechanics::Traits;
use crate::game::memory::set;
use crate::game::rulebook::Rulebook;
use crate::game::variants::bare;
use crate::search::general::driver::any_walk;
use crate::search::shorten::shortest_walk;
use crate::search::work::{OutOfWork, Work};

/// The rooms of each lock that guards nothing. `books` are one level as each player can find it.
pub(super) fn locks(books: &[Rulebook], work: &mut Work) -> Result<Vec<Vec<usize>>, OutOfWork> {
    let book = &books[0];
    let mut entered = vec![false; book.rooms.len()];
    for book in books {
        let more = reached::from_the_start(book.clone(), work)?;
        entered.iter_mut().zip(more).for_each(|(known, is_entered)| *known |= is_entered);
    }
    // A lock that the player can walk up to is guarded by no other, even if it never opens.
    let mut approached = entered.clone();
    let mut next = [0; 9];
    for room in (0..entered.len()).filter(|&room| entered[room]) {
        for &place in book.onward(room, &mut next) {
            approached[book.room(place)] |= book.demand(book.room(place)).is_some();
        }
    }
    let mut found = Vec::new();
    for lock in book.locks() {
        // A lock also guards what is in its own room.
        let holds_something = |&room: &usize| {
            let mut mechanics = book.at(room).mechanics.iter();
            book.is_exit(room) || mechanics.any(|&mechanic| Traits::of(mechanic).is_worth_reaching)
        };
        if lock.iter().any(holds_something) {
            continue;
        }
        if !lock.iter().any(|&room| entered[room]) {
            if leads_only_to(book, &lock, &approached) {
                found.push(lock);
            }
            continue;
        }
        let mut lost: Vec<usize> =
            (0..entered.len()).filter(|room| entered[*room] && !lock.contains(room)).collect();
        for book in books {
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
        // A door may be the only way back from what must be collected.
        if lost.is_empty() {
            let (barred, memory) = shut(book, &lock);
            if any_walk(&barred, barred.start(), &memory, work)?.is_some() {
                found.push(lock);
            }
        }
    }
    Ok(found)
}

/// Whether a lock that nobody can open stands among rooms that are approached all the same.
fn leads_only_to(book: &Rulebook, lock: &[usize], approached: &[bool]) -> bool {
    let mut beyond = book.around(lock);
    let mut next = [0; 9];
    for &room in lock {
        beyond.extend_from_slice(book.onward(room, &mut next));
    }
    beyond.retain(|&place| !lock.contains(&book.room(place)));
    !beyond.is_empty() && beyond.iter().all(|&place| approached[book.room(place)])
}

/// The level with some rooms shut for good, and the memory at its start.
pub(super) fn shut(book: &Rulebook, rooms: &[usize]) -> (Rulebook, Vec<u64>) {
    let barred = bare(book).with_barriers(&[rooms.to_vec()]);
    let mut memory = barred.first_memory();
    if !rooms.is_empty() {
        set(&mut memory, book.bits);
    }
    (barred, memory)
}

/// The places of a walk to the far side of the lock in this room, which does not pass the lock.
pub(crate) fn way_around(book: &Rulebook, room: usize, work: &mut Work) -> Option<Vec<usize>> {
    let lock = book.locks().into_iter().find(|lock| lock.contains(&room))?;
    let (barred, memory) = shut(book, &lock);
    let mut longest = Vec::new();
    for side in book.around(&lock) {
        work.spend(book.copy_steps()).ok()?;
        let errand = errand_to(&barred, side);
        if let Ok(Some(walk)) = any_walk(&errand, errand.start(), &memory, work) {
            let places = shortest_walk(&errand, walk.places, &memory, 1);
            if places.len() >= longest.len() {
                longest = places;
            }
        }
    }
    (!longest.is_empty()).then_some(longest)
}
