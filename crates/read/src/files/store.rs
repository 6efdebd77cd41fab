//! Where files are kept: on the disk, in memory, or wherever a game says.

use std::collections::HashMap;
use std::fs;
use std::io::{Error, ErrorKind, Result};
use std::path::{Path, PathBuf};

use dungeon_blueprint::sorting::sort;

use super::paths::tidy;

/// A larger file is refused.
pub const MOST_BYTES: u64 = 64 << 20;

/// Where a `Loader` gets its files. Implement it for an archive or an engine's
/// assets. Such a store is given paths without `.`, and with `..` only at their start.
pub trait Files: Send + Sync {
    /// The bytes of a file.
    ///
    /// # Errors
    ///
    /// With [`ErrorKind::NotFound`] if there is none.
    fn read(&self, path: &Path) -> Result<Vec<u8>>;

    /// The names of the files in a folder, in any order. It is needed for `*`, and to find a
    /// Tiled project. The top folder is the empty path.
    ///
    /// # Errors
    ///
    /// By default always.
    fn list(&self, folder: &Path) -> Result<Vec<String>> {
        _ = folder;
        Err(Error::new(ErrorKind::Unsupported, "these files cannot be listed"))
    }

    /// The names of the folders in a folder, in any order. It is needed for `*` and `**` among a
    /// path's folders, and to find a Tiled project that lies in another folder than its maps.
    ///
    /// # Errors
    ///
    /// By default always.
    fn list_folders(&self, folder: &Path) -> Result<Vec<String>> {
        _ = folder;
        Err(Error::new(ErrorKind::Unsupported, "these folders cannot be listed"))
    }

    /// The one path by which a file or a folder is read, with every link followed. A confined
    /// loader compares it with its folder's, so a store that has links must implement it.
    ///
    /// # Errors
    ///
    /// If the path leads nowhere.
    fn resolve(&self, path: &Path) -> Result<PathBuf> {
        Ok(tidy(path))
    }
}

/// The file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            Err(ErrorKind::IsADirectory.into())
        } else if metadata.len() > MOST_BYTES {
            Err(Error::new(ErrorKind::FileTooLarge, metadata.len().to_string()))
        } else {
            fs::read(path)
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>> {
        entries(folder, false)
    }

    fn list_folders(&self, folder: &Path) -> Result<Vec<String>> {
        entries(folder, true)
    }

    fn resolve(&self, path: &Path) -> Result<PathBuf> {
        fs::canonicalize(if path.as_os_str().is_empty() { Path::new(".") } else { path })
    }
}

/// The names of the folders in a folder, or else of all its other entries.
fn entries(folder: &Path, folders: bool) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() == folders {
            names.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    Ok(names)
}

/// Files in memory.
///
/// ```
/// # use dungeon::{Loader, MemoryFiles};
/// let files = MemoryFiles::new().with("levels/hall.csv", "-2,-3\n-5,1");
/// assert_eq!(Loader::new().with_files(files).level("levels/hall.csv")?.min_hp(), 6);
/// # Ok::<(), dungeon::LoadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(HashMap<PathBuf, Vec<u8>>);

impl MemoryFiles {
    /// No files.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, in place of any at that path.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>) -> Self {
        self.0.insert(tidy(path.as_ref()), content.into());
        self
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.0.get(path).cloned().ok_or(ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>> {
        let inside = self.0.keys().filter(|path| path.parent() == Some(folder));
        Ok(inside
            .filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned()))
            .collect())
    }

    fn list_folders(&self, folder: &Path) -> Result<Vec<String>> {
        let below = self.0.keys().filter_map(|path| path.parent()?.strip_prefix(folder).ok());
        let names =
            below.filter_map(|path| Some(path.iter().next()?.to_string_lossy().into_owned()));
        let mut names: Vec<String> = names.collect();
        sort(&mut names);
        names.dedup();
        Ok(names)
    }
}
