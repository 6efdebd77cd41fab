//! The files that one load opens.

use std::cell::RefCell;
use std::collections::HashSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::paths::{PathRef, beside, extension, matching, tidy};
use super::store::{Files, MOST_BYTES};
use super::text::{self, Text};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::mistakes::MOST_SHOWN;
use crate::diagnostic::phrases::{nearest, quoted};
use crate::diagnostic::site::Site;

/// A pattern that leads into more folders than this is refused.
const MOST_FOLDERS: usize = 100_000;

/// What differs between the macros, a running game and the command.
pub trait Front {
    /// The path that the store knows a file by.
    ///
    /// # Errors
    ///
    /// With the rest of a sentence that begins with the file.
    fn locate(&self, path: &str) -> Result<PathBuf, String>;

    /// The value of the variable in a path such as `$OUT_DIR/a.txt`.
    ///
    /// # Errors
    ///
    /// With the rest of a sentence that begins with the variable.
    fn variable(&self, name: &str) -> Result<String, String> {
        _ = name;
        Err("is known only to a macro, in a build: write the folder out".to_owned())
    }

    /// What a path is relative to when no file names it, as a sentence.
    fn origin(&self) -> &'static str {
        "a path is relative to the current folder"
    }

    /// Whether it is safe that a new file in this folder may match a pattern. It is safe if the levels
    /// are then checked again, or if the verdict claims nothing about files that it has not seen.
    fn minds_new_files(&self, _folder: &str) -> bool {
        true
    }

    /// What to do about several levels where one is wanted.
    fn pick_one(&self) -> &'static str;
}

/// A file to open, and how it came to be named.
#[derive(Clone)]
pub struct FileToOpen {
    pub path: String,
    pub site: Site,
    /// What the path is relative to, in case the file is missing.
    pub origin: String,
}

#[cfg(feature = "editors")]
impl FileToOpen {
    /// A file whose path is written in another, which names it as `what`.
    pub(crate) fn named_in(text: &Text, path: &str, what: &str) -> Self {
        let from = text.path.as_deref();
        let origin = format!("{} names it as {what}, relative to itself", from.unwrap_or_default());
        Self { path: beside(from, path), site: text.site, origin }
    }
}

/// Opens files, and remembers which.
pub struct Access<'a> {
    pub front: &'a dyn Front,
    store: &'a dyn Files,
    /// The folder that no path may lead out of.
    confinement: Option<&'a str>,
    opened: Vec<PathBuf>,
    known: HashSet<PathBuf>,
    missing: usize,
    /// The folders in or below which a pattern was looked for, so that a new file there may be a level.
    pub listed: RefCell<Vec<String>>,
    /// The folders in which a new Tiled project would change how a map is read.
    pub searched: Vec<String>,
}

impl<'a> Access<'a> {
    /// Access to all of a store, or to one folder of it.
    pub fn new(front: &'a dyn Front, store: &'a dyn Files, confinement: Option<&'a str>) -> Self {
        Self {
            front,
            store,
            confinement,
            opened: Vec::new(),
            known: HashSet::new(),
            missing: 0,
            listed: RefCell::default(),
            searched: Vec::new(),
        }
    }

    /// Every file read so far, as the front locates it.
    pub fn opened(&self) -> &[PathBuf] {
        &self.opened
    }

    /// The store's own path for a file or a folder. Outside the confinement it is denied, whether
    /// or not anything is there.
    fn resolve(&self, full: &Path) -> io::Result<PathBuf> {
        let Some(folder) = self.confinement else { return self.store.resolve(full) };
        let outside = || io::Error::new(ErrorKind::CrossesDevices, folder.to_owned());
        let root = self.front.locate(folder).ok().and_then(|root| self.store.resolve(&root).ok());
        let root = root.ok_or_else(outside)?;
        let is_inside = |path: &Path| {
            path.strip_prefix(&root).is_ok_and(|rest| rest.is_relative() && !rest.starts_with(".."))
        };
        match self.store.resolve(full) {
            Ok(found) if is_inside(&found) => Ok(found),
            Ok(_) => Err(outside()),
            Err(error) => {
                let nearest = full.ancestors().find_map(|folder| {
                    Some(self.store.resolve(folder).ok()?.join(full.strip_prefix(folder).ok()?))
                });
                Err(if nearest.is_some_and(|path| is_inside(&tidy(&path))) {
                    error
                } else {
                    outside()
                })
            }
        }
    }

