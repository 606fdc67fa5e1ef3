//! The files of a project: those that are open in the editor, and the rest as they are on disk.

use super::view::View;
use crate::files::{FileSystem, Job, JobRunner, Loader, Sources};
use crate::loader::{is_rooted, resolved};
use crate::lock::lock;
use crate::source::BYTE_ORDER_MARK;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex};

/// The views of closed files are dropped once their texts add up to this.
const MOST_KEPT_BYTES: usize = 1 << 20;

/// Every path here is a real one. That of a text which has no file is relative.
pub(crate) struct Project {
    pub sources: Sources,
    runner: JobRunner,
    files: Arc<Overlay>,
    open_views: RefCell<FxHashMap<PathBuf, Rc<View>>>,
    closed_views: RefCell<ClosedViews>,
}

#[derive(Default)]
struct ClosedViews {
    /// With whether each is known to be of the text on disk.
    views: FxHashMap<PathBuf, (Rc<View>, bool)>,
    bytes: usize,
}

/// The disk, behind the editor's texts.
struct Overlay {
    disk: Arc<dyn FileSystem>,
    open: Mutex<FxHashMap<PathBuf, Arc<[u8]>>>,
}

impl Project {
    pub fn new(mut runner: JobRunner, sources: Sources) -> Self {
        let files = Arc::new(Overlay { disk: runner.files, open: Mutex::default() });
        runner.files = files.clone();
        let open_views = RefCell::default();
        Self { sources, runner, files, open_views, closed_views: RefCell::default() }
    }

    pub fn files(&self) -> &dyn FileSystem {
        &*self.files
    }

    pub fn real_path(&self, path: &Path) -> PathBuf {
        resolved(path, &*self.files.disk)
    }

    pub fn open_text(&self, path: &Path) -> Option<Arc<[u8]>> {
        lock(&self.files.open).get(path).cloned()
    }

    /// Without a text, the file is closed.
    pub fn set_text(&self, path: &Path, text: Option<Arc<[u8]>>) {
        self.forget(path);
        match text {
            Some(text) => lock(&self.files.open).insert(path.to_owned(), text),
            None => lock(&self.files.open).remove(path),
        };
    }

    /// For when a file that this one uses has changed.
    pub fn forget(&self, path: &Path) {
        self.open_views.borrow_mut().remove(path);
        self.closed_views.borrow_mut().views.remove(path);
    }

    /// Not every editor says when a file changes, so each request looks at the disk again.
    pub fn doubt_closed_files(&self) {
        for (_, is_current) in self.closed_views.borrow_mut().views.values_mut() {
            *is_current = false;
        }
    }

    /// An editor does not show the byte order mark of a file that it opens.
    pub fn read(&self, path: &Path) -> Option<Arc<[u8]>> {
        self.open_text(path).or_else(|| {
            let bytes = self.files.disk.read(path).ok()?;
            Some(bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(&bytes).into())
        })
    }

    /// A view that is not kept.
    pub fn analyse(&self, path: &Path, text: Arc<[u8]>) -> View {
        let mut options = self.runner.options_for(&Job { input: path.to_owned(), output: None });
        options.loader = options.loader.filter(|_| is_rooted(path));
        View::new(text, options)
    }

    pub fn view(&self, path: &Path) -> Option<Rc<View>> {
        if let Some(view) = self.open_views.borrow().get(path) {
            return Some(view.clone());
        }
        let Some(text) = self.open_text(path) else { return self.closed_view(path) };
        let view = Rc::new(self.analyse(path, text));
        self.open_views.borrow_mut().insert(path.to_owned(), view.clone());
        Some(view)
    }

    fn closed_view(&self, path: &Path) -> Option<Rc<View>> {
        let closed = &mut *self.closed_views.borrow_mut();
        let kept = closed.views.get(path).cloned();
        if let Some((view, true)) = kept {
            return Some(view);
        }
        let text = self.read(path)?;
        let view =
            kept.map(|(view, _)| view).filter(|view| view.saved == text).unwrap_or_else(|| {
                if closed.bytes > MOST_KEPT_BYTES {
                    *closed = ClosedViews::default();
                }
                closed.bytes += text.len();
                Rc::new(self.analyse(path, text))
            });
        closed.views.insert(path.to_owned(), (view.clone(), true));
        Some(view)
    }

    /// The source files below its folders.
    pub fn members(&self) -> impl Iterator<Item = PathBuf> {
        let jobs = self.sources.jobs(None, &*self.files).unwrap_or_default();
        jobs.into_iter().map(|job| self.real_path(&job.input))
    }

    /// Those, and the open ones.
    pub(super) fn all_paths(&self) -> Vec<PathBuf> {
        let mut paths: Vec<_> = self.members().collect();
        paths.extend(lock(&self.files.open).keys().cloned());
        paths
    }
}

impl Loader for Overlay {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let text_at = |path: &Path| lock(&self.open).get(path).map(|text| text.to_vec());
        let open = text_at(path).or_else(|| text_at(&self.identify(path).ok()?));
        open.map_or_else(|| self.disk.read(path), Ok)
    }

    /// An open file need not be on disk yet.
    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        self.disk.identify(path).or_else(|error| {
            let tidied = crate::loader::tidy(path);
            if lock(&self.open).contains_key(&tidied) { Ok(tidied) } else { Err(error) }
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
