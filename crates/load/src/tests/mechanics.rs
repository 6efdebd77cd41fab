//! The legend's mechanics and their options, on maps.

use dungeon_level::Pos;

use super::{Outcome, file, level};

const ARMS: &str = r#"'k' => item("key"), 'D' => door("key"), 'G' => gate("key"), 'g' => once(-4),
    '+' => once(5), '^' => -2, 'o' => teleport("a"), 's' => stairs("b"), '/' => switch("lamp"),
    '1' => gate("lamp"), '0' => gate(!"lamp"), '>' => one_way(right), '<' => one_way(left),
    'v' => one_way(down), 'A' => one_way(up)"#;

/// A four-way map, with a space between its rows.
fn with(map: &str, arms: &str, options: &str) -> Outcome {
    let map = map.replace(' ', "\n");
    level(&format!("map = {map:?}, moves = four_way, legend = {{ {arms} }}, {options}"))
}

fn play(map: &str, options: &str) -> Outcome {
    with(map, ARMS, options)
}

#[track_caller]
pub fn route(outcome: &Outcome) -> Vec<Pos> {
    outcome.one().route().map(|step| step.at).collect()
}

#[track_caller]
fn hp(outcome: Outcome) -> u32 {
    outcome.quiet().one().min_hp()
}

#[test]
fn a_keep_with_a_key_a_door_monsters_and_a_teleport() {
    let keep = play("k.g.#.o ###.D.. S.g+### ####o.E", "deny = [soft_locks]");
    assert!(route(&keep).windows(2).any(|step| step == [(0, 6), (3, 4)]));
    assert_eq!(hp(keep), 5);
}

