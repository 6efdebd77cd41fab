//! `Loader::prove`.

use dungeon::{
    BuiltInRules, Direction, Game, Level, LoadError, Loader, MemoryFiles, Pos, Progress, Proven,
    Search,
};

/// The built-in rules, and a leap over one room that costs 2 health. It is won on a `*`.
struct Leaping {
    rules: BuiltInRules,
    goals: Vec<Pos>,
}

impl Game for Leaping {
    type State = Progress;
    type Move = &'static str;

    fn start(&self) -> Progress {
        self.rules.start()
    }

    fn moves(&self, state: &Progress) -> impl IntoIterator<Item = (&'static str, Progress, i32)> {
        let beyond = Direction::Right.beside(Direction::Right.beside(self.rules.at(state)));
        let leap = self.rules.enter(state, beyond).filter(|_| self.rules.held(state, "Boots") > 0);
        let steps = self.rules.moves(state).into_iter().map(|own| ("step", own.1, own.2));
        steps.chain(leap.map(|own| ("leap", own.0, own.1 - 2)))
    }

    fn is_won(&self, state: &Progress) -> bool {
        self.goals.contains(&self.rules.at(state))
    }

    fn room(&self, state: &Progress) -> Option<Pos> {
        self.rules.room(state)
    }
}

fn loader(options: &str, maps: &[&str]) -> Loader {
    let files = maps
        .iter()
        .enumerate()
        .fold(MemoryFiles::new(), |files, (index, map)| files.with(format!("{index}.txt"), *map));
    let rules = format!(
        r#"files = ["*.txt"], moves = four_way, legend = {{ '*' => 0, 'b' => item("boots"), '!' => required }}, allow = [missing_names], {options}"#
    );
    Loader::new().with_files(files).with_rules(&rules).unwrap()
}

#[test]
fn a_games_own_rules_are_judged_under_the_worse_reading_too() {
    let prove = |map: &str| {
        let legend = r#"legend = { 'G' => gate("gem", all) }"#;
        Loader::parse(&format!("map = {map:?}, moves = four_way, {legend}"))?
            .prove(Search::new(), BuiltInRules::new)
    };
    assert!(prove("SGE").unwrap_err().to_string().contains("the proof crosses `G` at (0, 1)"));
    assert_eq!(prove("SGE\n...").unwrap().len(), 1);
}

fn prove(options: &str, maps: &[&str]) -> Result<Vec<Proven<&'static str>>, LoadError> {
    let game = |level: Level<'_>| Leaping {
        rules: BuiltInRules::new(level),
        goals: level.rooms().filter(|room| room.tag == b'*').map(|room| room.at).collect(),
    };
    loader(options, maps).prove(Search::new(), game)
}

#[test]
fn a_level_without_an_exit_or_a_built_in_way_reaches_the_game() {
    let proven = prove("expect_hp = 3", &["Sb#*", "Sb#*#E"]).unwrap();
    let told: Vec<_> =
        proven.iter().map(|own| (own.level.as_level().name(), own.win.moves())).collect();
    assert_eq!(told, [("0", &["step", "leap"][..]), ("1", &["step", "leap"])]);
}

#[test]
fn a_level_without_an_exit_is_never_won_by_the_built_in_rules() {
    let error = loader("", &["S.."]).prove(Search::new(), BuiltInRules::new).unwrap_err();
    assert!(error.to_string().contains("cannot be won"), "{error}");
}

#[test]
fn every_failing_level_is_told_with_its_file_its_map_and_its_walk() {
    let maps = ["Sb#*", "S#*", "S*", "*Sb#.", "Sb#.#.#*"];
    let error = prove("deny = [soft_locks], max_hp = 6, expect_hp = 2..", &maps).unwrap_err();
    let [no_way, too_easy, lock, too_low] = error.diagnostics() else { panic!("{error}") };
    for (diagnostic, path, words) in [
        (no_way, "1.txt", "0 |[S] #  *"),
        (too_easy, "2.txt", "`min_hp` is 1, but `expect_hp` is `2..`"),
        (lock, "3.txt", "the walk is \"step\", \"leap\""),
        (too_low, "4.txt", "`max_hp` of 6"),
    ] {
        assert!(
            diagnostic.path() == Some(path) && diagnostic.to_string().contains(words),
            "{diagnostic}"
        );
    }
    assert_eq!(lock.route(), Some(&[(0, 1), (0, 2), (0, 4)][..]));
}

#[test]
fn the_built_in_rules_do_not_judge_levels_that_are_said_to_have_their_own() {
    assert!(prove("own_rules = true", &["S*E"]).is_ok());
    let error = loader("own_rules = true", &["S*E"]).levels().unwrap_err().to_string();
    assert!(error.contains("call `Loader::prove`"), "{error}");
}

#[test]
fn a_check_is_made_or_refused_and_never_passed_over() {
    for (options, maps, words) in [
        ("deny = [unreachable_rooms]", &["S*"][..], "`unreachable_rooms` cannot be checked"),
        ("", &["!S*"], "`required` cannot be checked"),
        ("deny = [easier_than_previous]", &["Sb#*", "S*"], "is easier than"),
    ] {
        let error = prove(options, maps).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn of_two_caps_the_lower_holds() {
    let passes = |in_rules: u32, in_search: u32| {
        let rules = Loader::parse(&format!("[0, -4, 0], max_hp = {in_rules}")).unwrap();
        rules.prove(Search::new().max_hp(in_search), BuiltInRules::new).is_ok()
    };
    assert_eq!([passes(20, 3), passes(3, 20), passes(5, 20)], [false, false, true]);
}

#[test]
fn a_level_that_has_lost_its_start_gets_no_other() {
    for (map, arms) in [("...", "'@' => start"), ("#.#", "")] {
        let rules = format!("map = {map:?}, moves = four_way, legend = {{ {arms} }}");
        let error = Loader::parse(&rules).unwrap().prove(Search::new(), BuiltInRules::new);
        let error = error.unwrap_err().to_string();
        assert!(error.contains("has no start") && !error.contains("exit"), "{error}");
    }
}

#[test]
fn a_proven_level_does_not_claim_a_route_of_its_own() {
    let shown = prove("", &["S*"]).unwrap()[0].level.as_level().to_string();
    assert!(shown.contains("route: none"), "{shown}");
}
