//! Writes one HTML page with each level of a campaign and its difficulty curve:
//! `cargo run --example atlas > atlas.html`.

/// The levels of `crawl`, each played alone.
const LEVELS: &[Level] = dungeon::levels! {
    include = "examples/crawl/levels.dungeon",
    files = ["examples/crawl/levels/*.txt"],
};
use dungeon::Level;

fn main() {
    println!(r#"<!doctype html><html lang="en"><meta charset="utf-8"><title>Atlas</title>"#);
    println!(r#"<meta name="viewport" content="width=device-width">"#);
    println!(
        "<style>body {{ font-family: sans-serif; margin: 2em }} svg {{ max-width: 100%; height: \
         auto }}</style>"
    );
    println!("<h1>Atlas</h1><h2>Least starting health</h2>");
    print_curve(LEVELS);
    for (i, level) in LEVELS.iter().enumerate() {
        println!(r#"<h2 id="level-{i}">Level {}</h2>{}"#, i + 1, level.svg());
    }
    println!("</html>");
}

/// Each point links to its level.
fn print_curve(levels: &[Level]) {
    let hardest = levels.iter().map(Level::min_hp).max().unwrap_or(1);
    let point = |i: usize| {
        (50 + 100 * i, 200.0 - 170.0 * f64::from(levels[i].min_hp()) / f64::from(hardest))
    };
    let width = 100 * levels.len();
    let line: Vec<String> =
        (0..levels.len()).map(point).map(|(x, y)| format!("{x},{y:.0}")).collect();
    println!(
        r#"<svg width="{width}" height="230" viewBox="0 0 {width} 230" text-anchor="middle">"#
    );
    println!(r##"<path d="M0 200h{width}" stroke="#888"/>"##);
    println!(
        r##"<polyline points="{}" fill="none" stroke="#003f8f" stroke-width="2"/>"##,
        line.join(" ")
    );
    for (i, level) in levels.iter().enumerate() {
        let (x, y) = point(i);
        let name =
            level.name().replace(char::is_control, " ").replace('&', "&amp;").replace('<', "&lt;");
        println!(r##"<a href="#level-{i}"><circle cx="{x}" cy="{y:.0}" r="5" fill="#003f8f"/>"##);
        println!(r#"<text x="{x}" y="{:.0}">{}</text>"#, y - 12.0, level.min_hp());
        println!(r#"<text x="{x}" y="220">{name}</text></a>"#);
    }
    println!("</svg>");
}
