//! A file's diagnostics, which are those of `asyncify check`.

use super::protocol::{self, object};
use crate::analysis::{Depth, Subject};
use crate::bundle::{Bundle, Purpose};
use crate::diagnostic::catalogue;
use crate::editor::{Range, View};
use crate::{Diagnostic, Label, Severity};
use serde_json::{Value, json};
use std::path::PathBuf;

/// More would only slow the editor down.
pub(super) const MOST_SHOWN: usize = 200;

pub(super) struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    /// The files that were read, or looked for.
    pub files: Vec<PathBuf>,
}

impl Findings {
    pub fn of(view: &View) -> Self {
        let analysis = &view.analysis;
        let problems = analysis.problems.iter().take(MOST_SHOWN);
        let diagnostics =
            problems.map(|problem| problem.clone().locate(&analysis.source)).collect();
        let files = [&analysis.dependencies.read[..], &analysis.dependencies.missing].concat();
        let mut findings = Self { diagnostics, files };
        if !analysis.resolved.includes.is_empty() {
            findings.add_includes(view);
        }
        findings
    }

    /// Only a compile follows them, and of this file it needs no more than their list.
    fn add_includes(&mut self, view: &View) {
        let options = &view.options;
        let mut bare = Subject::entry(options, Depth::Compile).analyse(b"");
        bare.source = view.analysis.source.clone();
        bare.resolved.includes.clone_from(&view.analysis.resolved.includes);
        let (files, found) = match Bundle::compile(&mut bare, options, Purpose::Check) {
            Ok(output) => (output.files, Vec::new()),
            Err(error) => (error.files, error.diagnostics),
        };
        self.files.extend(files);
        let (own, elsewhere): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|each| each.file == options.path);
        self.diagnostics.extend(own);
        let first_error = elsewhere.iter().find(|each| each.severity == Severity::Error);
        self.diagnostics.extend(first_error.map(|error| at_include(error, view)));
    }

    pub fn published(&self, view: &View, uri: &str) -> Vec<Value> {
        self.diagnostics.iter().map(|diagnostic| published(diagnostic, view, uri)).collect()
    }
}

/// An error in an included file, at the `include` that names it, or else at the first.
fn at_include(error: &Diagnostic, view: &View) -> Diagnostic {
    let includes = &view.analysis.resolved.includes;
    let name = error.file.file_name().unwrap_or_default().to_string_lossy();
    let (_, span) =
        includes.iter().find(|(path, _)| path.ends_with(&*name)).unwrap_or(&includes[0]);
    let problem = catalogue::error_in_include(*span, &name, error.line, &error.message);
    let mut diagnostic = problem.locate(&view.analysis.source);
    diagnostic.code = error.code;
    diagnostic
}

pub(super) fn range_of(diagnostic: &Diagnostic, view: &View) -> Range {
    let first = diagnostic.labels.first();
    first.map(|label| view.saved_range(label.place.bytes.clone())).unwrap_or_default()
}

pub(super) fn published(diagnostic: &Diagnostic, view: &View, uri: &str) -> Value {
    let related = |label: &Label| {
        let range = protocol::range(view.saved_range(label.place.bytes.clone()));
        json!({"location": {"uri": uri, "range": range}, "message": label.message})
    };
    let others: Vec<_> = diagnostic.labels.iter().skip(1).map(related).collect();
    let help = diagnostic.help.as_ref().map(|help| format!("\nhelp: {help}"));
    object([
        ("range", protocol::range(range_of(diagnostic, view))),
        ("severity", (if diagnostic.severity == Severity::Error { 1 } else { 2 }).into()),
        ("source", "asyncify".into()),
        ("code", diagnostic.code.into()),
        ("message", (diagnostic.message.clone() + &help.unwrap_or_default()).into()),
        ("relatedInformation", (!others.is_empty()).then_some(others).into()),
    ])
}
