//! Notices a save.
//!
//! It polls, and so sees a file that is replaced by another, one that does not exist yet, and one
//! on a network drive. Each is stamped before it is read, so a save during a check is not lost.

use std::collections::{HashMap, HashSet};
use std::io::Result;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use dungeon_read::Files;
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

#[derive(PartialEq)]
enum Stamp {
    Missing,
    File(Option<SystemTime>, u64),
    /// The names in it. Only files of the known kinds, and like those that were read, count as a change.
    Folder(Vec<String>),
}

fn folders_in(folder: &Path) -> Vec<String> {
    let mut names = Disk.list_folders(folder).unwrap_or_default();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names
}

fn stamp(path: &Path) -> Stamp {
    match path.metadata() {
        Err(_) => Stamp::Missing,
        Ok(file) if !file.is_dir() => Stamp::File(file.modified().ok(), file.len()),
        Ok(_) => {
            let mut names = Disk.list(path).unwrap_or_default();
            names.retain(|name| !name.starts_with('.'));
            names.sort();
            Stamp::Folder(names)
        }
    }
}

/// The disk, and how each path looked when it was first asked for.
#[derive(Default)]
pub struct Watched {
    stamps: Mutex<HashMap<PathBuf, Stamp>>,
    /// The names of the folders in each folder that was searched for them.
    folders: Mutex<HashMap<PathBuf, Vec<String>>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watched {
    pub fn wait_for_a_change(&self) {
        let stamps = lock(&self.stamps);
        let folders = lock(&self.folders);
        let kind = |path: &Path| Some(path.extension()?.to_string_lossy().to_lowercase());
        let mut kinds: HashSet<String> = stamps.keys().filter_map(|path| kind(path)).collect();
        kinds.extend(EXTENSIONS.map(str::to_owned));
        let matters =
            |name: &&String| kind(Path::new(name)).is_some_and(|end| kinds.contains(&end));
        let is_same = |(path, before): (&PathBuf, &Stamp)| match (before, stamp(path)) {
            (Stamp::Folder(before), Stamp::Folder(now)) => {
                before.iter().filter(matters).eq(now.iter().filter(matters))
            }
            (_, now) => *before == now,
        };
        while stamps.iter().all(is_same)
            && folders.iter().all(|(path, before)| *before == folders_in(path))
        {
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
        lock(&self.folders).entry(folder.to_owned()).or_insert_with(|| folders_in(folder));
        Disk.list_folders(folder)
    }

    /// Every path comes here before it is read or listed.
    fn resolve(&self, path: &Path) -> Result<PathBuf> {
        let relative = Path::new(".").join(path);
        lock(&self.stamps).entry(relative.clone()).or_insert_with(|| stamp(&relative));
        Disk.resolve(path)
    }
}
