//! Finds a walk after which a level can no longer be won.
//!
//! `ways_back` looks for a step that may be beyond repair. If there is none, only doors can lock, and
//! `doors` decides. Otherwise all states are searched, as sets by `symbolic` or one by one.

use alloc::vec::Vec;

use dungeon_level::Pos;
use dungeon_level::grid::room::RoomWord;

use super::explorer::Explorer;
use super::terrain::Terrain;
use super::ways_back::{self, Risk};
use super::{doors, symbolic};
use crate::game::mechanics::{Prospect, Traits};
use crate::game::rulebook::Rulebook;
use crate::game::variants::{bare, with_goals};
use crate::search::general::driver::any_walk;
use crate::search::queue::{self, Queue};
use crate::search::shorten::shortest_walk;
use crate::search::space::flood::{Doors, Flood};
use crate::search::space::graph::Graph;
use crate::search::space::levers::Latches;
use crate::search::space::walk::PlaceWalk;
use crate::search::space::walker::{Steps, Walker};
use crate::search::work::{OutOfWork, Work};

/// The steps of the work limit that keeping a step for later costs.
const OFFER_STEPS: usize = 40;

/// The places of a walk after which no walk wins. Its last step is the one that loses, unless the work
/// runs out before that step is found. The level must be winnable.
pub(crate) fn find(book: &Rulebook, work: &mut Work) -> Result<Option<Vec<usize>>, OutOfWork> {
    let book = &bare(book);
    Ok(lost_walk(book, work)?.map(|walk| up_to_the_loss(book, walk, work)))
}

/// The room in which the walk that [`find`] gives loses.
pub(super) fn losing_room(book: &Rulebook, work: &mut Work) -> Result<Option<Pos>, OutOfWork> {
    Ok(find(book, work)?.and_then(|walk| Some(book.pos(*walk.last()?))))
}

/// A shorter walk than one that [`find`] gave, which loses in the same room. There is none if the
/// shortest way to that room does no harm.
pub(crate) fn shorter(book: &Rulebook, places: &[usize], work: &mut Work) -> Option<Vec<usize>> {
    let book = &bare(book);
    let last = places[places.len() - 1];
    let way = shortest_walk(&errand_to(book, last), places.to_vec(), &book.first_memory(), 1);
    if way.len() >= places.len() || !loses(book, &way, work).ok()? {
        return None;
    }
    let way = up_to_the_loss(book, way, work);
    (way.last() == Some(&last)).then_some(way)
}

/// Drops the part of a lost walk that comes after the step that loses.
fn up_to_the_loss(book: &Rulebook, mut walk: Vec<usize>, work: &mut Work) -> Vec<usize> {
    // The first `wins` places leave a win, and the first `lost` do not. The losing step is
    // usually among the last, so the search goes back from there in growing strides.
    let mut wins = 1;
    let mut lost = walk.len();
    let mut stride = 1;
    while wins + 1 < lost {
        let count = wins.midpoint(lost).max(lost.saturating_sub(stride));
        let Ok(can_win) = can_win_after(book, &walk[..count], work) else { break };
        *if can_win { &mut wins } else { &mut lost } = count;
        stride = stride.saturating_mul(4);
    }
    // A walk does not stop in a teleport.
    walk.truncate(lost);
    walk.extend(book.at(walk[lost - 1]).teleport.filter(|_| walk[lost - 1] >= book.rooms.len()));
    walk
}

fn can_win_after(book: &Rulebook, places: &[usize], work: &mut Work) -> Result<bool, OutOfWork> {
    work.spend(book.copy_steps() + 4 * places.len())?;
    Ok(any_walk(book, places[places.len() - 1], &book.memory_after(places), work)?.is_some())
}

