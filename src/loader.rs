//! How the compiler gets at other source files. The core does no I/O of its own.

use std::io;
use std::path::{Component, Path, PathBuf};

/// How many symbolic links are followed for one path, as on Linux.
pub(crate) const MOST_LINKS: usize = 40;

/// The extensions of the dialect's files.
pub(crate) const SOURCE_EXTENSIONS: [&str; 2] = ["fs", "fls"];

pub(crate) fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|own| SOURCE_EXTENSIONS.iter().any(|known| own == *known))
}

pub(crate) fn is_relative(specifier: &str) -> bool {
    specifier.starts_with("./") || specifier.starts_with("../")
}

/// Whether an `import` of this names another source file of the program.
pub(crate) fn names_source(specifier: &str) -> bool {
    is_relative(specifier) && is_source(specifier.as_ref())
}

/// Supplies the files that `include` and `import` name.
pub trait Loader: Send + Sync {
    /// The file's content. An error of the kind `NotFound` makes the search try the next folder.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// A path that is the same for every way of spelling the file, so that it runs only once.
    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(tidy(path))
    }
}

/// The last step of a write.
pub type Commit<'f> = Box<dyn FnOnce() -> io::Result<()> + 'f>;

/// What a [`JobRunner`](crate::files::JobRunner) needs beyond reading.
pub trait FileSystem: Loader {
    /// Reads an output whole. It can be larger than a source, at whose limit `read` may stop.
    fn read_output(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read(path)
    }

    /// Replaces a file in one step, creating missing folders.
    fn write(&self, path: &Path, content: &str) -> io::Result<()>;

    /// Does all of `write` that can fail, as far as it can, and gives the step that completes it.
    /// Dropping that changes nothing. So files that belong together are replaced together.
    fn stage<'f>(&'f self, path: &'f Path, content: &'f str) -> io::Result<Commit<'f>> {
        Ok(Box::new(|| self.write(path, content)))
    }

    /// Where a symbolic link points.
    fn link_target(&self, _path: &Path) -> Option<PathBuf> {
        None
    }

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

/// WebAssembly knows only `/`. A host on Windows gives it paths such as `C:/a` and `//server/a`.
const IS_HOSTED: bool = cfg!(target_family = "wasm");

pub(crate) fn is_rooted(path: &Path) -> bool {
    let bytes = path.as_os_str().as_encoded_bytes();
    path.has_root() || (IS_HOSTED && matches!(bytes, [_, b':'] | [_, b':', b'/', ..]))
}

/// Removes `.` and, where it can, `..`, without asking the file system.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let is_share = IS_HOSTED && path.as_os_str().as_encoded_bytes().starts_with(b"//");
    let mut tidy = PathBuf::from(if is_share { "//" } else { "" });
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::RootDir if is_share => {}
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
        let is_empty = start.as_os_str().is_empty();
        let identity = files.identify(if is_empty { ".".as_ref() } else { start }).ok()?;
        Some(tidy(&identity.join(path.strip_prefix(start).ok()?)))
    });
    known.next().unwrap_or_else(|| path.to_owned())
}
