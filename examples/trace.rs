//! Shows the table of needs being filled from the exit backwards, one decision at a time, and then
//! the route. The needs are the library's; this only explains each from its two neighbours.

use dungeon::{Level, Needs, Pos, level};

const HALL: Level = level![[-2, -3, 3], [-5, -10, 1], [10, 30, -5], keep_needs = true];

fn main() {
    let needs = HALL.needs().expect("the level keeps its needs");
    println!("A room's need is the least health with which to enter it: max(1, after - effect).");
    for row in (0..HALL.rows()).rev() {
        for col in (0..HALL.cols()).rev() {
            println!("\n({row}, {col}): {}", decision(needs, (row, col)));
            print_table(needs, (row, col));
        }
    }
    println!("\nThe route, from a health of {}:", HALL.min_hp());
    for step in HALL.route() {
        println!("  {:?} {:+4} leaves {}", step.at, HALL.effect(step.at).unwrap_or(0), step.hp);
    }
    println!("\n{HALL}");
}

fn decision(needs: Needs, at @ (row, col): Pos) -> String {
    let (Some(effect), Some(need)) = (HALL.effect(at), needs.get(at)) else {
        return "no health is enough".to_owned();
    };
    let (reason, after) = match (needs.get((row, col + 1)), needs.get((row + 1, col))) {
        (Some(right), Some(down)) if !HALL.is_exit(at) => {
            let way = if right <= down { "right" } else { "down" };
            (format!("right needs {right} and down needs {down}, so go {way}"), right.min(down))
        }
        (Some(right), None) if !HALL.is_exit(at) => {
            (format!("only right, which needs {right}"), right)
        }
        (None, Some(down)) if !HALL.is_exit(at) => (format!("only down, which needs {down}"), down),
        _ => ("the exit, where 1 must be left".to_owned(), 1),
    };
    format!("{reason}; max(1, {after} - ({effect})) = {need}")
}

/// Prints the needs that are known when `newest` has been filled in.
fn print_table(needs: Needs, newest: Pos) {
    for row in 0..HALL.rows() {
        let cell = |col| match needs.get((row, col)).filter(|_| (row, col) >= newest) {
            Some(need) if (row, col) == newest => format!("{:>5}", format!("[{need}]")),
            Some(need) => format!("{need:>4} "),
            None => "   . ".to_owned(),
        };
        println!("{}", (0..HALL.cols()).map(cell).collect::<String>().trim_end());
    }
}