    /// What all the paths to one file have in common.
    pub fn identity(&self, path: &str) -> PathBuf {
        let full = self.front.locate(path).ok();
        full.and_then(|full| self.resolve(&full).ok()).unwrap_or_else(|| path.into())
    }

    /// The names of the files in the folder that holds `path`.
    pub(crate) fn siblings(&self, path: &str) -> io::Result<Vec<String>> {
        let full = self.front.locate(path).map_err(io::Error::other)?;
        self.store.list(&self.resolve(full.parent().unwrap_or(&full))?)
    }

    /// The names of the folders in the folder that holds `path`.
    pub(crate) fn sibling_folders(&self, path: &str) -> io::Result<Vec<String>> {
        let full = self.front.locate(path).map_err(io::Error::other)?;
        self.store.list_folders(&self.resolve(full.parent().unwrap_or(&full))?)
    }

    /// The text of a file that may have nothing to do with this load, and so is not noted as opened.
    #[cfg(feature = "tiled")]
    pub(crate) fn peek(&self, path: &str) -> Option<Text> {
        let bytes = self.store.read(&self.resolve(&self.front.locate(path).ok()?).ok()?).ok()?;
        text::decode(&bytes, path, Site::Call).ok()
    }

    fn exists(&self, path: &str) -> bool {
        let name = Path::new(path).file_name().unwrap_or_default();
        self.siblings(path).is_ok_and(|names| names.iter().any(|sibling| name == sibling.as_str()))
    }

    /// The files that a path in the settings stands for. A file whose name has a `*`, or whose
    /// folder's begins with `$`, stands for itself.
    pub(crate) fn find(&self, named: &PathRef) -> Result<Vec<FileToOpen>, Diagnostic> {
        let PathRef { written, site, named_in, is_literal } = named;
        let origin = match named_in {
            Some(rules) => format!("a path in {rules} is relative to that file"),
            None => self.front.origin().to_owned(),
        };
        let wanted = |path| FileToOpen { path, site: *site, origin: origin.clone() };
        let mut path = beside(named_in.as_deref(), written);
        if *is_literal || !written.contains(['*', '$']) || self.exists(&path) {
            return Ok(vec![wanted(path)]);
        }
        if let Some(rest) = written.strip_prefix('$') {
            let (name, rest) = rest.split_at(rest.find(['/', '\\']).unwrap_or(rest.len()));
            let folder = self
                .front
                .variable(name)
                .map_err(|why| site.mistake(format!("the variable {} {why}", quoted(name))))?;
            path = folder + rest;
        }
        // Only what was written can be a pattern, and not the folder that it is relative to.
        let patterns = Path::new(written)
            .iter()
            .skip_while(|part| !part.to_string_lossy().contains('*'))
            .count();
        if patterns == 0 {
            return Ok(vec![wanted(path)]);
        }
        let matching = if Path::new(&path).ends_with("**") {
            self.matching(&format!("{path}/*"), patterns + 1)
        } else {
            self.matching(&path, patterns)
        };
        let matching = matching.map_err(|error| refusal(&path, *site, &error))?;
        // Resolving the pattern tells a store that watches for changes which new files would matter.
        _ = self.identity(&path);
        let found: Vec<_> = matching.into_iter().map(wanted).collect();
        if found.is_empty() {
            let message = format!("no file matches `{path}`: mend the pattern, or add a file");
            return Err(site
                .mistake(message)
                .help(format!("{origin}; `*` stands within one name, and `**/` for any folders")));
        }
        Ok(found)
    }

