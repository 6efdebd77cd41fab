//! Text maps and JSON arrays.

use dungeon_level::WALL;

use super::random::Random;
use super::{as_saved, file, level};

const MOVES: &str = "moves = four_way";

#[test]
fn random_maps_read_back_however_they_are_saved() {
    let random = &mut Random(1);
    for _ in 0..12 {
        let shape = (1 + random.below(6), 1 + random.below(6));
        let mut grid = random.grid(shape, -3..=0, 25);
        grid[0].fill(0);
        grid.iter_mut().for_each(|row| row[shape.1 - 1] = -1);
        let symbol =
            |&room: &i32| if room == WALL { '#' } else { ['.', 'x', 'é', '🔥'][-room as usize] };
        let indent = ["", "    ", "\t"][random.below(3)];
        let text: String = grid
            .iter()
            .map(|row| format!("{indent}{} \n", row.iter().map(symbol).collect::<String>()))
            .collect();
        let options = "legend = { 'x' => -1, 'é' => -2, '🔥' => -3 }, moves = right_down";
        assert_eq!(level(&format!("map = {text:?}, {options}")).grid(), grid);
        for bytes in as_saved(&text) {
            let ends = format!("start = (0, 0), exits = [({}, {})]", shape.0 - 1, shape.1 - 1);
            assert_eq!(file("a.TXT", bytes, &format!("{options}, {ends}")).grid(), grid, "{text}");
        }
    }
}

#[test]
fn spaces_and_short_lines_are_empty_rooms() {
    file("a.map", "S..\n.\n..E", MOVES).fails(&[
        "room (1, 1) has no mark",
        "2 rooms",
        "`empty => wall`",
        "a.map:2:2",
    ]);
    file("a.map", "S..\n\n..E", MOVES).fails(&["room (1, 0) has no mark"]);
    let read =
        file("a.map", "  S .\n  .\n  ..E", "moves = four_way, legend = { empty => wall, _ => -9 }");
    assert_eq!(read.rooms(), "S # . / . # # / . . E");
    assert_eq!(read.one().tag((1, 2)), b' ');
}

#[test]
fn what_takes_no_single_column_is_refused() {
    let options = "moves = four_way, legend = { _ => 0 }";
    file("a.txt", "S\t.E", options).fails(&["a tab", "a.txt:1:2"]);
    file("a.txt", "S❤\u{fe0f}E", options).fails(&["U+FE0F", "a.txt:1:3"]);
    file("a.txt", "Se\u{301}E", options).fails(&["U+0301"]);
}

#[test]
fn other_kinds_of_space_are_symbols() {
    let read = file("a.txt", "\u{3000}SE\u{a0}", "moves = four_way, legend = { _ => -5 }");
    assert_eq!(read.rooms(), "-5 S E -5");
}

#[test]
fn separated_numbers_are_no_map() {
    for text in ["1 2 0\n3 -4 0", "-1,2\n3,WALL", "Crypt\n1;5\n3;-4", "1\t5\n3\t-4"] {
        file("a.txt", text, MOVES).fails(&["`format = table`"]);
        assert_eq!(file("a.txt", text.replace("WALL", "-2"), "format = table").one().rows(), 2);
    }
    let digits = file(
        "a.txt",
        "1 0\n000",
        "format = map, moves = four_way, start = (0, 0), exits = [(1, 2)], legend = { empty => wall, 0..=9 => -value }",
    );
    assert_eq!(digits.rooms(), "S-1 # . / . . E");
}

#[test]
fn a_map_must_say_its_moves() {
    level(r#"map = "SE""#).fails(&["`moves = four_way`", "`moves = right_down`"]);
}

#[test]
fn text_that_is_not_unicode_is_refused_at_its_place() {
    file("a.txt", b"S..\n.\xe9E", MOVES).fails(&["not Unicode", "UTF-8", "a.txt:2:2"]);
    file("a.txt", b"S\0.\0E\0", MOVES).fails(&["not Unicode"]);
    file("a.txt", b"\xff\xfeS\0\0\xd8E\0", MOVES).fails(&["not Unicode", "a.txt:1:2"]);
    file("a.txt", b"\xff\xfe\0\0S\0\0\0", MOVES).fails(&["not Unicode"]);
}

#[test]
fn arrays() {
    let text = "[\n [1, -2.000, \"#\"],\n [1e1, \"sp\\u0069kes\", \"0\"]\n]\n";
    for bytes in as_saved(text) {
        assert_eq!(file("a.json", bytes, "legend = { spikes => -4 }").rooms(), "S1 -2 # / 10 -4 E");
    }
    assert_eq!(file("a.json", "[[0, null, 0]]", "legend = { empty => -1 }").rooms(), "S -1 E");
    for (text, parts) in [
        ("[[1, 2],\n [3]]", &["row 1 has 1 room", "a.json:2:2"][..]),
        ("[[1, 2.5]]", &["not a whole number", "a.json:1:6"]),
        ("[1, 2]", &["to open a row"]),
        ("[[[1]]]", &["a number or a string"]),
        ("[[1, true]]", &["a number or a string"]),
        ("[[1 2]]", &["`,` or `]`"]),
        ("[[1, 2]", &["`,` or `]`"]),
        ("[[1]] 2", &["the end of the file"]),
        ("[[\"a]]", &["close this string"]),
        ("[[0, null]]", &["has no mark"]),
        ("[]", &["no rows"]),
        ("[[]]", &["no rooms"]),
        ("{\"grid\": [1]}", &["neither an array of arrays"]),
    ] {
        file("a.json", text, "").fails(parts);
    }
}
