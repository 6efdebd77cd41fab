//! `Loader::prove`.

use dungeon::{
    Board, BuiltInRules, Direction, Game, LoadError, Loader, MemoryFiles, Pos, Progress, Proven,
    Search, Status,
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
    let game =
        |board: Board| Leaping { rules: BuiltInRules::new(&board), goals: board.marked("*") };
    loader(options, maps).prove(Search::new(), game)
}

#[test]
fn a_level_without_an_exit_or_a_built_in_way_reaches_the_game() {
    let proven = prove("expect_hp = 3", &["Sb#*", "Sb#*#E"]).unwrap();
    let told: Vec<_> =
        proven.iter().map(|level| (&*level.outcome.name, level.win.moves())).collect();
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
        (lock, "3.txt", "the walk is `step leap`"),
        (too_low, "4.txt", "`max_hp` of 6"),
    ] {
        assert!(
            diagnostic.path() == Some(path) && diagnostic.to_string().contains(words),
            "{diagnostic}"
        );
    }
    let passed: Vec<bool> =
        error.outcomes().iter().map(|level| level.status == Status::Passed).collect();
    assert_eq!(passed, [true, false, false, false, false]);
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
fn no_list_of_errors_is_cut_short() {
    assert_eq!(prove("", &["S#*"; 25]).unwrap_err().diagnostics().len(), 25);
}

#[test]
fn a_level_that_is_won_before_any_move_is_in_doubt() {
    let prove = |options: &str| {
        Loader::parse(&format!("[0], {options}"))?.prove(Search::new(), BuiltInRules::new)
    };
    assert!(prove("").unwrap_err().to_string().contains("`allow = [won_at_start]`"));
    assert!(prove("allow = [won_at_start]").is_ok());
}

#[test]
fn only_the_built_in_rules_need_a_start_and_moves() {
    for (options, words) in
        [("", "add `moves = four_way`"), ("moves = four_way, start = none", "need a start")]
    {
        let loader = Loader::parse(&format!(r#"map = "S.E", {options}"#)).unwrap();
        assert_eq!(loader.boards().unwrap()[0].start().is_some(), options.is_empty());
        let error = loader.prove(Search::new(), BuiltInRules::new).unwrap_err().to_string();
        assert!(error.contains(words) && loader.levels().is_err(), "{error}");
    }
}

#[test]
fn a_board_has_all_that_was_drawn() {
    let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <properties><property name="par" type="int" value="7"/></properties>
        <objectgroup name="o"><object type="Goal" x="24" y="8"/>
        <object type="Crate" name="heavy" x="24" y="8"><properties><property name="kg" value="9"/></properties></object>
        </objectgroup></map>"#;
    let ldtk = r#"{ "jsonVersion": "1.5.3", "defs": {}, "defaultGridSize": 16, "levels": [{ "identifier": "A", "pxWid": 16, "pxHei": 16,
        "fieldInstances": [{ "__identifier": "par", "__type": "Int", "__value": 3 }], "layerInstances": [] }] }"#;
    let files = MemoryFiles::new()
        .with("a.tmx", map)
        .with("a.ldtk", ldtk)
        .with("screen.1", "Par 5\n; first\n.")
        .with("screen.2", "Par 6\n.");
    let loader = |options: &str| {
        Loader::new()
            .with_files(files.clone())
            .with_rules(&format!("start = none, {options}"))
            .unwrap()
    };
    let tiled = loader(r#"file = "a.tmx", legend = { Goal => tag('g'), Crate => tag('c') }"#);
    let board = tiled.boards().unwrap().remove(0);
    assert_eq!(
        (board.tags((0, 1)), board.marked("Goal"), board.property("par")),
        (&b"gc"[..], vec![(0, 1)], Some("7"))
    );
    let heavy = &board.objects()[1];
    assert_eq!(
        (&*heavy.name, &*heavy.rooms, heavy.property("kg")),
        ("heavy", &[(0, 1)][..], Some("9"))
    );
    assert_eq!(loader(r#"file = "a.ldtk""#).boards().unwrap()[0].property("par"), Some("3"));

    let screens = loader(r#"files = ["screen.*"], format = map, skip_rows = 1, comment = ";""#)
        .boards()
        .unwrap();
    assert_eq!((screens[0].name(), screens[1].name()), ("screen.1", "screen.2"));
    assert_eq!(screens[0].notes(), ["; first", "Par 5"]);
}

#[test]
fn the_margin_is_judged_under_the_lower_cap() {
    let prove = |options: &str, search: Search| {
        let proven = Loader::parse(&format!("[0, 9, -6], start_hp = 10, {options}"))?
            .prove(search, BuiltInRules::new)?;
        Ok::<_, LoadError>(proven[0].win.margin().unwrap())
    };
    assert_eq!(prove("expect_margin = 9", Search::new()), Ok(9..=9));
    assert_eq!(prove("max_hp = 10", Search::new()), Ok(3..=3));
    assert_eq!(prove("max_hp = 20", Search::new().max_hp(12)), Ok(5..=5));
    let error = prove("expect_margin = 6..", Search::new().max_hp(12)).unwrap_err();
    assert!(error.to_string().contains("the margin is 5, but at least 6 is expected"), "{error}");
    assert_eq!(error.outcomes()[0].status, Status::Failed);
    let error = self::prove("start_hp = 2", &["Sb#*"]).unwrap_err().to_string();
    assert!(error.contains("a `start_hp` of 2, since it needs at least 3"), "{error}");
}

#[test]
fn a_margin_may_not_hang_on_a_doubt() {
    let prove = |options: &str| {
        let legend = r#"legend = { 'G' => gate("gem", all), '+' => 9, '^' => -4 }"#;
        Loader::parse(&format!(
            r#"map = "S+GE\n#.^.", moves = four_way, potions = once, {legend}, {options}"#
        ))?
        .prove(Search::new(), BuiltInRules::new)
    };
    assert_eq!(prove("start_hp = 5").unwrap()[0].win.margin(), Some(4..=4));
    let error = prove("start_hp = 5, max_hp = 5").unwrap_err().to_string();
    assert!(error.contains("the proof crosses `G`"), "{error}");
}

#[test]
fn what_only_the_built_in_rules_can_balance_is_refused() {
    let files = MemoryFiles::new().with("shared.dungeon", "retry_hp = 5");
    for (options, word) in [
        ("legend = { '.' => optional }", "`optional` cannot be checked"),
        ("retry_hp = 5", "`retry_hp`"),
        (r#"include = "shared.dungeon""#, "`retry_hp`"),
    ] {
        let rules = format!(r#"map = ".SE", moves = four_way, {options}"#);
        let loader = Loader::new().with_files(files.clone()).with_rules(&rules);
        let error = loader.and_then(|loader| loader.prove(Search::new(), BuiltInRules::new));
        assert!(error.as_ref().unwrap_err().to_string().contains(word), "{error:?}");
    }
}
