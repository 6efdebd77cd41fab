//! Settings, run through the whole pipeline on files of their own, without a compiler.

mod campaigns;
mod constants;
#[cfg(all(feature = "tiled", feature = "ldtk"))]
mod corpus;
mod damage;
#[cfg(all(feature = "tiled", feature = "ldtk"))]
mod doubts;
mod joined;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(all(feature = "tiled", feature = "ldtk"))]
mod ldtk_marks;
mod legend;
mod maps;
mod mechanics;
#[cfg(all(feature = "tiled", feature = "ldtk"))]
mod open_locks;
#[path = "../../../../tests/common/random.rs"]
#[allow(dead_code)]
pub mod random;
#[cfg(all(feature = "tiled", feature = "ldtk"))]
mod reach;
mod references;
mod retries;
mod rooms_of_errors;
mod rules_files;
#[cfg(all(feature = "tiled", feature = "ldtk"))]
mod seams;
mod sources;
mod tables;
mod text_lines;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(feature = "tiled")]
mod tiled_objects;
#[cfg(all(feature = "tiled", feature = "ldtk"))]
mod tiled_properties;
#[cfg(all(feature = "tiled", feature = "ldtk"))]
mod tiled_shapes;
#[cfg(all(feature = "tiled", feature = "ldtk"))]
mod wide_arms;
mod worlds;

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use dungeon_level::{Level, WALL};
use dungeon_read::Diagnostic;
use dungeon_read::files::access::{Access, Front};
use dungeon_read::files::store::Disk;
use dungeon_read::settings::request::Request;
use dungeon_solve::LevelBuf;

use crate::__private::{Count, Purpose, run_in_order};

/// A folder that stands for a user's crate.
pub struct Folder(PathBuf);

impl Folder {
    pub fn new() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        let name =
            format!("dungeon-test-{}-{}", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
        Self(std::env::temp_dir().join(name))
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

    fn call(&self, count: Count, input: &str) -> Outcome {
        let mut access = Access::new(self, &Disk, None);
        let setup = Request::from_text(input).resolve(&mut access);
        let report = run_in_order(setup, count, &mut access, Purpose::Level);
        let words = |all: Vec<Diagnostic>| all.iter().map(Diagnostic::to_string).collect();
        let leak = |levels: Vec<LevelBuf>| levels.leak().iter().map(LevelBuf::as_level).collect();
        Outcome {
            input: input.to_owned(),
            opened: access.opened().to_vec(),
            warnings: words(report.warnings.clone()),
            result: report.into_levels().map(leak).map_err(words),
        }
    }

    pub fn level(&self, input: &str) -> Outcome {
        self.call(Count::One, input)
    }

    pub fn levels(&self, input: &str) -> Outcome {
        self.call(Count::All, input)
    }
}

impl Front for Folder {
    fn locate(&self, path: &str) -> Result<PathBuf, String> {
        Ok(self.0.join(path))
    }

    fn pick_one(&self) -> &'static str {
        "pick one with `level = \"name\"`, or take all with `levels!`"
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.0);
    }
}

/// `level!` without files.
pub fn level(input: &str) -> Outcome {
    Folder::new().level(input)
}

/// `level!` on one file.
pub fn file(name: &str, content: impl AsRef<[u8]>, options: &str) -> Outcome {
    Folder::new().with(name, content).level(&format!("file = {name:?}, {options}"))
}

pub struct Outcome {
    input: String,
    pub opened: Vec<PathBuf>,
    pub warnings: Vec<String>,
    pub result: Result<Vec<Level<'static>>, Vec<String>>,
}

impl Outcome {
    #[track_caller]
    pub fn all(&self) -> &[Level<'static>] {
        match &self.result {
            Ok(levels) => levels,
            Err(messages) => panic!("{}\n\n{}", self.input, messages.join("\n\n")),
        }
    }

    #[track_caller]
    pub fn one(&self) -> Level<'static> {
        assert_eq!(self.all().len(), 1);
        self.all()[0]
    }

    /// The rooms as words, with ` / ` between rows: `S-1 # / . E`.
    #[track_caller]
    pub fn rooms(&self) -> String {
        let level = self.one();
        let label = |at| {
            let ends = [(at == level.start(), "S"), (level.is_exit(at), "E")];
            let ends: String = ends.iter().filter(|end| end.0).map(|end| end.1).collect();
            match level.effect(at) {
                None => "#".to_owned(),
                Some(0) if ends.is_empty() => ".".to_owned(),
                Some(0) => ends,
                Some(effect) => format!("{ends}{effect}"),
            }
        };
        let row =
            |row| (0..level.cols()).map(|col| label((row, col))).collect::<Vec<_>>().join(" ");
        (0..level.rows()).map(row).collect::<Vec<_>>().join(" / ")
    }

    #[track_caller]
    pub fn grid(&self) -> Vec<Vec<i32>> {
        let level = self.one();
        let row =
            |row| (0..level.cols()).map(|col| level.effect((row, col)).unwrap_or(WALL)).collect();
        (0..level.rows()).map(row).collect()
    }

    #[track_caller]
    pub fn errors(&self) -> &[String] {
        match &self.result {
            Ok(levels) => panic!("{}\nwas read as\n{}", self.input, levels[0]),
            Err(messages) => messages,
        }
    }

    /// Asserts that there is exactly one error, in lower case, and that it holds all these parts.
    #[track_caller]
    pub fn fails(&self, parts: &[&str]) -> &Self {
        let [message] = self.errors() else {
            panic!("{}\n\n{}", self.input, self.errors().join("\n\n"))
        };
        assert!(!message.starts_with(char::is_uppercase), "{message}");
        for part in parts {
            assert!(message.contains(part), "{}\nno {part:?} in:\n{message}", self.input);
        }
        self
    }

    /// Asserts that it builds with exactly one warning, which holds all these parts.
    #[track_caller]
    pub fn warns(&self, parts: &[&str]) -> &Self {
        self.all();
        let has_parts =
            self.warnings.len() == 1 && parts.iter().all(|part| self.warnings[0].contains(part));
        assert!(has_parts, "{}\nno {parts:?} in {:#?}", self.input, self.warnings);
        self
    }

    #[track_caller]
    pub fn quiet(&self) -> &Self {
        assert!(self.warnings.is_empty(), "{}\n{}", self.input, self.warnings.join("\n"));
        self
    }

    /// The arms that the error about unmatched marks offers.
    #[track_caller]
    pub fn offered_arms(&self) -> String {
        let arms = self
            .errors()
            .iter()
            .flat_map(|message| message.lines())
            .filter(|line| line.contains(" => ?, //"));
        arms.map(|line| line.replace(" => ?, //", " => 0, //") + "\n").collect()
    }
}

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

/// A text in every encoding and with every line end that must not change it.
pub fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let ends = ["\n", "\r\n", "\r"].map(|end| text.replace('\n', end));
    let padded = [
        text.trim_end_matches('\n').to_owned(),
        format!("\n\n{text}\n \n"),
        format!("{text}\u{1a}"),
    ];
    let encode = |text: String| {
        [
            format!("\u{feff}{text}").into_bytes(),
            utf16(&text, u16::to_le_bytes),
            utf16(&text, u16::to_be_bytes),
            text.into_bytes(),
        ]
    };
    ends.into_iter().chain(padded).flat_map(encode).collect()
}
