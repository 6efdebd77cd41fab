//! `Search` against a brute force over states and health, and at its limits.

use std::cell::Cell;
use std::collections::HashSet;

use dungeon::{Failure, Game, Search};

use crate::random::Random;
use crate::solvers::rounds;

/// For each state its moves, as where they lead and what they add. A move is its index.
#[derive(Debug)]
struct Graph {
    moves: Vec<Vec<(usize, i32)>>,
    wins: Vec<bool>,
}

impl Game for Graph {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, &state: &usize) -> impl IntoIterator<Item = (usize, usize, i32)> {
        assert!(!self.wins[state]);
        self.moves[state].iter().enumerate().map(|(index, &(to, change))| (index, to, change))
    }

    fn is_won(&self, &state: &usize) -> bool {
        self.wins[state]
    }
}

impl Graph {
    fn random(random: &mut Random) -> Self {
        let states = 1 + random.below(14);
        let changes = [0..=0, -6..=0, -6..=2, -9..=6][random.below(4)].clone();
        let mut moves = vec![Vec::new(); states];
        for (from, own) in moves.iter_mut().enumerate() {
            for _ in 0..random.below(3) + usize::from(random.percent(85)) {
                let to = if random.percent(60) {
                    (from + 1 + random.below(2)) % states
                } else {
                    random.below(states)
                };
                own.push((to, random.within(changes.clone())));
            }
        }
        Self {
            moves,
            wins: (0..states).map(|state| state + 1 == states || random.percent(4)).collect(),
        }
    }

    /// For each count of moves, the pairs of a state and a health that are first reached with it.
    /// Without `hp` health is ignored.
    fn layers(&self, from: usize, hp: Option<i32>, cap: i32) -> Vec<Vec<(usize, i32)>> {
        let mut seen = HashSet::from([(from, hp.unwrap_or(1))]);
        let mut layers = vec![Vec::from_iter(seen.clone())];
        while let Some(last) = layers.last().filter(|last| !last.is_empty()) {
            let mut next = Vec::new();
            for &(state, now) in last.iter().filter(|own| !self.wins[own.0]) {
                let after =
                    |&(to, change): &(usize, i32)| (to, hp.map_or(1, |_| (now + change).min(cap)));
                next.extend(
                    self.moves[state]
                        .iter()
                        .map(after)
                        .filter(|own| own.1 > 0 && seen.insert(*own)),
                );
            }
            layers.push(next);
        }
        layers
    }

    fn fewest_moves(&self, from: usize, hp: Option<i32>, cap: i32) -> Option<usize> {
        self.layers(from, hp, cap).iter().position(|layer| layer.iter().any(|own| self.wins[own.0]))
    }

    /// The state after some moves, if they are survived.
    fn after(&self, moves: &[usize], mut hp: i32, cap: i32) -> Option<usize> {
        moves.iter().try_fold(0, |state, &index| {
            let (to, change) = self.moves[state][index];
            hp = (hp + change).min(cap);
            (hp > 0 && !self.wins[state]).then_some(to)
        })
    }
}

#[test]
fn random_graphs_get_the_brute_forces_answer() {
    let random = &mut Random(51);
    let mut outcomes = [0; 5];
    for _ in 0..rounds(6000) {
        let graph = Graph::random(random);
        // No walk without a circle loses as much as the higher cap.
        let cap = [150, random.within(1..=12)][random.below(2)];
        let denies = random.percent(40);
        let max_states = if random.percent(25) { 1 + random.below(12) } else { 100_000 };
        let mut search = Search::new().max_states(max_states);
        search = if cap < 150 { search.max_hp(cap as u32) } else { search };
        search = if denies { search.deny_soft_locks() } else { search };

        let healths: Vec<i32> = (1..=cap).collect();
        let min_hp = healths
            .get(healths.partition_point(|&hp| graph.fewest_moves(0, Some(hp), cap).is_none()))
            .copied();
        let is_lost = |state: usize| graph.fewest_moves(state, None, cap).is_none();
        let layers = graph.layers(0, None, cap);
        let lock = layers
            .iter()
            .position(|layer| layer.iter().any(|own| is_lost(own.0)))
            .filter(|_| denies);
        let (outcome, is_right) = match search.solve(&graph) {
            Ok(win) => {
                let hp = win.min_hp() as i32;
                let is_free = graph.moves.iter().flatten().all(|own| own.1 == 0);
                let wins = graph.after(win.moves(), hp, cap).is_some_and(|end| graph.wins[end]);
                let is_short =
                    !is_free || Some(win.moves().len()) == graph.fewest_moves(0, None, cap);
                (
                    0,
                    Some(hp) == min_hp
                        && lock.is_none()
                        && wins
                        && is_short
                        && win.moves().len() <= max_states,
                )
            }
            Err(Failure::NoWay { states, .. }) => {
                (1, is_lost(0) && states == layers.concat().len())
            }
            Err(Failure::MaxHpTooLow { .. }) => (2, !is_lost(0) && min_hp.is_none()),
            Err(Failure::SoftLock { moves, .. }) => (
                3,
                min_hp.is_some()
                    && Some(moves.len()) == lock
                    && graph.after(&moves, 1000, 1000).is_some_and(is_lost),
            ),
            Err(Failure::TooManyStates { at_least, at_most, .. }) => {
                let is_bounded = min_hp.map_or(at_most.is_none(), |hp| {
                    (at_least..=at_most.unwrap_or(u32::MAX)).contains(&(hp as u32))
                });
                (
                    4,
                    is_bounded
                        && max_states < 100
                        && (layers.concat().len() > max_states || at_most == Some(at_least)),
                )
            }
            Err(other) => panic!("{other}"),
        };
        assert!(is_right, "{:?} for {search:?} on {graph:?}", search.solve(&graph));
        outcomes[outcome] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > rounds(100)), "{outcomes:?}");
}