/// Any walk after which no walk wins.
fn lost_walk(book: &Rulebook, work: &mut Work) -> Result<Option<Vec<usize>>, OutOfWork> {
    let first_memory = book.first_memory();
    if book.is_won(book.start(), &first_memory) {
        return Ok(None);
    }
    let mut latches = Latches::steerable(book);
    let (latched, memory) = latches.apply(&first_memory);
    let graph = Graph::merged(&latched, book.start()).0.linked();
    let terrain =
        Terrain::new(&graph, &memory).filter(|_| only_doors_shut_ways(&latches, &latched));
    let Some(terrain) = &terrain else { return search_all(book, work) };
    let risk = work.lend(work.0 / 3, |work| ways_back::risk(terrain, &latches.bits, work)).ok();
    if risk == Some(Risk::None) {
        let Some(places) = through_doors(terrain, work)? else { return Ok(None) };
        let walk = PlaceWalk { places, circuits: Vec::new() };
        return Ok(Some(
            latches.realise(walk, &first_memory).expect("the latches are steerable").places,
        ));
    } else if risk.is_some() && !terrain.has_colours && latches.is_empty() {
        // The doors' search assumes a way back that a real walk may lack, so its walk must be tried.
        match work.lend(work.0 / 2, |work| through_doors(terrain, work)) {
            Ok(None) if risk == Some(Risk::NoTrap) => return Ok(None),
            Ok(Some(places)) if loses(book, &places, work)? => return Ok(Some(places)),
            _ => {}
        }
    }
    search_all(book, work)
}

/// A walk from a terrain's first node through the doors after which `doors` finds a lock. Where a step
/// has no way back, the walk may end before them.
fn through_doors(terrain: &Terrain<'_>, work: &mut Work) -> Result<Option<Vec<usize>>, OutOfWork> {
    let Terrain { graph, memory, .. } = *terrain;
    let Some(nodes) = doors::doors_to_a_lock(terrain, work)? else { return Ok(None) };
    let doors: Vec<usize> = nodes.iter().map(|&node| graph.nodes[node].place).collect();
    if terrain.has_colours {
        search_through(graph.book, memory, &doors, work).map(Some)
    } else {
        fetch_and_open(graph.book, graph.nodes[0].place, memory, &doors, work).map(Some)
    }
}

/// Decides any level. Sets of states are quickest for a small one. In a large one single states come to
/// most locks sooner, and are quicker where there are few, as in a long corridor.
fn search_all(book: &Rulebook, work: &mut Work) -> Result<Option<Vec<usize>>, OutOfWork> {
    work.lend(work.0 / 64, |work| symbolic::find_lock(book, work))
        .or_else(|OutOfWork| work.lend(work.0 / 8, |work| visit_states(book, work)))
        .or_else(|OutOfWork| symbolic::find_lock(book, work))
}

/// Visits states until a flood proves that one is lost, or until all are known.
///
/// Each door, ledge, item and lever is stepped on once before any is stepped on twice, and so on. So the
/// search soon comes to every part of the level, and does so with few items fetched and few levers pulled.
fn visit_states(book: &Rulebook, work: &mut Work) -> Result<Option<Vec<usize>>, OutOfWork> {
    let mut explorer = Explorer::at_start(book, work)?;
    let graph = Graph::merged(book, book.start()).0;
    let mut flood = Flood::new(&graph, Doors::KeepKeys);
    let mut offers = vec![0; graph.nodes.len()];
    let mut steps = Vec::new();
    let mut queue = Queue::default();
    // For each state, those that lead to it.
    let mut sources = vec![Vec::new()];
    let mut state = 0;
    'search: loop {
        for node in explorer.openings(state, work)? {
            work.spend(OFFER_STEPS)?;
            offers[node] += 1;
            queue.push(offers[node], steps.len());
            steps.push((state, node));
        }
        let known = explorer.states.len;
        while state < known || explorer.is_won[state] {
            let Some((_, step)) = queue.pop() else { break 'search };
            let (before, node) = steps[step];
            state = explorer.take(before, node, work)?;
            sources.resize(explorer.states.len, Vec::new());
            sources[state].push(before);
            flood.run(node, explorer.states.memory(state), None, work)?;
            if !flood.wins {
                return explorer.walk_to(state, work).map(Some);
            }
        }
    }
    let won = (0..sources.len()).filter(|&state| explorer.is_won[state]).collect();
    let can_win = queue::flood(sources.len(), won, &mut |state, reach| {
        sources[state].iter().copied().for_each(reach)
    });
    can_win
        .iter()
        .position(|&can_win| !can_win)
        .map(|lost| explorer.walk_to(lost, work))
        .transpose()
}

