//! Finds the source files that one imports or includes, and reads what they export.

use super::{Depth, Subject};
use crate::interface::{Exported, Interface};
use crate::limits::MAX_NESTING;
use crate::loader::{Loader, is_relative, is_rooted, names_source, tidy};
use crate::lock::lock;
use crate::names::Modules;
use crate::options::Options;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// The other files that the analysis of one has looked at.
#[derive(Default)]
pub(crate) struct Dependencies {
    /// The source files that it imports.
    pub imports: Vec<PathBuf>,
    /// Those, and the ones that they take exports from.
    pub read: Vec<PathBuf>,
    pub missing: Vec<PathBuf>,
    /// The JavaScript and data files of the program that it imports, which are not read.
    pub foreign: Vec<PathBuf>,
}

pub(super) struct Neighbours<'s> {
    subject: Subject<'s>,
    opened: RefCell<FxHashMap<PathBuf, Arc<Interface>>>,
    pub found: RefCell<Dependencies>,
}

/// Where an `include` is looked for, in order.
pub(crate) fn include_candidates(wanted: &str, includer: &Path, options: &Options) -> Vec<PathBuf> {
    if is_rooted(wanted.as_ref()) {
        return vec![wanted.into()];
    }
    if is_relative(wanted) {
        return vec![beside(includer, wanted)];
    }
    let searched = options.include_folders.iter().map(|folder| folder.join(wanted));
    [beside(&options.path, wanted)].into_iter().chain(searched).chain([wanted.into()]).collect()
}

pub(crate) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

fn beside(file: &Path, wanted: &str) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).join(wanted)
}

impl<'s> Neighbours<'s> {
    pub fn of(subject: Subject<'s>) -> Self {
        Self { subject, opened: RefCell::default(), found: RefCell::default() }
    }

    fn loader(&self) -> Option<&dyn Loader> {
        self.subject.options.loader.as_deref().filter(|_| self.subject.depth != Depth::Exports)
    }

    /// Node looks beside the real file, and written output stands where a link to it does.
    fn locate(&self, wanted: &str, importer: &Path, loader: &dyn Loader) -> PathBuf {
        let given = tidy(&beside(importer, wanted));
        let real = || loader.identify(&beside(&loader.identify(importer).ok()?, wanted)).ok();
        if loader.identify(&given).is_ok() { given } else { real().unwrap_or(given) }
    }

    fn open(&self, path: &Path, loader: &dyn Loader) -> io::Result<Arc<Interface>> {
        if let Some(known) = self.opened.borrow().get(path) {
            return Ok(known.clone());
        }
        let subject =
            Subject { path, session: None, depth: Depth::Exports, recall: None, ..self.subject };
        let interface = interface_of(&loader.read(path)?, subject);
        self.opened.borrow_mut().insert(path.to_owned(), interface.clone());
        Ok(interface)
    }

    fn open_import(&self, path: &Path, loader: &dyn Loader) -> io::Result<Arc<Interface>> {
        let is_new = !self.opened.borrow().contains_key(path);
        let interface = self.open(path, loader);
        let found = &mut *self.found.borrow_mut();
        let list = if interface.is_ok() { &mut found.read } else { &mut found.missing };
        list.extend(is_new.then(|| path.to_owned()));
        interface
    }

    /// With what is known of each export that it takes from another file.
    fn completed(
        &self,
        mut own: Arc<Interface>,
        path: &Path,
        loader: &dyn Loader,
    ) -> Arc<Interface> {
        if own.exports.values().any(|exported| exported.origin.is_some()) {
            for exported in Arc::make_mut(&mut own).exports.values_mut() {
                *exported =
                    self.follow(exported.clone(), path, loader).unwrap_or(Exported::UNKNOWN);
            }
        }
        own
    }

    fn follow(&self, mut exported: Exported, path: &Path, loader: &dyn Loader) -> Option<Exported> {
        let mut path = path.to_owned();
        for _ in 0..MAX_NESTING {
            let Some((wanted, name)) = exported.origin else { return Some(exported) };
            path = names_source(&wanted).then(|| self.locate(&wanted, &path, loader))?;
            exported = self.open_import(&path, loader).ok()?.exports.get(&name)?.clone();
        }
        None
    }
}

impl Modules for Neighbours<'_> {
    fn imported(&self, wanted: &str) -> Result<Option<Arc<Interface>>, String> {
        let Some(loader) = self.loader() else { return Ok(None) };
        let path = self.locate(wanted, self.subject.path, loader);
        let interface = self.open_import(&path, loader).map_err(|error| {
            if is_absent(&error) { "there is no such file".to_owned() } else { error.to_string() }
        })?;
        let interface = self.completed(interface, &path, loader);
        self.found.borrow_mut().imports.push(path);
        Ok(Some(interface))
    }

    fn note_foreign(&self, wanted: &str) {
        self.found.borrow_mut().foreign.push(tidy(&beside(self.subject.path, wanted)));
    }

    fn included(&self, wanted: &str) -> Option<Arc<Interface>> {
        let loader = self.loader()?;
        for path in include_candidates(wanted, self.subject.path, self.subject.options) {
            match self.open(&path, loader) {
                Err(error) if is_absent(&error) => {}
                opened => return Some(self.completed(opened.ok()?, &path, loader)),
            }
        }
        None
    }
}

/// Many files import the same one, so interfaces are kept by a hash of all that decides them.
fn interface_of(bytes: &[u8], subject: Subject<'_>) -> Arc<Interface> {
    const MOST_KEPT: usize = 10_000;
    static KEPT: Mutex<BTreeMap<u64, Arc<Interface>>> = Mutex::new(BTreeMap::new());
    let analyse = || Arc::new(subject.analyse(bytes).resolved.interface);
    if subject.options.rewrite.is_some() {
        return analyse();
    }
    let mut hasher = DefaultHasher::new();
    (bytes, subject.path.extension(), &subject.options.externs).hash(&mut hasher);
    let key = hasher.finish();
    if let Some(known) = lock(&KEPT).get(&key) {
        return known.clone();
    }
    let interface = analyse();
    let mut kept = lock(&KEPT);
    if kept.len() >= MOST_KEPT {
        kept.clear();
    }
    kept.insert(key, interface.clone());
    interface
}
