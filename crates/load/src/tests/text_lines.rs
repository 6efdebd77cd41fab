//! What the lines of a text are: rows, titles, comments, or several levels.

use super::{Folder, Outcome, file, level};

const LAX: &str = "legend = { '^' => -4, '@' => wall, empty => 0, _ => 0 }";

fn map(text: &str, options: &str) -> Outcome {
    file("a.txt", text, &format!("moves = four_way, {options}"))
}

#[test]
fn a_moving_ai_header_is_recognised() {
    let text = "type octile\nheight 2\nwidth 3\nmap\n.@.\n.@.\n";
    let rules = &format!("{LAX}, start = (0, 0), exits = [(1, 2)]");
    map(text, rules).fails(&["no exit can be reached", "a.txt:6:1"]);
    assert_eq!(map(&text.replacen('@', "^", 1), rules).quiet().rooms(), "S -4 . / . # E");
    map(&text.replace("width 3", "width 4"), rules).fails(&["2×4", "2×3"]);
}

#[test]
fn a_line_of_text_in_a_map_is_a_doubt_until_it_is_dropped() {
    let level = "S#E\n.#.\n.^.\n";
    for (line, advice) in [
        ("; 1", r#"comment = ";""#),
        ("// first", r#"comment = "//""#),
        ("The Crypt", "skip_rows = 1"),
        ("Crypt", "skip_rows = 1"),
        ("3 3", "skip_rows = 1"),
    ] {
        let text = format!("\n{line}\n{level}");
        map(&text, LAX).fails(&[advice, "a.txt:2:1"]);
        assert_eq!(map(&text, &format!("{LAX}, {advice}")).quiet().one().min_hp(), 5);
        assert_eq!(map(&text, &format!("{LAX}, skip_rows = 0")).quiet().one().min_hp(), 1);
        let errors = map(&text, "legend = { '^' => -4 }").errors().join("\n");
        assert!(errors.contains(advice) && !errors.contains("empty => 0"), "{errors}");
    }
    map(&format!("{level}Author: me"), LAX).fails(&["`comment`"]);
    map(&format!("One\nTwo words\n{level}"), &format!("{LAX}, skip_rows = 1"))
        .fails(&["skip_rows = 2"]);
    map("; 1\n; 2\nS#E", r#"comment = ";""#).fails(&["a.txt:3:1"]);
}

#[test]
fn a_comment_that_takes_a_wall_is_a_doubt() {
    map("S..\n###\n..E", r##"comment = "#""##).fails(&["could be a row"]);
    file("a.csv", "S,0\n#,#\n0,E", r##"comment = "#""##).fails(&["could be a row"]);
    assert_eq!(
        file("a.csv", "# a note, too\n0,-2", r##"comment = "#""##).quiet().one().min_hp(),
        3
    );
}

#[test]
fn skip_rows_beside_a_table_leaves_maps_whole() {
    let folder = Folder::new().with("a.csv", "x,y\n0,-2").with("b.txt", "S#\n.E");
    assert_eq!(
        folder.levels(r#"files = ["a.csv", "b.txt"], skip_rows = 1, moves = four_way"#).all()[1]
            .rows(),
        2
    );
}

#[test]
fn blank_lines_part_levels_and_a_comment_names_one() {
    let levels = |text: &str, more: &str| {
        Folder::new()
            .with("a.txt", text)
            .levels(&format!(r#"file = "a.txt", moves = four_way, {LAX}, {more}"#))
    };
    let text = "S.E\n\n\n; Second\n\nS^E\n; after\n\nS^^E\n";
    let split = r#"split = blank_lines, comment = ";""#;
    let facts = |read: Outcome| {
        read.quiet().all().iter().map(|level| (level.name(), level.min_hp())).collect::<Vec<_>>()
    };
    assert_eq!(facts(levels(text, split)), [("a 1", 1), ("Second", 5), ("a 3", 9)]);
    assert_eq!(
        facts(levels(
            text,
            &format!(r#"{split}, except = ["a 1"], expect_hp = {{ "Second" => 5 }}"#)
        ))
        .len(),
        2
    );
    assert_eq!(map(text, &format!(r#"{LAX}, {split}, level = "Second""#)).one().min_hp(), 5);
    levels("S.E\n\nS#E", "split = blank_lines").fails(&["a.txt:3:1"]);
    levels("S.E\n\nS^E", "").fails(&["2 starts", "split = blank_lines"]);
    levels(&"S.E\n\n".repeat(150), "").fails(&["299 rows", "split = blank_lines"]);
    levels("S#E\n\n.#.", "").fails(&["split = blank_lines"]);
    assert_eq!(
        Folder::new()
            .with("a.csv", "0,-3\n\n-2,0")
            .levels(r#"file = "a.csv", split = blank_lines"#)
            .all()[1]
            .min_hp(),
        3
    );
}

#[test]
fn cells_with_gaps_are_a_table() {
    for gap in [" ", ",", "  "] {
        let text = "S . . .\n# # # .\nE ^ . .".replace(' ', gap);
        let errors = map(&text, "legend = { '^' => -4 }").errors().join("\n");
        assert!(errors.contains("`format = table`") && !errors.contains("empty => 0"), "{errors}");
        map(&text, LAX).fails(&["`format = table`"]);
        assert_eq!(map(&text, &format!("{LAX}, format = table")).quiet().one().min_hp(), 5);
    }
    map("S#E\n.#.", &format!("{LAX}, format = table, skip_rows = 0")).fails(&["`format = map`"]);
    map("S.\n#\nE.", "").fails(&["the arm `empty => wall`"]);
}

#[test]
fn arrays_in_any_container() {
    for text in
        ["[[-2,-3,3],[-5,-10,1],[10,30,-5]]", "{{-2, -3, 3},\n {-5, -10, 1},\n {10, 30, -5}};"]
    {
        assert!(file("a.txt", text, "").errors().concat().contains("`format = array`"));
        assert_eq!(file("a.txt", text, "format = array").quiet().one().min_hp(), 7);
    }
    map("[[1,2]]", &format!("{LAX}, exits = [(0, 1)]")).fails(&["`format = array`"]);
    let object = r##"{"tags": ["ab", "cd"], "size": [2, 3], "in": {"x": [[1]]}, "cave": [[0, -2]], "pit": ["S\u002e#", "#^E"]}"##;
    let read = Folder::new().with("a.json", object).levels(
        r#"file = "a.json", moves = four_way, legend = { '^' => -4 }, allow = [unread_members]"#,
    );
    assert_eq!(
        read.all().iter().map(|level| (level.name(), level.min_hp())).collect::<Vec<_>>(),
        [("cave", 3), ("pit", 5)]
    );
    file("a.json", object, r#"level = "cave""#).fails(&["`tags`, `size` and `in`", "a.json:1:2"]);
    assert_eq!(file("a.json", r#"{"name": "a", "rooms": [[0, -2]]}"#, "").one().min_hp(), 3);
    assert_eq!(
        file("a.json", r#"["S.#","^.E"]"#, "moves = four_way, legend = { '^' => -1 }")
            .one()
            .tag((1, 0)),
        b'^'
    );
}

#[test]
fn a_built_in_end_beside_the_legends_own_is_a_doubt() {
    let call = |arms: &str| {
        level(&format!(
            r#"map = "@.E#.>", moves = four_way, legend = {{ '@' => start, '>' => exit, {arms} _ => 0 }}"#
        ))
    };
    call("").fails(&["`E` is read as the built-in exit"]);
    call("'E' => exit,").quiet().one();
    call("'E' => -1,").fails(&["no exit can be reached"]);
    level(r#"map = "S.E", moves = four_way, legend = { '@' => start }"#).fails(&["built-in start"]);
}
#[test]
fn a_map_among_tables_is_not_told_to_skip_more_rows() {
    let folder = super::Folder::new().with("a.txt", "Title\nS.E").with("b.csv", "x,y\n0,-4");
    let outcome = folder.levels(r#"files = ["a.txt", "b.csv"], moves = four_way, skip_rows = 1"#);
    let errors = outcome.errors().concat();
    assert!(
        errors.contains("make it a `comment`, since `skip_rows` is for the tables"),
        "{errors}"
    );
}
