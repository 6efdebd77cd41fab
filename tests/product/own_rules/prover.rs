//! Recorded solutions, estimates, limits, and the run over many levels.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use dungeon::{BuiltInRules, Failure, Game, Layout, Loader, Moves, Prover, Rules, Search, Status};

/// Walks along a line to a goal, with `l` and `r`. A leap `R` takes 2 health.
#[derive(Clone, Copy)]
struct Line {
    goal: i32,
    may_leap: bool,
    is_led: bool,
}

fn line(goal: i32) -> Line {
    Line { goal, may_leap: false, is_led: false }
}

impl Game for Line {
    type State = i32;
    type Move = char;

    fn start(&self) -> i32 {
        0
    }

    fn moves(&self, &at: &i32) -> impl IntoIterator<Item = (char, i32, i32)> {
        assert!(self.goal != 13, "unlucky");
        [('l', at - 1, 0), ('r', at + 1, 0)].into_iter().chain(self.may_leap.then_some((
            'R',
            at + 3,
            -2,
        )))
    }

    fn is_won(&self, &at: &i32) -> bool {
        at == self.goal
    }

    fn estimate(&self, &at: &i32) -> Option<u32> {
        self.is_led.then(|| at.abs_diff(self.goal))
    }
}

fn file(name: &str, text: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.solutions"));
    fs::write(&path, text).unwrap();
    path
}

#[test]
fn a_replay_proves_only_what_it_shows() {
    let game = Line { may_leap: true, ..line(4) };
    let replay =
        |search: Search, moves: &str| search.replay(&game, &moves.chars().collect::<Vec<_>>());
    let leap = replay(Search::new(), "Rr").unwrap();
    assert_eq!((leap.min_hp(), leap.is_exact(), leap.are_fewest()), (3, false, false));
    assert!(replay(Search::new(), "rrrr").unwrap().is_exact());
    assert!(replay(Search::new(), "rrx").unwrap_err().to_string().starts_with("move 3 "));
    assert!(matches!(replay(Search::new(), "rr"), Err(Failure::WalkEndsEarly { .. })));
    assert!(matches!(replay(Search::new().max_hp(2), "Rr"), Err(Failure::WalkIsDeadly { .. })));
    assert_eq!(replay(Search::new().deny_soft_locks(), "rrrr"), Err(Failure::SoftLocksUnproven));
}

#[test]
fn an_estimate_decides_more_and_changes_no_answer() {
    let few = Search::new().max_states(150);
    let undecided = few.solve(&line(100)).unwrap_err().to_string();
    assert!(
        undecided.contains("not known whether") && !undecided.contains("min_hp"),
        "{undecided}"
    );
    let led = Line { is_led: true, ..line(100) };
    assert!(!few.solve(&led).unwrap().are_fewest());
    assert!(Search::new().fewest_moves().solve(&led).unwrap().are_fewest());
    // The estimate leads to the leaps, which are not the least health.
    let leaping = Search::new().solve(&Line { may_leap: true, ..led }).unwrap();
    assert_eq!((leaping.min_hp(), leaping.is_exact()), (1, true));
    assert!(!few.max_states(110).solve(&Line { may_leap: true, ..led }).unwrap().is_exact());
}

#[test]
fn a_search_stops_at_its_bytes() {
    for search in [Search::new(), Search::new().deny_soft_locks()] {
        let failure = search.max_memory(100_000).solve(&line(i32::MAX)).unwrap_err();
        assert!(
            matches!(
                failure,
                Failure::TooManyStates { max_memory: Some(100_000), states: 100..2000, .. }
            ),
            "{failure}"
        );
    }
}

