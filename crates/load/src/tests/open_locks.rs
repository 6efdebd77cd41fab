//! No lock stands open in silence because a name, a reference or a default was not found.

use serde_json::{Value, json};

use super::random::Random;
use super::references::{ldtk, tiled};
use super::tiled::tmx;
use super::{Folder, Outcome, file, level};

const BASICS: &str = r#"Start => start, Exit => exit, Wall => wall, Pad => 0,"#;
const BUTTONS: &str = r#"Button => item(property("to")), Relay => relay(property("to")),"#;

fn rules(arms: &str) -> String {
    format!("moves = four_way, legend = {{ {BASICS} {arms} }}")
}

fn play(row: &str, arms: &str) -> Outcome {
    file("a.tmx", tiled::map(row), &rules(arms))
}

/// A row whose `to` properties are of another type than references.
fn typed(row: &str, kind: &str) -> String {
    tiled::map(row).replace(r#"type="object""#, &format!("type={kind:?}"))
}

#[test]
fn a_gate_for_all_that_is_wired_to_it_stays_shut_if_nothing_is() {
    let arms = format!("{BUTTONS} Door => gate(this, all)");
    play("Button>4 Button>4 Start Door Exit", &arms).quiet().one();
    for row in [
        "Pad Start Door Exit",
        "Button>9 Start Door Exit",
        "Button>0 Start Door Exit",
        "Relay>3 Start Door Exit",
    ] {
        play(row, &arms).fails(&["the gate at (0, 2) needs an object that is wired to it"]);
    }
    play("Button>3 Start Door Exit Button>3", &arms)
        .fails(&["needs 2 objects that are wired to it"]);
}

#[test]
fn a_name_that_nothing_gives_is_a_doubt_where_it_opens_a_gate() {
    let read = |row, lock: &str| {
        file(
            "a.tmx",
            typed(row, "string"),
            &rules(&format!(r#"Gem => item(property("to")), Door => {lock}"#)),
        )
    };
    read("Start Door>amber Exit Gem>amber", r#"gate(property("to"), all)"#).fails(&["`amber`"]);
    read("Start Door>ambre Exit Gem>amber", r#"gate(property("to"), all)"#)
        .fails(&["`ambre`", "did you mean `amber`?"]);
    read("Start Door>power Exit", r#"gate(!property("to"))"#).fails(&["`power`", "always open"]);
    read("Start Door Exit", "gate(!this)").fails(&["no switch in this level is wired"]);
}

#[test]
fn a_button_that_is_not_read_is_missed_by_all() {
    let levels = [
        ldtk::level("a", (0, 0, 0), "Button>a2 Start Door Exit"),
        ldtk::level("b", (0, 64, 0), "Button>a2"),
    ];
    let folder = Folder::new().with("a.ldtk", project(&levels));
    let arms = rules(r#"Button => item(property("to")), Door => gate(this, all)"#);
    folder
        .level(&format!(r#"file = "a.ldtk", level = "a", {arms}"#))
        .fails(&["wired to 2 objects", "only 1"]);
    folder.level(&format!(r#"world = "a.ldtk", {arms}"#)).fails(&["needs 2 objects"]);
}

pub fn project(levels: &[Value]) -> String {
    let entities = ["Start", "Exit", "Wall", "Pad", "Button", "Door", "Port", "Up", "Down"]
        .map(|name| json!({ "identifier": name }));
    json!({ "jsonVersion": "1.5.3", "worldLayout": "Free", "levels": levels, "defs": { "entities": entities } }).to_string()
}

#[test]
fn two_entities_with_one_id_are_a_doubt() {
    let twins = project(&[ldtk::level("a", (0, 0, 0), "Button>a2 Start Door Door Exit")])
        .replace(r#""a3""#, r#""a2""#);
    file("a.ldtk", twins, &rules(r#"Button => item(property("to")), Door => gate(this)"#))
        .fails(&["the id of another", "room (0, 3)"]);
}

#[test]
fn has_doubts_a_field_that_was_left_alone() {
    for (kind, written, value) in
        [("bool", "false", "false"), ("string", "-", r#""""#), ("int", "0", "0")]
    {
        let map = typed(&format!("Start Door>{written} Exit"), kind)
            .replace(r#"value="-""#, r#"value="""#);
        let advice = format!(r#"has("to", {value})"#);
        file("a.tmx", &map, &rules(r#"Door if has("to") => 0, Door => wall"#)).fails(&[&advice]);
        file("a.tmx", &map, &rules(&format!(r#"Door if {advice} => -1, Door if has("to") => 0"#)))
            .quiet()
            .one();
    }
    file(
        "a.tmx",
        typed("Start Rat>0 Exit", "int"),
        &rules(r#"Rat if has("to") => -property("to")"#),
    )
    .quiet()
    .one();
    level(r#"map = "SDE", moves = four_way, legend = { 'D' if has("shut") => wall, 'D' => 0 }"#)
        .fails(&["`shut`"]);
}

#[test]
fn a_lock_that_is_not_wired_needs_an_arm_that_names_it() {
    let row = "Button>3 Start Door Door Exit";
    for wired in ["Door if targeted()", "targeted()"] {
        play(row, &format!("{BUTTONS} {wired} => gate(this), _ => 0"))
            .fails(&["`Door`", "room (0, 3)"]);
        play(row, &format!("{BUTTONS} {wired} => gate(this), Door => 0, _ => 0")).quiet().one();
    }
    play("Start Door>0 Exit", r#"Door if has("to") => door(property("to")), _ => 0"#)
        .fails(&["`Door`"]);
}

#[test]
fn a_required_mark_that_no_level_has_is_a_doubt() {
    let arms = "moves = four_way, legend = { 'B' => (once(-2), required) }";
    let folder = Folder::new().with("a.txt", "S.E").with("b.txt", "SBE").with("r.dungeon", arms);
    folder.level(&format!(r#"file = "a.txt", {arms}"#)).fails(&["its `required` proves nothing"]);
    folder.levels(&format!(r#"files = ["a.txt", "b.txt"], {arms}"#)).quiet().all();
    folder.levels(&format!(r#"files = ["*.txt"], level = "a", {arms}"#)).quiet().one();
    folder.level(r#"file = "a.txt", include = "r.dungeon""#).quiet().one();
}

#[test]
fn a_misspelt_lock_gets_a_near_miss_and_no_message_shows_an_id() {
    level(r#"map = "SkDE", moves = four_way, legend = { 'k' => item("key"), 'D' => door("kye") }"#)
        .fails(&["nothing gives `kye`, but there is a `key`", "spell them alike"]);
    level(r#"map = "SkDE", moves = four_way, legend = { 'k' => item("kye"), 'D' => door("key") }"#)
        .fails(&["nothing gives `key`, but there is a `kye`", "spell them alike"]);
    let arms = rules(r#"Key => item(this), Door => door(property("to"))"#);
    let wasted = file(
        "a.tmx",
        tiled::map("Door>2 Key Start Door>2 Exit"),
        &format!("{arms}, deny = [soft_locks]"),
    );
    wasted.fails(&["take the object at (0, 1); open the door at (0, 0)"]);
    let picture = file("a.tmx", tiled::map("Key Start Door>1 Exit"), &arms).one().to_string();
    assert!(picture.contains("door(wire 1)") && !picture.contains("object"), "{picture}");
}

#[test]
fn an_item_is_not_the_object_that_it_is_named_like() {
    play("Key Start Door Exit", r#"Key => item("object 3"), Door => gate(this)"#)
        .fails(&["wired to it"]);
    level(r#"map = "SGE", moves = four_way, legend = { 'G' => gate("object of art") }"#)
        .fails(&["`object of art`"]);
}

#[test]
fn class_defaults_are_found_wherever_tiled_keeps_them() {
    let xml = r#"<objecttypes><objecttype name="Door"><property name="shut" type="bool" default="true"/></objecttype></objecttypes>"#;
    let members = json!([{ "name": "shut", "type": "bool", "value": true }]);
    let list = json!([{ "name": "Door", "properties": members }]).to_string();
    let classes = |folder| {
        json!({ "folders": [folder], "propertyTypes": [{ "type": "class", "name": "Door", "members": members }] }).to_string()
    };
    let read = |files: &[(&str, &str)]| {
        let folder = Folder::new().with("game/maps/a.tmx", tiled::map("Start Door Exit"));
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder.level(&format!(
            r#"file = "game/maps/a.tmx", {}"#,
            rules(r#"Door if has("shut", true) => wall, Door => 0"#)
        ))
    };
    for files in [
        &[("game/maps/objecttypes.xml", xml)][..],
        &[("game/objecttypes.json", &list)],
        &[
            ("game/a.tiled-project", r#"{ "objectTypesFile": "data/types.xml" }"#),
            ("game/data/types.xml", xml),
        ],
        &[("game/editor/a.tiled-project", &classes("../maps"))],
        &[("tools/a.tiled-project", &classes("../game"))],
    ] {
        read(files).fails(&["no exit can be reached"]);
    }
    let other = read(&[("game/editor/a.tiled-project", &classes("../other"))]);
    assert_eq!(other.fails(&["nothing in any level has"]).opened.len(), 1);
    read(&[("game/a.tiled-project", r#"{ "objectTypesFile": "gone.xml" }"#)]).fails(&["gone.xml"]);
}

#[test]
fn a_reference_within_a_class_counts_or_is_a_doubt() {
    let read = |wire: Value, has_project: bool| {
        let object = |id: usize, class| json!({ "id": id, "type": class, "x": 16 * (id - 1), "y": 0, "width": 16, "height": 16 });
        let mut objects: Vec<Value> = (1..)
            .zip(["Button", "Start", "Door", "Door", "Exit", "Pad"])
            .map(|(id, class)| object(id, class))
            .collect();
        objects[0]["properties"] = json!([{ "name": "to", "type": "object", "value": 3 }]);
        objects[5]["properties"] = json!([wire]);
        let map = json!({ "type": "map", "orientation": "orthogonal", "width": 6, "height": 1, "tilewidth": 16, "tileheight": 16,
            "layers": [{ "type": "objectgroup", "name": "o", "objects": objects }] });
        let classes = json!({ "propertyTypes": [{ "type": "class", "name": "Wire", "members": [{ "name": "end", "type": "object", "value": 0 }] }] });
        Folder::new()
            .with("a.tmj", map.to_string())
            .with(if has_project { "a.tiled-project" } else { "notes" }, classes.to_string())
            .level(&format!(
                r#"file = "a.tmj", {}"#,
                rules(&format!("{BUTTONS} Door if targeted() => gate(this), Door => 0"))
            ))
    };
    let class =
        json!({ "name": "wire", "type": "class", "propertytype": "Wire", "value": { "end": 4 } });
    for wire in [class.clone(), json!({ "name": "wire", "type": "list", "value": [class] })] {
        read(wire.clone(), true).fails(&["the gate at (0, 3)"]);
        read(wire, false).fails(&["`wire.end`", "`project"]);
    }
}

#[test]
fn an_option_for_editors_is_a_doubt_without_one() {
    level(r#"map = "SE", moves = four_way, anchor = feet"#).warns(&["`anchor`"]);
    level(r#"map = "SE", moves = four_way, project = "a.tiled-project""#).warns(&["`project`"]);
}

/// An object blocks a level if it is a wall or a lock, or if a gate waits for all of its kind.
#[test]
fn losing_an_object_or_a_reference_opens_no_way_in_silence() {
    let legends = [
        (format!("{BUTTONS} Door => gate(this)"), false),
        (format!("{BUTTONS} Door => gate(this, all)"), true),
        (format!("{BUTTONS} Door if targeted() => gate(this), _ => 0"), false),
        (format!("{BUTTONS} Door if targeted() => gate(this, all), Door => wall"), true),
        (
            r#"Button => item(this), Door if has("to") => door(property("to")), _ => 0"#.to_owned(),
            false,
        ),
        (r#"Button => switch(this), Relay => 0, Door => gate(!property("to"))"#.to_owned(), false),
    ];
    let random = &mut Random(1);
    let mut opened = 0;
    for round in 0..900 {
        let (arms, counts_all) = &legends[round % legends.len()];
        let mut classes: Vec<&str> = (0..7)
            .map(|_| ["Button", "Button", "Relay", "Door", "Door", "Pad"][random.below(6)])
            .collect();
        classes[random.below(3)] = "Start";
        classes[3 + random.below(3)] = "Exit";
        let words: Vec<String> = classes
            .iter()
            .map(|&class| {
                let wanted = if class == "Door" { "Button" } else { "Door" };
                let targets: Vec<usize> = (1..=7)
                    .filter(|id| {
                        classes[id - 1] == wanted
                            || (class == "Button" && classes[id - 1] == "Relay")
                    })
                    .collect();
                let is_wired = class != "Start"
                    && class != "Exit"
                    && class != "Pad"
                    && (class == "Door") != arms.starts_with(BUTTONS);
                if is_wired && !targets.is_empty() {
                    format!("{class}>{}", targets[random.below(targets.len())])
                } else {
                    class.to_owned()
                }
            })
            .collect();
        let objects = tiled::objects(&words.join(" "));
        let read = |objects: &[String]| {
            file(
                "a.tmx",
                tmx(
                    r#"width="7" height="1""#,
                    &format!(r#"<objectgroup name="o">{}</objectgroup>"#, objects.concat()),
                ),
                &rules(arms),
            )
        };
        if !read(&objects)
            .result
            .is_err_and(|errors| errors[0].starts_with("the level cannot be won"))
        {
            continue;
        }
        for (index, word) in words.iter().enumerate() {
            let blanked = word
                .split_once('>')
                .map(|(_, to)| objects[index].replace(&format!(r#"value="{to}""#), r#"value="0""#));
            let may_block = classes[index] == "Door" || (*counts_all && word.contains('>'));
            for (changed, is_excused) in
                blanked.map(|own| (own, false)).into_iter().chain([(String::new(), may_block)])
            {
                let mut objects = objects.clone();
                objects[index] = changed;
                let after = read(&objects);
                opened += usize::from(after.result.is_ok());
                assert!(
                    after.result.is_err() || is_excused,
                    "{words:?} without {index} under {arms}"
                );
            }
        }
    }
    assert!(opened > 150, "{opened}");
}

#[test]
fn a_relay_passes_on_no_switch() {
    let arms = format!(r#"{BUTTONS} Lever => switch(property("to")), Door => gate(!this)"#);
    play("Start Lever>3 Relay>4 Door Exit", &arms).fails(&["no switch in this level is wired"]);
}

#[test]
fn what_all_does_not_count_is_a_doubt_unless_an_arm_says_so() {
    let arms = |more: &str| format!("{BUTTONS} Door => gate(this, all), {more}");
    play("Button>3 Start Door Exit Relay>3", &arms("")).fails(&["gives it nothing", "object 5"]);
    play("Button>3 Start Door Exit Sign>3", &arms("_ => 0")).fails(&["gives it nothing"]);
    play("Button>3 Start Door Exit Sign>3", &arms("Sign => 0")).quiet().one();
    let numbered = tiled::map("Button>3 Start Door Exit Button>77")
        .replace(r#"type="object" value="77""#, r#"type="int" value="3""#);
    file("a.tmx", numbered, &rules(&arms("")))
        .fails(&["gives `3`, which nothing wants", "object 5"]);
    let levels = [
        ldtk::level("a", (0, 0, 0), "Button>a1 Port>a3 Start Door Exit"),
        ldtk::level("b", (0, 64, 0), "Button>a1"),
    ];
    file(
        "a.ldtk",
        project(&levels),
        &format!(r#"level = "a", {}"#, rules(&arms("").replace("Relay", "Port"))),
    )
    .fails(&["wired to 2 objects", "only 1"]);
}

#[test]
fn a_maps_own_property_can_target_an_object() {
    let property =
        r#"<properties><property name="boss" type="object" value="2"/></properties><objectgroup"#;
    let map = tiled::map("Start Bars Exit").replacen("<objectgroup", property, 1);
    file("a.tmx", map, &rules("Bars if targeted() => wall, Bars => 0"))
        .fails(&["no exit can be reached"]);
}

#[test]
fn an_expectation_can_name_a_project_by_its_stem() {
    let levels = [ldtk::level("hall", (0, 0, 0), "Start Exit")];
    file(
        "game.ldtk",
        project(&levels),
        &format!(r#"expect_hp = {{ "game" => 2 }}, {}"#, rules("")),
    )
    .fails(&["`min_hp` is 1"]);
}

#[test]
fn an_item_whose_name_is_blank_or_misspelt_is_missed_by_all() {
    let read = |row: &str, arms: &str, options: &str| {
        let map = typed(row, "string").replace(r#"value="-""#, r#"value="""#);
        file("a.tmx", map, &format!("{}, {options}", rules(arms)))
    };
    let arms = r#"Gem => item(property("to")), Door => gate("amber", all)"#;
    read("Gem>amber Start Door Exit Gem>-", arms, "").fails(&["a blank `to`", r#"has("to", "")"#]);
    read("Gem>amber Start Door Exit Gem>ambre", arms, "")
        .fails(&["`ambre`", "did you mean `amber`?"]);
    let jade = "Gem>amber Start Door Exit Gem>jade";
    read(jade, arms, "").fails(&[r#"has("to", "jade")"#]);
    read(jade, &format!(r#"Gem if has("to", "jade") => 0, {arms}"#), "").quiet().one();
    for collect in ["collect = all", r#"collect = ["amber"]"#] {
        let (row, arms) = ("Gem>amber Start Exit Wall Gem>-", r#"Gem => item(property("to"))"#);
        read(row, arms, collect).fails(&["a blank `to`", "room (0, 4)"]);
        read(row, &format!(r#"Gem if has("to", "") => 0, {arms}"#), collect).quiet().one();
        read(row, arms, "").quiet().one();
    }
    let unset = tiled::map("Gem>3 Start Exit Wall Gem>0");
    file("a.tmx", unset, &(rules(r#"Gem => item(property("to"))"#) + ", collect = all"))
        .fails(&["a blank `to`", r#"`if has("to")`"#]);
}

#[test]
fn a_lock_with_an_empty_name_gets_advice_that_works() {
    let map = typed("Start Door>- Exit", "string").replace(r#"value="-""#, r#"value="""#);
    let arm = r#"Door => gate(property("to"))"#;
    file("a.tmx", &map, &rules(arm)).fails(&["is an empty text", r#"`if has("to", "")`"#]);
    file("a.tmx", &map, &rules(&format!(r#"Door if has("to", "") => 0, {arm}"#))).quiet().one();
}

#[test]
fn an_unset_entry_in_a_locks_list_of_names_is_a_doubt() {
    let mut level = ldtk::level("a", (0, 0, 0), "Button Start Door Exit");
    level["layerInstances"][0]["entityInstances"][2]["fieldInstances"][0]["__value"] =
        json!(["red", null]);
    file(
        "a.ldtk",
        project(&[level]),
        &rules(r#"Button => item("red"), Door => gate(property("to"))"#),
    )
    .fails(&["whose `to` has an entry that is not set"]);
}

#[test]
fn a_thing_that_barely_reaches_into_the_level_is_a_doubt() {
    let at =
        |x: &str| tiled::map("Start Exit Wall Thing").replace(r#"x="48""#, &format!("x={x:?}"));
    for meaning in [r#"item("gem")"#, "once(-3)", "each(-3)", "required"] {
        let rules = rules(&format!("Thing => {meaning}"));
        file("a.tmx", at("57"), &rules).fails(&["centre is outside"]);
        file("a.tmx", at("56"), &rules).quiet();
    }
}

#[test]
fn a_far_end_on_a_layer_that_is_not_read_is_a_doubt() {
    let cell = r#"<objectgroup name="cells"><object id="9" name="cell" type="Pad" x="96" y="0" width="16" height="16"/></objectgroup></map>"#;
    let map =
        typed("Start Port>cell Wall Port>cell Exit Wall Pad", "string").replace("</map>", cell);
    let rules = rules(r#"Port => teleport(property("to"))"#);
    file("a.tmx", &map, &rules).fails(&["no exit can be reached"]);
    file("a.tmx", &map, &format!(r#"{rules}, layers = ["o"]"#))
        .fails(&["`cell` is on a layer that is not read"]);
}

#[test]
fn an_arm_whose_marks_all_go_to_a_wider_one_is_a_doubt() {
    let taken = "an earlier arm takes before";
    play("Start Door>1 Exit", r#"layer("o") => 0, Door if has("to") => wall"#).fails(&[taken]);
    play("Start Door>1 Exit", r#"has("to") => 0, Door => wall"#).quiet().one();
    play("Start Door Exit", r#"layer("o") => 0, Door if has("to") => wall"#)
        .fails(&["nothing in any level has"]);
    level(r#"map = "SdE", moves = four_way, legend = { 'a'..='z' => 0, 'd' => wall }"#)
        .fails(&[taken]);
}

#[test]
fn has_doubts_a_value_of_another_type() {
    for (kind, value, wanted) in
        [("int", "1", "true"), ("string", "yes", "true"), ("bool", "true", "1")]
    {
        let map = typed(&format!("Start Door>{value} Exit"), kind);
        let arms = format!(r#"Door if has("to", {wanted}) => wall, Door => 0"#);
        file("a.tmx", &map, &rules(&arms)).fails(&[&format!("`to` is `{value}`")]);
        file("a.tmx", &map, &rules(&format!(r#"Door if has("to", "{value}") => -1, {arms}"#)))
            .quiet()
            .one();
    }
}

#[test]
fn a_gate_that_stands_open_is_not_blamed_for_a_wall() {
    level(r#"map = "SD#E", moves = four_way, legend = { 'D' => gate("x", all) }"#)
        .fails(&["open the wall at (0, 2)"]);
}
