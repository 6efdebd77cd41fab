//! A wide arm settles only what nothing speaks against, and no advice hides a later door.

use serde_json::json;

use super::doubts::{SHUT, layer, objects, play, read, tmx};
use super::ldtk_marks::{int_grid, ldtk};
use super::{Folder, file};

const ENDS: &str = "moves = four_way, start = (0, 0), exits = [(0, 2)]";

fn decor(gid: u32) -> String {
    tmx("S.E", &layer("name='decor'", "", &format!("0,{gid},0")))
}

#[test]
fn a_worse_arm_speaks_from_an_included_file_and_by_a_slip() {
    let folder = Folder::new()
        .with("a.tmx", decor(3))
        .with("r.dungeon", "legend = { Floor | Start | Exit => 0, Arrow => wall }");
    let call = |arms: &str| {
        folder.level(&format!(
            r#"include = "r.dungeon", file = "a.tmx", {ENDS}, legend = {{ {arms} }}"#
        ))
    };
    call(r#"layer("decor") => 0"#).fails(&["`Arrow`", "an earlier arm"]);
    call("Arrow => 0").one();
    let grouped =
        tmx("S.E", &format!("<group name='g'>{}</group>", layer("name='w'", "", "0,9,0")));
    read(&grouped, r#"layer("g") => 0, layer("w") => wall"#, "").fails(&["an earlier arm"]);
    read(&grouped, r#"layer("w") => 0, layer("g") => wall"#, "").one();
    file(
        "a.csv",
        "S,granit,E\n#,granite,#",
        "moves = four_way, legend = { granite => wall, _ => 0 }",
    )
    .fails(&["`granit`", "`granite` nearly names"]);
}

#[test]
fn a_tile_that_is_a_wall_elsewhere_is_in_doubt() {
    let map = tmx("S9E", &layer("name='walls'", "", "0,0,0"));
    read(&map, r#"layer("walls") => wall, layer("ground") => 0"#, "").one();
    let map = tmx("9S9E", &layer("name='walls'", "", "9,0,0"));
    let arms = r#"layer("walls") => wall, layer("ground") => 0"#;
    let offered = r#"tileset("t", 8) if layer("ground")"#;
    read(&map, arms, "").fails(&["on the layer `walls`", offered]);
    read(&map, &format!("{offered} => 0, {arms}"), "").one();
}

#[test]
fn a_collision_shape_has_a_pattern_that_captures_no_word() {
    read(&decor(5), r#"layer("decor") => 0"#, "").fails(&["`shape() => wall`"]);
    read(&decor(5), r#"shape() => wall, layer("decor") => 0"#, "").fails(SHUT);
    read(&decor(5), r#"layer("decor") if shape() => 0"#, "").one();
    read(&decor(3), r#"shape() => wall, layer("decor") => 0"#, "").one();
    let words = "legend = { shape => -1, text => -2, unnamed => -3 }, moves = four_way";
    assert_eq!(file("a.csv", "S,shape,text,unnamed,E", words).one().min_hp(), 7);
}

#[test]
fn a_named_object_among_others_needs_an_arm() {
    play("SxE", r#"layer("things") => 0"#, "").fails(&["`x`", "more than decoration"]);
    let apart = tmx("S.E", &objects("", "<object type='Lamp' x='24' y='8'/>"));
    read(&apart, r#"layer("o") => 0"#, "").one();
}

#[test]
fn what_layers_leaves_out_is_in_doubt_if_an_arm_names_it() {
    let only = r#"layers = ["ground", "things"]"#;
    read(&decor(2), "", only).fails(&["`Stone` at (0, 1)", "list `decor` there"]);
    read(&decor(2), "", &format!("{only}, allow = [thin_walls]")).fails(&["`Stone`"]);
    read(&decor(3), "", only).one();
    read(&decor(5), "", only).one();
    let door = tmx("S.E", &objects("", "<object type='Door' x='24' y='8'/>"));
    read(&door, "Door => wall", only).fails(&["`Door` at (0, 1)"]);
    read(&door, r#"Door if layer("o") => 0, Door => wall"#, only).one();

    let entity = json!({ "__identifier": "Door", "px": [16, 0], "width": 16, "height": 16, "__pivot": [0, 0] });
    let things = json!({ "__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [entity] });
    ldtk(json!([things, int_grid("Ground", 0, json!([0, 0, 0]))]))
        .level(&format!(
            r#"file = "a.ldtk", {ENDS}, layers = ["Ground"], legend = {{ Door => wall }}"#
        ))
        .fails(&["`Door` at (0, 1)"]);
}

#[test]
fn a_bare_number_says_nothing_of_two_names() {
    let definition = |layer: &str, name: &str| json!({ "identifier": layer, "intGridValues": [{ "value": 1, "identifier": name }] });
    let call = |name: &str, arms: &str| {
        let layers =
            [int_grid("Upper", 0, json!([0, 1, 0])), int_grid("Lower", 0, json!([1, 1, 1]))];
        let defs = json!({ "layers": [definition("Upper", name), definition("Lower", "Sand")] });
        let project = json!({ "jsonVersion": "1.5.3", "defs": defs, "levels": [{ "identifier": "A", "layerInstances": layers }] });
        file("a.ldtk", project.to_string(), &format!("{ENDS}, legend = {{ {arms} }}"))
    };
    call("Cactus", "Sand => 0, 1 => 0").fails(&["`Cactus`", "another name"]);
    call("Sand", "1 => 0").one();
}

#[test]
fn a_property_that_no_level_has_is_suspect() {
    let locked = "<properties><property name='locked' type='bool' value='true'/></properties>";
    let door = |inside: &str| {
        tmx("S.E ...", &objects("", &format!("<object type='Door' x='24' y='8'>{inside}</object>")))
    };
    let folder = Folder::new().with("a.tmx", door("")).with("b.tmx", door(locked));
    let arms = r#"Door if has("locked", true) => wall, Door | Floor | Start | Exit => 0"#;
    let call = |files: &str| {
        folder.levels(&format!("files = {files}, {ENDS}, step_cost = 1, legend = {{ {arms} }}"))
    };
    call(r#"["a.tmx"]"#).fails(&["`Door`", "nothing in any level has"]);
    call(r#"["a.tmx"], allow = [unread_properties]"#).one();
    assert_eq!(call(r#"["a.tmx", "b.tmx"]"#).all().len(), 2);

    let tileset =
        format!("<tileset firstgid='9' name='u' tilewidth='16' tileheight='16'>{locked}</tileset>");
    read(&tmx("S9E", &tileset), r#"has("locked", true) => wall"#, "").fails(SHUT);
}

#[test]
fn a_table_hides_neither_damage_nor_other_layers_and_a_title_has_no_exit() {
    file("a.csv", "S,-9,E", "moves = four_way, legend = { _ => 0 }")
        .fails(&["`-9`", "`_ => value`"]);
    for options in ["legend = { -1 => 0, 4 => wall }", "format = tiled_csv, legend = { 4 => wall }"]
    {
        let errors = file("a.csv", "-1,4\n-1,-1", options);
        assert!(errors.errors()[0].contains("with `stack`"));
        file("a.csv", "-1,4\n-1,-1", &format!("{options}, start = (0, 0), exits = [(1, 1)]")).one();
    }
    let map = |text| file("a.txt", text, "moves = four_way, legend = { _ => 0 }");
    map("LEVEL\nS.L#V").fails(&["may be a title"]);
    map("~~E~~\nS....").one();
    for title in ["LEVEL", "KEEPE"] {
        file("a.txt", format!("{title}\nS.#.E"), "moves = four_way, legend = { _ => 0 }")
            .fails(&["may be a title"]);
    }
}

#[test]
fn the_arms_that_are_offered_take_no_later_door() {
    let tiles = |last| {
        let props = format!(
            "<layer name='props' width='12' height='1'><data encoding='csv'>6,7,8,9,10,11,12,13,14,0,{last},0</data></layer>"
        );
        tmx("S..........E", &props)
    };
    let note = "<object x='16' y='0' width='16' height='16'><text>hi</text></object>";
    let with = |map: String, more: &str| {
        map.replace("</map>", &(objects("", &format!("{note}{more}")) + "</map>"))
    };
    let arms = read(&with(tiles(0), ""), "", "").offered_arms();
    assert!(arms.contains(r#"tileset("t", 5..=13) if layer("props") => 0"#), "{arms}");
    read(&with(tiles(0), ""), &arms, "").one();
    for later in [
        with(tiles(20), ""),
        with(tiles(0), "<object x='24' y='8'/>"),
        with(tiles(0), "<object type='Door' x='24' y='8'/>"),
    ] {
        read(&later, &arms, "").fails(&["the legend has no arm for 1 mark"]);
    }
}

#[test]
fn each_kind_of_doubt_is_told_once_for_all_levels() {
    let folder = Folder::new().with("a.tmx", tmx("SxxE", "")).with("b.tmx", tmx("SxyEz", ""));
    let legend = "Start => start, Exit => exit, Floor => 0, _ => 0";
    let outcome =
        folder.levels(&format!(r#"files = ["*.tmx"], moves = four_way, legend = {{ {legend} }}"#));
    let [first, second] = outcome.errors() else { panic!("{:?}", outcome.errors()) };
    assert!(
        first.contains("`x` at (0, 1)")
            && first.contains("2 levels fail for this, with 3 such places")
    );
    assert!(second.contains("`y` at (0, 2)"));
    assert_eq!(outcome.offered_arms().lines().count(), 3);
}

#[test]
fn an_arm_for_what_has_no_class_hides_nothing_that_has_one() {
    let locked = "<properties><property name='locked' type='bool' value='true'/></properties>";
    let object =
        |rest: &str| tmx("S.E", &objects("", &format!("<object x='16' y='12' {rest}</object>")));
    read(
        &object(&format!(">{locked}")),
        r#"unnamed() if layer("o") => 0, has("locked") => wall"#,
        "",
    )
    .fails(&["an earlier arm"]);
    read(&object("gid='9' type='Door'>"), r#"tileset("t", 8) => 0, Door => wall"#, "")
        .fails(&["an earlier arm"]);
    read(&decor(5), r#"tileset("t", 2..=8) if layer("decor") => 0, shape() => wall"#, "")
        .fails(&["an earlier arm"]);
    for name in ["LockedDoor", "door_2", "Door 1"] {
        read(&object(&format!("name='{name}'>")), r#"Door => wall, layer("o") => 0"#, "")
            .fails(&["`Door` nearly names"]);
    }
    read(&object("name='Doormat'>"), r#"Door => wall, layer("o") => 0"#, "").one();
    let dragon = object(
        "type='Dragon'><properties><property name='damage' type='int' value='9'/></properties>",
    );
    read(&dragon, r#"Rat => -property("damage"), layer("o") => 0"#, "").fails(&["their `damage`"]);
    let copy = layer("name='walls'", "", "0,0,0") + &layer("name='Copy of walls'", "", "0,9,0");
    read(&tmx("S.E", &copy), r#"layer("walls") => wall, _ => 0"#, "")
        .fails(&["`walls` nearly names"]);
}
