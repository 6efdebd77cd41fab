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
fn a_failing_level_shows_what_is_out_of_reach_and_what_to_clear() {
    let rules = Rules::new().moves(dungeon::Moves::FourWay);
    let mut layout = dungeon::Layout::new(1, 4);
    let shut = layout.door((0, 2), "key", 1).check(rules, .., &[]).unwrap_err();
    let (veil, texts) = veil_and_texts(&shut);
    assert_eq!(veil, "M40 0h20v20h-20zM60 0h20v20h-20z");
    for wanted in ["1×4, cannot be won", "out of reach", "turn into floor", "door"] {
        assert!(texts.iter().any(|text| text == wanted), "{wanted} in {texts:?}");
    }
    assert!(
        !texts
            .iter()
            .any(|text| text == "route" || text.contains("health") || text.contains("min_hp"))
    );
    // One cross is on the door, and one in the key.
    let svg = shut.svg().unwrap().to_string();
    let crosses: Vec<&str> = svg.lines().filter(|line| line.contains("#d1004d")).collect();
    assert!(crosses.len() == 2 && crosses[0].contains("translate(50 10)"), "{crosses:?}");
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
