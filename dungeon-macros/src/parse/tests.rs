//! The byte scan and the token walk read the same rows.

use super::tokens::flatten;
use super::{Parser, scan};
use crate::settings::Rows;
use crate::tests::random::Random;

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
    let (random, mut scanned) = (&mut Random(1), 0);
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
        let (mut parser, mut rows) = (Parser::default(), Rows::default());
        let walked = parser.walk(&flatten(inside.parse().unwrap()), &mut rows);
        if let Some(rooms) = scan::row(&format!("[{inside}]")) {
            assert!(parser.mistakes.is_empty() && rows.grid.huge.is_empty(), "{inside}");
            assert_eq!(walked, Some(rooms), "{inside}");
            scanned += 1;
        }
    }
    assert!((2500..4500).contains(&scanned), "{scanned}");
}
