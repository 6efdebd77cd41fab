//! The macros, the const functions and the run-time functions give the same levels. The calls are
//! generated, so they are compiled in a project of their own.

use std::fmt::Write;

use dungeon::{Limits, Moves, Potions, WALL, min_hp_rows, solve_rows};

use crate::brute::Game;
use crate::project::Project;
use crate::random::{Random, literal};

/// Everything that a level tells, as the source of a function for the project.
const FACTS: &str = r#"
fn facts(level: Level) -> String {
    let places = (0..=level.rows()).flat_map(|row| (0..=level.cols()).map(move |col| (row, col)));
    let room = |at| (level.effect(at), level.is_exit(at), level.needs().map(|needs| needs.get(at)), level.loot().map(|loot| loot.at(at)));
    let loot = level.loot().map(|loot| (loot.total(), loot.hp(), loot.route().collect::<Vec<_>>()));
    format!("{:?}", (level.min_hp(), level.max_hp(), level.start(), places.map(room).collect::<Vec<_>>(), level.route().collect::<Vec<_>>(), loot))
}"#;

fn run(name: &str, statements: &str) {
    let source = format!(
        "#![allow(unused)]\nuse dungeon::*;\n{FACTS}\nfn main() \
         {{\n{statements}\nprint!(\"done\");\n}}"
    );
    assert_eq!(Project::new(name, "\"alloc\"").with("src/main.rs", source).pass("run").0, "done");
}

#[test]
#[ignore = "needs the folder that DUNGEON_CORPUS names"]
fn published_answers() {
    let corpus = std::env::var_os("DUNGEON_CORPUS").expect("DUNGEON_CORPUS is set");
    let lines =
        std::fs::read_to_string(std::path::Path::new(&corpus).join("answers.jsonl")).unwrap();
    let mut statements = String::new();
    for line in lines.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let grid = &case["grid"];
        let hp = case["min_hp"].as_u64().unwrap();
        let rows: Vec<Vec<i32>> = serde_json::from_value(grid.clone()).unwrap();
        assert_eq!(min_hp_rows(&rows), Ok(hp as u32));
        writeln!(
            statements,
            "assert_eq!([dungeon!({grid}), const {{ min_hp(&{grid}) }}], [{hp}; 2]);"
        )
        .unwrap();
    }
    assert_eq!(statements.lines().count(), 41);
    run("published", &statements);
}

#[test]
fn random_levels_under_every_rule() {
    let random = &mut Random(1);
    let mut statements = String::new();
    let mut unwinnable = Vec::new();
    let kinds = [
        (Moves::RightDown, Potions::Refill),
        (Moves::FourWay, Potions::Refill),
        (Moves::FourWay, Potions::Once),
    ];
    for (moves, potions) in kinds.repeat(50) {
        let game = Game::random(random, moves, potions);
        let input = game.macro_input();
        let grid = literal(&game.grid);
        let Game { start, exits, max_hp, .. } = &game;
        let Some(hp) = game.need(game.start) else {
            unwinnable.push((input, solve_rows(&game.grid, game.rules()).unwrap_err()));
            continue;
        };
        let rules = format!(
            "Rules::new().moves(Moves::{moves:?}).potions(Potions::{potions:?}).start({start:?}).\
             exits(&{exits:?}).max_hp({max_hp})"
        );
        let keep = potions == Potions::Refill;
        let solved = format!("solve_rows(&{grid}, {rules}).unwrap()");
        let mut same = |a: String, b: &str| {
            writeln!(statements, "assert_eq!(facts({a}), facts({b}.as_level()));").unwrap();
        };
        same(format!("level!({input}, keep_needs = {keep}, expect_hp = {hp})"), &solved);
        if moves == Moves::RightDown {
            let amount = |&room: &i32| if room == WALL { 0 } else { room.abs() * 1000 };
            let loot: Vec<Vec<i32>> =
                game.grid.iter().map(|row| row.iter().map(amount).collect()).collect();
            same(format!("const {{ solve(&{grid}, {rules}) }}.as_level()"), &solved);
            let looted = format!("{solved}.with_loot(&{loot:?}, Some({max_hp})).unwrap()");
            same(
                format!("level!({input}, keep_needs = true, loot = {loot:?}, loot_hp = {max_hp})"),
                &looted,
            );
        }
        writeln!(statements, "assert_eq!(dungeon!({input}), {hp});").unwrap();
    }
    run("random", &statements);

    let source: String = unwinnable
        .iter()
        .map(|case| format!("const _: u32 = dungeon::dungeon!({});\n", case.0))
        .collect();
    let output = Project::new("unwinnable", "").with("src/lib.rs", source).fail("check");
    let reported: Vec<&str> =
        output.lines().filter_map(|line| line.strip_prefix("error: ")).collect();
    let expected: Vec<String> = unwinnable.iter().map(|case| case.1.to_string()).collect();
    assert!(expected.len() > 20);
    assert_eq!(reported[..reported.len() - 1], expected);
}

#[test]
fn solve_takes_a_million_rooms_in_a_const() {
    let source = "use dungeon::*;\nconst _: () = assert!(solve(&[[-1; 1000]; 1000], \
                  Rules::new().limits(Limits::Large)).min_hp() == 2000);";
    Project::new("million", "").with("src/lib.rs", source).pass("check");
}

/// Rooms are packed with indices of one byte, of two, or of none, by how many kinds there are.
#[test]
fn large_levels_in_every_packing() {
    let random = &mut Random(2);
    let mut statements = String::new();
    for (side, most) in [(200, 100), (200, 1000), (60, 1_000_000)] {
        let mut game = Game::classic(random.grid((side, side), -most..=most, 3));
        game.grid[0].fill(-1);
        game.grid.iter_mut().for_each(|row| row[side - 1] = -1);
        let hp = solve_rows(&game.grid, game.rules().limits(Limits::Large)).unwrap().min_hp();
        let grid = literal(&game.grid);
        let solved = format!(
            "solve_rows({{ static GRID: [[i32; {side}]; {side}] = {grid}; &GRID }}, \
             Rules::new().limits(Limits::Large)).unwrap()"
        );
        writeln!(
            statements,
            "assert!(facts(level!({grid}, limits = large, keep_needs = true)) == \
             facts({solved}.as_level()));"
        )
        .unwrap();
        if most <= 1000 {
            writeln!(statements, "assert_eq!(dungeon!({grid}), {hp});").unwrap();
        }
    }
    run("large", &statements);
}

#[test]
fn a_const_tells_why_a_level_with_many_exits_is_lost() {
    let source = "use dungeon::*;
        const GRID: [[i32; 200]; 200] = { let mut grid = [[0; 200]; 200]; grid[198] = [WALL; 200]; \
                  grid };
        const EXITS: [Pos; 200] = { let (mut all, mut i) = ([(199, 0); 200], 0); while i < 200 { \
                  all[i].1 = i; i += 1; } all };
        const _: () = assert!(matches!(try_solve(&GRID, Rules::new().exits(&EXITS)), Err(error) if \
                  error.is_unwinnable()));";
    Project::new("exits", "").with("src/lib.rs", source).pass("check");
}
