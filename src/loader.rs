//! How the compiler gets at included files. The core does no I/O of its own.

use std::io;
use std::path::{Component, Path, PathBuf};

/// Supplies the files that `include` names.
pub trait Loader: Send + Sync {
    /// The file's content. An error of the kind `NotFound` makes the search try the next folder.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// A path that is the same for every way of spelling the file, so that it runs only once.
    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(tidy(path))
    }
}

/// What a [`JobRunner`](crate::files::JobRunner) needs beyond reading.
pub trait FileSystem: Loader {
    /// Reads an output whole. It can be larger than a source, at whose limit `read` may stop.
    fn read_output(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read(path)
    }

    /// Replaces a file in one step, creating missing folders.
    fn write(&self, path: &Path, content: &str) -> io::Result<()>;

    /// The name of each entry, and whether it is a folder. A link to a folder is none, so that no
    /// walk can loop.
    fn list(&self, folder: &Path) -> io::Result<Vec<(std::ffi::OsString, bool)>>;
}

/// Files in memory, under paths without `.` or `..`.
impl Loader for std::collections::HashMap<PathBuf, String> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.get(&tidy(path))
            .map(|text| text.clone().into_bytes())
            .ok_or(io::ErrorKind::NotFound.into())
    }
}

/// Removes `.` and, where it can, `..`, without asking the file system.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => {
                tidy.pop();
            }
            _ => tidy.push(component),
        }
    }
    tidy
}

/// The real path of something that need not exist yet.
pub(crate) fn resolved(path: &Path, files: &dyn Loader) -> PathBuf {
    let mut known = path.ancestors().filter_map(|start| {
        let identity = files.identify(&Path::new(".").join(start)).ok()?;
        Some(tidy(&identity.join(path.strip_prefix(start).ok()?)))
    });
    known.next().unwrap_or_else(|| path.to_owned())
}
