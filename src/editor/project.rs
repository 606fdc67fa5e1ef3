//! The files of a project, and the views of them that are kept.

use super::texts::Texts;
use super::view::View;
use crate::analysis::{Analysis, Depth, Subject};
use crate::diagnostic::Error;
use crate::files::{JobRunner, Sources};
use crate::formatter::format_tokens;
use crate::syntax::Recall;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

/// The views of closed files are dropped once their texts add up to this.
const MOST_KEPT_BYTES: usize = 1 << 20;

/// Every path here is a real one. That of a text which has no file is relative.
pub(crate) struct Project {
    pub sources: Sources,
    pub texts: Texts,
    open_views: RefCell<FxHashMap<OsString, Rc<View>>>,
    closed_views: RefCell<ClosedViews>,
    /// Of the open file that was last analysed, which is most likely the next.
    recall: RefCell<Recall>,
}

#[derive(Default)]
struct ClosedViews {
    /// With whether each is known to be of the text on disk.
    views: FxHashMap<OsString, (Rc<View>, bool)>,
    bytes: usize,
}

impl Project {
    pub fn new(runner: JobRunner, sources: Sources) -> Self {
        Self {
            sources,
            texts: Texts::new(runner),
            open_views: RefCell::default(),
            closed_views: RefCell::default(),
            recall: RefCell::default(),
        }
    }

    /// Without a text, the file is closed.
    pub fn set_text(&self, path: &Path, text: Option<Arc<[u8]>>) {
        self.forget(path);
        self.texts.set_open(path, text);
    }

    /// For when a file that this one uses has changed.
    pub fn forget(&self, path: &Path) {
        self.open_views.borrow_mut().remove(path.as_os_str());
        self.closed_views.borrow_mut().views.remove(path.as_os_str());
    }

    /// Not every editor says when a file changes, so each request looks at the disk again.
    pub fn doubt_closed_files(&self) {
        self.texts.forget_disk();
        for (_, is_current) in self.closed_views.borrow_mut().views.values_mut() {
            *is_current = false;
        }
    }

    pub fn view(&self, path: &Path) -> Option<Rc<View>> {
        if let Some(view) = self.open_views.borrow().get(path.as_os_str()) {
            return Some(view.clone());
        }
        let Some(text) = self.texts.open(path) else { return self.closed_view(path) };
        let view = Rc::new(View::new(text, self.texts.options(path), Some(&self.recall)));
        self.open_views.borrow_mut().insert(path.into(), view.clone());
        Some(view)
    }

    fn closed_view(&self, path: &Path) -> Option<Rc<View>> {
        let closed = &mut *self.closed_views.borrow_mut();
        let kept = closed.views.get(path.as_os_str()).cloned();
        if let Some((view, true)) = kept {
            return Some(view);
        }
        let text = self.texts.read(path)?;
        let current = kept.map(|(view, _)| view).filter(|view| view.saved == text);
        let view = current.unwrap_or_else(|| {
            if closed.bytes > MOST_KEPT_BYTES {
                *closed = ClosedViews::default();
            }
            closed.bytes += text.len();
            Rc::new(self.texts.analyse(path, text))
        });
        closed.views.insert(path.into(), (view.clone(), true));
        Some(view)
    }

    /// There is nothing for a file with syntax errors.
    pub fn format(&self, view: &View) -> Option<Result<String, Error>> {
        let Analysis { source, tokens, doubts, .. } = &view.analysis;
        let entry = Subject::entry(&view.options, Depth::Everything);
        let subject = Subject { recall: Some(&self.recall), ..entry };
        doubts.is_none().then(|| format_tokens(source, tokens, subject))
    }

    /// The source files below its folders.
    pub fn members(&self) -> impl Iterator<Item = PathBuf> {
        let jobs = self.sources.jobs(None, self.texts.files()).unwrap_or_default();
        jobs.into_iter().map(|job| self.texts.real_path(&job.input))
    }

    /// Those, and the open ones.
    pub(super) fn all_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.members().chain(self.texts.open_paths())
    }
}
