//! A designer's folder, and what the command does in it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

pub const RULES: &str = "files = [\"levels/*.txt\"],\nlegend = { '^' => -4, '+' => 6 },\nmoves = \
                         four_way,\npotions = once,\n";

/// It is outside the checkout, so that no rules lie above it.
pub struct Desk(pub PathBuf);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new(name: &str) -> Self {
        Self(std::env::temp_dir().join(format!("dungeon-cli-{}-{name}", std::process::id())))
    }

    pub fn with(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(path, content);
        self
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(self.command(arguments))
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = command(arguments);
        command.current_dir(&self.0);
        command
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}

/// A level's line up to its steps.
pub fn verdict(line: &str) -> &str {
    line.split_once(" step")
        .and_then(|parts| parts.0.rsplit_once(' '))
        .map_or(line, |parts| parts.0.trim_end_matches([',', ':']))
}

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dungeon"));
    command.args(arguments).env_remove("CLICOLOR_FORCE");
    command
}

impl Run {
    pub fn of(mut command: Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn gives(&self, status: i32, out: &str) {
        assert_eq!((self.status, self.out.as_str()), (status, out), "{}", self.err);
    }

    /// As `gives`, for the verdicts without their steps and what was proven.
    #[track_caller]
    pub fn judges(&self, status: i32, verdicts: &str) {
        let shown: String = self.out.lines().map(|line| verdict(line).to_owned() + "\n").collect();
        assert_eq!((self.status, shown.as_str()), (status, verdicts), "{}", self.err);
    }

    #[track_caller]
    pub fn complains(&self, status: i32, part: &str) {
        assert!(self.status == status && self.err.contains(part), "{}: {}", self.status, self.err);
    }
}
