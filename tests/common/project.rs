//! A user's Cargo project that depends on this checkout. All share one target folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// The folder of the `dungeon` package, from whichever package is tested.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .find(|folder| folder.join("docs").is_dir())
        .unwrap()
}

pub struct Project {
    pub folder: PathBuf,
}

/// A package's manifest. `dependency` is the line for this crate, with `PATH` for its `path = ".."`.
pub fn manifest(name: &str, dependency: &str) -> String {
    let dependency = dependency.replace("PATH", &format!("path = {:?}", checkout()));
    format!(
        "[package]\nname = \"{name}\"\nversion = \"0.0.0\"\nedition = \
         \"2024\"\n[dependencies]\n{dependency}\n"
    )
}

impl Project {
    /// A package with these `features = [..]` of `dungeon`.
    pub fn new(name: &str, features: &str) -> Self {
        let dependency = format!("dungeon = {{ PATH, features = [{features}] }}");
        Self::empty(name).with("Cargo.toml", manifest(name, &dependency) + "[workspace]\n")
    }

    /// Only the lock file, which keeps Cargo to the crates that it has fetched.
    pub fn empty(name: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("projects").join(name);
        _ = fs::remove_dir_all(&folder);
        Self { folder }.with("Cargo.lock", fs::read(checkout().join("Cargo.lock")).unwrap())
    }

    pub fn with(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(path, content);
        self
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn target(&self) -> PathBuf {
        self.folder.with_file_name("target")
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["--offline", "--color=never"]).args(arguments.split(' '));
        cargo.current_dir(&self.folder).env("CARGO_TARGET_DIR", self.target());
        cargo.env("CARGO_TERM_QUIET", "false").env("CARGO_INCREMENTAL", "0");
        // Crates are then built once for both the macros and the program.
        cargo.env("CARGO_PROFILE_DEV_DEBUG", "false");
        cargo
    }

    /// Runs Cargo, which must succeed. Gives its standard output and error.
    #[track_caller]
    pub fn pass(&self, arguments: &str) -> (String, String) {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        assert!(status.success(), "{}", text(stderr));
        (text(stdout), text(stderr))
    }

    /// Runs Cargo, which must fail. Gives its standard error.
    #[track_caller]
    pub fn fail(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(!output.status.success());
        String::from_utf8(output.stderr).unwrap()
    }
}
