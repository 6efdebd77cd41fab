//! No verdict comes of a doubtful reading, and a doubt that cannot change the verdict is not told.

use dungeon_level::Mechanic;
use serde_json::json;

use super::open_locks::project;
use super::random::Random;
use super::references::ldtk;
use super::{Folder, Outcome, file, level};

const TILES: &str = r#"<tile id="0" type="Floor"/><tile id="1" type="Stone"/><tile id="2" type="Arrow"/>
    <tile id="3"><properties><property name="deep" type="bool" value="true"/></properties></tile>
    <tile id="4"><objectgroup><object type="Solid" width="16" height="16"><properties>
    <property name="collides" type="bool" value="true"/></properties></object></objectgroup></tile>"#;
const ARMS: &str = "Floor => 0, Stone => wall, Start => start, Exit => exit";
pub const SHUT: &[&str] = &["no exit can be reached"];

/// A map whose rows are parted by ` `. A digit is the gid of its tile, `.` is floor, `#` is stone,
/// and `-` has no tile. A letter is an object on floor: `Start`, `Exit`, or a class of that letter.
pub fn tmx(drawing: &str, more: &str) -> String {
    let rows: Vec<&str> = drawing.split(' ').collect();
    let mut gids = Vec::new();
    let mut objects = String::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, symbol) in row.chars().enumerate() {
            gids.push(match symbol {
                '-' => "0".to_owned(),
                '#' => "2".to_owned(),
                '1'..='9' => symbol.to_string(),
                _ => "1".to_owned(),
            });
            let class = match symbol {
                'S' => "Start".to_owned(),
                'E' => "Exit".to_owned(),
                letter if letter.is_alphabetic() => letter.to_string(),
                _ => continue,
            };
            let (id, x, y) = (gids.len(), 16 * x, 16 * y);
            objects += &format!(
                r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="16" height="16"/>"#
            );
        }
    }
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    format!(
        r#"<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16">{TILES}</tileset>
        <layer name="ground" {size}><data encoding="csv">{}</data></layer>
        <objectgroup name="things">{objects}</objectgroup>{more}</map>"#,
        gids.join(",")
    )
}

pub fn read(map: &str, arms: &str, options: &str) -> Outcome {
    let moves = if options.contains("moves") { "" } else { "moves = four_way," };
    file("a.tmx", map, &format!("{moves} legend = {{ {ARMS}, {arms} }}, {options}"))
}

pub fn play(drawing: &str, arms: &str, options: &str) -> Outcome {
    read(&tmx(drawing, ""), arms, options)
}

pub fn layer(attributes: &str, inside: &str, gids: &str) -> String {
    format!(
        r#"<layer {attributes} width="3" height="1">{inside}<data encoding="csv">{gids}</data></layer>"#
    )
}

#[test]
fn an_unnamed_mark_is_an_error_only_where_the_verdict_hangs_on_it() {
    play("SxE", "_ => 0", "").fails(&["the proof crosses `x` at (0, 1), which only `_` matches"]);
    play("SxE", "x => 0, _ => 0", "").one();
    let around = play("SxE ...", "_ => 0", "").one();
    assert!(around.route().all(|step| step.at != (0, 1)));
    assert_eq!(around.effect((0, 1)), Some(0));
    play("SxE .t.", "t => -1, _ => 0", "").fails(&["`x` at (0, 1)"]);
    play("SxE ...", "_ => 0", "step_cost = 1").fails(&["`x` at (0, 1)"]);
}

