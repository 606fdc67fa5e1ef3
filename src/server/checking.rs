//! Which files need their diagnostics made again, and what is kept of each file meanwhile.

use super::Server;
use super::diagnostics::Findings;
use super::navigating::Listed;
use super::uris::Uris;
use crate::editor::{Texts, View};
use crate::interface::Interface;
use crate::loader::is_source;
use crate::parallel::in_parallel;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(super) struct Checker {
    /// Files may have been added to the project, or have left it.
    pub needs_scan: bool,
    /// The source files below the workspace's folders.
    members: FxHashSet<PathBuf>,
    pub records: BTreeMap<PathBuf, Record>,
    /// Open files go first.
    urgent: BTreeSet<PathBuf>,
    later: BTreeSet<PathBuf>,
    /// Those among them whose own text is new.
    changed: FxHashSet<PathBuf>,
    /// The URI under which the editor holds each file's diagnostics, if it has any.
    shown: FxHashMap<PathBuf, String>,
}

pub(super) struct Record {
    text_hash: u64,
    interface: Interface,
    /// The files that its check read, or looked for.
    dependencies: FxHashSet<PathBuf>,
    /// An included file's mistakes are its own too, so any change there counts.
    has_includes: bool,
    pub outline: Vec<Listed>,
}

struct Checked {
    record: Record,
    diagnostics: Vec<Value>,
}

impl Checked {
    fn of(view: &View, texts: &Texts, uris: &Uris) -> Self {
        let findings = Findings::of(view);
        let record = Record {
            text_hash: hash_of(&view.saved),
            interface: view.analysis.resolved.interface.clone(),
            dependencies: findings.files.iter().map(|path| texts.real_path(path)).collect(),
            has_includes: !view.analysis.resolved.includes.is_empty(),
            outline: Listed::all_of(view),
        };
        Self { record, diagnostics: findings.published(view, &uris.of(view.path())) }
    }
}

impl Checker {
    pub fn has_work(&self) -> bool {
        self.needs_scan || !self.urgent.is_empty() || !self.later.is_empty()
    }
}

impl Server {
    /// Does one step, which is short unless a file is long.
    pub fn work(&mut self) {
        if let Some(path) = self.checker.urgent.pop_first() {
            self.check_open(&path);
        } else if !self.types.due.is_empty() && self.types.is_idle() {
            self.work_on_types();
        } else if self.checker.needs_scan {
            self.scan();
        } else if !self.checker.later.is_empty() {
            self.check_some_closed();
        } else {
            self.work_on_types();
        }
    }

    /// Not every editor watches files, so this looks at the disk.
    pub(super) fn catch_up(&mut self) {
        self.checker.needs_scan = true;
        while self.checker.has_work() {
            self.work();
        }
    }

    pub(super) fn queue(&mut self, path: PathBuf) {
        let Checker { urgent, later, .. } = &mut self.checker;
        let queue = if self.uris.open.contains_key(&path) { urgent } else { later };
        queue.insert(path);
    }

    pub(super) fn queue_changed(&mut self, path: PathBuf) {
        self.types.due.extend(self.uris.open.keys().cloned());
        self.checker.changed.insert(path.clone());
        self.queue(path);
    }

    fn queue_again(&mut self, is_affected: impl Fn(&Path, &Record) -> bool) {
        let records = self.checker.records.iter();
        let affected = records.filter(|(path, record)| is_affected(path, record));
        for path in affected.map(|(path, _)| path.clone()).collect::<Vec<_>>() {
            self.project.forget(&path);
            self.queue(path);
        }
    }

    pub(super) fn note_change_on_disk(&mut self, path: PathBuf) {
        if let Some(folder) = path.parent().filter(|_| path.ends_with("package.json")) {
            // It says whether they are ES modules.
            return self.queue_again(|file, _| file.starts_with(folder));
        }
        let first_below = self.checker.records.range(path.clone()..).next();
        let holds_known = first_below.is_some_and(|(known, _)| known.starts_with(&path));
        if self.checker.members.contains(&path) {
            self.queue_changed(path);
        } else if is_source(&path) {
            self.checker.needs_scan = true;
            self.queue_changed(path);
        } else if holds_known
            || !self.project.texts.files().list(&path).unwrap_or_default().is_empty()
        {
            self.checker.needs_scan = true;
        }
    }

