//! Tables as people save them.

use dungeon_level::WALL;

use super::random::Random;
use super::{as_saved, file};

#[test]
fn random_tables_read_back_in_random_mixtures_of_forms() {
    let random = &mut Random(2);
    for _ in 0..600 {
        let shape = (1 + random.below(5), 2 + random.below(4));
        let mut grid = random.grid(shape, -900..=900, 20);
        grid[0].fill(-7);
        grid.iter_mut().for_each(|row| row[shape.1 - 1] = 11);
        let separator = [",", ";", "\t", "  "][random.below(4)];
        let is_spaced = separator == "  ";
        let before = if is_spaced { String::new() } else { separator.repeat(random.below(3)) };
        let mut lines = Vec::new();
        for row in &grid {
            let mut cell = |&room: &i32| {
                let text = match (room, random.below(6)) {
                    (WALL, form) => ["#", "WALL", "wall", "Wall", "#", "#"][form].to_owned(),
                    (_, 0) => format!("{room:+}"),
                    (_, 1) => room.to_string().replace('-', "−"),
                    (_, 2) => format!("{room}.0"),
                    (_, 3) if separator == ";" => format!("{room},00"),
                    _ => room.to_string(),
                };
                let text = if random.percent(20) { format!("\"{text}\"") } else { text };
                if random.percent(20) { format!(" {text} ") } else { text }
            };
            let cells = row.iter().map(&mut cell).collect::<Vec<_>>().join(separator);
            lines.push(format!("{before}{cells}{}", separator.repeat(random.below(3))));
        }
        let blank = separator.repeat(shape.1);
        let titles = [
            "Crypt".to_owned(),
            "\"The crypt, part 2; draft\"".to_owned(),
            format!("Crypt{blank}"),
        ];
        let mut above = Vec::new();
        above.extend((!is_spaced && random.percent(20)).then(|| format!("sep={separator}")));
        above.extend(random.percent(30).then(|| titles[random.below(3)].clone()));
        above.extend(random.percent(30).then(|| blank.clone()));
        let below = random.percent(30).then_some(blank);
        let text =
            above.into_iter().chain(lines).chain(below).collect::<Vec<_>>().join("\n") + "\n";
        let mut saved = as_saved(&text);
        let bytes = saved.swap_remove(random.below(saved.len()));
        let read = file("a.csv", bytes, "");
        assert!(read.result.is_ok(), "{text}\n{:?}", read.errors());
        assert_eq!(read.grid(), grid, "{text}");
    }
}

#[test]
fn more_ordinary_forms() {
    for text in [
        "sep=|\n1|-20\n0|4",
        "\"sep=;\"\n1;-20\n0;4",
        "1,\t-20\n0,\t4",
        "1e0,-2.0E+01\n0.000,4.",
        "1,–20\n-0,04",
        "\"1,0\",-20\n0,4",
        "Level one, the crypt\n1;-20\n0;4",
        "The crypt\nby the river\n\n1,-20\n0,4",
        "1,\u{a0}-20\n0,4",
        "1,-20,\n0,4",
    ] {
        assert_eq!(file("a.csv", text, "").rooms(), "S1 -20 / . E4", "{text}");
    }
    assert_eq!(file("a.tsv", "5\n-3\n", "").rooms(), "S5 / E-3");
    assert_eq!(file("a.csv", "My title\n\n5\n-3\n", "").rooms(), "S5 / E-3");
}

