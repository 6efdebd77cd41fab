//! A thing is wherever it reaches.

use super::doubts::{SHUT, layer, objects, play, read, tmx};
use super::random::Random;
use super::{Outcome, level};

fn with_object(drawing: &str, object: &str, arms: &str, options: &str) -> Outcome {
    read(&tmx(drawing, &objects("", &format!("<object {object}/>"))), arms, options)
}

/// The player is a square of 12 pixels that walks a pixel at a time, and knows nothing of bands.
#[test]
fn no_route_that_passes_touches_a_wall() {
    let random = &mut Random(31);
    let (mut passed, mut doubted) = (0, 0);
    for _ in 0..400 {
        let mut boxes = Vec::new();
        let mut drawn = String::new();
        for _ in 0..3 {
            let [x, y] = [random.below(64), random.below(64)];
            let [width, height] = [1 + random.below(20), 1 + random.below(20)];
            boxes.push((x..x + width, y..y + height));
            drawn +=
                &format!("<object type='Rock' x='{x}' y='{y}' width='{width}' height='{height}'/>");
        }
        let map = tmx("S.... ..... ..... ..... ....E", &objects("", &drawn));
        let Ok(levels) = read(&map, "Rock => wall", "").result else {
            doubted +=
                usize::from(read(&map, "Rock => wall", "allow = [thin_walls]").result.is_ok());
            continue;
        };
        let rooms: Vec<_> = levels[0].route().map(|step| step.at).collect();
        for (pair, pixel) in
            rooms.windows(2).flat_map(|pair| (0..=16).map(move |pixel| (pair, pixel)))
        {
            let top = pair[0].0 * (16 - pixel) + pair[1].0 * pixel + 2;
            let left = pair[0].1 * (16 - pixel) + pair[1].1 * pixel + 2;
            for (xs, ys) in &boxes {
                let is_clear = xs.end <= left
                    || left + 12 <= xs.start
                    || ys.end <= top
                    || top + 12 <= ys.start;
                assert!(is_clear, "{drawn}");
            }
        }
        passed += 1;
    }
    assert!(passed > 150 && doubted > 20, "{passed} {doubted}");
}

#[test]
fn a_door_shuts_what_it_reaches_and_may_be_two_pixels_off() {
    let arms = r#"Door => door("key"), k => item("key")"#;
    let door =
        |drawing, place: &str| with_object(drawing, &format!("type='Door' {place}"), arms, "");
    for place in ["x='16' y='0' width='4' height='32'", "x='16' y='9' width='16' height='23'"] {
        door("S.kE ....", place).fails(&["`Door`", "thin_walls"]);
        door("S..E k...", place).one();
    }
    door("#### S.kE", "x='16' y='7' width='16' height='16'").fails(&["`Door` at (1, 1)"]);
    door("S..E #k##", "x='30' y='0' width='16' height='16'").one();
    door("S..E #k##", "x='29' y='0' width='16' height='16'").fails(&["`Door` at (0, 1)"]);
}

#[test]
fn a_large_foe_is_in_doubt_only_if_it_could_be_avoided() {
    let ogre = "type='Ogre' x='28' y='-4' width='24' height='24'";
    let outcome = with_object("S...E", ogre, "Ogre => once(-3)", "deny = [soft_locks]");
    let health: Vec<_> = outcome.one().route().map(|step| step.hp).collect();
    assert_eq!(health, [4, 4, 1, 1, 1]);
    assert_eq!(with_object("S...E", ogre, "Ogre => -3", "").one().min_hp(), 4);
    with_object("S...E .....", ogre, "Ogre => -3", "").fails(&["`Ogre` at (", "wide_objects"]);
    with_object("S...E .....", ogre, "Ogre => once(-3)", "").fails(&["`Ogre` at (", "thin_walls"]);
}

