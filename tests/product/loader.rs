//! `Loader`: its files, its errors, and its confinement.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use dungeon::{Files, Loader, MemoryFiles, Severity};

const RULES: &str =
    "legend = { '^' => -4, _ => 0 }, moves = four_way, start = (0, 0), exits = [(0, 0)]";

#[test]
fn an_error_is_data_and_text() {
    let files = MemoryFiles::new()
        .with("a/all.dungeon", r#"file = "pit.txt", moves = four_way"#)
        .with("a/pit.txt", "\n S.#E");
    let loader = Loader::new().with_files(files).with_rules_file("a/all.dungeon").unwrap();
    let error = loader.levels().unwrap_err();
    let [why] = error.diagnostics() else { panic!("{error}") };
    assert_eq!(
        (why.severity(), why.level(), why.path()),
        (Severity::Error, Some("pit"), Some("a/pit.txt"))
    );
    assert_eq!((why.line(), why.column(), why.room()), (Some(2), Some(3), Some((0, 1))));
    assert!(
        why.message().starts_with("no exit can be reached")
            && error.to_string().contains("\nat a/pit.txt:2:3")
    );
    assert_eq!(loader.files_read(), ["a/all.dungeon", "a/pit.txt"].map(PathBuf::from));
    let _: Box<dyn std::error::Error + Send + Sync> = error.into();
    assert_eq!(Loader::parse("\nmax_hp = 0").unwrap_err().diagnostics()[0].line(), Some(2));
}

#[test]
fn a_loaded_level_holds_all_that_a_built_in_one_does() {
    let built = dungeon::level!(include = "docs/levels/levels.dungeon", level = "crypt");
    let loaded =
        Loader::open("docs/levels/levels.dungeon").unwrap().level("docs/levels/crypt.txt").unwrap();
    assert_eq!((loaded.as_level().name(), loaded.as_level().tag((0, 2))), ("crypt", b'^'));
    assert_eq!(loaded, built.into());
}

fn map_with(inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">{inside}</map>"#
    )
}

/// A mod's file for each way to name another file.
fn ways_to(target: &str) -> [(&'static str, String); 5] {
    [
        ("tileset.tmx", map_with(&format!(r#"<tileset firstgid="1" source="{target}"/>"#))),
        (
            "template.tmx",
            map_with(&format!(
                r#"<objectgroup name="o"><object template="{target}"/></objectgroup>"#
            )),
        ),
        (
            "a.ldtk",
            format!(
                r#"{{"jsonVersion":"1.5.3","defs":{{}},"levels":[{{"identifier":"A","externalRelPath":{target:?}}}]}}"#
            ),
        ),
        ("include.dungeon", format!("include = {target:?}")),
        (
            "star.dungeon",
            format!("moves = four_way, files = [\"{}\"]", target.replace("secret.", "*.")),
        ),
    ]
}

fn load(loader: Loader, path: &Path) -> String {
    let result = match path.extension().unwrap().to_str() {
        Some("dungeon") => loader.with_rules_file(path).and_then(|loader| loader.levels()),
        _ => loader.with_rules(RULES).unwrap().levels_in(path),
    };
    result.unwrap_err().to_string()
}

#[test]
fn a_confined_loader_reads_nothing_outside_its_folder() {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("confined");
    _ = fs::remove_dir_all(&root);
    let mods = root.join("mods");
    fs::create_dir_all(&mods).unwrap();
    fs::create_dir_all(root.join("mods2")).unwrap();
    for secret in ["secret.txt", "mods2/secret.txt"] {
        fs::write(root.join(secret), "PASSWORD").unwrap();
    }
    let absolute = root.join("secret.txt").to_string_lossy().replace('\\', "/");
    let mut targets = vec!["../secret.txt", "../mods2/secret.txt", &absolute];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&root, mods.join("up")).unwrap();
        std::os::unix::fs::symlink(root.join("secret.txt"), mods.join("link.txt")).unwrap();
        targets.extend(["up/secret.txt", "up/mods2/../secret.txt", "link.txt"]);
    }
    for target in targets {
        for (name, content) in ways_to(target) {
            fs::write(mods.join(name), content).unwrap();
            let free = load(Loader::new(), &mods.join(name));
            assert!(free.contains("PASSWORD"), "{target} by {name} leads nowhere: {free}");
            let confined = load(Loader::new().confined_to(&mods), &mods.join(name));
            assert!(
                confined.contains("the only folder that may be read")
                    && !confined.contains("PASSWORD"),
                "{confined}"
            );
        }
    }
    // Nor does it tell what is there.
    let loader = Loader::parse(RULES).unwrap().confined_to(&mods);
    let missing = loader.level(mods.join("../secreta.txt")).unwrap_err().to_string();
    assert!(missing.contains("the only folder") && !missing.contains("secret.txt"), "{missing}");
    assert!(
        loader.level(mods.join("none.txt")).unwrap_err().to_string().contains("does not exist")
    );
    fs::write(mods.join("own.txt"), "^").unwrap();
    assert_eq!(loader.level(mods.join("../mods/own.txt")).unwrap().min_hp(), 5);
}

/// Files that note what is asked of them.
struct Archive(MemoryFiles, Arc<Mutex<Vec<PathBuf>>>);

impl Files for Archive {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.1.lock().unwrap().push(path.into());
        self.0.read(path)
    }
}

#[test]
fn an_archive_is_confined_too() {
    for (folder, target) in [
        ("mods", "../secret.txt"),
        ("mods", "/secret.txt"),
        ("", "../../secret.txt"),
        (".", "/secret.txt"),
    ] {
        for (name, content) in ways_to(target) {
            let path = Path::new("mods").join(name);
            let asked = Arc::default();
            let archive = Archive(MemoryFiles::new().with(&path, content), Arc::clone(&asked));
            assert!(
                load(Loader::new().with_files(archive).confined_to(folder), &path)
                    .contains("the only folder")
            );
            assert_eq!(*asked.lock().unwrap(), [path]);
        }
    }
}

#[test]
fn all_difficulties_load_at_once_and_tell_a_mistake_once() {
    let rules = r#"constants = { TRAP = 2 }, difficulties = { easy = {}, hard = { TRAP = 7 } },
        files = ["a.txt", "b.txt"], legend = { '^' => -TRAP }, moves = four_way"#;
    let files = MemoryFiles::new().with("a.txt", "S^E").with("b.txt", "SE").with("shut.txt", "S#E");
    let loader = Loader::new().with_files(files).with_rules(rules).unwrap();
    let loader = loader.with_difficulty("all").unwrap();
    let tell = |level: dungeon::Level| {
        format!("{} {} {}", level.name(), level.difficulty().unwrap(), level.min_hp())
    };
    let told: Vec<_> =
        loader.levels().unwrap().iter().map(|level| tell(level.as_level())).collect();
    assert_eq!(told, ["a easy 3", "a hard 8", "b easy 1", "b hard 1"]);
    assert_eq!(loader.levels_in("shut.txt").unwrap_err().diagnostics().len(), 1);
    assert!(loader.level("a.txt").unwrap_err().to_string().contains("give `all` of them"));
    assert_eq!(loader.with_difficulty("hard").unwrap().levels().unwrap().len(), 2);
}