#[test]
fn ambiguous_forms_name_the_cause_and_the_way_out() {
    for (text, parts) in [
        ("north,south\n1,2", &["header", "`skip_rows = 1`", "a.csv:1:1"][..]),
        ("Crypt\n\nA,B,C,D,E\n1,5,3,4,5", &["header", "`skip_rows = 3`"]),
        ("0,1,2,3\n5,5,5,5", &["counts up", "`skip_rows = 1`", "`skip_rows = 0`"]),
        (",1,2,3,4\n1,5,5,5,5", &["counts up"]),
        ("top,1,2\nbottom,3,4", &["first column", "`skip_cols = 1`"]),
        ("1,2,5\n4,,6\n7,8,9", &["empty cell", "a.csv:2:3", "2 | 4,,6\n  |   ^"]),
        ("1,2\n\n3,4", &["empty row", "a.csv:2:1"]),
        ("1,2\n,\n3,4", &["empty row"]),
        ("1,2.5", &["`2.5` is not a whole number", "a.csv:1:3"]),
        ("1;2,5", &["`2,5` is not a whole number"]),
        ("1;1.000", &["decimals or thousands"]),
        ("1,\"1,000\"", &["decimals or thousands"]),
        ("1,2,5\n4,5\n7,8,9", &["row 1 has 2 rooms", "a.csv:2:4"]),
        ("1,2\n4,5,6\n7,8", &["row 1 has 3 rooms", "a.csv:2:5"]),
        ("2024\n4,5\n7,8", &["row 1 has 2 rooms", "`skip_rows = 1`"]),
        ("Crypt\n5\n3", &["a title or a room"]),
        ("1,\"2\n3,4", &["never closed", "a.csv:1:3"]),
        ("1,\"2\"3", &["closing quote"]),
        ("-2,1001", &["outside -1000..=1000", "`limits = large`", "a.csv:1:4"]),
        ("-2,-2147483648", &["effect -2147483648"]),
        ("1,1e40", &["past every limit"]),
        ("1,(5)", &["no arm", "\"(5)\" => ?"]),
        ("", &["no rows"]),
        (",,\n,,\n", &["no rows"]),
    ] {
        file("a.csv", text, "").fails(parts);
    }
    file("a.xlsx", b"PK\x03\x04\x14\0", "").fails(&["save the sheet as CSV"]);
    file("a.csv", b"PK\x03\x04\x14\0", "").fails(&["save the sheet as CSV"]);
    file("a.csv", "Crypt,\n1,2", "legend = { empty => 0, _ => 0 }").fails(&["a title or a room"]);
    file("a.csv", "north,south\n1,2", "legend = { _ => 0 }").fails(&["header"]);
}

#[test]
fn tabs_at_the_ends_of_a_line_are_cells() {
    let sparse = "S\t\t\n\t-3\t\n\t\tE\n";
    assert_eq!(file("a.tsv", sparse, "legend = { empty => 0 }").rooms(), "S . . / . -3 . / . . E");
    file("a.tsv", sparse, "").fails(&["empty cell"]);
    for indented in ["\t5,2\n\t3,-4", "\t5 2\n\t3 -4", "5|2\n3|-4"] {
        assert_eq!(file("a.csv", indented, "").rooms(), "S5 2 / 3 E-4");
    }
}

#[test]
fn a_row_is_never_dropped_as_a_title() {
    for first in [
        "-9 -9",
        "-9;-9",
        "-9\t-9",
        "-9.-9",
        "S;spikes",
        "Spkies,",
        ",Spkies",
        "x,",
        "Crypt\nDragon,",
    ] {
        let read = file(
            "a.csv",
            format!("{first}\n-1,-1\n-1,-1\n-1,-1"),
            "legend = { spikes => -4, 'a'..='z' => -1 }",
        );
        assert!(!read.errors().is_empty());
    }
    file("a.csv", "Crypt 2\nS #\n. E", "legend = { _ => 0 }").fails(&["`skip_rows = 1`"]);
}

#[test]
fn skipping_headers() {
    let file =
        |name, text, options| file(name, text, &format!("legend = {{ _ => value }}, {options}"));
    let both = "skip_rows = 1, skip_cols = 1";
    assert_eq!(file("a.csv", ",A,B\nx,1,2\ny,3,4", both).rooms(), "S1 2 / 3 E4");
    assert_eq!(file("a.csv", "\n\n,,A,B\n,x,1,2\n,y,3,4", both).rooms(), "S1 2 / 3 E4");
    assert_eq!(file("a.csv", "Crypt\n\nA,B\n1,2", "skip_rows = 3").rooms(), "S1 E2");
    assert_eq!(file("a.csv", "1,2,3,4", "skip_rows = 0").rooms(), "S1 2 3 E4");
    assert_eq!(file("a.csv", "0,1,2,3\n1,2,3,4", "skip_rows = 1").rooms(), "S1 2 3 E4");
    file("a.csv", "Crypt\n0,1,2,3\n5,5,5,5", "skip_rows = 1").fails(&["`skip_rows = 2`"]);
    file("a.csv", "\n10,20\n5,5", "skip_rows = 1").fails(&["only empty rows", "`skip_rows = 2`"]);
    file("a.csv", ",0,1\n0,5,5\n1,5,5\n2,5,5", "skip_rows = 1").fails(&["`skip_cols = 1`"]);
    file("a.csv", ",0,1\n7,5,5", "skip_rows = 1").fails(&["unnamed", "`skip_cols = 1`"]);
    file("a.txt", "SE", "moves = four_way, skip_cols = 1").fails(&["no table is read"]);
}