/// A game on whole numbers that begins at 0. A move is the number that it leads to.
struct Counting<F>(F, Option<i64>);

impl<F: Fn(i64) -> I, I: IntoIterator<Item = (i64, i32)>> Game for Counting<F> {
    type State = i64;
    type Move = i64;

    fn start(&self) -> i64 {
        0
    }

    fn moves(&self, &state: &i64) -> impl IntoIterator<Item = (i64, i64, i32)> {
        self.0(state).into_iter().map(|(to, change)| (to, to, change))
    }

    fn is_won(&self, &state: &i64) -> bool {
        Some(state) == self.1
    }
}

#[test]
fn a_game_without_end_is_an_error_with_its_bounds() {
    let search = Search::new().max_states(1000);
    let bounds = |failure| match failure {
        Failure::<i64>::TooManyStates { at_least, at_most, .. } => (at_least, at_most),
        other => panic!("{other}"),
    };
    assert_eq!(bounds(search.solve(&Counting(|at| [(at + 1, 0)], None)).unwrap_err()), (1, None));
    assert_eq!(
        bounds(search.solve(&Counting(|at| [(at + 1, -2)], None)).unwrap_err()),
        (1999, None)
    );
    assert_eq!(
        bounds(search.solve(&Counting(|at| [(at + 1, 0), (-1, -7)], Some(-1))).unwrap_err()),
        (1, Some(8))
    );
    for change in [0, -1] {
        assert_eq!(
            bounds(search.solve(&Counting(|_| std::iter::repeat((0, change)), None)).unwrap_err()),
            (1, None)
        );
    }
}

#[test]
fn a_search_that_stops_names_what_stopped_it() {
    let search = Search::new().max_states(1000);
    let falling = Counting(|at| [(at + 1, -2)], None);
    let restless = Counting(|_| std::iter::repeat((0, 0)), None);
    let abyss = Counting(|at| [(at + 1, i32::MIN)], Some(3));
    for (failure, words) in [
        (search.solve(&falling), "keep less in the game's `State`"),
        (search.max_hp(5).solve(&falling), "no route can be survived with a `max_hp` of 5"),
        (search.solve(&restless), "it saw only 1 state, but"),
        (search.solve(&abyss), "more health than the 4294967295"),
    ] {
        let message = failure.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn an_endless_game_is_decided_as_soon_as_it_can_be() {
    for change in [0, -1] {
        let calls = Cell::new(0);
        let line = |at| {
            calls.set(calls.get() + 1);
            [(at - 1, change), (at + 1, change)]
        };
        let win = Search::new().solve(&Counting(line, Some(50))).unwrap();
        assert_eq!((win.min_hp() as i32, win.moves().len()), (1 - 50 * change, 50));
        assert!(calls.get() < 600, "{calls:?}");
    }
}

#[test]
fn a_circle_that_gains_is_not_followed_trip_by_trip_and_its_route_is_bounded() {
    let pump = |toll: i32| {
        Counting(move |at| if at == 0 { vec![(1, -2), (2, -toll)] } else { vec![(0, 3)] }, Some(2))
    };
    let win = Search::new().solve(&pump(100_000)).unwrap();
    assert_eq!((win.min_hp(), win.moves().len()), (3, 2 * 99_998 + 1));
    let too_long = Search::new().max_states(1000).solve(&pump(i32::MAX)).unwrap_err();
    assert!(
        matches!(too_long, Failure::TooManyStates { at_least: 3, at_most: Some(3), .. }),
        "{too_long}"
    );
    assert!(matches!(
        Search::new().max_hp(100).solve(&pump(100)),
        Err(Failure::MaxHpTooLow { .. })
    ));
}

#[test]
fn a_game_whose_moves_change_is_refused() {
    let calls = Cell::new(0);
    let fickle = Counting(|_| [(calls.replace(calls.get() + 1) + 1, 0)], Some(1));
    assert_eq!(Search::new().solve(&fickle), Err(Failure::Unrepeatable));
}

/// The player can rest 1000 times and jump into a pit, or take a walk.
#[test]
fn a_short_walk_is_found_before_a_long_rest_is_taken() {
    let moves = vec![vec![(0, 1), (1, -1000), (2, 0)], vec![], vec![(1, 0)]];
    let win = Search::new().solve(&Graph { moves, wins: vec![false, true, false] }).unwrap();
    assert_eq!((win.min_hp(), win.moves()), (1, &[2, 0][..]));
}

/// A graph with an estimate that is no help.
struct Guessing<'a>(&'a Graph, bool);

impl Game for Guessing<'_> {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, state: &usize) -> impl IntoIterator<Item = (usize, usize, i32)> {
        self.0.moves(state)
    }

    fn is_won(&self, state: &usize) -> bool {
        self.0.is_won(state)
    }

    fn estimate(&self, &state: &usize) -> Option<u32> {
        self.1.then_some(state as u32 * 7 % 5)
    }
}

