//! Editors' objects that refer to each other.

#[cfg(feature = "tiled")]
pub mod tiled {
    use crate::tests::mechanics::route;
    use crate::tests::tiled::tmx;
    use crate::tests::{Outcome, file};

    pub const ARMS: &str = r#"Start => start, Exit => exit, Wall => wall, Key => item(this),
        Button => item(property("to")), Relay => relay(property("to")), Pad => 0,
        Door if has("to") => gate(property("to")), Door if targeted() => gate(this), Door => 0,
        Port => teleport(property("to"))"#;

    /// An object for each word, in a row, with ids from 1. `Button>3` refers to the third.
    pub fn objects(row: &str) -> Vec<String> {
        let object = |(col, word): (usize, &str)| {
            let (class, to) = word.split_once('>').unwrap_or((word, ""));
            let property = format!(
                r#"<properties><property name="to" type="object" value="{to}"/></properties>"#
            );
            let id = col + 1;
            let x = 16 * col;
            let inside = if to.is_empty() { "" } else { &property };
            format!(
                r#"<object id="{id}" type="{class}" x="{x}" y="0" width="16" height="16">{inside}</object>"#
            )
        };
        row.split(' ').enumerate().map(object).collect()
    }

    pub fn map(row: &str) -> String {
        let objects = objects(row);
        let layer = format!(r#"<objectgroup name="o">{}</objectgroup>"#, objects.concat());
        tmx(&format!(r#"width="{}" height="1""#, objects.len()), &layer)
    }

    fn read(map: String, options: &str) -> Outcome {
        file("a.tmx", map, &format!("moves = four_way, legend = {{ {ARMS} }}, {options}"))
    }

    fn play(row: &str) -> Outcome {
        read(map(row), "")
    }

    #[test]
    fn a_button_opens_the_door_that_it_refers_to() {
        assert_eq!(route(&play("Button>3 Start Door Exit")).len(), 5);
        play("Start Door Button>2 Exit").fails(&["(0, 1)"]);
        assert_eq!(route(&play("Button>5 Start Door Exit Relay>6 Relay>3")).len(), 5);
        play("Start Door Exit Relay>2").fails(&["(0, 1)"]);
        play("Button>5 Start Door Exit Relay>5 Relay>3").fails(&["(0, 2)"]);
    }

    #[test]
    fn a_door_wants_the_key_that_it_refers_to() {
        assert_eq!(route(&play("Key Start Door>1 Exit")).len(), 5);
        play("Key Start Door>5 Exit Key").fails(&["(0, 2)"]);
        play("Key Start Door>99 Exit").fails(&["(0, 2)"]);
    }

    #[test]
    fn a_reference_to_a_deleted_object_is_named() {
        let wired = |row: &str| {
            let arms = r#"Start => start, Exit => exit, Lever => switch(property("to")),
                Button => item(property("to")), Gate => gate(this), Door => door(property("to"))"#;
            file("a.tmx", map(row), &format!("moves = four_way, legend = {{ {arms} }}"))
        };
        wired("Lever>98 Start Lever>99 Gate Exit")
            .fails(&["`to` of the `Lever` at (0, 2)", "deleted"]);
        wired("Button>0 Start Gate Exit").fails(&["`to` of the `Button` at (0, 0)"]);
        wired("Start Door>99 Exit").fails(&["`to` of the `Door` at (0, 1)"]);
        wired("Door>99 Start Gate Exit").fails(&["nothing in the level is wired to this gate"]);
    }

    #[test]
    fn an_object_that_was_pasted_twice_is_named() {
        // The last object is moved onto the second.
        let pasted = |row: &str, options: &str| {
            let last = format!(r#"x="{}""#, 16 * (objects(row).len() - 1));
            let arms = r#"Start => start, Exit => exit, Lever => switch(property("to")),
                Gate => gate(this), Boss => once(-6), Rat => -6, Pad => 0"#;
            let rules = format!("moves = four_way, legend = {{ {arms} }}, {options}");
            file("a.tmx", map(row).replace(&last, r#"x="16""#), &rules)
        };
        pasted("Start Lever>3 Gate Exit Lever>3", "")
            .fails(&["`Lever` at (0, 1)", "flips the switch twice"]);
        for options in ["max_hp = 10", "expect_hp = 7"] {
            pasted("Start Boss Exit Boss", options).fails(&["`Boss` at (0, 1)", "hurts twice"]);
            pasted("Start Rat Exit Rat", options).fails(&["`Rat` at (0, 1)", "hurts twice"]);
            for row in ["Start Boss Exit Rat", "Pad Boss Start Rat Rat Exit Boss"] {
                assert!(!pasted(row, options).errors()[0].contains("twice"), "{row}");
            }
        }
    }

    #[test]
    fn the_id_0_is_no_reference() {
        assert_eq!(route(&play("Start Door>0 Exit")).len(), 3);
        play("Button>0 Start Door Exit").fails(&["to which nothing refers", "a blank `to`"]);
        play("Start Port>0 Exit").fails(&["`to` of the mark `Port` is blank", "object 2"]);
    }

    #[test]
    fn a_teleport_leads_to_the_object_that_it_refers_to() {
        assert_eq!(route(&play("Start Port>4 Wall Pad Exit")), [(0, 0), (0, 1), (0, 3), (0, 4)]);
        play("Start Port>99 Exit").fails(&["refers to no other object"]);
        play("Start Port>2 Exit").fails(&["refers to no other object"]);
    }

    #[test]
    fn a_door_stays_locked_when_its_button_is_on_a_layer_that_is_left_out() {
        let objects = objects("Start Door Exit Button>2");
        let layers = format!(
            r#"<objectgroup name="o">{}</objectgroup><objectgroup name="wires">{}</objectgroup>"#,
            objects[..3].concat(),
            objects[3]
        );
        read(tmx(r#"width="4" height="1""#, &layers), r#"layers = ["o"]"#).fails(&["(0, 1)"]);
    }

    #[test]
    fn an_id_that_two_objects_share_cannot_be_referred_to() {
        let twins = |row: &str| read(map(row).replace(r#"id="5""#, r#"id="1""#), "");
        twins("Key Start Door>1 Exit Key").fails(&["the id of another", "room (0, 4)"]);
        assert_eq!(route(&twins("Pad Start Pad Exit Pad")).len(), 3);
    }

    #[test]
    fn a_wide_object_acts_once() {
        let wide = |row: &str, arms: &str| {
            let map = map(row).replace(
                r#"type="Big" x="32" y="0" width="16""#,
                r#"type="Big" x="32" y="0" width="32""#,
            );
            let legend =
                format!(r#"Start => start, Exit => exit, Key => item("k"), Pad => 0, {arms}"#);
            file("a.tmx", map, &format!("moves = four_way, legend = {{ {legend} }}")).one().min_hp()
        };
        assert_eq!(wide("Start Key Big Pad Exit", "Big => (door(\"k\"), once(-3))"), 4);
    }
}

#[cfg(feature = "ldtk")]
pub mod ldtk {
    use serde_json::{Value, json};

    use crate::tests::mechanics::route;
    use crate::tests::{Folder, Outcome};

    const ARMS: &str = r#"Start => start, Exit => exit, Wall => wall, Pad => 0,
        Button => item(property("to")), Door if targeted() => gate(this), Door => 0,
        Port => teleport(property("to"))"#;

    /// An entity for each word, in a row. `Button>a2>b0` refers to columns of the levels `a` and `b`.
    pub fn level(name: &str, (x, y, depth): (i32, i32, i32), row: &str) -> Value {
        let entity = |(col, word): (usize, &str)| {
            let mut words = word.split('>');
            let kind = words.next();
            let to: Vec<_> =
                words.map(|id| json!({ "entityIid": id, "levelIid": &id[..1] })).collect();
            json!({
                "__identifier": kind, "iid": format!("{name}{col}"), "px": [16 * col, 0], "__pivot": [0, 0],
                "width": 16, "height": 16, "fieldInstances": [{ "__identifier": "to", "__value": to }],
            })
        };
        let entities: Vec<_> = row.split(' ').enumerate().map(entity).collect();
        let cols = entities.len();
        json!({
            "identifier": name, "pxWid": 16 * cols, "pxHei": 16, "worldX": x, "worldY": y, "worldDepth": depth,
            "layerInstances": [{
                "__type": "Entities", "__identifier": "Things", "__cWid": cols, "__cHei": 1, "__gridSize": 16,
                "entityInstances": entities,
            }],
        })
    }

    pub fn read(layout: &str, levels: &[Value], options: &str) -> Outcome {
        let entities = ["Start", "Exit", "Wall", "Pad", "Button", "Door", "Port"];
        let project = json!({
            "jsonVersion": "1.5.3", "worldLayout": layout, "levels": levels,
            "defs": {
                "layers": [{ "__type": "Entities", "identifier": "Things" }],
                "entities": entities.map(|name| json!({ "identifier": name })),
            },
        });
        Folder::new()
            .with("game.ldtk", project.to_string())
            .level(&format!("{options}, moves = four_way, legend = {{ {ARMS} }}"))
    }

    fn play(a: &str, b: &str, options: &str) -> Outcome {
        read("Free", &[level("a", (0, 0, 0), a), level("b", (0, 32, 0), b)], options)
    }

    const FIRST: &str = r#"file = "game.ldtk", level = "a""#;
    const WORLD: &str = r#"world = "game.ldtk""#;

    #[test]
    fn an_array_gives_each_of_its_references() {
        assert_eq!(route(&play("Button>a2>a3 Start Door Door Exit", "Pad", FIRST)).len(), 6);
        play("Button>a2 Start Door Door Exit Button>a3", "Pad", FIRST).fails(&["(0, 3)"]);
        play("Button Start Door Exit", "Pad", FIRST).fails(&["a blank `to`"]);
        play("Start Port>a2>a3 Pad Pad Exit", "Pad", FIRST).fails(&["two far ends"]);
    }

    #[test]
    fn a_reference_reaches_into_another_level_of_a_world() {
        let (a, b) = ("Port>b1 Start Door Exit", "Button>a2 Pad Port>a1");
        assert_eq!(route(&play(a, b, WORLD))[..4], [(0, 1), (0, 0), (2, 1), (2, 0)]);
        play(a, b, FIRST).fails(&["one `world`"]);
        play("Start Door Exit", "Button>a1", FIRST).fails(&["(0, 1)"]);
    }

    #[test]
    fn a_dangling_reference_opens_nothing_and_leads_nowhere() {
        play("Button>z9 Start Door Exit Button>a2", "Pad", WORLD).fails(&["(0, 2)"]);
        play("Start Port>z9 Exit", "Pad", WORLD).fails(&["refers to no other object"]);
        play("Start Port Exit", "Pad", WORLD).fails(&["`to` of the mark `Port` is blank"]);
    }
}