#[test]
fn a_tile_is_in_doubt_if_it_is_more_than_a_picture() {
    for wide in ["_ => 0", r#"tileset("t") => 0"#] {
        for gid in [3, 4, 5] {
            play(&format!("S{gid}E"), wide, "").fails(&["at (0, 1)", "give it an arm"]);
            let by_layer = play(&format!("S{gid}E"), r#"layer("ground") => 0"#, "");
            assert_eq!(by_layer.result.is_ok(), gid != 5, "only tile 5 has a collision shape");
        }
        play("S9E", wide, "").one();
    }
    play("S4E", r#"has("deep", false) => wall, _ => 0"#, "").one();
}

#[test]
fn no_advice_hides_the_doors_on_a_layer() {
    assert!(!play("SxE", "_ => 0", "").errors()[0].contains("layer("));
    read(&tmx("S.E", &layer("name='decor'", "", "0,3,0")), "_ => 0", "")
        .fails(&[r#"Arrow if layer("decor") => ?"#]);
}

#[test]
fn a_line_is_in_doubt_wherever_it_runs() {
    let line = r#"<objectgroup name="o"><object x="18" y="0"><polyline points="0,0 0,32"/></object></objectgroup>"#;
    read(&tmx("S.E ...", line), "_ => 0", "").fails(&["an object of the layer `o`"]);
    read(&tmx("S.E ... ...", line), "_ => 0", "").one();
}

#[test]
fn a_wide_arm_may_not_take_what_another_names() {
    for wide in [r#"tileset("t")"#, r#"tileset("t", 2..=9)"#, r#"layer("ground")"#] {
        play("S3E", &format!("{wide} => 0, Arrow => wall"), "").fails(&["an earlier arm"]);
    }
    let decor = |ground| tmx(ground, &layer("name='decor'", "", "0,3,0"));
    let arms = r#"layer("decor") => 0, Arrow => wall"#;
    read(&decor("S.E"), arms, "").fails(&["an earlier arm"]);
    read(&decor("SE3"), arms, "").fails(&["an earlier arm"]);
    read(&decor("SE3"), &format!(r#"Arrow if layer("decor") => 0, {arms}"#), "").one();
    play("SEx", r#"layer("things") => 0, x => required"#, "allow = [missing_names]")
        .fails(&["may be won without `x`"]);
}

#[test]
fn an_arm_for_a_layer_that_is_not_there_puts_the_other_layers_in_doubt() {
    let folder = Folder::new().with("a.tmx", tmx("S.E", &layer("name='rocks'", "", "0,9,0"))).with(
        "r.dungeon",
        format!(r#"moves = four_way, legend = {{ {ARMS}, layer("walls") => wall, _ => 0 }}"#),
    );
    let call = r#"include = "r.dungeon", file = "a.tmx""#;
    folder.level(call).fails(&["the `walls` of another arm"]);
    folder.level(&format!(r#"{call}, legend = {{ layer("rocks") => 0 }}"#)).one();
}

#[test]
fn an_unpainted_room_is_in_doubt_where_the_floor_is_painted() {
    play("S-E", "", "").fails(&["an unpainted room at (0, 1)", "`empty => wall`"]);
    play("S-E", "empty => 0", "").one();
    play("S-E", "empty => wall", "").fails(SHUT);
    play("S.E ---", "", "").one();
    let with_ground = |drawing, gids: &str| {
        tmx(drawing, "").replacen(&vec!["1"; drawing.len()].join(","), gids, 1)
    };
    read(&with_ground("S....E.", "0,0,0,1,0,0,2"), "", "").one();
    read(&with_ground("SxE", "1,0,1"), "x => 0, empty => wall", "").fails(&["`open`"]);
    read(&with_ground("SxE", "1,0,1"), "x => open, empty => wall", "").one();
}

#[test]
fn a_wide_object_that_hurts_is_in_doubt_beside_its_centre() {
    let lava = r#"<objectgroup name="o"><object type="Lava" x="16" y="0" width="16" height="48"/></objectgroup>"#;
    let map = tmx("S.E ... ...", lava);
    read(&map, "Lava => -9", "").fails(&["`each(..)`", "wide_objects"]);
    assert_eq!(read(&map, "Lava => each(-9)", "").one().min_hp(), 10);
    assert_eq!(read(&map, "Lava => -9", "allow = [wide_objects]").one().min_hp(), 1);
}

#[test]
fn a_sliver_of_a_cell_is_in_doubt() {
    let read = |width: i32, options: &str| {
        let mut cut = ldtk::level("a", (0, 0, 0), "Start Pad Exit");
        cut["pxWid"] = width.into();
        file(
            "a.ldtk",
            project(&[cut]),
            &format!(
                "moves = four_way, legend = {{ Start => start, Exit => exit, Pad => 0 }}, {options}"
            ),
        )
    };
    read(48, "").one();
    read(41, "").fails(&["a sliver of a cell at (0, 2)"]);
    read(41, "allow = [slivers]").one();
}

#[test]
fn a_step_between_two_walls_needs_cut_corners() {
    let walk = |map: &str, more: &str| level(&format!("map = {map:?}, moves = eight_way, {more}"));
    walk("S#\n#E", "").fails(&["between two walls or locks to (1, 1)", "`cut_corners = true`"]);
    assert_eq!(walk("S#\n.E", "step_cost = 1").one().min_hp(), 2);
    assert_eq!(walk("...\nS#.\n#E.", "").one().route().count(), 4);
    level("[0, WALL], [WALL, 0], moves = eight_way").fails(&["cut_corners"]);
    play("Sx .E", "_ => 0", "moves = eight_way, step_cost = 1").one();
    play("Sx #E", "_ => 0", "moves = eight_way").fails(&["cuts the corner of `x`"]);
    play("Sx .E", "_ => 0", "moves = eight_way, step_cost = 1, cut_corners = false")
        .fails(&["`x`"]);
}

#[test]
fn the_checks_are_made_under_both_readings() {
    let arms = "v => one_way(down), k => item(\"gem\"), B => required, _ => 0";
    let deny = |check| format!("deny = [{check}], allow = [missing_names]");
    play("S.E v## .xE", arms, &deny("soft_locks"))
        .fails(&["`soft_locks` is proven only if", "`x` at (2, 1)"]);
    play("kxSE", arms, &deny("unreachable_items"))
        .fails(&["`unreachable_items` is proven only if"]);
    play("xSE", arms, &deny("unreachable_rooms")).one();
    play("SBE .x.", arms, "").fails(&["this error is gone if", "`x` at (1, 1)"]);
}

#[test]
fn an_item_or_a_far_end_in_doubt_still_counts() {
    let over = |col: usize| {
        format!(
            r#"<objectgroup name="o"><object type="Rock" x="{}" y="0" width="16" height="16"/></objectgroup>"#,
            16 * col
        )
    };
    let arms =
        r#"k => item("gem"), G => gate("gem", all), o => teleport("a"), x => landing("a"), _ => 0"#;
    read(&tmx("kkSGE", &over(0)), arms, "allow = [open_locks]").fails(&["`Rock` at (0, 0)"]);
    read(&tmx("kSE", &over(0)), arms, "").one();
    read(&tmx("xE#So", &over(0)), arms, "").fails(&["`Rock` at (0, 0)"]);
    read(&tmx("x#oSE", &over(0)), arms, "deny = [soft_locks]").fails(&["soft lock"]);
    read(&tmx("x.oSE", &over(0)), arms, "").one();
}

/// The level with walls for its unnamed objects is the worse reading, made without the doubts.
#[test]
fn a_level_passes_exactly_if_walls_in_its_doubts_change_nothing() {
    let random = &mut Random(3);
    let arms = r#"t => -2, p => once(3), k => item("key"), D => door("key"), v => one_way(down)"#;
    let (mut passed, mut refused) = (0, 0);
    for round in 0..600 {
        let mut rooms: Vec<u8> = (0..16).map(|_| b"....xxxx#ttpkDv"[random.below(15)]).collect();
        rooms[random.below(4)] = b'S';
        rooms[12 + random.below(4)] = b'E';
        let drawing =
            rooms.chunks(4).map(|row| str::from_utf8(row).unwrap()).collect::<Vec<_>>().join(" ");
        let options =
            ["", "deny = [soft_locks]", "step_cost = 1", "moves = eight_way, cut_corners = false"]
                [round % 4];
        let hp = |more: &str| {
            play(&drawing, &format!("{arms}, {more}"), options)
                .result
                .ok()
                .map(|levels| levels[0].min_hp())
        };
        let (plain, worse) = (hp("x => 0"), hp("x => wall"));
        assert_eq!(hp("_ => 0"), plain.filter(|_| plain == worse), "{drawing} {options}");
        passed += usize::from(plain.is_some() && plain == worse);
        refused += usize::from(plain.is_some() && plain != worse);
    }
    assert!(passed > 80 && refused > 200, "{passed} {refused}");
}

#[test]
fn allow_may_have_an_arm_for_each_level() {
    let folder = Folder::new().with("a.txt", "S*").with("b.txt", "S.").with("c.txt", "S..");
    let read = |allow: &str| {
        folder.levels(&format!(
            r#"files = ["*.txt"], moves = four_way, exits = none, collect = all, legend = {{ '*' => item("gem") }}, allow = {allow}"#
        ))
    };
    assert_eq!(read("[]").errors().len(), 2);
    read(r#"{ "b" => [nothing_to_collect] }"#).fails(&["won at the start", "c.txt"]);
    assert_eq!(read(r#"{ "a" => [], _ => [nothing_to_collect] }"#).all().len(), 3);
    read(r#"{ "d" => [], _ => [nothing_to_collect] }"#).fails(&["there is no level `d`"]);
    read("[nothing_to_colect]").fails(&["did you mean `nothing_to_collect`?"]);
    assert_eq!(level(r#"constants = { allow = 2 }, map = "S^E", moves = four_way, legend = { '^' => -allow }"#).one().min_hp(), 3);
}

#[test]
fn corners_stand_in_only_in_a_table_and_in_the_call() {
    assert_eq!(file("a.txt", "..", "moves = four_way").errors().len(), 2);
    assert_eq!(file("a.json", r#"["..", ".."]"#, "moves = four_way").errors().len(), 2);
    assert_eq!(level(r#"map = "..", moves = four_way"#).rooms(), "S E");
    assert_eq!(file("a.csv", "0,-2", "").rooms(), "S E-2");
    assert_eq!(file("a.csv", "player,goal", "legend = { _ => 0 }").errors().len(), 2);
    assert_eq!(
        level(r#"map = "..", moves = four_way, legend = { '>' => exit }"#).errors().len(),
        2
    );
    assert_eq!(file("a.csv", "0,-1", "legend = { door => exit }").errors().len(), 2);
}

#[test]
fn a_table_in_which_nothing_hurts_is_doubted() {
    for (name, text) in [("a.csv", "0,1,0"), ("a.json", "[[0, 1, 0]]")] {
        file(name, text, "").fails(&["the ids of tiles"]);
        assert_eq!(file(name, text, "legend = { _ => value }").rooms(), "S 1 E");
    }
    file("a.csv", "-1,5,-1", "").fails(&["the ids of tiles"]);
    file("a.csv", "0,1\n#,0", "").one();
    level("[0, 1, 0]").one();
}

#[test]
fn teleports_do_not_pair_up_because_their_landing_is_gone() {
    let read = |map: &str, more: &str| {
        level(&format!(
            r#"map = {map:?}, moves = four_way, legend = {{ 'o' => teleport("pit"), {more} }}"#
        ))
    };
    read("So#oE", "").one();
    read("So#oE", r#"'x' => landing("pit")"#).fails(&["no `landing` called `pit`", "paired_jumps"]);
    read("o#oSE", r#"'x' => landing("pit")"#).one();
    read("So#oE#x", r#"'x' => landing("pot")"#).fails(&["no `landing` called `pit`"]);
}

#[test]
fn stairs_lead_past_no_floor() {
    let folder = Folder::new().with("f1.txt", "S>").with("f3.txt", "<E");
    let read = |source: &str| {
        folder.level(&format!("world = {source}, moves = four_way, legend = {{ '>' => stairs(next), '<' => stairs(previous) }}"))
    };
    read(r#""f*.txt""#).fails(&["between `f1` and `f3`"]);
    read(r#""f*.txt", allow = [missing_floors]"#).one();
    folder.write("1_cellar.txt", "S>");
    folder.write("3_roof.txt", "<E");
    read(r#""*_*.txt""#).fails(&["between `1_cellar` and `3_roof`"]);
    folder.write("mid.txt", "<#>");
    read(r#"["f1.txt", "mid.txt", "f3.txt"], except = ["mid"]"#)
        .fails(&["`except` leaves out `mid`"]);
}

#[test]
fn a_name_stands_for_one_thing() {
    let folder =
        Folder::new().with("x/a.txt", "SE").with("x/b.txt", "SE").with("drafts/b.txt", "S#E");
    let read = |except: &str| {
        folder.levels(&format!(r#"files = ["*/*.txt"], moves = four_way, except = {except}"#))
    };
    read(r#"["b"]"#).fails(&["`drafts/b` and `x/b`"]);
    assert_eq!(read(r#"["drafts/b"]"#).all().len(), 2);
    assert_eq!(read(r#"["b"], allow = [namesakes]"#).all().len(), 1);

    let blocks = Folder::new().with("a.txt", ";a\nSE\n\n;b\nS#E\n\n;b\nS#E");
    blocks.levels(r#"file = "a.txt", moves = four_way, split = blank_lines, comment = ";", except = ["b"]"#).fails(&["rename one"]);

    let twins = |image: &str| {
        let tileset = |first, image| {
            format!(
                r#"<tileset firstgid="{first}" name="u" tilewidth="16" tileheight="16"><image source="{image}"/></tileset>"#
            )
        };
        self::read(
            &tmx("SE", &(tileset(20, "u.png") + &tileset(30, image))),
            r#"tileset("u", 1) => wall"#,
            "",
        )
    };
    twins("other/u.png").fails(&["two tilesets of this map are called `u`"]);
    twins("./u.png").one();
}

#[test]
fn a_mark_has_the_class_and_the_properties_of_its_layer_and_its_shapes() {
    let solid = r#"<properties><property name="collides" type="bool" value="true"/></properties>"#;
    let maps = [
        tmx("S.E", &layer("name='l' class='Solid'", solid, "0,9,0")),
        tmx(
            "S.E",
            &format!(
                "<group name='g' class='Solid'>{solid}{}</group>",
                layer("name='l'", "", "0,9,0")
            ),
        ),
        tmx("S5E", ""),
        tmx("S.E", r#"<objectgroup name="o"><object gid="5" x="16" y="16"/></objectgroup>"#),
    ];
    for map in &maps {
        read(map, r#"has("collides", true) => wall, _ => 0"#, "").fails(SHUT);
        read(map, "Solid => wall, _ => 0", "").fails(SHUT);
    }
}

#[test]
fn a_class_holds_only_for_what_it_is_used_as() {
    for (holder, is_open) in [("object", true), ("tile", false), ("property", false)] {
        let members = json!([{ "name": "open", "type": "bool", "value": true }]);
        let classes = json!({ "propertyTypes": [{ "type": "class", "name": "D", "useAs": [holder], "members": members }] });
        let outcome = Folder::new()
            .with("a.tmx", tmx("SDE", ""))
            .with("p.tiled-project", classes.to_string())
            .level(&format!(r#"file = "a.tmx", moves = four_way, legend = {{ {ARMS}, D if has("open", true) => 0, D => wall }}"#));
        assert_eq!(outcome.result.is_ok(), is_open, "{holder}");
    }
}

#[test]
fn a_flip_or_a_rotation_turns_a_one_way() {
    let way = |outcome: Outcome| match outcome.one().mechanic((0, 2), 0) {
        Some(Mechanic::OneWay { direction, .. }) => direction.to_string(),
        other => panic!("{other:?}"),
    };
    let arm = "Arrow => one_way(right)";
    // The bits are the flips across, upside down and diagonal.
    for (flips, expected) in
        (0_u32..).zip(["right", "down", "right", "up", "left", "down", "left", "up"])
    {
        let gid = flips << 29 | 3;
        assert_eq!(
            way(read(&tmx("SE.", &layer("name='l'", "", &format!("0,0,{gid}"))), arm, "")),
            expected
        );
        let legend = "format = tiled_csv, moves = four_way, legend = { 1 => start, 2 => exit, 3 => one_way(right) }";
        assert_eq!(way(file("a.csv", format!("1,2,{}", gid as i32), legend)), expected);
    }
    let object = |attributes: &str| {
        read(
            &tmx("SE.", &format!(r#"<objectgroup name="o"><object {attributes}/></objectgroup>"#)),
            arm,
            "",
        )
    };
    assert_eq!(
        way(object(r#"type="Arrow" x="48" y="0" width="16" height="16" rotation="90""#)),
        "down"
    );
    assert_eq!(way(object(r#"gid="2147483651" x="32" y="0" rotation="90""#)), "up");
    object(r#"type="Arrow" x="40" y="8" rotation="45""#).fails(&["half way"]);
}

#[test]
fn ldtks_tags_and_flips_are_read() {
    let read = |flips: u8, arms: &str| {
        let tiles = json!({ "__identifier": "Props", "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 1,
            "gridTiles": [{ "px": [16, 0], "t": 5, "f": flips }] });
        let ground = json!({ "__identifier": "Ground", "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "__gridSize": 16, "intGridCsv": [1, 0, 0] });
        let defs = json!({ "tilesets": [{ "uid": 1, "identifier": "Set", "enumTags": [{ "enumValueId": "Ledge", "tileIds": [5] }] }] });
        let project = json!({ "jsonVersion": "1.5.3", "defs": defs, "levels": [{ "identifier": "A", "layerInstances": [tiles, ground] }] });
        file(
            "a.ldtk",
            project.to_string(),
            &format!(
                "moves = four_way, start = (0, 0), exits = [(0, 2)], legend = {{ 1 => 0, {arms} }}"
            ),
        )
    };
    read(0, "_ => 0").fails(&["`Ledge` at (0, 1)"]);
    read(2, "Ledge => one_way(right)").one();
    read(1, "Ledge => one_way(right)").fails(&["leads only left"]);
}

#[test]
fn a_pattern_takes_all_that_it_seems_to() {
    let folder =
        Folder::new().with("l/a.txt", "SE").with("l/B.TXT", "SE").with("l/deep/er/c.txt", "SE");
    let count = |pattern: &str| {
        folder.levels(&format!("files = [{pattern:?}], moves = four_way")).all().len()
    };
    assert_eq!((count("l/*.txt"), count("l/**")), (2, 3));
}

#[test]
fn a_files_name_stays_on_its_line() {
    let folder = Folder::new().with("a\nb.txt", "S#E");
    for call in [r#"file = "a\nb.txt""#, r#"file = "c\nb.txt""#] {
        let outcome = folder.level(&format!("{call}, moves = four_way"));
        assert!(!outcome.errors()[0].contains("\nb.txt"), "{}", outcome.errors()[0]);
    }
}

#[test]
fn constants_are_checked_as_rust_checks_them() {
    let read = |constant: &str| level(&format!("[0], constants = {{ {constant} }}"));
    read("X: u8 = 300 - 100").fails(&["300 is outside the type `u8`"]);
    read("X: i8 = -128 + 1").one();
    let nested = |depth| format!("X = {}1{}", "(".repeat(depth), ")".repeat(depth));
    read(&nested(64)).one();
    read(&nested(65)).fails(&["deeper than 64"]);
}

pub fn objects(attributes: &str, inside: &str) -> String {
    format!(r#"<objectgroup name="o" {attributes}>{inside}</objectgroup>"#)
}

#[test]
fn a_layers_class_names_only_what_has_no_name() {
    let on_floor = |object: &str| {
        tmx("S.E", &objects("class='Floor'", &format!("<object {object} x='24' y='8'/>")))
    };
    read(&on_floor("type='Door'"), "", "").fails(&["`Door`", "of its layer"]);
    read(&on_floor("type='Door'"), "Door => wall", "").fails(&["an earlier arm"]);
    read(&on_floor(""), "", "").one();
}

#[test]
fn a_class_does_not_hide_a_worse_name_or_shape() {
    let dragon = tmx("S.E", &objects("", "<object type='Foe' name='Dragon' x='24' y='8'/>"));
    read(&dragon, "Foe => -1, Dragon => -50", "").fails(&["an earlier arm"]);
    assert_eq!(read(&dragon, "Dragon => -2, Foe => -9", "").one().min_hp(), 3);
    let solid = tmx("S5E", "").replace(r#"<tile id="4">"#, r#"<tile id="4" type="Floor">"#);
    for arm in ["Solid => wall", r#"has("collides", true) => wall"#] {
        read(&solid, arm, "").fails(&["an earlier arm"]);
    }
}

#[test]
fn collect_misses_no_item_that_a_wide_arm_takes() {
    play("SgE#h", r#"g => item("gem"), _ => 0"#, "collect = all").fails(&["`h`", "may be an item"]);
    let hidden = tmx("SgE#.", &objects("", "<object type='g' x='72' y='8'/>"));
    read(&hidden, r#"layer("o") => 0, g => item("gem")"#, "collect = all")
        .fails(&["may be won without `g`"]);
}

#[test]
fn a_thin_hazard_and_a_large_tile_are_in_doubt() {
    let lava = objects("", "<object type='Lava' x='16' y='0' width='6' height='48'/>");
    read(&tmx("S.E ... ...", &lava), "Lava => each(-5)", "").fails(&["without holding this room"]);
    let tree = |shape: &str| {
        let tile = format!(
            "<tile id='0' type='Tree'><objectgroup><object width='16' {shape}/></objectgroup></tile>"
        );
        let tileset = format!(
            "<tileset firstgid='9' name='u' tilewidth='16' tileheight='32'>{tile}</tileset>"
        );
        read(&tmx("S.E .9.", &tileset), "Tree => wall", "")
    };
    tree("y='0' height='32'").fails(&["`Tree` at (0, 1)", "beyond its cell"]);
    tree("y='16' height='16'").one();
}

#[test]
fn no_route_leads_through_a_title() {
    let read = |text| file("a.txt", text, "moves = four_way, legend = { _ => 0 }");
    read("Crypt\nS.#.E\n..#..").fails(&["may be a title"]);
    read("S.#.E\n..#..\n-----").fails(&["may be a title"]);
    read("Crypt\nS...E").one();
}

#[test]
fn decoration_over_a_hole_is_no_floor() {
    let map = tmx("S-E", &layer("name='decor'", "", "0,3,0"));
    read(&map, r#"layer("decor") => 0"#, "").fails(&["an unpainted room"]);
    read(&map, "Arrow => loot(1)", "").fails(&["an unpainted room"]);
    read(&map, "Arrow => 0", "").one();
}

#[test]
fn locks_narrow_a_diagonal_step_as_walls_do() {
    let play = |drawing, options| {
        play(drawing, r#"d => door("k"), k => item("k")"#, &format!("moves = eight_way, {options}"))
    };
    for drawing in ["Sd dE", "S# dE"] {
        play(drawing, "").fails(&["cut_corners"]);
        play(drawing, "cut_corners = true").one();
        assert_eq!(play(drawing, "cut_corners = false").errors().len(), 1);
    }
    play("Sd .E", "cut_corners = false").one();
}
