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

/// Files in memory, under paths without `.` or `..`.
impl Loader for std::collections::HashMap<PathBuf, String> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.get(&tidy(path)).map(|text| text.clone().into_bytes()).ok_or(io::ErrorKind::NotFound.into())
    }
}

/// Removes `.` and, where it can, `..`, without asking the file system.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            _ => tidy.push(component),
        }
    }
    tidy
}