#[test]
fn once_acts_on_the_first_entry_only() {
    assert_eq!(hp(play("kgSDE", "")), 5);
    assert_eq!(hp(play("k^SDE", "")), 5);
    assert_eq!(hp(play("+SggE", "")), 4);
    assert_eq!(hp(play("+SggE", "max_hp = 9")), 4);
    assert_eq!(hp(play("+SggE", "max_hp = 8")), 5);
    play("+SggE", "max_hp = 4").fails(&["`max_hp = 5`"]);
    assert_eq!(hp(with("S7E", "'1'..='9' => once(-value)", "")), 8);
    assert_eq!(
        hp(with("BSGE", r#"'B' => (once(-20), item("crown")), 'G' => gate("Crown")"#, "")),
        21
    );
}

#[test]
fn a_door_spends_and_a_gate_does_not() {
    assert_eq!(hp(play("SkGGE", "")), 1);
    assert_eq!(hp(play("SkkDDE", "")), 1);
    play("SkDDE", "").fails(&["(0, 3)", "key"]);
    play("SkDGE", "").fails(&["(0, 3)", "key"]);
    play("SDkE", "").fails(&["(0, 1)", "behind"]);
    play("SDE", "").fails(&["(0, 1)", "key"]);
}

#[test]
fn counts() {
    let arms = r#"'c' => item("coin"), 'C' => item("coin", 2), 'D' => door("coin", 3),
        'G' => gate("coin", 3), 'A' => gate("coin", all), '^' => -2"#;
    for lock in ["D", "G"] {
        assert_eq!(hp(with(&format!("SCc{lock}E"), arms, "")), 1);
        with(&format!("SC{lock}E"), arms, "").fails(&["coin"]);
    }
    assert_eq!(hp(with("c^SCAE", arms, "")), 5);
    with("SCAcE", arms, "").fails(&["coin"]);
    with("SkE", r#"'k' => item("key", 0)"#, "").fails(&["outside 1..=1000000"]);
}

#[test]
fn two_doors_in_a_room_are_both_paid() {
    let arms = r#"'k' => item("key"), 'D' => (door("key"), door("key"))"#;
    with("SkDE", arms, "").fails(&["key"]);
    assert_eq!(hp(with("SkkDE", arms, "")), 1);
}

#[test]
fn a_mark_names_itself_in_any_letter_case() {
    let arms = "'a'..='c' => item(mark), 'A'..='C' => door(mark)";
    assert_eq!(hp(with("SaAbBE", arms, "")), 1);
    with("SaaABE", arms, "").fails(&["(0, 4)"]);
    let arms = "moves = four_way, legend = { Red => item(mark), Lock => door(\"RED\") }";
    assert_eq!(hp(file("a.csv", "S,red,Lock,E", arms)), 1);
}

#[test]
fn a_switch_flips_on_every_entry() {
    assert_eq!(hp(play("S0/1E", "")), 1);
    play("S1/E", "").fails(&["(0, 1)", "switch on"]);
    assert_eq!(route(&play("S/0E", "")), [(0, 0), (0, 1), (0, 0), (0, 1), (0, 2), (0, 3)]);
    assert_eq!(hp(with("@1E", r#"'@' => (start, switch("a")), '1' => gate("a")"#, "")), 1);
}

#[test]
fn one_way_rooms() {
    for (open, shut) in [("S>E", "S<E"), ("E<S", "E>S"), ("S v E", "S A E"), ("E A S", "E v S")] {
        assert_eq!(hp(play(open, "")), 1);
        play(shut, "").fails(&[]);
    }
}

#[test]
fn stairs_are_a_choice_and_a_teleport_is_not() {
    assert_eq!(route(&play("Ss#sE", "")), [(0, 0), (0, 1), (0, 3), (0, 4)]);
    assert_eq!(route(&play("SsE#s", "")).len(), 3);
    play("SoE#o", "").fails(&[]);
    let arms = r#"'o' => teleport("a"), 'x' => landing("a"), 'k' => item("k"), 'D' => door("k")"#;
    assert_eq!(route(&with("oSo#xE", arms, "")).len(), 4);
    with("EDSo#xk", arms, "").fails(&[]);
}

#[test]
fn carry_and_collect() {
    assert_eq!(hp(play("SDDE", r#"carry = ["key", "KEY"]"#)), 1);
    play("SDDE", r#"carry = ["key"]"#).fails(&["(0, 2)"]);
    for collect in [r#"["Key"]"#, "all"] {
        assert_eq!(hp(play("SE^k", &format!("collect = {collect}"))), 5);
        assert_eq!(hp(play("S^k", &format!("collect = {collect}, exits = none"))), 3);
        play("SE#k", &format!("collect = {collect}")).fails(&["(0, 3)"]);
    }
    play("SE", r#"collect = ["kye"]"#).fails(&["no arm of the legend gives `kye`"]);
    play("S/E", r#"collect = ["lamp"]"#).fails(&["no arm of the legend gives `lamp`"]);
    play("SE", r#"collect = ["key"]"#).fails(&["no level has a `key`"]);
    play("S.", "collect = all, exits = none").fails(&["won at the start"]);
    play("SE", "collect = all").fails(&["no level has an item"]);
}

#[test]
fn a_map_without_a_goal_can_still_be_checked() {
    play("S^k", "exits = none").fails(&["won at the start", "nothing_to_collect"]);
    assert_eq!(hp(play("SkD.", "exits = none, deny = [unreachable_rooms]")), 1);
    play("SDk", "exits = none, deny = [unreachable_items]").fails(&["(0, 2)"]);
}

#[test]
fn steps_cost_health_but_the_start_and_a_teleport_do_not() {
    assert_eq!(hp(play("S..E", "step_cost = 2")), 7);
    assert_eq!(hp(play("So#oE", "step_cost = 1")), 3);
    assert_eq!(hp(play("Ss#sE", "step_cost = 1")), 4);
    assert_eq!(level("[0, 0], [0, 0], step_cost = 1").one().min_hp(), 3);
    play("SE", "step_cost = -1").fails(&[]);
}

#[test]
fn diagonal_steps() {
    let walk = |map: &str, more: &str| level(&format!("map = {map:?}, moves = eight_way, {more}"));
    assert_eq!(route(&walk("S#\n#E", "cut_corners = true")), [(0, 0), (1, 1)]);
    walk("S#\n#E", "cut_corners = false").fails(&[]);
    assert_eq!(hp(walk("S#\n.E", "cut_corners = false, step_cost = 1")), 3);
}

#[test]
fn a_jump_lets_right_down_return_so_potions_must_be_said() {
    let call = |more: &str| {
        level(&format!(
            r#"map = "S+s#sE", moves = right_down, legend = {{ '+' => 1, 's' => stairs("a") }}, {more}"#
        ))
    };
    call("").fails(&["potions"]);
    assert_eq!(hp(call("potions = once")), 1);
}

#[test]
fn mechanics_that_cannot_be_meant() {
    for (map, arms, words) in [
        ("SEx", r#"'x' => (wall, item("a"))"#, "`open`"),
        ("SEx", r#"'x' => (wall, switch("a"))"#, "`open`"),
        ("SoEx", r#"'o' => teleport("a"), 'x' => (wall, landing("a"))"#, "`open`"),
        ("SoE", r#"'o' => teleport("a")"#, "no far end"),
        ("SoE", "'o' => stairs(next)", "no far end"),
        ("SoxxE", r#"'o' => stairs("a"), 'x' => landing("a")"#, "several rooms"),
        ("SxyE", r#"'x' => item("a"), 'y' => switch("a")"#, "name of an item"),
        ("SxyE", r#"'x' => item("a"), 'y' => gate(!"a")"#, "remove the `!`"),
        ("SxyE", r#"'x' => switch("a"), 'y' => door("a")"#, "make it a `gate`"),
        ("SxyE", r#"'x' => switch("a"), 'y' => gate("a", 2)"#, "remove the count"),
        ("xE", r#"'x' => (start, door("a"))"#, "the start"),
        (
            "SoxE",
            r#"'o' => teleport("a"), 'x' => (landing("a"), gate("b"))"#,
            "far end of a teleport",
        ),
        ("SxE", "'x' => (one_way(up), one_way(left))", "two `one_way`"),
        ("SoxE", r#"'o' => (stairs("a"), teleport("a")), 'x' => landing("a")"#, "two far ends"),
        ("SxE", "'x' => item(this)", "no object"),
        ("SxE", "'x' => relay(\"a\")", "no object"),
        ("SxE", "'x' => door(property(\"a\"))", "no property `a`"),
        ("SxE", "'x' => item(key)", "a name in quotes"),
        ("SxE", "'x' => item(\"\")", "a name in quotes"),
        ("SxE", "'x' => door()", "`door(\"name\")`"),
        ("SxE", "'x' => once(1, 2)", "`once(n)`"),
        ("SxE", "'x' => once(-99999999999)", "smaller effect"),
        ("SxE", "'x' => one_way(north)", "`right`"),
    ] {
        with(map, arms, "").fails(&[words]);
    }
    play("SkE", "keep_needs = true").fails(&["remove `keep_needs`"]);
    play("SkE", "deny = [dead_ends]").fails(&["soft_locks"]);
}

#[test]
fn a_gate_that_nothing_can_shut_is_a_doubt() {
    for gate in [r#"gate("gme", all)"#, r#"gate(!"lmap")"#] {
        let arms = format!(r#"'g' => item("gem"), '/' => switch("lamp"), 'G' => {gate}"#);
        with("SGE#g/", &arms, "").fails(&["did you mean", "always open"]);
    }
    for gate in [r#"gate("gme", all)"#, r#"gate(!"lmap")"#] {
        let arms = format!("'G' => {gate}, '/' => switch(mark), _ => item(mark)");
        with("SGE#g/", &arms, "").fails(&["nothing in this level", "always open"]);
        with("SE#x/", &arms, "").quiet();
    }
}

#[test]
fn a_range_of_doors_that_takes_the_start_is_a_doubt() {
    let arms = "'a'..='z' => item(mark), 'A'..='Z' => door(mark)";
    with(".S#E ....", arms, "").fails(&["not the start"]);
    assert_eq!(hp(with("@sS.", &format!("'@' => start, {arms}"), "exits = [(0, 3)]")), 1);
}

#[test]
fn a_lock_is_blamed_although_a_teleport_beside_the_exit_can_be_entered() {
    for map in ["oDSoE", "oD.S.o.E", "oDSo^E #####."] {
        play(map, "").fails(&["the door at (0, 1)", "`key`"]);
    }
    play("oDkSoE", "").one();
}
