//! Compiles the entry file and everything that it includes, and joins their output.

mod includes;
mod writing;

use crate::analysis::{Analysis, Dependencies, Depth, Subject};
use crate::diagnostic::{Diagnostic, Error, Problem, catalogue};
use crate::limits::{MAX_DIAGNOSTICS, with_deep_stack};
use crate::options::Options;
use crate::output::SourceMap;
use crate::source::Source;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use writing::Writer;

/// A compiled program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// The JavaScript.
    pub code: String,
    /// The source map, if it was asked for. The code does not name it.
    pub map: Option<SourceMap>,
    /// What compiled, but looks like a mistake.
    pub warnings: Vec<Diagnostic>,
    /// The source's own path, then each included file, then each whose exports were read.
    pub files: Vec<PathBuf>,
    #[cfg_attr(not(feature = "commands"), expect(dead_code))]
    pub(crate) imports: Imports,
    /// Those that it takes from `Options::helpers_from`.
    pub(crate) helpers: Vec<&'static str>,
}

/// The files of the program that the code loads.
#[derive(Clone, Debug, Default)]
pub(crate) struct Imports {
    pub sources: Vec<PathBuf>,
    pub foreign: Vec<PathBuf>,
}

/// What a compile is for.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "commands"), allow(dead_code))]
pub(crate) enum Purpose {
    Code,
    /// Only the diagnostics.
    Check,
    Run,
    /// A file that a running program loads, or an entry of the REPL.
    Load,
}

pub(crate) struct Bundle<'o> {
    options: &'o Options,
    purpose: Purpose,
    writer: Writer<'o>,
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
    files: Vec<PathBuf>,
    /// Imported files, and those that were looked for in vain.
    others: IndexSet<PathBuf>,
    imports: Imports,
    /// The number of each included file that is done, by its identity.
    done: FxHashMap<PathBuf, usize>,
    /// The files that are being compiled, outermost first.
    chain: Vec<OpenFile>,
}

struct OpenFile {
    identity: PathBuf,
    name: String,
}

impl<'o> Bundle<'o> {
    pub fn compile_source(
        bytes: &[u8],
        options: &'o Options,
        purpose: Purpose,
    ) -> Result<Output, Error> {
        with_deep_stack(|| {
            let mut entry = Subject::entry(options, Depth::Compile).analyse(bytes);
            Self::compile(&mut entry, options, purpose)
        })
    }

    /// Unless only diagnostics are wanted, this takes the bodies out of the entry's functions.
    pub fn compile(
        entry: &mut Analysis<'_>,
        options: &'o Options,
        purpose: Purpose,
    ) -> Result<Output, Error> {
        let mut bundle = Self {
            options,
            purpose,
            writer: Writer::new(options, purpose, &entry.source),
            diagnostics: Vec::new(),
            errors: 0,
            warnings: 0,
            files: vec![options.path.clone()],
            others: IndexSet::new(),
            imports: Imports::default(),
            done: FxHashMap::default(),
            chain: Vec::new(),
        };
        // The entry file's identity only serves to find cycles.
        let loader = options.loader.as_ref().filter(|_| !entry.resolved.includes.is_empty());
        let identity = loader.and_then(|loader| loader.identify(&options.path).ok());
        bundle.file(entry, identity.unwrap_or_default());
        let Self { writer, diagnostics, errors, files, others, imports, .. } = bundle;
        let files = Vec::from_iter(IndexSet::<_>::from_iter(files.into_iter().chain(others)));
        if errors > 0 {
            return Err(Error { diagnostics, files });
        }
        let (code, map, helpers) = writer.finish();
        Ok(Output { code, map, warnings: diagnostics, files, imports, helpers })
    }

    /// Compiles one file, after those that it includes.
    fn file(&mut self, file: &mut Analysis<'_>, identity: PathBuf) {
        let is_included = !self.chain.is_empty();
        for problem in &file.problems {
            self.report(problem, &file.source);
        }
        let Dependencies { imports, read, missing, foreign } =
            std::mem::take(&mut file.dependencies);
        self.imports.sources.extend(imports);
        self.imports.foreign.extend(foreign);
        self.others.extend(read);
        if self.errors > 0 {
            self.others.extend(missing);
        }
        self.chain.push(OpenFile { identity, name: file.source.name() });
        let mut numbers = Vec::new();
        for (wanted, span) in &file.resolved.includes {
            match self.include(wanted, *span, &file.source.path) {
                Ok(number) => numbers.push(number),
                Err(problem) => self.report(&problem, &file.source),
            }
        }
        self.chain.pop();
        if self.errors == 0 && self.purpose != Purpose::Check {
            let number = is_included.then_some(self.done.len() + 1);
            with_deep_stack(|| self.writer.file(file, number, &numbers));
        }
    }

    fn report(&mut self, problem: &Problem, source: &Source) {
        let count = if problem.is_error() { &mut self.errors } else { &mut self.warnings };
        *count += 1;
        if *count <= MAX_DIAGNOSTICS {
            self.diagnostics.push(problem.clone().locate(source));
        } else if *count == MAX_DIAGNOSTICS + 1 && problem.is_error() {
            self.diagnostics.push(catalogue::too_many_errors(problem.span()).locate(source));
        }
    }
}
