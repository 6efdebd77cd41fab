//! The best walk of a plain four-way level with a few one-time potions, by dynamic programming over
//! the sets of potions that have been drunk.
//!
//! A *stop* is the start or a potion. A walk only adds to its set of stops, so the table is filled
//! from the larger sets down. Within one set the player crosses empty potions, which only costs
//! health, so Dijkstra's order holds. The time does not depend on the effects or on the cap, so a
//! level with few potions gets an answer even where the best-first search is slow.

use alloc::vec::Vec;

use dungeon_level::grid::room::need_before;

use crate::game::rulebook::Rulebook;
use crate::search::queue::settle;
use crate::search::space::walk::PlaceWalk;
use crate::search::space::walker::{Steps, Walker};
use crate::search::work::{OutOfWork, Work};

const MOST_POTIONS: usize = 16;
/// The steps of the work limit that one room costs, for each stop.
const ROOM_STEPS: usize = 45;
/// An entry of the table is the need on leaving a stop times this, plus the stop to head for. That is
/// the potion to drink next, or else a stop of the set from which the player goes to an exit.
const CHOICES: i64 = 32;
/// The damage of a way that does not exist. It is above every health.
const FAR: i64 = 1 << 40;

/// The steps of the work limit that [`best_walk`] takes, if the potions are few enough for it.
pub(super) fn cost(book: &Rulebook) -> Option<usize> {
    let count = book.mechanics().count();
    (count <= MOST_POTIONS)
        .then(|| ((count * count) << count) + ROOM_STEPS * (count + 1) * book.rooms.len())
}

/// The winning walk that needs the least health, if there is one.
pub(super) fn best_walk(book: &Rulebook, work: &mut Work) -> Result<Option<PlaceWalk>, OutOfWork> {
    work.spend(cost(book).ok_or(OutOfWork)?)?;
    let exits: Vec<usize> = (0..book.rooms.len()).filter(|&room| book.is_exit(room)).collect();
    let potions = (0..book.rooms.len())
        .filter(|&room| book.index[room] != 0 && room != book.start() && !book.is_exit(room));
    let stops: Vec<usize> = [book.start()].into_iter().chain(potions).collect();
    let gains: Vec<i64> =
        stops.iter().map(|&stop| book.arrive(None, stop, &mut book.blank())).collect();
    // For each stop, the damage on the way to each other stop, and its nearest exit with that damage.
    let mut legs = Vec::new();
    let mut endings = Vec::new();
    for &stop in &stops {
        let damage = least_damage(book, stop);
        legs.push(stops.iter().map(|&other| damage[other]).collect::<Vec<i64>>());
        endings.push(exits.iter().map(|&exit| (damage[exit], exit)).min().unwrap_or((FAR, 0)));
    }

    // Every set holds the start, which is stop 0. So the sets are odd, and `set / 2` numbers them.
    let lost = (i64::from(book.options.max_hp) + 1) * CHOICES;
    let mut table = vec![[lost; MOST_POTIONS + 1]; 1 << (stops.len() - 1)];
    for set in (1..1_usize << stops.len()).step_by(2).rev() {
        let (drunk, full): (Vec<usize>, Vec<usize>) =
            (0..stops.len()).partition(|stop| set >> stop & 1 == 1);
        let mut entries = [lost; MOST_POTIONS + 1];
        for &from in &drunk {
            entries[from] = (endings[from].0 + 1) * CHOICES + from as i64;
        }
        for to in full {
            let after = table[(set | 1 << to) / 2][to];
            if after < lost {
                let need = need_before(gains[to], after / CHOICES);
                for &from in &drunk {
                    entries[from] =
                        entries[from].min((legs[from][to] + need) * CHOICES + to as i64);
                }
            }
        }
        settle(&mut entries, lost, &|to, relax| {
            drunk.iter().for_each(|&from| relax(from, legs[from][to] * CHOICES));
        });
        table[set / 2] = entries;
    }
    if table[0][0] >= lost {
        return Ok(None);
    }

    // The walker takes the way of least damage to each next potion, and at last to an exit.
    let mut walker = Walker::new(book, book.start(), &book.first_memory());
    let mut set = 1;
    let mut stop = 0;
    while !book.is_exit(walker.place()) {
        stop = (table[set / 2][stop] % CHOICES) as usize;
        let goal = if set >> stop & 1 == 1 { endings[stop].1 } else { stops[stop] };
        let has_arrived = walker.go(Steps::Any, &|place, _, _| place == goal, work)?;
        assert!(has_arrived, "the table holds only ways that exist");
        set |= 1 << stop;
    }
    Ok(Some(PlaceWalk { places: walker.places, circuits: Vec::new() }))
}

/// For each room, the least damage on a way from one room into it that crosses no potion and no exit.
fn least_damage(book: &Rulebook, from: usize) -> Vec<i64> {
    let mut damage = vec![FAR; book.rooms.len()];
    damage[from] = 0;
    settle(&mut damage, FAR, &|room, relax| {
        if room == from || (book.index[room] == 0 && !book.is_exit(room)) {
            book.onward(room, &mut [0; 9]).iter().for_each(|&to| relax(to, -book.effect(to)));
        }
    });
    damage
}
