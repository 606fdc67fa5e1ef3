//! What the project's TypeScript adds to the answers, where there is one.

use super::Server;
use crate::editor::View;
use crate::source::word_before;
use crate::typescript::{self, Helper, Program, Setup, TypedFile, Views, type_errors};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use std::collections::{BTreeSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// After this long, a request is answered without types.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long the server does not listen while a check runs.
const GLANCE: Duration = Duration::from_millis(2);
/// What completion types at the cursor, so that the line has a name there.
const MADE_UP: &str = "madeUp";

pub(crate) type StartHelper = Box<dyn Fn(&str) -> io::Result<Box<dyn Helper>>>;

#[derive(Default)]
pub(super) struct Types {
    /// There is none if types are not wanted, or Node cannot be started.
    start: Option<StartHelper>,
    helper: Option<Box<dyn Helper>>,
    views: Views,
    /// The open files whose types may have changed.
    pub due: BTreeSet<PathBuf>,
    /// The queries that are not answered yet. A check keeps its program.
    sent: VecDeque<Option<Program>>,
    /// The latest errors of each open file, as they are published.
    pub errors: FxHashMap<PathBuf, Vec<(crate::Diagnostic, Value)>>,
}

impl Types {
    pub fn new(start: Option<StartHelper>) -> Self {
        Self { start, ..Self::default() }
    }

    pub fn has_work(&self) -> bool {
        !self.due.is_empty() || !self.sent.is_empty()
    }

    pub fn is_idle(&self) -> bool {
        self.sent.is_empty()
    }
}

impl Server {
    fn program(&mut self, path: &Path, text: Vec<u8>) -> Option<Program> {
        let texts = &self.project.texts;
        self.types.start.as_ref().filter(|_| crate::loader::is_rooted(path))?;
        let setup = Setup::of(path, texts.files()).ok()?;
        let root = TypedFile::new(text, &texts.options(path));
        Some(self.types.views.program(setup, vec![root], &|path| texts.options(path)))
    }

    fn send_query(&mut self, line: &str, check: Option<Program>) -> Option<()> {
        let Types { start, helper, sent, .. } = &mut self.types;
        let started = match helper.take() {
            Some(running) => Ok(running),
            None => start.as_ref()?(typescript::SCRIPT),
        };
        match started.and_then(|running| helper.insert(running).send(line)) {
            Ok(()) => sent.push_back(check),
            Err(error) => return self.give_up_types(&error),
        }
        Some(())
    }

    fn give_up_types<T>(&mut self, error: &io::Error) -> Option<T> {
        self.types = Types::default();
        self.log(&format!("there are no types, since Node cannot be run: {error}"));
        None
    }

    /// The next result. That of a check is published here.
    fn next_result(&mut self, patience: Duration) -> Option<Value> {
        let answer = match self.types.helper.as_mut()?.receive(patience) {
            Ok(answer) => answer?,
            Err(error) => return self.give_up_types(&error),
        };
        let result = typescript::result_of(&answer).unwrap_or_else(|cause| {
            self.log(&format!("TypeScript has failed: {cause}"));
            Value::Null
        });
        if let Some(Some(program)) = self.types.sent.pop_front() {
            self.keep_type_errors(&program, &result);
        }
        Some(result)
    }

    /// Starts the check of one file, or looks whether the last has ended.
    pub(super) fn work_on_types(&mut self) -> Option<()> {
        if !self.types.is_idle() {
            return self.next_result(GLANCE).map(drop);
        }
        let path = self.types.due.pop_first()?;
        let program = self.program(&path, self.project.texts.open(&path)?.to_vec())?;
        self.send_query(&program.line(json!({"action": "check"})), Some(program))
    }

    fn keep_type_errors(&mut self, program: &Program, result: &Value) {
        let file = &program.files[&program.roots[0]];
        let path = &file.source.path;
        let is_current = self.project.texts.open(path).is_some_and(|text| *text == *file.bytes);
        let Some(view) = is_current.then(|| self.project.view(path)).flatten() else { return };
        let uri = self.uris.of(path);
        let errors = type_errors(program, result).into_iter().take(super::diagnostics::MOST_SHOWN);
        let errors: Vec<_> = errors
            .map(|error| (error.clone(), super::diagnostics::published(&error, &view, &uri)))
            .collect();
        let former = self.types.errors.insert(path.clone(), errors);
        if former.is_some_and(|former| !former.is_empty()) || !self.types.errors[path].is_empty() {
            self.queue(path.clone());
        }
    }

    fn ask(
        &mut self,
        action: &str,
        path: &Path,
        text: Vec<u8>,
        offset: u32,
    ) -> Option<(Value, Program)> {
        let program = self.program(path, text)?;
        let word = program.files[&program.roots[0]].view.name_at(offset)?;
        self.send_query(&program.line(json!({"action": action, "offset": word.view.start})), None)?;
        loop {
            let result = self.next_result(PATIENCE)?;
            if self.types.is_idle() {
                return (!result.is_null()).then_some((result, program));
            }
        }
    }

    /// About the name that touches an offset.
    pub(super) fn ask_about(
        &mut self,
        action: &str,
        view: &View,
        offset: u32,
    ) -> Option<(Value, Program)> {
        self.ask(action, view.path(), view.saved.to_vec(), offset)
    }

    /// If the cursor is in a member's name, or right after its dot.
    pub(super) fn typed_members(&mut self, view: &View, offset: u32) -> Option<Value> {
        let (before, after) = view.analysis.text().split_at(offset as usize);
        let lead = &before[..before.len() - word_before(before).len()];
        if !lead.ends_with('.') || lead.ends_with("...") {
            return None;
        }
        let text = [before, MADE_UP, after].concat();
        Some(self.ask("members", view.path(), text.into(), offset)?.0)
    }
}
