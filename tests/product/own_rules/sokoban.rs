//! Sokoban collections as they are saved.

use dungeon::{Board, LoadError, Loader, MemoryFiles};

const ROOM: &str = "#####\n#@$.#\n#####";

fn read(text: &str) -> Result<Vec<Board>, LoadError> {
    let rules = r#"file = "set.sok", legend = { '@' | '+' => start, '$' | '*' => 0 }"#;
    Loader::new()
        .with_files(MemoryFiles::new().with("set.sok", text.replace("ROOM", ROOM)))
        .with_rules(rules)?
        .boards()
}

#[test]
fn each_board_gets_its_own_title() {
    for text in [
        "A set, by Ann.\nEnjoy!\n\n; One\n\nROOM\n\n; Two\n\nROOM\n",
        "A set\n\nROOM\n; One\n\nROOM\n; Two\n",
        "One\nROOM\nAuthor: Ann\n\nTwo\nROOM\nAuthor: Bo",
        "Title: A set\n\nROOM\nTitle: One\nAuthor: Ann\n\nROOM\nAuthor: Bo\nTitle: Two",
        "Title: One\nAuthor: Ann\nROOM\n\nTitle: Two\nROOM",
        ":: #####\n##########\n\nOne\r\nROOM\r\nComment:\r\nROOM\r\n\r\nNot this\r\nComment-End:\r\n\r\nTwo\r\nROOM",
    ] {
        let boards = read(text).unwrap();
        assert_eq!(boards.iter().map(Board::name).collect::<Vec<_>>(), ["One", "Two"], "{text}");
    }
    let boards = read("ROOM\nAuthor: Ann\n\nROOM\nAuthor: Bo").unwrap();
    assert_eq!((boards[1].name(), boards[1].property("Author")), ("set 2", Some("Bo")));
}

#[test]
fn every_spelling_of_a_board_is_the_same_board() {
    let facts = |text| {
        let board = read(text).unwrap().remove(0);
        (
            board.rows(),
            board.cols(),
            board.start(),
            board.marked("$"),
            board.marked("."),
            board.marked("#"),
        )
    };
    let plain = facts("  #####\n###   #\n# @$$.#\n#####.#\n    ###");
    for text in [
        "--#####\n###___#\n#-pbb.#\n#####.#\n----###",
        "2-5#|3#3-#|#-@2$.#|5#.#|4-3#|",
        "2-2(2#)#\n3#3 #|# @$$.#\n5#.#\n4 3#",
    ] {
        assert_eq!(facts(text), plain, "{text}");
    }
}

#[test]
fn a_solution_goes_with_its_board() {
    let boards =
        read("One\nROOM\nSolution (2 moves)\nl2(ud)\nR\n\nTwo\nROOM\n\nThree\nROOM\nSolution: 3r")
            .unwrap();
    let solutions: Vec<_> = boards.iter().map(|board| board.property("Solution")).collect();
    assert_eq!(solutions, [Some("lududR"), None, Some("rrr")]);
}

#[test]
fn a_slip_is_an_error_at_its_place() {
    for (text, words) in [
        ("#####\n#@x.#\n#####", "set.sok:2:3"),
        ("No boards here.", "no Sokoban board"),
        ("5#|#@2($.#|5#", "bracket"),
        ("99999999999#|#@#|3#", "too large"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn boxes_on_goals_can_be_the_edge_of_a_board() {
    for (text, rows, boxes) in [
        (" ***\n#@$.#\n#####", 3, 3),
        ("One\n  *\n-* *\n#@$.#\n ***", 4, 6),
        (" BBB\n#pb.#\n BBB", 3, 6),
        ("-3*\n#@$.2#\n5#", 3, 3),
        (" ***\n*@$.*\n ***", 3, 8),
        ("*** 7 ***\nROOM", 3, 0),
        ("B\nROOM", 3, 0),
        ("*****\n*   *\n*****\n\nROOM", 3, 0),
    ] {
        let boards = read(text).unwrap();
        let found: Vec<_> =
            boards.iter().map(|board| (board.rows(), board.marked("*").len())).collect();
        assert_eq!(found, [(rows, boxes)], "{text}");
    }
}