impl Graph {
    /// The most that a winning walk keeps above 1. It tries each floor for health in turn.
    fn margin(&self, start_hp: i32, cap: i32) -> Option<i32> {
        let stays_above = |floor: i32| {
            let mut seen = HashSet::from([(0, start_hp)]);
            let mut open = vec![(0, start_hp)];
            while let Some((state, hp)) = open.pop() {
                if self.wins[state] {
                    return true;
                }
                let next = self.moves[state].iter().map(|&(to, change)| (to, cap.min(hp + change)));
                open.extend(next.filter(|&next| next.1 > floor && seen.insert(next)));
            }
            false
        };
        (0..start_hp).take_while(|&floor| stays_above(floor)).last()
    }

    /// The least health on a walk that wins.
    fn lowest(&self, moves: &[usize], mut hp: i32, cap: i32) -> i32 {
        let mut lowest = hp;
        let mut state = 0;
        for &index in moves {
            let (to, change) = self.moves[state][index];
            state = to;
            hp = cap.min(hp + change);
            lowest = lowest.min(hp);
        }
        assert!(self.wins[state]);
        lowest
    }
}

#[test]
fn random_graphs_get_the_brute_forces_margin() {
    let random = &mut Random(52);
    let [mut exact, mut cut_by_cap, mut bounded, mut too_low, mut unexpected] = [0; 5];
    for _ in 0..rounds(5000) {
        let mut graph = Graph::random(random);
        // An early potion is what makes the cap matter.
        graph.moves[0].iter_mut().for_each(|first| first.1 = random.within(-1..=8));
        let cap = random.within(4..=20);
        let start_hp = cap - random.within(0..=3);
        let max_states = if random.percent(35) { 2 + random.below(10) } else { 100_000 };
        let least = random.within(-6..=6).max(0);
        let expected = least..=least + random.within(0..=30);
        let search = Search::new()
            .max_states(max_states)
            .max_hp(cap as u32)
            .start_hp(start_hp as u32)
            .expect_margin(least as u32..=*expected.end() as u32);
        let margin = graph.margin(start_hp, cap);
        let case = format!("{search:?} on {graph:?}");
        match search.solve(&Guessing(&graph, random.percent(40))) {
            Ok(win) => {
                let margin = margin.expect(&case);
                let bounds = win.margin().unwrap();
                let kept = graph.lowest(win.moves(), start_hp, cap) - 1;
                assert!(bounds.contains(&(margin as u32)) && expected.contains(&margin), "{case}");
                assert_eq!(kept as u32, *bounds.start(), "{case}");
                let min_hp = (1..=cap).find(|&hp| graph.margin(hp, cap).is_some()).unwrap() as u32;
                assert!(win.min_hp() == min_hp || !win.is_exact() && win.min_hp() > min_hp);
                if bounds.start() == bounds.end() {
                    exact += 1;
                    cut_by_cap += usize::from(margin < start_hp - min_hp as i32);
                } else {
                    assert!(max_states < 100, "{case}");
                    bounded += 1;
                }
            }
            Err(Failure::UnexpectedMargin { margin: bounds, is_refuted, .. }) => {
                let margin = margin.expect(&case);
                assert!(bounds.unwrap().contains(&(margin as u32)), "{case}");
                assert!(if is_refuted { !expected.contains(&margin) } else { max_states < 100 });
                unexpected += 1;
            }
            Err(Failure::TooManyStates { .. }) => assert!(max_states < 100, "{case}"),
            Err(failure) => {
                assert_eq!(margin, None, "{case}");
                too_low += usize::from(matches!(failure, Failure::StartHpTooLow { .. }));
            }
        }
    }
    let counts = [exact, cut_by_cap, bounded, too_low, unexpected];
    assert!(counts.iter().all(|&count| count > rounds(10)), "{counts:?}");
}

