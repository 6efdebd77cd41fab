//! The compiler's tokens, the byte scan and the lexer of rules files all read the same.

#[path = "../../../tests/common/random.rs"]
#[allow(dead_code)]
mod random;

use dungeon_read::files::access::Access;
use dungeon_read::files::store::Disk;
use dungeon_read::settings::parse::lex::lex;
use dungeon_read::settings::parse::tokens::{Token, TokenKind};
use dungeon_read::settings::request::Request;
use dungeon_read::settings::values::Source;
use random::Random;

use super::cargo::Build;
use super::tokens::Spans;
use crate::scan;

fn describe(tokens: Vec<Token>) -> Vec<String> {
    let one = |token: Token| match token.kind {
        TokenKind::Group(delimiter, group) => {
            format!("{delimiter:?} {:?}", describe(group.tokens()))
        }
        other => format!("{other:?}"),
    };
    tokens.into_iter().map(one).collect()
}

#[test]
fn a_rules_file_has_the_tokens_that_rust_would_make() {
    let text = r###"a = [1_000, 0x1F, 0b11u8, 0o17, 007, -5i32, 1.5, 2., 1e3, 2.5e-3, 3..=4, ..9, 1..],
        // a comment with 'a quote
        r#if => { 'é', '\'', '\\', '\u{2764}', '\x41', '"', b'x', _ | é_1 } /* one /* two */ */ (
        "a\n\"b\t", "line \
           joined", r"c:\d", r##"e"#f"##, 340282366920938463463374607431768211456000)"###;
    assert_eq!(
        describe(lex(text, 0).unwrap()),
        describe(Spans::default().convert(text.parse().unwrap()))
    );
}

#[test]
fn the_scan_agrees_with_the_walk_or_gives_way_to_it() {
    const PLAIN: [&str; 9] = ["0", "7", "-7", "- 12", "007", "WALL", "1000", "-0", "999999999"];
    const ODD: [&str; 19] = [
        "",
        "-",
        "--1",
        "1 2",
        "1 -2",
        "-WALL",
        "WALLS",
        "1_0",
        "0x10",
        "5i32",
        "1.0",
        "1e3",
        "[1]",
        "(1)",
        "\"1\"",
        "2147483647",
        "-2147483648",
        "4294967297",
        "1 WALL",
    ];
    let random = &mut Random(1);
    let mut scanned = 0;
    for _ in 0..5000 {
        let cells: Vec<&str> = (0..random.below(6))
            .map(|_| {
                if random.percent(85) {
                    PLAIN[random.below(PLAIN.len())]
                } else {
                    ODD[random.below(ODD.len())]
                }
            })
            .collect();
        let inside = cells.join([",", ", ", " ,\n"][random.below(3)]) + ["", ","][random.below(2)];
        if let Some(rooms) = scan::row(&format!("[{inside}]")) {
            let walked = Request::from_text(&format!("[{inside}]")).resolve(&mut Access::new(
                &Build::default(),
                &Disk,
                None,
            ));
            let Some(Source::Rows(rows)) = walked.settings().source.get() else {
                panic!("{inside}")
            };
            assert!(walked.errors().is_empty() && rows.huge.is_empty(), "{inside}");
            assert_eq!(rows.numbers, [rooms], "{inside}");
            scanned += 1;
        }
    }
    assert!((2500..4500).contains(&scanned), "{scanned}");
}
