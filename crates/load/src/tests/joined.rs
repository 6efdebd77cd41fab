//! The meaning `joined`.

use super::{Outcome, level};

fn read(map: &str, arms: &str) -> Outcome {
    level(&format!(r#"map = {map:?}, moves = four_way, legend = {{ 'k' => item("key"), {arms} }}"#))
}

#[test]
fn touching_rooms_of_one_arm_are_one_thing() {
    read("SkDDDE", r#"'D' => door("key")"#).fails(&["(0, 3)"]);
    read("SkDDDE", r#"'D' => (door("key"), joined)"#).quiet().one();
    read("SkD.DE", r#"'D' => (door("key"), joined)"#).fails(&["(0, 4)"]);
    read("SkDFE", r#"'D' => (door("key"), joined), 'F' => (door("key"), joined)"#)
        .fails(&["(0, 3)"]);
    read("SkDFE", r#"'D' | 'F' => (door("key"), joined)"#).quiet().one();
    read("SccDDE", r#"'c' => (item("key"), joined), 'D' => door("key")"#).fails(&["(0, 4)"]);
}

#[test]
fn a_monster_of_any_shape_is_met_once() {
    let hp = |map, arms| read(map, arms).one().min_hp();
    assert_eq!(hp("Sg#gE\n#ggg#", "'g' => (once(-3), joined)"), 4);
    assert_eq!(hp("Sg#\n#.g\n##E", "'g' => (once(-3), joined)"), 7);
    assert_eq!(hp("SggE", "'g' => (once(-3), once(-3), -1, joined)"), 9);
    assert_eq!(hp("S122E", "1..=2 => (once(-value), joined)"), 4);
}

#[test]
fn joined_needs_something_to_join() {
    read("SxE", "'x' => (-2, joined)").fails(&["`joined`", "add one"]);
}