/// A fan of a hundred paths. All but the last seem nearer to a win, and have no end. The last wins after
/// 50 moves. Beside them grows an endless tree.
struct Decoys;

impl Game for Decoys {
    /// The path, or 0 for the tree, and the place on it.
    type State = (u8, u64);
    type Move = (u8, u64);

    fn start(&self) -> (u8, u64) {
        (0, 0)
    }

    fn moves(&self, &state: &(u8, u64)) -> impl IntoIterator<Item = ((u8, u64), (u8, u64), i32)> {
        let next = match state {
            (0, 0) => (0..=100).map(|path| (path, 1)).collect(),
            (0, node) => vec![(0, node.wrapping_mul(2)), (0, node.wrapping_mul(2) | 1)],
            (path, place) => vec![(path, place + 1)],
        };
        next.into_iter().map(|to| (to, to, 0))
    }

    fn is_won(&self, &state: &(u8, u64)) -> bool {
        state == (100, 50)
    }

    fn estimate(&self, &(path, _): &(u8, u64)) -> Option<u32> {
        Some(if path == 0 { 9 } else { u32::from(path / 100) })
    }
}

#[test]
fn a_beam_widens_until_it_wins_what_no_other_pass_does() {
    let search = Search::new().max_states(25_000);
    assert_eq!(search.solve(&Decoys).unwrap().moves().len(), 50);
    assert!(matches!(search.fewest_moves().solve(&Decoys), Err(Failure::TooManyStates { .. })));
}

#[test]
fn an_estimate_is_the_first_advice_where_it_could_help() {
    let search = Search::new().max_states(100);
    let endless = Counting(|at| [(at + 1, 0)], None);
    let advises = |message: String| message.contains("won; give the game an `estimate`");
    assert!(advises(search.solve(&endless).unwrap_err().to_string()));
    assert!(!advises(search.fewest_moves().solve(&endless).unwrap_err().to_string()));
    assert!(!advises(search.solve(&Decoys).unwrap_err().to_string()));
}

/// An endless game whose state is a count and some cargo.
struct Laden<T>(T);

impl<T: Clone + Eq + std::hash::Hash> Game for Laden<T> {
    type State = (u32, T);
    type Move = ();

    fn start(&self) -> (u32, T) {
        (0, self.0.clone())
    }

    fn moves(&self, state: &(u32, T)) -> impl IntoIterator<Item = ((), (u32, T), i32)> {
        [((), (state.0 + 1, state.1.clone()), 0)]
    }

    fn is_won(&self, _: &(u32, T)) -> bool {
        false
    }
}

#[test]
fn what_a_state_has_on_the_heap_counts_against_the_memory() {
    let search = Search::new().max_memory(200_000);
    for (failure, bytes) in [
        (search.solve(&Laden(vec![0_u8; 1000])), 1000),
        (search.solve(&Laden(vec![std::cmp::Ordering::Less; 1000])), 1000),
        (search.solve(&Laden(vec![None::<bool>; 1000])), 1000),
        (search.solve(&Laden(vec![vec![0_u8; 8]; 20])), 20 * (24 + 32)),
        (search.deny_soft_locks().solve(&Laden("x".repeat(1000))), 1000),
    ] {
        let Err(Failure::TooManyStates { max_memory: Some(_), states, .. }) = failure else {
            panic!("{failure:?}")
        };
        assert!((100_000..200_000).contains(&(states * bytes)), "{states} of {bytes} bytes");
    }
}

#[test]
fn the_built_in_rules_keep_the_cap_of_their_level() {
    use dungeon::{BuiltInRules, Prover, Rules, solve_rows};

    // The cap cuts the potion, so the last room leaves 4 health and not 13.
    let level = solve_rows(&[[0, 9, -6]], Rules::new().max_hp(10)).unwrap();
    let game = BuiltInRules::new(level.as_level());
    let search = Search::new().start_hp(10);
    let win = search.solve(&game).unwrap();
    assert_eq!(win.margin(), Some(3..=3));
    assert_eq!(*search.replay(&game, win.moves()).unwrap().margin().unwrap().start(), 3);
    assert_eq!(search.max_hp(8).solve(&game).unwrap().margin(), Some(1..=1));
    assert!(Prover::new(search.expect_margin(9..=9)).prove([("hall", game)]).is_err());
}
