//! The room of a diagnostic is a room of the whole world or campaign.

use dungeon_read::files::access::Access;
use dungeon_read::files::store::Disk;
use dungeon_read::settings::request::Request;

use super::Folder;
use crate::__private::{Count, Purpose, run_in_order};

/// Asserts that the error with these words points at a column of `b.txt`, which lies in row 2.
#[track_caller]
fn points_at(folder: &Folder, rules: &str, words: &str, col: usize) {
    let mut access = Access::new(folder, &Disk, None);
    let setup = Request::from_text(rules).resolve(&mut access);
    let report = run_in_order(setup, Count::One, &mut access, Purpose::Level);
    let errors = report.into_levels().unwrap_err();
    let error = errors.iter().find(|error| error.message().contains(words));
    let error = error.unwrap_or_else(|| panic!("{rules}\nno {words:?} in {errors:?}"));
    assert_eq!((error.path(), error.room()), (Some("b.txt"), Some((2, col))), "{rules}\n{error}");
}

#[test]
fn each_kind_of_error_has_its_room_in_the_part_that_it_names() {
    for (rest, arms, options, words, col) in [
        (".x.E", "'x' => exit", "", "`E`", 4),
        (".x.E", "'x' => item(this)", "", "no object", 2),
        (". .E", "", "", "has no mark", 2),
        ("S..E", "", "", "2 starts", 1),
        (".x.E", "'x' => 3", "", "potion", 2),
        (".x.E", "'x' => teleport(\"far\")", "", "no far end", 2),
        ("..#E", "", "", "no exit can be reached", 2),
        (".x.E", "'x' => door(\"key\")", "", "cannot be won", 2),
        (".x.E", "'x' => -9", "max_hp = 5", "max_hp", 2),
        (".x.E", "'x' => -9", "expect_hp = 1", "expect_hp", 2),
        ("..Ex", "'x' => required", "", "without", 4),
        (".E#.", "", "deny = [unreachable_rooms]", "reached", 4),
        (".x.E", "'x' => gate(\"gem\", all)", "", "the proof crosses", 2),
    ] {
        for (source, first, entry) in [("world", "S.>", '<'), ("campaign", "S.E", 'S')] {
            let folder = Folder::new().with("a.txt", first).with("b.txt", format!("{entry}{rest}"));
            let rules = format!(
                r#"{source} = ["a.txt", "b.txt"], moves = four_way,
                legend = {{ '>' => stairs(next), '<' => stairs(previous), {arms} }}, {options}"#
            );
            if source == "campaign" && arms.contains("exit") {
                folder.write("a.txt", "S.x");
            }
            points_at(&folder, &rules, words, col);
        }
    }
}