    /// The level files that a path stands for, of which the last `count` names are patterns. Those of
    /// a folder come before those of the folders in it.
    fn matching(&self, path: &str, count: usize) -> io::Result<Vec<String>> {
        let patterns: Vec<_> = Path::new(path).iter().map(|part| part.to_string_lossy()).collect();
        let patterns = &patterns[patterns.len() - count..];
        let base = Path::new(path).ancestors().nth(count).unwrap_or(Path::new(""));
        self.listed.borrow_mut().push(base.to_string_lossy().into_owned());
        let is_absent = |kind| matches!(kind, ErrorKind::NotFound | ErrorKind::NotADirectory);
        let or_none = |listed: io::Result<Vec<String>>| match listed {
            Err(error) if is_absent(error.kind()) => Ok(Vec::new()),
            other => other,
        };
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        // Each entry is a folder, and the index of the pattern for what is in it.
        let mut open = vec![(base.to_owned(), 0)];
        while let Some((folder, index)) = open.pop() {
            let pattern = &*patterns[index];
            let inside = folder.join(pattern).to_string_lossy().into_owned();
            if !seen.insert(format!("{index} {inside}")) {
                continue;
            } else if seen.len() > MOST_FOLDERS {
                return Err(io::Error::other(
                    "it stands for more than 100,000 folders, so name fewer",
                ));
            } else if index + 1 == count {
                let names = matching(pattern, &or_none(self.siblings(&inside))?);
                let levels = names.iter().filter(|name| extension(name) != "dungeon");
                found.extend(levels.map(|name| beside(Some(&inside), name)));
            } else if pattern.contains('*') {
                let is_deep = pattern == "**";
                let names = matching(pattern, &or_none(self.sibling_folders(&inside))?);
                let next = index + usize::from(!is_deep);
                open.extend(names.iter().rev().map(|name| (folder.join(name), next)));
                open.extend(is_deep.then_some((folder, index + 1)));
            } else {
                open.push((folder.join(pattern), index + 1));
            }
        }
        Ok(found)
    }

    pub(crate) fn open(&mut self, file: &FileToOpen) -> Result<Text, Diagnostic> {
        let FileToOpen { path, site, origin } = file;
        let full = self.front.locate(path);
        let full = full.map_err(|why| site.mistake(format!("the file `{path}` {why}")))?;
        let read = self.resolve(&full).and_then(|found| self.store.read(&found));
        let bytes = read.and_then(|bytes| match bytes.len() as u64 {
            ..=MOST_BYTES => Ok(bytes),
            len => Err(io::Error::new(ErrorKind::FileTooLarge, len.to_string())),
        });
        let bytes = bytes.map_err(|error| {
            let mistake = refusal(path, *site, &error);
            let tried = format!("tried {}", full.display());
            match error.kind() {
                ErrorKind::NotFound => mistake.note(tried).help(self.advise(path, origin)),
                ErrorKind::CrossesDevices | ErrorKind::FileTooLarge => mistake,
                _ => mistake.note(tried),
            }
        })?;
        if self.known.insert(full.clone()) {
            self.opened.push(full);
        }
        text::decode(&bytes, path, *site)
    }

    /// Advice for a file that is not there. The search for a similar name is slow, so it is left out
    /// once further mistakes are only counted.
    fn advise(&mut self, path: &str, origin: &str) -> String {
        self.missing += 1;
        if self.missing > MOST_SHOWN {
            return origin.to_owned();
        }
        let mut names = self.siblings(path).unwrap_or_default();
        names.truncate(1000);
        match nearest(&Path::new(path).file_name().unwrap_or_default().to_string_lossy(), &names) {
            Some((near, true)) => format!("{origin}; that folder has {}", quoted(near)),
            _ => origin.to_owned(),
        }
    }
}

fn refusal(path: &str, site: Site, error: &io::Error) -> Diagnostic {
    let why = match error.kind() {
        ErrorKind::NotFound => "does not exist: mend the path, or add the file".to_owned(),
        ErrorKind::IsADirectory => "is a folder or a device: name a file".to_owned(),
        ErrorKind::FileTooLarge => {
            format!("has {error} bytes, more than the limit of 64 MiB: make it smaller")
        }
        ErrorKind::CrossesDevices => {
            format!("is outside `{error}`, the only folder that may be read: put it inside")
        }
        _ => format!("cannot be read: {error}"),
    };
    site.mistake(format!("the file `{path}` {why}"))
}