/// Whether every lever can be left either way, and no gate wants a key that a door can take.
fn only_doors_shut_ways(latches: &Latches<'_>, latched: &Rulebook) -> bool {
    let can_shut = |traits: Traits| !traits.toggles && traits.can_shut_a_way(&latched.item_kinds);
    !latched.mechanics().map(Traits::of).any(can_shut) && latches.are_all_switches_steerable()
}

/// A walk from a place through some doors, in a level without switches. It fetches only what locks
/// want, and only until it can open the next door. It ends where it cannot go on.
fn fetch_and_open(
    book: &Rulebook,
    from: usize,
    memory: &[u64],
    doors: &[usize],
    work: &mut Work,
) -> Result<Vec<usize>, OutOfWork> {
    let book = with_goals(book, &|_| false).never_ending();
    let mut walker = Walker::new(&book, from, memory);
    for &door in doors {
        while walker.place() != door {
            let is_next = |place, prospect: Prospect, _| {
                place == door || (prospect.gives && !prospect.spends)
            };
            if !walker.go(Steps::Any, &is_next, work)? {
                return Ok(walker.places);
            }
        }
    }
    Ok(walker.places)
}

/// A walk from the start through some doors, in a level with switches. It takes a search for each door.
fn search_through(
    book: &Rulebook,
    memory: &[u64],
    doors: &[usize],
    work: &mut Work,
) -> Result<Vec<usize>, OutOfWork> {
    let mut places = Vec::from([book.start()]);
    let mut memory = memory.to_vec();
    for &door in doors {
        work.spend(6 * book.copy_steps())?;
        let is_next = |mechanic| book.at(door).mechanics.contains(&mechanic);
        let errand = errand_to(book, door).rewritten(&|mechanic| {
            Some(if is_next(mechanic) { mechanic } else { mechanic.kept_shut(&memory) })
        });
        let walk = any_walk(&errand, places[places.len() - 1], &memory, work)?.ok_or(OutOfWork)?;
        for &place in &walk.places[1..] {
            book.enter(&book.at(place).mechanics, &mut memory);
            places.push(place);
        }
    }
    Ok(places)
}

/// The level in which one place is the only exit and nothing must be collected. The real exits are
/// walls in it, if they would win.
pub(super) fn errand_to(book: &Rulebook, place: usize) -> Rulebook {
    let mut errand = with_goals(book, &|_| false);
    let exit = if book.has_all_goals(&book.first_memory()) { RoomWord::WALL } else { 0 };
    for room in errand.rooms.iter_mut().filter(|room| RoomWord(**room).is_exit()) {
        *room = *room & !RoomWord::EXIT | exit;
    }
    errand.rooms[book.room(place)] |= RoomWord::EXIT;
    errand.options.has_exits = true;
    errand
}

/// Whether a walk does not win, and no walk wins after it.
fn loses(book: &Rulebook, places: &[usize], work: &mut Work) -> Result<bool, OutOfWork> {
    let mut memory = book.blank();
    let wins_on_the_way = places.iter().any(|&place| {
        book.enter(&book.at(place).mechanics, &mut memory);
        book.is_won(place, &memory)
    });
    Ok(!wins_on_the_way && !can_win_after(book, places, work)?)
}
