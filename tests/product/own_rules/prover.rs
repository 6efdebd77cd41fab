//! Recorded solutions, estimates, limits, and the run over many levels.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use dungeon::{
    BuiltInRules, Failure, Game, Layout, Loader, MemoryFiles, Moves, Prover, Rules, Search, Status,
};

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

/// A game in real time: a ball rolls as it is pushed, and a hard push hurts. Its state is no `Eq`.
struct Ball;

impl dungeon::Replay for Ball {
    type State = f32;
    type Move = f32;

    fn start(&self) -> f32 {
        0.0
    }

    fn step(&self, at: &mut f32, &push: &f32) -> Option<i32> {
        *at += push;
        (*at >= 0.0).then_some(if push > 1.0 { -3 } else { 1 })
    }

    fn is_won(&self, &at: &f32) -> bool {
        at > 3.0
    }
}

#[test]
fn a_step_function_is_enough_for_a_replay() {
    let input = [0.5, 0.5, 2.5, -9.0];
    let win = Search::new().play(&Ball, &input).unwrap();
    assert_eq!((win.min_hp(), win.moves(), win.margin()), (2, &input[..3], None));
    let margin = |search: Search| search.play(&Ball, &input).map(|win| win.margin().unwrap());
    assert_eq!(margin(Search::new().start_hp(5)), Ok(3..=4));
    assert_eq!(margin(Search::new().start_hp(5).max_hp(5)), Ok(1..=4));
    for (result, words) in [
        (Search::new().play(&Ball, &[0.5, -1.0, 9.0]), "move 2 of the walk is not allowed"),
        (Search::new().play(&Ball, &input[..2]), "ends after 2 moves"),
        (Search::new().start_hp(1).play(&Ball, &input), "a `start_hp` of 1"),
        (Search::new().max_hp(3).play(&Ball, &input), "a `max_hp` of 3"),
        (Search::new().expect_margin(0..=9).play(&Ball, &input), "add `start_hp`"),
        (Search::new().start_hp(5).expect_margin(3..=3).play(&Ball, &input), "from 3 to 4"),
    ] {
        assert!(result.as_ref().unwrap_err().to_string().contains(words), "{result:?}");
    }
}

#[test]
fn every_name_is_recorded_so_that_it_is_found_again() {
    let path = file("names", "");
    let names = ["\u{feff}a", "// b", "two\nlines", "c", "c ", "d: e", "\"f\"", "", "g\r"];
    let levels = || names.into_iter().zip(1..).map(|(name, goal)| (name, line(goal)));
    let prover = || Prover::new(Search::new()).solutions(&path).record();
    prover().prove(levels()).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    assert!(prover().prove(levels()).unwrap().iter().all(|level| level.outcome.states == 0));
    assert_eq!((text.lines().count(), &fs::read_to_string(&path).unwrap()), (names.len(), &text));
}

#[test]
fn a_walk_from_elsewhere_is_recorded_if_it_wins() {
    let path = file("elsewhere", "Far: rr\n");
    let prove = |prover: Prover<'_>| prover.solutions(&path).record().prove([("far", line(60))]);
    let small = || Prover::new(Search::new().max_states(9));
    let error = prove(small()).unwrap_err().to_string();
    assert!(error.contains("a line for `Far`, which is no level"), "{error}");
    let error = prove(small().solution("far", "rx")).unwrap_err().to_string();
    assert!(error.contains("breaks at `x`"), "{error}");
    assert!(prove(small().solution("near", "r")).unwrap_err().to_string().contains("no level is"));
    prove(small().solution("far", &"r\n".repeat(60))).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), format!("Far: rr\nfar: {}\n", "r".repeat(60)));
}

#[test]
fn moves_that_cannot_be_read_back_are_not_recorded() {
    /// Its one move is a space, which a line cannot hold.
    struct Wait;
    impl Game for Wait {
        type State = bool;
        type Move = char;
        fn start(&self) -> bool {
            false
        }
        fn moves(&self, _: &bool) -> impl IntoIterator<Item = (char, bool, i32)> {
            [(' ', true, 0)]
        }
        fn is_won(&self, &has_waited: &bool) -> bool {
            has_waited
        }
    }
    let path = file("space", "");
    let error = Prover::new(Search::new()).solutions(&path).record().prove([("a", Wait)]);
    assert!(error.unwrap_err().to_string().contains("give the game a `notation`"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "");
}

#[test]
fn levels_of_one_name_are_called_from_the_rules_file_and_old_lines_are_found() {
    let prove = |folder: &str, prover: Prover<'_>| {
        let rules = r#"files = ["1.txt", "a/1.txt"], moves = four_way"#;
        let files = MemoryFiles::new()
            .with(format!("{folder}x.dungeon"), rules)
            .with(format!("{folder}1.txt"), "SE")
            .with(format!("{folder}a/1.txt"), "ES");
        let loader = Loader::new().with_files(files).with_rules_file(format!("{folder}x.dungeon"));
        let proven = loader.unwrap().prove(prover, BuiltInRules::new).unwrap();
        let names: Vec<_> = proven.iter().map(|level| &*level.outcome.name).collect();
        assert_eq!(names, ["1.txt", "a/1.txt"]);
        proven.iter().map(|level| level.outcome.states > 0).collect::<Vec<_>>()
    };
    let prover = |path: &PathBuf| Prover::new(Search::new()).solutions(path);
    let path = file("folders", "");
    assert_eq!(prove("game/", prover(&path).record()), [true; 2]);
    assert_eq!(prove("", prover(&path)), [false; 2]);
    // Earlier versions wrote the path as the loader was given it.
    for stored in ["game/", "/home/ann/game/", "./", "a/"] {
        let path =
            file("stored", &format!("{stored}1.txt: Step(Right)\n{stored}a/1.txt: Step(Left)\n"));
        for folder in ["", "game/", "./game/"] {
            assert_eq!(prove(folder, prover(&path)), [false; 2], "{stored} in {folder}");
        }
    }
    let searching = prover(&path).level("game/a/1.txt", Search::new().fewest_moves());
    assert_eq!(prove("game/", searching), [false, true]);
}

#[test]
fn a_recorded_walk_through_a_room_in_doubt_gives_way_to_one_around_it() {
    let through = ": Step(Right) Step(Right)\n";
    let path = file("doubt", through);
    let rules = r#"map = "SGE\n...", moves = four_way, legend = { 'G' => gate("gem", all) }"#;
    let prover = Prover::new(Search::new()).solutions(&path).record();
    let win = Loader::parse(rules).unwrap().prove(prover, BuiltInRules::new).unwrap().remove(0).win;
    assert_eq!((win.moves().len(), win.rooms().contains(&(0, 1))), (4, false));
    assert_ne!(fs::read_to_string(&path).unwrap(), through);
}

#[test]
fn a_recorded_walk_is_enough_only_if_it_keeps_the_expected_margin() {
    let path = file("margin", "a: Rr");
    let prove = |search: Search| {
        let levels = [("a", Line { may_leap: true, ..line(4) })];
        let level = Prover::new(search).solutions(&path).prove(levels).unwrap().remove(0);
        (level.win.margin().unwrap(), level.outcome.states > 0)
    };
    assert_eq!(prove(Search::new().start_hp(5).expect_margin(2..=9)), (2..=4, false));
    assert_eq!(prove(Search::new().start_hp(5).expect_margin(3..=9)), (4..=4, true));
    assert_eq!(prove(Search::new().start_hp(2)), (1..=1, true));
}