#[test]
fn only_a_level_without_a_winning_line_is_searched_and_recorded() {
    let path =
        file("mended", "\u{feff}// Typed by hand.\r\nkept: l r rr\r\nbroken: rrr\r\ngone: l\r\n");
    let levels = [("kept", line(2)), ("broken", line(-2)), ("new: 1", line(1))];
    let searched = |prover: Prover<'_>| -> Vec<bool> {
        prover
            .solutions(&path)
            .prove(levels)
            .unwrap()
            .iter()
            .map(|level| level.outcome.states > 0)
            .collect()
    };
    assert_eq!(searched(Prover::new(Search::new())), [false, true, true]);
    assert_eq!(searched(Prover::new(Search::new()).record()), [false, true, true]);
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        "// Typed by hand.\nkept: l r rr\nbroken: ll\ngone: l\nnew: 1: r\n"
    );
    assert_eq!(searched(Prover::new(Search::new())), [false; 3]);
    assert_eq!(searched(Prover::new(Search::new().fewest_moves())), [true; 3]);
}

#[test]
fn a_run_tells_of_every_level() {
    let path = file("run", "far: rrxr");
    let told = Mutex::new(0);
    let levels =
        [("a", line(1)), ("far", line(99)), ("a", line(13)), ("none", line(0)), ("let", line(99))];
    let prover =
        Prover::new(Search::new().max_states(50)).solutions(&path).level("let", Search::new());
    let error = prover.on_progress(|_| *told.lock().unwrap() += 1).prove(levels).unwrap_err();
    let outcomes: Vec<_> =
        error.outcomes().iter().map(|level| (&*level.name, level.status)).collect();
    let [passed, failed] = [Status::Passed, Status::Failed];
    assert_eq!(
        outcomes,
        [
            ("a (1)", passed),
            ("far", Status::Undecided),
            ("a (2)", failed),
            ("none", failed),
            ("let", passed)
        ]
    );
    for words in [
        "breaks at `x`: move 3",
        "the walk is `rr`",
        "panicked: `unlucky`",
        "won before any move",
        "2 passed, 2 failed, 1 undecided",
    ] {
        assert!(error.to_string().contains(words), "{error}");
    }
    assert_eq!(*told.lock().unwrap(), 5);
}

#[test]
fn a_wrong_call_is_an_error() {
    let new = || Prover::new(Search::new());
    for (prover, words) in [
        (new().level("b", Search::new()), "no level is called `b`"),
        (new().record(), "no file to write"),
        (new().solutions(file("wrapped", "a: rr\nrr\n")), "wrapped.solutions:2"),
    ] {
        assert!(prover.prove([("a", line(1))]).unwrap_err().to_string().contains(words));
    }
    assert!(new().prove(Vec::<(&str, Line)>::new()).is_err());
}

#[test]
fn expect_hp_and_soft_locks_are_not_taken_from_a_replay() {
    let path = file("expected", ": Step(Right) Step(Right)");
    let prove = |options: &str| {
        let rules =
            format!(r#"map = "S^E\n...", legend = {{ '^' => -4 }}, moves = four_way, {options}"#);
        Loader::parse(&rules)?.prove(Prover::new(Search::new()).solutions(&path), BuiltInRules::new)
    };
    assert_eq!(prove("expect_hp = ..=5").unwrap()[0].outcome.states, 0);
    assert_eq!(prove("expect_hp = ..=4").unwrap()[0].win.min_hp(), 1);
    assert!(prove("expect_hp = 5").unwrap_err().to_string().contains("`min_hp` is 1"));
    assert!(prove("deny = [soft_locks]").unwrap()[0].outcome.states > 0);
}

#[test]
fn a_state_of_another_level_is_refused() {
    let rules = |cols: usize| {
        let mut layout = Layout::new(1, cols);
        (1..cols - 1).for_each(|col| _ = layout.item((0, col), "key", 1));
        BuiltInRules::new(layout.solve(Rules::new().moves(Moves::FourWay)).unwrap().as_level())
    };
    let (small, large) = (rules(3), rules(99));
    for (rules, state) in
        [(&small, large.enter(&large.start(), (0, 90)).unwrap().0), (&large, small.start())]
    {
        assert_eq!(rules.moves(&state).into_iter().count(), 0);
        assert!(
            !rules.is_won(&state)
                && rules.held(&state, "key") == 0
                && rules.enter(&state, (0, 1)).is_none()
        );
    }
}
