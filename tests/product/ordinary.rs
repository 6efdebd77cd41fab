//! Easy levels with many coins, levers and ledges are decided within the default work limit.

use dungeon::{LevelBuf, Loader};

#[path = "../common/ordinary.rs"]
mod maps;

use maps::{field, levers, rules};

const ALL_CHECKS: &str = "deny = [soft_locks, unreachable_rooms, unreachable_items]";

fn load(map: &str, options: &str) -> Result<LevelBuf, String> {
    let loader = Loader::parse(&format!("map = {map:?}, {}, {options}", rules(40))).unwrap();
    loader.levels().map(|mut levels| levels.remove(0)).map_err(|error| error.to_string())
}

#[track_caller]
fn fails(map: &str, options: &str, part: &str) -> String {
    let error = load(map, options).unwrap_err();
    assert!(error.contains(part), "{error}");
    error
}

#[test]
fn coins_beside_teleports_and_ledges() {
    for options in [ALL_CHECKS, &format!("{ALL_CHECKS}, collect = all")] {
        assert_eq!(load(&field(41, 200, "TTvvv", 1), options).unwrap().min_hp(), 1);
    }
}

#[test]
fn a_ledge_that_cuts_coins_off_is_a_soft_lock() {
    let map = format!("{}S\n{}v\nE{}", "*".repeat(40), "#".repeat(40), "*".repeat(40));
    assert!(load(&map, "deny = [soft_locks]").is_ok());
    fails(
        &map,
        "deny = [soft_locks], collect = all",
        "the one-way room at (1, 40) leads only down",
    );
}

#[test]
fn independent_levers() {
    assert_eq!(load(&levers(40, "E"), ALL_CHECKS).unwrap().min_hp(), 1);
}

#[test]
fn a_gate_that_can_be_opened_is_not_blamed_for_a_wall() {
    let error = fails(&levers(30, ".#E"), "", "no exit can be reached");
    assert!(!error.contains("the gate"), "{error}");
}

/// The fewest steps from the start over every coin to the exit, by Held and Karp's table.
fn shortest_tour(map: &str) -> usize {
    let find = |mark| {
        let rows = map.lines().enumerate();
        rows.flat_map(move |(row, line)| line.match_indices(mark).map(move |own| (row, own.0)))
    };
    let steps = |a: (usize, usize), b: (usize, usize)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1);
    let coins: Vec<_> = find('*').collect();
    let exit = find('E').next().unwrap();
    // The fewest steps from a coin over a set of others to the exit.
    let mut rest = vec![vec![0; coins.len()]; 1 << coins.len()];
    let onward = |rest: &[Vec<usize>], from, set: usize| {
        let members = (0..coins.len()).filter(|next| set >> next & 1 == 1);
        members
            .map(|next| steps(from, coins[next]) + rest[set ^ 1 << next][next])
            .min()
            .unwrap_or(steps(from, exit))
    };
    for set in 0..rest.len() {
        rest[set] = coins.iter().map(|&coin| onward(&rest, coin, set)).collect();
    }
    onward(&rest, find('S').next().unwrap(), rest.len() - 1)
}

#[test]
fn tours_of_an_open_room_are_exact() {
    let options = "collect = all, step_cost = 1";
    for seed in 0..4 {
        let map = field(21, 11, "", seed);
        assert_eq!(
            load(&map, options).unwrap().min_hp() as usize,
            1 + shortest_tour(&map),
            "{map}"
        );
    }
    assert!(load(&field(31, 25, "", 0), options).is_ok());
}

#[test]
fn tours_that_a_locked_exit_demands_are_exact() {
    let min_hp = |map: &str, lock: &str| {
        let legend = format!("legend = {{ '*' => item(\"coin\"), 'E' => (exit, {lock}) }}");
        let settings = format!("map = {map:?}, moves = four_way, step_cost = 1, {legend}");
        Loader::parse(&settings).unwrap().levels().unwrap()[0].min_hp()
    };
    // The exit is in a niche, so that no tour would pass through it.
    let map = field(21, 20, "", 0).replace('E', ".") + "E" + &"#".repeat(20);
    let all = load(&map, "collect = all, step_cost = 1").unwrap().min_hp();
    assert_eq!(min_hp(&map, "gate(\"coin\", all)"), all);
    assert_eq!(min_hp(&map, "door(\"coin\", 20)"), all);
    assert!(min_hp(&map, "gate(\"coin\", 15)") < all);
}

#[test]
fn a_search_that_runs_out_names_what_makes_it_large() {
    let options = "collect = all, step_cost = 1, work_limit = 100_000";
    fails(&field(31, 40, "", 0), options, "the search grows with each of: 40 of `coin`");
}

#[test]
fn a_text_of_too_many_levels_is_refused_at_once() {
    fails(&"SE\n\n".repeat(50_001), "split = blank_lines", "50000");
}
