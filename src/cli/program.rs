//! Compiles a program in order to run it: its entry files, and every source file that they import.

use super::engine::{self, Script};
use super::{Failed, Invocation};
use crate::bundle::{Bundle, Purpose};
use crate::files::{Loader, Outcome};
use crate::loader::resolved;
use crate::parallel::in_parallel;
use crate::{Diagnostic, Options, Output};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) struct Program {
    files: Arc<dyn Loader>,
    options: Options,
    /// The real paths of those that are compiled, or are due to be.
    known: HashSet<PathBuf>,
    due: Vec<PathBuf>,
    pub scripts: Vec<Script>,
    pub outcome: Outcome,
    /// The JavaScript and data files that it imports.
    pub foreign: Vec<PathBuf>,
}

impl Program {
    pub fn new(options: &Options, files: Arc<dyn Loader>) -> Self {
        Self {
            options: engine::for_running(Options {
                loader: Some(files.clone()),
                ..options.clone()
            }),
            files,
            known: HashSet::new(),
            due: Vec::new(),
            scripts: Vec::new(),
            outcome: Outcome::default(),
            foreign: Vec::new(),
        }
    }

    /// Compiles files from disk. `purpose` is that of these, and not of their imports.
    pub fn add_files(&mut self, paths: &[PathBuf], purpose: Purpose) {
        self.known.extend(paths.iter().map(|path| resolved(path, &*self.files)));
        self.compile_all(paths, purpose);
        self.follow_imports();
    }

    /// Adds a file that is compiled already, or has failed to.
    pub fn add_compiled(&mut self, path: &Path, result: Result<Output, crate::Error>) {
        self.known.insert(resolved(path, &*self.files));
        self.take(path, result);
        self.follow_imports();
    }

    fn follow_imports(&mut self) {
        // `--syntax` is about the entry.
        self.options.syntax = None;
        while !self.due.is_empty() {
            let due = std::mem::take(&mut self.due);
            self.compile_all(&due, Purpose::Load);
        }
    }

    fn compile_all(&mut self, paths: &[PathBuf], purpose: Purpose) {
        let compile = |path: &PathBuf| {
            let source = self.files.read(path).map_err(|error| crate::Error {
                diagnostics: vec![Diagnostic::file_error("read", path, &error)],
                files: Vec::new(),
            })?;
            let options = Options { path: path.clone(), ..self.options.clone() };
            Bundle::compile_source(&source, &options, purpose)
        };
        for (path, result) in paths.iter().zip(in_parallel(paths, compile)) {
            self.take(path, result);
        }
    }

    fn take(&mut self, path: &Path, result: Result<Output, crate::Error>) {
        let mut output = match result {
            Ok(output) => output,
            Err(error) => return self.outcome.diagnostics.extend(error.diagnostics),
        };
        self.outcome.diagnostics.append(&mut output.warnings);
        self.foreign.append(&mut output.imports.foreign);
        for import in std::mem::take(&mut output.imports.sources) {
            if self.known.insert(resolved(&import, &*self.files)) {
                self.due.push(import);
            }
        }
        self.scripts.push(Script::compiled(path, output, &*self.files));
    }
}

impl Invocation {
    pub(super) fn program(&self) -> Program {
        Program::new(&self.options, self.host.files())
    }

    /// Shows the program's diagnostics, and gives its scripts unless one is an error.
    pub(super) fn scripts_of(&self, program: Program) -> Result<Vec<Script>, Failed> {
        self.report(&[program.outcome]).map(|()| program.scripts)
    }

    /// For a file that a running program loads, and that no `import` named beforehand.
    pub(super) fn print_scripts(&self, file: &Path) -> Result<(), Failed> {
        let mut program = self.program();
        program.add_files(&[file.to_owned()], Purpose::Load);
        self.print(&engine::listed(self.scripts_of(program)?).to_string())
    }
}
