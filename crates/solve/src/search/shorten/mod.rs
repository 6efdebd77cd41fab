//! Makes a winning route short. The solvers seek only the least health, so their routes may wander.
//!
//! The starting health stays as it is, and a route is replaced only by one that wins from it in
//! fewer steps. So nothing here can change a verdict, and each search has a small allowance of its
//! own in place of the work limit. A *step* is a move that the player makes, which the start and a
//! teleport's jump are not.

mod a_star;
mod detours;

use alloc::vec::Vec;

use dungeon_blueprint::puzzle::Puzzle;
use dungeon_level::heapless::shortest::{self, Shortening};
use dungeon_level::{Route, Way};

use self::a_star::StepGraph;
use crate::game::mechanics::Traits;
use crate::game::memory::clear;
use crate::game::rulebook::{Outset, Rulebook};
use crate::game::variants::pruned;
use crate::search::answer::Answer;
use crate::search::space::walk::{PlaceWalk, ScoredWalk};
use crate::search::work::Work;

/// A longer route repeats a circuit many times, and stays as it is.
const MOST_STEPS: u64 = 20_000;
/// The arcs that the exact search may follow, and the one that forgets monsters and potions.
const EXACT_ARCS: u64 = 40_000;
const ROUGH_ARCS: u64 = 20_000;
/// The steps that cutting detours may play.
const CUTTING_STEPS: u64 = 300_000;

/// The answer with a route that is as short as a modest search can make it.
pub fn shortened(puzzle: &Puzzle, mut answer: Answer) -> Answer {
    // The solver for campaigns shortens its routes itself, level by level.
    if puzzle.is_campaign() {
        return answer;
    } else if puzzle.is_plain() {
        let moves = puzzle.options.moves;
        if !moves.can_return() && !puzzle.grid().has_several_exits() {
            return answer;
        }
        let mut shorter = [0; shortest::MOST];
        if let Some(needs) = &answer.needs {
            match shortest::search(puzzle.grid(), moves, needs, &answer.moves, &mut shorter) {
                Shortening::AlreadyShortest => return answer,
                Shortening::Shorter(steps) => {
                    return Answer { moves: shorter[..steps].into(), ..answer };
                }
                Shortening::TooLarge => {}
            }
        }
    }
    let book = pruned(&Rulebook::of(puzzle).simplified());
    // Where only the steps take health, the least health is the fewest steps.
    let is_harmless = || {
        book.effects.iter().all(|&effect| effect == 0)
            && book.mechanics().all(|mechanic| !Traits::of(mechanic).is_about_health)
    };
    if book.options.step_cost > 0 && answer.at_least == answer.min_hp && is_harmless() {
        return answer;
    }
    let from = book.outset(None);
    let hp = from.entered(answer.min_hp.into());
    let mut route = answer.level(puzzle).route();
    route.next();
    answer.moves = shorter_moves(&from, hp, route).unwrap_or(answer.moves);
    answer
}

/// The stored form of a shorter route than the `rest` that wins from a place that has been entered.
pub(crate) fn shorter_moves(from: &Outset<'_>, hp: i64, rest: Route<'_>) -> Option<Vec<u8>> {
    let Outset { book, place, ref memory, .. } = *from;
    if rest.steps() > MOST_STEPS {
        return None;
    }
    let mut places = vec![place];
    for step in rest {
        let room = step.at.0 * book.cols + step.at.1;
        let is_sent_on = matches!(step.way, Way::Step(_)) && book.at(room).teleport.is_some();
        places.push(if is_sent_on { room + book.rooms.len() } else { room });
    }
    let known = steps_of(book, &places);
    let places = shortest_walk(book, places, memory, hp);
    if steps_of(book, &places) == known {
        return None;
    }
    Some(ScoredWalk::new(book, PlaceWalk { places, circuits: Vec::new() }, memory)?.moves(hp))
}

/// Shortens a walk that wins from this memory and health in its first place.
pub(crate) fn shortest_walk(
    book: &Rulebook,
    mut places: Vec<usize>,
    memory: &[u64],
    hp: i64,
) -> Vec<usize> {
    if let Some(mut graph) = StepGraph::new(book, places[0]) {
        let known = steps_of(book, &places);
        let all_bits = vec![u64::MAX; memory.len()];
        if let Ok(shortest) = graph.search(memory, hp, known, &all_bits, &mut Work(EXACT_ARCS)) {
            return shortest.unwrap_or(places);
        }
        let mut told_apart = all_bits.clone();
        for traits in book.mechanics().map(Traits::of).filter(|traits| traits.is_about_health) {
            traits.bit.into_iter().for_each(|bit| clear(&mut told_apart, bit));
        }
        if told_apart != all_bits
            && let Ok(Some(shorter)) =
                graph.search(memory, hp, known, &told_apart, &mut Work(ROUGH_ARCS))
        {
            places = shorter;
        }
    }
    let from = book.outset(Some((places[0], memory)));
    let work = &mut Work(CUTTING_STEPS);
    while let Some(shorter) = detours::cut(from.clone(), hp, &places, work) {
        places = shorter;
    }
    places
}

fn steps_of(book: &Rulebook, places: &[usize]) -> usize {
    places[..places.len() - 1].iter().filter(|&&place| place < book.rooms.len()).count()
}
