//! The texts of a project: those that are open in the editor, and the rest as they are on disk.

use super::view::View;
use crate::files::{FileSystem, Job, JobRunner, Loader};
use crate::loader::{is_rooted, resolved, tidy};
use crate::lock::lock;
use crate::options::Options;
use crate::source::BYTE_ORDER_MARK;
use rustc_hash::FxHashMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

type Table<K, V> = Mutex<FxHashMap<K, V>>;

/// It can be used from several threads.
pub(crate) struct Texts {
    runner: JobRunner,
    overlay: Arc<Overlay>,
}

/// The disk, behind the open texts.
struct Overlay {
    disk: Arc<dyn FileSystem>,
    /// By real path.
    open: Table<OsString, Arc<[u8]>>,
    /// Each file asks for these two again, and they cost a call for every folder above it.
    identities: Table<OsString, PathBuf>,
    packages: Table<OsString, Option<Vec<u8>>>,
}

impl Texts {
    pub fn new(runner: JobRunner) -> Self {
        let overlay = Arc::new(Overlay {
            disk: runner.files.clone(),
            open: Table::default(),
            identities: Table::default(),
            packages: Table::default(),
        });
        Self { runner: JobRunner { files: overlay.clone(), ..runner }, overlay }
    }

    pub fn files(&self) -> &dyn FileSystem {
        &*self.overlay
    }

    pub fn real_path(&self, path: &Path) -> PathBuf {
        resolved(path, self.files())
    }

    pub fn open(&self, path: &Path) -> Option<Arc<[u8]>> {
        lock(&self.overlay.open).get(path.as_os_str()).cloned()
    }

    pub(super) fn open_paths(&self) -> Vec<PathBuf> {
        lock(&self.overlay.open).keys().map(PathBuf::from).collect()
    }

    pub(super) fn set_open(&self, path: &Path, text: Option<Arc<[u8]>>) {
        let mut open = lock(&self.overlay.open);
        match text {
            Some(text) => open.insert(path.into(), text),
            None => open.remove(path.as_os_str()),
        };
    }

    pub(super) fn forget_disk(&self) {
        lock(&self.overlay.identities).clear();
        lock(&self.overlay.packages).clear();
    }

    /// An editor does not show the byte order mark of a file that it opens.
    pub fn read(&self, path: &Path) -> Option<Arc<[u8]>> {
        self.open(path).or_else(|| {
            let bytes = self.overlay.disk.read(path).ok()?;
            Some(bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(&bytes).into())
        })
    }

    pub fn options(&self, path: &Path) -> Options {
        let options = self.runner.options_for(&Job { input: path.to_owned(), output: None });
        Options { loader: options.loader.filter(|_| is_rooted(path)), ..options }
    }

    pub fn analyse(&self, path: &Path, text: Arc<[u8]>) -> View {
        View::new(text, self.options(path), None)
    }
}

impl Overlay {
    fn identify_on_disk(&self, path: &Path) -> io::Result<PathBuf> {
        if let Some(known) = lock(&self.identities).get(path.as_os_str()) {
            return Ok(known.clone());
        }
        let real = self.disk.identify(path)?;
        lock(&self.identities).insert(path.into(), real.clone());
        Ok(real)
    }
}

impl Loader for Overlay {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path.ends_with("package.json") {
            let mut packages = lock(&self.packages);
            let known = packages.entry(path.into()).or_insert_with(|| self.disk.read(path).ok());
            return known.clone().ok_or(io::ErrorKind::NotFound.into());
        }
        let real = self.identify(path)?;
        let open = lock(&self.open).get(real.as_os_str()).map(|text| text.to_vec());
        open.map_or_else(|| self.disk.read(path), Ok)
    }

    /// An open file need not be on disk yet.
    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        self.identify_on_disk(path).or_else(|error| {
            let tidied = tidy(path);
            if lock(&self.open).contains_key(tidied.as_os_str()) { Ok(tidied) } else { Err(error) }
        })
    }
}

impl FileSystem for Overlay {
    fn write(&self, _: &Path, _: &str) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    /// One folder that cannot be read must not hide the rest of the project.
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, bool)>> {
        Ok(self.disk.list(folder).unwrap_or_default())
    }
}
