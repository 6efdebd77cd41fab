//! `Level::svg`.

use dungeon::{Level, Rules, level, solve_rows};
use roxmltree::Document;

use crate::project::Project;
use crate::random::Random;

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap_or_default().to_owned())
        .collect()
}

#[test]
fn it_shows_every_part_and_has_a_key_for_each() {
    const FULL: Level = level![
        [-2, -3, 3],
        [-5, WALL, 1],
        [10, 30, -5],
        keep_needs = true,
        loot = [[0, 0, 0], [0, 0, 0], [77, 0, 0]],
        loot_hp = 8
    ];
    let svg = FULL.svg().to_string();
    let shown = texts(&svg);
    for text in [
        "−2",
        "+30",
        "77",
        "S",
        "E",
        "!",
        "start",
        "exit",
        "wall",
        "route",
        "lowest health: 1",
        "most loot: 77",
        "need 1 to 2",
    ] {
        assert!(shown.iter().any(|own| own == text), "{text} in {shown:?}");
    }
    assert!(
        svg.contains(r#"d="M10,10L30,10L50,10L50,30L50,50""#)
            && svg.contains(r#"d="M10,10L10,30L10,50L30,50L50,50""#)
    );
    let plain = texts(&level![[0]].svg().to_string());
    assert!(!plain.iter().any(|text| text.contains("need") || text.contains("loot")));
}

#[test]
fn it_is_well_formed_and_of_a_usable_size_at_every_shape() {
    let random = &mut Random(1);
    for shape in [(1, 1), (1, 200), (200, 1), (50, 50), (51, 7), (200, 200)] {
        let level = solve_rows(&random.grid(shape, -1000..=1000, 0), Rules::new()).unwrap();
        let svg = level.as_level().svg().to_string();
        let width: usize = Document::parse(&svg)
            .unwrap()
            .root_element()
            .attribute("width")
            .unwrap()
            .parse()
            .unwrap();
        assert!((400..1300).contains(&width) && svg.len() < 2_000_000, "{shape:?}");
    }
}

#[test]
fn a_name_stays_text_whatever_it_holds() {
    let name = "</title><script>alert('&amp;')</script> ]]> \"é\"\n\u{1}";
    let project = serde_json::json!({
        "jsonVersion": "1.5.3", "defs": {},
        "levels": [{ "identifier": name, "pxWid": 16, "pxHei": 16, "layerInstances": [] }],
    });
    let main = r#"fn main() { print!("{}", dungeon::level!(file = "a.ldtk", moves = four_way, start = (0, 0), exits = [(0, 0)]).svg()); }"#;
    let project = Project::new("named", r#""tiled", "ldtk""#)
        .with("a.ldtk", project.to_string())
        .with("src/main.rs", main);
    let svg = project.pass("run").0;
    let document = Document::parse(&svg).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text().unwrap(), name.replace('\u{1}', "\u{fffd}"));
    assert!(!document.descendants().any(|node| node.has_tag_name("script")));
}

/// The attribute `d` of the path that veils what is out of reach, and the symbols' captions.
fn veil_and_texts(diagnosis: &dungeon::Diagnosis) -> (String, Vec<String>) {
    let svg = diagnosis.svg().unwrap().to_string();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let veil = document.descendants().find(|node| node.has_attribute("fill-opacity")).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    (
        veil.attribute("d").unwrap().to_owned(),
        texts.filter_map(|text| text.text()).map(str::to_owned).collect(),
    )
}

#[test]
fn a_failing_level_shows_what_is_out_of_reach_and_what_to_change() {
    let rules = Rules::new().moves(dungeon::Moves::FourWay);
    let mut layout = dungeon::Layout::new(1, 4);
    let shut = layout.door((0, 2), "key", 1).check(rules, .., &[]).unwrap_err();
    let (veil, texts) = veil_and_texts(&shut);
    assert_eq!(veil, "M40 0h20v20h-20zM60 0h20v20h-20z");
    for wanted in ["1×4, cannot be won", "out of reach", "change here", "door"] {
        assert!(texts.iter().any(|text| text == wanted), "{wanted} in {texts:?}");
    }
    assert!(
        !texts
            .iter()
            .any(|text| text == "route" || text.contains("health") || text.contains("min_hp"))
    );
    // One cross is where the key is to go, and one in the key.
    let svg = shut.svg().unwrap().to_string();
    let red = svg.lines().filter(|line| line.contains("#d1004d"));
    let (rings, crosses): (Vec<&str>, Vec<&str>) =
        red.partition(|line| line.starts_with("<circle"));
    assert!(rings.len() == 1 && rings[0].contains(r#"cx="50" cy="10""#), "{rings:?}");
    assert!(crosses.len() == 2 && crosses[0].contains("translate(30 10)"), "{crosses:?}");
}

#[test]
fn a_soft_lock_shows_its_walk_and_a_hard_level_its_health() {
    let rules = Rules::new().moves(dungeon::Moves::FourWay);
    let mut layout = dungeon::Layout::new(1, 4);
    layout.start((0, 2)).one_way((0, 1), dungeon::Direction::Left).effect((0, 3), -5);
    let lock = layout.check(rules, .., &[dungeon::Check::SoftLocks]).unwrap_err();
    let (veil, texts) = veil_and_texts(&lock);
    assert_eq!(veil, "M40 0h20v20h-20zM60 0h20v20h-20z");
    assert!(texts.iter().any(|text| text == "1×4, a soft lock at the end of the walk"));
    assert!(lock.svg().unwrap().to_string().contains(r#"d="M50,10L30,10""#));

    let (veil, texts) = veil_and_texts(&layout.check(rules, ..=2, &[]).unwrap_err());
    assert_eq!(veil, "");
    assert!(texts.iter().any(|text| text == "1×4, harder than expected: min_hp 6"));
    assert!(texts.iter().any(|text| text == "lowest health: 1"));
}

/// The label and the colour of each badge, by its tooltip.
fn badges(svg: &str) -> Vec<(String, (String, String))> {
    let document = Document::parse(svg).unwrap();
    let titles = document.descendants().filter(|node| node.has_tag_name("title")).skip(1);
    let badge = |title: roxmltree::Node| {
        let find = |name| {
            title.parent().unwrap().descendants().find(|node| node.has_tag_name(name)).unwrap()
        };
        let look = (
            find("text").text().unwrap().to_owned(),
            find("path").attribute("fill").unwrap().to_owned(),
        );
        (title.text().unwrap().to_owned(), look)
    };
    titles.map(badge).collect()
}

#[test]
fn what_belongs_together_shares_a_label_and_a_colour() {
    let level = level! {
        map = "Sr/RGT#T.BBE", moves = four_way,
        legend = {
            'r' => (item("Red"), item("ruby"), item("<b>"), item("gem")), 'R' => door("red"), '/' => switch("power"),
            'G' => gate("power"), 'T' => teleport("pair"), 'B' => (once(-3), joined),
        },
    };
    let svg = level.svg().to_string();
    let badges = badges(&svg);
    let look = |title: &str| &badges.iter().find(|own| own.0 == title).unwrap().1;
    assert_eq!(look(r#"item("Red")"#), look(r#"door("Red")"#));
    assert_eq!(look(r#"switch("power")"#), look(r#"gate("power")"#));
    assert_eq!(look("teleport to (0, 5)"), look("teleport to (0, 7)"));
    let labels: Vec<&str> = badges.iter().map(|own| own.1.0.as_str()).collect();
    assert_eq!(labels, ["r", "r2", "<", "g", "p", "r", "p", "J1", "J1", "o", "o"]);
}

#[test]
fn a_world_shows_the_names_of_its_parts_and_the_numbers_of_its_rows() {
    let tower = level! {
        world = ["docs/levels/lobby.txt", "docs/levels/loft.txt"], moves = four_way,
        legend = { '>' => stairs(next), '<' => stairs(previous), 'k' => item("key"), 'D' => door("key"), 'g' => 0 },
    };
    let shown = texts(&tower.svg().to_string()).join(" ");
    assert!(shown.contains("0 1 2 3 4 0 1 2 lobby loft"), "{shown}");
}