    fn scan(&mut self) {
        self.checker.needs_scan = false;
        let is_first = self.checker.members.is_empty();
        let former = std::mem::replace(&mut self.checker.members, self.project.members().collect());
        for path in former.union(&self.checker.members).cloned().collect::<Vec<_>>() {
            let Some(record) = self.checker.records.get(&path) else {
                self.checker.changed.extend((!is_first).then(|| path.clone()));
                self.queue(path);
                continue;
            };
            let text =
                self.project.texts.read(&path).filter(|_| self.checker.members.contains(&path));
            if text.is_none_or(|text| hash_of(&text) != record.text_hash) {
                self.queue_changed(path);
            }
        }
    }

    fn check_open(&mut self, path: &Path) {
        if !self.uris.open.contains_key(path) {
            return self.queue(path.to_owned());
        }
        let view = self.project.view(path);
        let checked = view.map(|view| Checked::of(&view, &self.project.texts, &self.uris));
        self.keep(path, checked);
    }

    fn check_some_closed(&mut self) {
        // Starting a thread takes as long as checking a small file.
        const FOR_EACH_THREAD: usize = 8;
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let count = if threads > 1 { threads * FOR_EACH_THREAD } else { 1 };
        let paths: Vec<_> =
            std::iter::from_fn(|| self.checker.later.pop_first()).take(count).collect();
        let (texts, uris, members) = (&self.project.texts, &self.uris, &self.checker.members);
        let results = in_parallel(&paths, |path| {
            let is_in_project = members.contains(path) || uris.open.contains_key(path);
            let text = is_in_project.then(|| texts.read(path))??;
            Some(Checked::of(&texts.analyse(path, text), texts, uris))
        });
        paths.iter().zip(results).for_each(|(path, checked)| self.keep(path, checked));
    }

    /// Without a result, the file has left the project.
    fn keep(&mut self, path: &Path, checked: Option<Checked>) {
        let (record, diagnostics) = checked.map(|each| (each.record, each.diagnostics)).unzip();
        self.publish(path, diagnostics.unwrap_or_default());
        let old = self.checker.records.remove(path);
        if self.checker.changed.remove(path) {
            let is_same =
                old.zip(record.as_ref()).is_some_and(|(old, new)| old.interface == new.interface);
            self.queue_again(|_, other| {
                (other.has_includes || !is_same) && other.dependencies.contains(path)
            });
            // What these use now is not recorded yet.
            self.checker.urgent.iter().for_each(|waiting| self.project.forget(waiting));
        }
        self.checker.records.extend(record.map(|record| (path.to_owned(), record)));
    }

    /// The last type errors stay until the next are known, so that they do not flicker.
    fn publish(&mut self, path: &Path, mut diagnostics: Vec<Value>) {
        self.types.errors.retain(|path, _| self.uris.open.contains_key(path));
        let type_errors = self.types.errors.get(path).into_iter().flatten();
        diagnostics.extend(type_errors.map(|(_, published)| published.clone()));
        let uri = self.uris.of(path);
        let document = self.uris.open.get(path);
        let version = document.map(|document| document.version.clone());
        let former = match diagnostics.is_empty() {
            true => self.checker.shown.remove(path),
            false => self.checker.shown.insert(path.to_owned(), uri.clone()),
        };
        let is_news = version.is_some() || !diagnostics.is_empty();
        if let Some(former) = former.filter(|former| *former != uri || !is_news) {
            self.send_diagnostics(json!({"uri": former, "diagnostics": []}));
        }
        if is_news {
            let version = version.unwrap_or_default();
            let entries =
                [("uri", uri.into()), ("version", version), ("diagnostics", diagnostics.into())];
            self.send_diagnostics(super::protocol::object(entries));
        }
    }

    fn send_diagnostics(&mut self, parameters: Value) {
        let method = "textDocument/publishDiagnostics".into();
        self.send(super::protocol::object([("method", method), ("params", parameters)]));
    }
}

fn hash_of(text: &[u8]) -> u64 {
    FxBuildHasher.hash_one(text)
}
