//! `.dungeon` files, `include`, `*`, and `expect_hp` for each level.

use super::Folder;

fn campaign(more: &str) -> Folder {
    let rules = format!(
        "// A campaign.\nfiles = [\"levels/*.txt\"],\nlegend = {{ '^' => -4, 'x' => wall \
         }},\nmoves = four_way,\n{more}"
    );
    Folder::new()
        .with("assets/all.dungeon", rules)
        .with("assets/levels/2.txt", "S^E")
        .with("assets/levels/10.txt", "S^^E")
        .with("assets/levels/.hidden.txt", "?")
        .with("bonus.txt", "S^^^E")
}

const ALL: &str = r#"include = "assets/all.dungeon""#;

fn healths(folder: &Folder, more: &str) -> Vec<u32> {
    folder.levels(&format!("{ALL}, {more}")).all().iter().map(|level| level.min_hp()).collect()
}

#[test]
fn what_stands_beside_the_include_replaces_it_and_its_arms_come_first() {
    let folder = campaign("max_hp = 9, deny = [easier_than_previous]");
    assert_eq!(healths(&folder, ""), [5, 9]);
    assert_eq!(healths(&folder, "legend = { '^' => -1 }"), [2, 3]);
    assert_eq!(
        folder.level(&format!(r#"{ALL}, file = "bonus.txt", max_hp = 20"#)).one().min_hp(),
        13
    );
    assert_eq!(folder.level(&format!(r#"{ALL}, level = "10""#)).one().min_hp(), 9);
    assert_eq!(folder.level(&format!("[-1, -2], {ALL}")).one().min_hp(), 4);
    folder.level(ALL).fails(&["any of 2 levels", "`2` and `10`"]);
}

#[test]
fn a_catch_all_beside_the_include_leaves_its_walls_standing() {
    for map in ["SxE", "S#E"] {
        campaign("")
            .level(&format!("{ALL}, map = {map:?}, legend = {{ _ => 0 }}"))
            .fails(&["no exit can be reached"]);
    }
}

#[test]
fn a_mistake_is_reported_at_its_line_and_column() {
    for (line, parts) in [
        ("potions = onse", ["did you mean `once`?", "assets/all.dungeon:5:11"]),
        ("max_hp = CAP", ["a rules file cannot see", ":5:10"]),
        ("exits = [(0, 1)", ["never closed", ":5:9"]),
        ("level = \"a\\q\"", ["no escape", ":5:9"]),
        ("# a comment", ["write `//`", ":5:1"]),
        ("level = “a”", ["straight quotes", ":5:9"]),
        ("start = (0, 0]", ["close that with `)`", ":5:14"]),
        (&"[".repeat(100_000), ["deeper than 64", ":5:73"]),
        (r#"include = "../assets/all.dungeon""#, ["includes itself", ":5:11"]),
        ("expect_hp = 5", ["`min_hp` is 9", "the rule is at assets/all.dungeon:5:13"]),
    ] {
        campaign(line).levels(ALL).fails(&parts);
    }
}

#[test]
fn expect_hp_has_an_arm_for_each_level() {
    assert_eq!(healths(&campaign(r#"expect_hp = { "2" => 5, _ => 6.. }"#), ""), [5, 9]);
    campaign(r#"expect_hp = { "2" | "10" => ..=5 }"#).levels(ALL).fails(&["`min_hp` is 9"]);
    campaign(r#"expect_hp = { _ => 5, "10" => 9 }"#).levels(ALL).fails(&["put the `_` last"]);
    campaign(r#"expect_hp = { "2" => 5, "2" => 9 }"#).levels(ALL).fails(&["two arms"]);
    let stale = campaign(r#"expect_hp = { "3" => 5 }, except = ["2"]"#);
    stale.levels(ALL).fails(&["there is no level `3`"]);
    assert_eq!(healths(&stale, r#"file = "bonus.txt""#), [13]);
    assert_eq!(healths(&stale, r#"file = "assets/levels/2.txt""#), [5]);
}

#[test]
fn a_star_matches_in_natural_order() {
    let mut folder = Folder::new();
    for name in ["b10", "b2", "B03", "a", "b2a", "c"] {
        folder = folder.with(&format!("{name}.csv"), "-1");
    }
    let names = |files: &str| {
        folder
            .levels(&format!("files = {files}"))
            .all()
            .iter()
            .map(|level| level.name())
            .collect::<Vec<_>>()
    };
    assert_eq!(names(r#"["c.csv", "*.csv"]"#), ["c", "a", "b2", "b2a", "B03", "b10"]);
    assert_eq!(names(r#"["*2*.c*"]"#), ["b2", "b2a"]);
    folder.levels(r#"files = ["*.txt"]"#).fails(&["no file matches `*.txt`"]);
    folder.levels(r#"files = ["*/a.csv"]"#).fails(&["no file matches"]);
    folder.levels(r#"file = "$OUT_DIR/a.csv""#).fails(&["`OUT_DIR` is known only to a macro"]);
}

#[cfg(unix)]
#[test]
fn a_file_named_with_a_star_or_a_dollar_is_itself() {
    let folder = Folder::new().with("a*.csv", "-1").with("ab.csv", "-2").with("$x/c.csv", "-3");
    assert_eq!(folder.level(r#"file = "a*.csv""#).one().min_hp(), 2);
    assert_eq!(folder.level(r#"file = "$x/c.csv""#).one().min_hp(), 4);
}

#[test]
fn an_included_legend_may_name_what_these_files_lack() {
    let legend = r#"legend = { layer("roof") => wall, tileset("cave") => wall }"#;
    let folder = Folder::new().with("r.dungeon", legend).with("a.csv", "-1");
    assert_eq!(folder.level(r#"include = "r.dungeon", file = "a.csv""#).one().min_hp(), 2);
    assert_eq!(folder.level(&format!(r#"{legend}, file = "a.csv""#)).errors().len(), 2);
}

#[test]
fn an_arm_may_replace_one_that_any_file_includes() {
    let folder = Folder::new()
        .with("base.dungeon", "moves = four_way, legend = { '^' => -4 }")
        .with("easy.dungeon", r#"include = "base.dungeon", legend = { '^' => -1 }"#);
    assert_eq!(folder.level(r#"include = "easy.dungeon", map = "S^E""#).quiet().one().min_hp(), 2);
}
