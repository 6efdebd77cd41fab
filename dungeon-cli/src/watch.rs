//! Notices a save.
//!
//! It polls, and so sees a file that is replaced by another, one that does not exist yet, and one
//! on a network drive. Each is stamped before it is read, so a save during a check is not lost.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::Result;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use dungeon_read::Files;
use dungeon_read::files::paths::extension;
use dungeon_read::files::store::Disk;

const POLL: Duration = Duration::from_millis(150);

/// The extensions of the files that could be levels, rules or a Tiled project.
const EXTENSIONS: [&str; 12] = [
    "csv",
    "dungeon",
    "json",
    "ldtk",
    "map",
    "tiled-project",
    "tmj",
    "tmx",
    "tsv",
    "txt",
    "world",
    "xml",
];

/// What a load has asked about.
#[derive(PartialEq, Eq, Hash)]
enum WatchedPath {
    /// A file, or the files in a folder.
    Path(PathBuf),
    FoldersIn(PathBuf),
}

#[derive(PartialEq)]
enum Stamp {
    File(Option<SystemTime>, u64),
    Names(BTreeSet<String>),
}

/// It is `None` for what is missing.
fn stamp(subject: &WatchedPath) -> Option<Stamp> {
    let names = match subject {
        WatchedPath::FoldersIn(folder) => Disk.list_folders(folder),
        WatchedPath::Path(path) => match path.metadata().ok()? {
            file if !file.is_dir() => return Some(Stamp::File(file.modified().ok(), file.len())),
            _ => Disk.list(path),
        },
    };
    Some(Stamp::Names(names.into_iter().flatten().filter(|name| !name.starts_with('.')).collect()))
}

/// The disk, and how each part of it looked when it was first asked for.
#[derive(Default)]
pub struct Watched(Mutex<HashMap<WatchedPath, Option<Stamp>>>);

impl Watched {
    fn note(&self, subject: WatchedPath) {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(subject)
            .or_insert_with_key(stamp);
    }

    /// Of new and deleted files, only those of the known kinds and of the kinds that were read count.
    pub fn wait_for_a_change(self) {
        let stamps = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut kinds = HashSet::from(EXTENSIONS.map(str::to_owned));
        for WatchedPath::Path(path) | WatchedPath::FoldersIn(path) in stamps.keys() {
            kinds.extend(path.extension().map(|end| end.to_string_lossy().to_lowercase()));
        }
        let is_same = |(subject, before): (&WatchedPath, &Option<Stamp>)| match (
            subject,
            before,
            stamp(subject),
        ) {
            (WatchedPath::Path(_), Some(Stamp::Names(before)), Some(Stamp::Names(now))) => {
                !before.symmetric_difference(&now).any(|name| kinds.contains(&extension(name)))
            }
            (.., now) => *before == now,
        };
        while stamps.iter().all(is_same) {
            sleep(POLL);
        }
        // A save may be several writes.
        sleep(POLL);
    }
}

impl Files for Watched {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        Disk.read(path)
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>> {
        Disk.list(folder)
    }

    fn list_folders(&self, folder: &Path) -> Result<Vec<String>> {
        self.note(WatchedPath::FoldersIn(folder.to_owned()));
        Disk.list_folders(folder)
    }

    /// Every path comes here before it is read or listed.
    fn resolve(&self, path: &Path) -> Result<PathBuf> {
        self.note(WatchedPath::Path(Path::new(".").join(path)));
        Disk.resolve(path)
    }
}