#[test]
fn a_wide_switch_is_in_doubt_and_a_wide_item_is_not() {
    let wide = "type='Plate' x='16' y='0' width='16' height='48'";
    let arms = r#"Plate => switch("p"), G => gate(!"p")"#;
    with_object("S.GE #.## #.##", wide, arms, "").fails(&["`Plate` at (0, 1)", "wide_objects"]);
    with_object(
        "S..E #.## #.##",
        "type='Key' x='19' y='5' width='16' height='16'",
        r#"Key => item("key")"#,
        "",
    )
    .one();
}

#[test]
fn a_tile_reaches_as_far_as_its_shapes_or_else_its_image() {
    let rock = |gid: u32, attributes: &str, inside: &str| {
        let tileset = format!(
            "<tileset firstgid='9' name='u' tilewidth='32' tileheight='16' {attributes}>{inside}</tileset>"
        );
        let rocks = layer("name='rocks'", "", &format!("{gid},0,0"));
        read(&tmx(".SE", &(tileset + &rocks)), r#"tileset("u", 0) => wall"#, "").result.is_ok()
    };
    let left_half =
        "<tile id='0'><objectgroup><object width='16' height='16'/></objectgroup></tile>";
    assert!(!rock(9, "", ""));
    assert!(rock(9, "tilerendersize='grid'", ""));
    assert!(rock(9, "", "<tileoffset x='-16' y='0'/>"));
    assert!(rock(9, "", left_half));
    assert!(!rock(1 << 31 | 9, "", left_half));
    assert!(!rock(9, "", &format!("<tileoffset x='4' y='0'/>{left_half}")));
}

#[test]
fn an_exit_zone_is_entered_where_it_is_floor() {
    let zone = "type='Goal' x='0' y='0' width='48' height='16'";
    let arms =
        |meaning| format!(r#"Goal => {meaning}, t => -2, D => door("key"), k => item("key")"#);
    assert_eq!(with_object("#t## S...", zone, &arms("exit"), "").one().min_hp(), 3);
    with_object("#t## S...", zone, &arms("(exit, open)"), "").fails(&["beside its doorway"]);
    with_object("#D## S...", zone, &arms("(exit, open)"), "").fails(&["beside its doorway"]);
    with_object("###### S.....", zone, &arms("(exit, open)"), "").one();
    play("S.E#", "", "").one();
}

#[test]
fn an_exit_opens_no_hatch() {
    let both = "<object type='Goal' x='24' y='8'/><object type='Hatch' x='24' y='8'/>";
    let map = tmx("### S..", &objects("", both));
    read(&map, "Goal => (exit, open), Hatch => wall", "").fails(&["no part of the wall around it"]);
    read(&map, "Goal => (exit, open), Hatch => 0", "").one();
}

#[test]
fn a_frame_only_keeps_the_player_in() {
    for frame in [
        "<object type='Frame' x='-16' y='-16' width='80' height='16'/>",
        "<object type='Frame' x='0' y='0' width='48' height='1'/>",
        "<object type='Frame'><polyline points='0,0 48,0 48,16 0,16 0,0'/></object>",
    ] {
        assert_eq!(read(&tmx("S.E", &objects("", frame)), "Frame => wall", "").rooms(), "S . E");
    }
    with_object("S.E", "type='Frame' x='17' y='1'", "Frame => wall", "").fails(SHUT);
}

#[test]
fn the_loot_and_the_needs_hang_on_no_doubt() {
    let coins = |map: &str, more: &str| {
        level(&format!("map = {map:?}, moves = eight_way, legend = {{ '$' => loot(5) }}, {more}"))
    };
    coins("S..#$\nE...#", "").fails(&["the most loot is proven only if", "cut_corners"]);
    assert_eq!(coins("S..#$\nE...#", "cut_corners = true").one().loot().unwrap().total(), 5);
    let around = play("ESxc #...", "c => loot(5), _ => 0", "").one().loot().unwrap();
    assert!(around.total() == 5 && around.route().all(|step| step.at != (0, 2)));
    play(".xSE", "_ => 0", "keep_needs = true").fails(&["the need at (0, 0)"]);
    play("xSE", "_ => 0", "keep_needs = true").one();
}
