//! No input makes a step panic, and whatever is refused has a reason.

use super::random::Random;
use super::{Folder, Outcome};

fn check(outcome: &Outcome) {
    match &outcome.result {
        Ok(levels) => {
            levels.iter().for_each(|level| assert!(level.is_exit(level.route().last().unwrap().at)))
        }
        Err(messages) => {
            assert!((1..=21).contains(&messages.len()));
            messages
                .iter()
                .for_each(|message| assert!(!message.starts_with(char::is_uppercase), "{message}"));
        }
    }
}

/// Reads a file cut at every few bytes, and with random pieces changed. Gives how many were refused.
pub fn survive(name: &str, sample: &[u8], options: &str) -> usize {
    const PIECES: [&str; 20] = [
        "",
        "\n",
        "\"",
        ",",
        ";",
        " ",
        "\t",
        "-",
        "0",
        "99999999999",
        "1e308",
        "é",
        "\\",
        "[",
        "]",
        "{",
        "<",
        ">",
        "null",
        "sep=",
    ];
    let random = &mut Random(3);
    let folder = Folder::new();
    let mut refused = 0;
    for round in 0..500 {
        let mut bytes = sample.to_vec();
        if round < 50 {
            bytes.truncate(sample.len() * round / 50);
        }
        for _ in 0..if round < 50 { 0 } else { 1 + random.below(3) } {
            let at = random.below(bytes.len() + 1);
            let piece = if random.percent(15) {
                vec![random.below(256) as u8]
            } else {
                PIECES[random.below(PIECES.len())].into()
            };
            bytes.splice(at..bytes.len().min(at + random.below(3)), piece);
        }
        folder.write(name, bytes);
        let outcome = folder
            .level(&format!("file = {name:?}, moves = four_way, potions = refill, {options}"));
        check(&outcome);
        refused += usize::from(outcome.result.is_err());
    }
    refused
}

#[test]
fn damaged_text_files() {
    let table = "sep=;\nCrypt\n\nS;\"-2\";#;\n 4,0;é;E;\n";
    for (name, sample, options) in [
        ("a.csv", table, ""),
        ("a.csv", table, "skip_rows = 1, skip_cols = 1, legend = { empty => 0, _ => 0 }"),
        ("a.csv", "1 2  5\n-1 2147483649 3\n", "format = tiled_csv, legend = { _ => 0 }"),
        ("a.txt", "\n  S.é#\n  . .E\n", "legend = { empty => 0, _ => 0 }"),
        (
            "a.json",
            r#"[[1, "\u00e9", null], [-2.0, "WALL", 3]]"#,
            "legend = { empty => 0, _ => 0 }",
        ),
    ] {
        assert!(survive(name, sample.as_bytes(), options) > 20);
    }
}

#[test]
fn token_soup() {
    const TOKENS: [&str; 44] = [
        ",",
        ",",
        ",",
        "=",
        "=",
        "=>",
        "=>",
        "-",
        "|",
        "..",
        "..=",
        ":",
        ";",
        "&&",
        "if",
        "_",
        "0",
        "1",
        "9999999999999",
        "1.5",
        "'a'",
        "\"SaE\"",
        "WALL",
        "empty",
        "wall",
        "start",
        "value",
        "loot",
        "tag",
        "has",
        "tileset",
        "layer",
        "map",
        "legend",
        "exits",
        "deny",
        "max_hp",
        "expect_hp",
        "limits",
        "moves = four_way",
        "[1, -2]",
        "[]",
        "()",
        "(0, 1)",
    ];
    fn soup(random: &mut Random, depth: usize) -> String {
        let len = random.below(6);
        let token = |_| match random.below(if depth == 0 { 1 } else { 12 }) {
            1 => format!("[{}]", soup(random, depth - 1)),
            2 => format!("({})", soup(random, depth - 1)),
            3 => format!("{{{}}}", soup(random, depth - 1)),
            _ => TOKENS[random.below(TOKENS.len())].to_owned(),
        };
        (0..len).map(token).collect::<Vec<_>>().join(" ")
    }
    let random = &mut Random(4);
    let folder = Folder::new();
    let frames = [
        "?",
        "[?], [3, 4]",
        "[1, 2], ?",
        "[1, 2], loot = [?]",
        "[1, 2], exits = ?",
        "[1], expect_hp = ?",
        "LEGEND ? }",
        "LEGEND ? => 0 }",
        "LEGEND 'a' => ? }",
    ];
    for frame in frames.repeat(600) {
        let frame = frame.replace("LEGEND", "map = \"SaE\", moves = four_way, legend = {");
        check(&folder.level(&frame.replace('?', &soup(random, 2))));
    }
}

#[test]
#[cfg(feature = "tiled")]
fn a_tiled_file_of_neither_syntax_is_not_called_xml() {
    for content in ["// note\n{}", "```json\n{}\n```"] {
        super::file("a.tmj", content, "moves = four_way").fails(&["neither JSON nor XML"]);
    }
}
