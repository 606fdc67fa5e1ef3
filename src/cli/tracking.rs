//! Notes the paths that a piece of work uses, and has them watched.
//!
//! Folders are watched, not files, since many editors save by renaming a new file into place. Every
//! folder and link on the way to a file counts, since replacing one replaces the file.

use super::{Changes, Host};
use crate::files::{FileSystem, Loader};
use crate::loader::{MOST_LINKS, is_rooted, resolved};
use crate::lock::lock;
use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

pub(super) struct Watched {
    host: Arc<dyn Host>,
    folders: Mutex<HashSet<PathBuf>>,
    error: Mutex<Option<io::Error>>,
}

/// What a piece of work has used. Paths that do not exist count too: making one can mend it.
#[derive(Default)]
pub(super) struct Footprint {
    entries: HashSet<PathBuf>,
    listed: HashSet<PathBuf>,
}

/// The host's files, where each path is watched before it is used, so that no change is missed.
pub(super) struct Tracker {
    watched: Arc<Watched>,
    files: Arc<dyn FileSystem>,
    footprint: Mutex<Footprint>,
}

impl Footprint {
    pub fn is_touched_by(&self, changes: &Changes) -> bool {
        let is_listed =
            |path: &Path| path.parent().is_some_and(|folder| self.listed.contains(folder));
        let is_used = |path: &PathBuf| self.entries.contains(path) || is_listed(path);
        changes.as_ref().is_none_or(|changed| changed.iter().any(is_used))
    }
}

impl Watched {
    pub fn new(host: Arc<dyn Host>) -> Arc<Self> {
        Arc::new(Self { host, folders: Mutex::default(), error: Mutex::default() })
    }

    pub fn track<T>(self: &Arc<Self>, work: impl FnOnce(Arc<Tracker>) -> T) -> (T, Footprint) {
        let files = self.host.files();
        let tracker =
            Arc::new(Tracker { watched: self.clone(), files, footprint: Mutex::default() });
        (work(tracker.clone()), std::mem::take(&mut lock(&tracker.footprint)))
    }

    /// A folder that was replaced has lost its watch.
    pub fn forget(&self, changes: &Changes) {
        let is_whole = |folder: &PathBuf| {
            changes
                .as_ref()
                .is_some_and(|changed| !folder.ancestors().any(|step| changed.contains(step)))
        };
        lock(&self.folders).retain(is_whole);
    }

    pub fn take_error(&self) -> Option<io::Error> {
        lock(&self.error).take()
    }

    fn add(&self, folder: &Path) {
        use ErrorKind::{NotADirectory, NotFound, PermissionDenied};
        let mut folders = lock(&self.folders);
        if !folders.insert(folder.to_owned()) {
            return;
        }
        if let Err(error) = self.host.watch(folder)
            && !matches!(error.kind(), NotFound | NotADirectory | PermissionDenied)
        {
            lock(&self.error).get_or_insert(error);
        }
    }
}

impl Tracker {
    /// Gives the real path.
    pub fn touch(&self, path: &Path) -> PathBuf {
        self.walk(PathBuf::new(), &self.rooted(path), &mut 0)
    }

    fn rooted(&self, path: &Path) -> PathBuf {
        if is_rooted(path) {
            path.to_owned()
        } else {
            resolved("".as_ref(), &*self.files).join(path)
        }
    }

    fn walk(&self, from: PathBuf, path: &Path, links: &mut usize) -> PathBuf {
        let root = path.ancestors().take_while(|start| is_rooted(start)).last();
        let mut real = root.map_or(from, Path::to_owned);
        for step in path.strip_prefix(root.unwrap_or("".as_ref())).unwrap_or(path).components() {
            match step {
                Component::ParentDir => drop(real.pop()),
                Component::Normal(name) => real = self.enter(real, name.as_ref(), links),
                _ => {}
            }
        }
        real
    }

    fn enter(&self, folder: PathBuf, name: &Path, links: &mut usize) -> PathBuf {
        let entry = folder.join(name);
        self.watched.add(&folder);
        lock(&self.footprint).entries.insert(entry.clone());
        let Some(target) = self.files.link_target(&entry).filter(|_| *links < MOST_LINKS) else {
            return entry;
        };
        *links += 1;
        self.walk(folder, &target, links)
    }
}

impl Loader for Tracker {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.touch(path);
        self.files.read(path)
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        self.touch(path);
        self.files.identify(path)
    }
}

impl FileSystem for Tracker {
    fn write(&self, path: &Path, content: &str) -> io::Result<()> {
        self.files.write(path, content)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, bool)>> {
        let real = self.touch(folder);
        self.watched.add(&real);
        lock(&self.footprint).listed.insert(real);
        self.files.list(folder)
    }
}
