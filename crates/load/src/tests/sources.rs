//! Files, stacks and lists of levels.

use super::{Folder, file, level};

#[test]
fn a_missing_file_gives_the_path_that_was_tried() {
    let folder = Folder::new().with("levels/crypt.csv", "-1");
    let tried = folder.0.join("levels/cript.csv");
    folder.level(r#"file = "levels/cript.csv""#).fails(&[
        "does not exist",
        tried.to_str().unwrap(),
        "has `crypt.csv`",
    ]);
    folder.level(r#"file = "levels""#).fails(&["is a folder"]);
    assert_eq!(
        level(&format!("file = {:?}", folder.0.join("levels/crypt.csv"))).one().name(),
        "crypt"
    );
}

#[test]
fn the_format_option_overrides_the_extension() {
    file("a.lvl", "1,2", "").fails(&["`format = map` or `format = table`"]);
    assert_eq!(file("a.lvl", "1,-2", "format = table").rooms(), "S1 E-2");
    assert_eq!(file("a.csv", "S.E", "format = map, moves = four_way").rooms(), "S . E");
    assert_eq!(level(r#"map = "1 -2\n3 4", format = table"#).rooms(), "S1 -2 / 3 E4");
}

#[test]
fn limits() {
    let folder = Folder::new().with("big.csv", "");
    std::fs::File::options()
        .write(true)
        .open(folder.0.join("big.csv"))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    folder.level(r#"file = "big.csv""#).fails(&["64 MiB"]);
    for (name, options, text) in [
        ("a.csv", "", "-1\n".repeat(201)),
        ("a.csv", "", "0,".repeat(200) + "-2"),
        ("a.txt", "moves = four_way,", format!("S\n{}E", ".\n".repeat(199))),
        ("a.txt", "moves = four_way,", format!("S{}E", ".".repeat(199))),
        ("a.json", "", format!("{:?}", [[-1]; 201])),
        ("a.json", "", format!("{:?}", [[-1; 201]])),
    ] {
        file(name, &text, options).fails(&["has 201 ", "`limits = large`"]);
        assert_eq!(
            file(name, &text, &format!("{options} limits = large")).one().route().count(),
            201
        );
    }
    file("a.csv", "0\n".repeat(100_000), "").fails(&["has 100000 rows"]);
    file("a.csv", "0,".repeat(99_999) + "0", "").fails(&["has 100000 columns"]);
    file("a.json", "[".repeat(100_000), "").fails(&["expected a number"]);
}

#[test]
fn layers_of_a_stack_may_leave_their_edges_empty() {
    let folder =
        Folder::new().with("walls.csv", "0,0,#\n#,0,0\n#,#,0").with("things.csv", ",,\n,rat,\n,,");
    let call =
        |more: &str| folder.level(&format!("stack = [\"walls.csv\", \"things.csv\"], {more}"));
    let read = call("legend = { rat => -2 }");
    assert_eq!(
        (read.rooms().as_str(), read.one().name(), read.opened.len()),
        ("S . # / # -2 . / # # E", "walls", 2)
    );
    assert_eq!(call("legend = { layer(\"things\") => -7 }").one().min_hp(), 8);
    assert_eq!(call("layers = [\"walls\"]").one().min_hp(), 1);
    call("layers = [\"thing\"]").fails(&["did you mean `things`?", "`walls` and `things`"]);

    folder.write("things.csv", "Things\n\n1,1,1,\n1,1,1,\n1,1,-9,\n,,,\n");
    assert_eq!(call("").one().min_hp(), 6);
    folder.write("things.csv", "1,1\n1,1");
    call("").fails(&["`walls.csv` has 3×3", "`things.csv` has 2×2"]);
}

#[test]
fn layers_line_up_or_are_refused() {
    let stack = |a: &str, b: &str| {
        Folder::new()
            .with("a.csv", a)
            .with("b.csv", b)
            .level(r#"stack = ["a.csv", "b.csv"], legend = { empty => 0 }"#)
    };
    for (a, b) in [
        ("S,0,E,\n0,0,0,", ",,\n,-2,"),
        ("S,0,E\n0,0,0", ",,,\n,-2,,"),
        ("S,0,E\n0,0,0", "\t\t\n\t-2\t"),
    ] {
        assert_eq!(stack(a, b).rooms(), "S . E / . -2 .");
    }
    assert_eq!(stack("S,\n,", ",\n,E").rooms(), "S . / . E");
    stack("S,,\n,,", ",,,\n,,,\n,,,E").fails(&["has 2×3", "has 3×4"]);
    stack(",-1,-2\n,-3,-4", "-10,-20,\n-30,-40,").fails(&["padding or rooms"]);
    stack("S,0,E\n,,", ",,,\n-2,-2,-2,").fails(&["padding or rooms"]);
}

#[test]
fn levels_reports_every_level_that_fails() {
    let folder = Folder::new()
        .with("a.csv", "-1")
        .with("b.csv", "-5")
        .with("c.csv", "-2")
        .with("d.csv", "0,#,0");
    let call = |more: &str| {
        folder.levels(&format!(r#"files = ["a.csv", "b.csv", "c.csv", "d.csv", "e.csv"], {more}"#))
    };
    assert_eq!(call("").errors().len(), 2);
    assert_eq!(call("expect_hp = ..=3").errors().len(), 3);
    let read = call(r#"except = ["d", "e"]"#);
    assert_eq!(
        read.all().iter().map(|level| (level.name(), level.min_hp())).collect::<Vec<_>>(),
        [("a", 2), ("b", 6), ("c", 3)]
    );
    call(r#"except = ["d", "e"], deny = [easier_than_previous]"#)
        .fails(&["`c` is easier than `b`", "3 against 6"]);
    assert_eq!(call(r#"except = ["b", "d", "e"], deny = [easier_than_previous]"#).all().len(), 2);
    call(r#"except = ["d", "e", "f"]"#).fails(&["no level `f`"]);
    call(r#"except = ["a", "b", "c", "d", "e"]"#).fails(&["no level is left"]);
    assert_eq!(folder.levels(r#"file = "a.csv""#).all().len(), 1);
    folder.levels(r#"stack = ["a.csv", "b.csv"], except = ["a"]"#).fails(&["no level is left"]);
    folder.levels(r#"files = ["a.csv", "b.csv"], layers = ["a"]"#).fails(&["leaves out `b`"]);
    folder.level(r#"file = "a.csv", level = "b""#).fails(&["no level `b`"]);
}

#[test]
fn an_arm_of_expect_hp_holds_for_all_levels_of_the_file_that_it_names() {
    let folder = Folder::new()
        .with("pack.txt", "SE\n\nS^E")
        .with("a.json", r#"{"map": [[-1]]}"#)
        .with("b.json", r#"{"map": [[-9]]}"#);
    let pack =
        r#"file = "pack.txt", split = blank_lines, moves = four_way, legend = { '^' => -4 }"#;
    folder.levels(&format!(r#"{pack}, expect_hp = {{ "pack" => 1 }}"#)).fails(&["`min_hp` is 5"]);
    folder.levels(&format!(r#"{pack}, expect_hp = {{ "pack" => 1, "pack 2" => 5 }}"#)).all();
    folder
        .levels(r#"files = ["*.json"], expect_hp = { "b" => 1..=3, _ => .. }"#)
        .fails(&["b.json"]);
    folder
        .levels(r#"files = ["b.json", "a.json"], deny = [easier_than_previous]"#)
        .fails(&["`map (a.json)` is easier than `map (b.json)`"]);
    assert_eq!(folder.levels(r#"files = ["*.json"]"#).all()[1].name(), "map");
}

#[test]
fn comments_may_begin_in_several_ways() {
    let folder = Folder::new().with("a.txt", "; first\nSE\nAuthor: nobody\n\nTitle: second\nS.E");
    let read = |markers| {
        folder.levels(&format!(
            r#"file = "a.txt", moves = four_way, split = blank_lines, comment = {markers}"#
        ))
    };
    let all = read(r#"[";", "Title:", "Author:"]"#);
    assert_eq!(
        all.quiet().all().iter().map(|level| level.name()).collect::<Vec<_>>(),
        ["first", "second"]
    );
    read("[]").fails(&["`comment` is empty"]);
}

#[test]
fn a_files_expectation_that_no_level_takes_is_a_doubt() {
    let folder =
        Folder::new().with("a.json", r#"{"map": [[-1]]}"#).with("b.json", r#"{"map": [[-9]]}"#);
    let read = |arms| folder.levels(&format!(r#"files = ["*.json"], expect_hp = {{ {arms} }}"#));
    read(r#""b" => ..=5, "map" => ..=50"#).fails(&["the file `b`", "checks nothing"]);
    read(r#""b" => ..=5, _ => ..=50"#).fails(&["`min_hp` is 10"]);
    read(r#""b" => 10, "a" => 2"#).quiet().all();
}

#[test]
fn unequal_exports_name_the_crop() {
    let folder = Folder::new().with("a.csv", "0,0,0\n0,0,0").with("b.csv", "1,1");
    folder.level(r#"stack = ["a.csv", "b.csv"], format = tiled_csv"#).fails(&["infinite map"]);
}