#[test]
fn letter_case_matters_only_to_tell_words_apart() {
    let legend = "legend = { Spikes => -4, 'x' => -1, 'X' => -2, \"ÉPÉE\" => 3 }";
    assert_eq!(file("a.csv", "s,SPIKES,x,X,épée,e", legend).rooms(), "S -4 -1 -2 3 E");
    assert_eq!(
        file("a.csv", "a,s\ne,b", "start = (0, 0), exits = [(1, 1)], legend = { 'a'..='z' => -5 }")
            .rooms(),
        "S-5 -5 / -5 E-5"
    );
}

#[test]
fn tiled_csv() {
    let text = "0,-1,2147483655\n-2147483641,1073741831,door\n";
    let read =
        file("a.csv", text, "format = tiled_csv, legend = { 0 => start, 7 => -3, door => exit }");
    assert_eq!(read.rooms(), "S . -3 / -3 -3 E");
    file("a.csv", "0,1,2,3", "format = tiled_csv, legend = { 0..=2 => 0 }")
        .fails(&["    3 => ?, // 1 time"]);
    file("a.csv", "-1,5", "format = tiled_csv").fails(&["    5 => ?"]);
    assert_eq!(file("a.csv", "-1,5", "legend = { _ => value }").rooms(), "S-1 E5");
}

#[test]
fn a_tables_header_of_numbers_is_a_doubt() {
    let body = "-2,-3,3\n-5,-10,1\n10,30,-5";
    for (text, advice, lax) in [
        (format!("0,1,2\n{body}"), "skip_rows = 1", ""),
        (
            ",0,1,2\n0,-2,-3,3\n1,-5,-10,1\n2,10,30,-5".to_owned(),
            "skip_rows = 1, skip_cols = 1",
            "legend = { empty => 0 }",
        ),
        ("1,-2,-3,3\n2,-5,-10,1\n3,10,30,-5".to_owned(), "skip_cols = 1", ""),
        (format!("3,3,\n{body}"), "skip_rows = 1", "legend = { empty => 0 }"),
    ] {
        file("a.csv", &text, lax).fails(&[advice]);
        assert_eq!(file("a.csv", &text, advice).quiet().one().min_hp(), 7);
        if !lax.is_empty() {
            file("a.csv", &text, "").fails(&[advice]);
        }
    }
    let sized = "3 2\n-2 -3\n-5 -10\n10 -5";
    file("a.txt", sized, "format = table").fails(&["skip_rows = 1"]);
    assert_eq!(file("a.txt", sized, "format = table, skip_rows = 1").quiet().one().min_hp(), 8);
    file("a.csv", format!("3,3\n{body}"), "").fails(&["skip_rows = 1"]);
    file("a.csv", "-5,0\n-2,00", "").fails(&["decimal commas"]);
    assert_eq!(
        file(
            "a.csv",
            "door,grass\n-1,-1",
            "format = tiled_csv, start = (0, 0), exits = [(1, 1)], legend = { _ => -1, empty => 0 }"
        )
        .quiet()
        .rooms(),
        "S-1 -1 / . E"
    );
}

#[test]
fn a_bad_number_hides_no_other() {
    for (name, text) in [("a.csv", "0,2.5,1.000"), ("a.json", "[[0, 2.5, 3.5]]")] {
        assert_eq!(file(name, text, "").errors().len(), 2);
    }
}
