//! Compiles one source file to its output files.

use super::package::format_of;
use crate::bundle::{Bundle, Purpose};
use crate::diagnostic::catalogue;
use crate::loader::{FileSystem, Loader, is_source, resolved};
use crate::{Diagnostic, Extension, Format, Options, Output, Severity, Span, Syntax};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A source file and where its JavaScript belongs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Job {
    /// The entry file.
    pub input: PathBuf,
    /// Without one, the code is left in [`Outcome::printed`].
    pub output: Option<PathBuf>,
}

/// Where a source map goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapMode {
    /// Beside the output, with `.map` added to its name.
    File,
    /// In a comment at the end of the output.
    Inline,
}

/// What to do with the compiled code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Nothing: only the diagnostics are wanted.
    Check,
    /// Replace the output.
    Write,
    /// Replace the output if its content differs.
    Update,
    /// Fail, with a diff, if its content differs.
    Verify,
}

/// What came of a job.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// Errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// The entry file, then each other file that was read, or on failure looked for.
    pub files: Vec<PathBuf>,
    /// Text for standard output.
    pub printed: String,
    /// The file of shared helpers that the output imports, and which of them.
    pub(crate) helpers: Option<(PathBuf, Vec<&'static str>)>,
}

impl Outcome {
    /// Whether there is an error.
    pub fn failed(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}

/// Runs jobs.
#[derive(Clone)]
pub struct JobRunner {
    /// Each job replaces `path` and `source_map`. Without a `loader`, sources are read from
    /// `files`.
    pub options: Options,
    /// Whether and where to put source maps.
    pub map: Option<MapMode>,
    /// What to do with the code.
    pub action: Action,
    /// Whether the format is the one that Node expects of each output, and not that of `options`.
    pub infers_format: bool,
    /// The folder for the helpers that the outputs share. See [`JobRunner::share_helpers`].
    pub helpers_folder: Option<PathBuf>,
    /// Where the files are.
    pub files: Arc<dyn FileSystem>,
}

impl JobRunner {
    /// Reads the job's input, and does the action.
    pub fn run(&self, job: &Job) -> Outcome {
        self.run_on(job, self.loader().read(&job.input))
    }

    fn loader(&self) -> Arc<dyn Loader> {
        self.options.loader.clone().unwrap_or_else(|| self.files.clone())
    }

    pub(crate) fn format_for(&self, job: &Job, files: &dyn Loader) -> Format {
        // A check has no output, so it goes by where the source is.
        let judged = job.output.as_ref().or((self.action == Action::Check).then_some(&job.input));
        match judged.filter(|_| self.infers_format) {
            Some(file) => format_of(file, files),
            None => self.options.format.clone(),
        }
    }

    pub(crate) fn options_for(&self, job: &Job) -> Options {
        let output = job.output.as_deref();
        let extension = self.options.out_extension.or_else(|| Extension::of(output?));
        let format = self.format_for(job, &*self.files);
        let helpers_from = output.and_then(|output| self.way_to_helpers(output, &format));
        Options {
            path: job.input.clone(),
            format,
            helpers_from: helpers_from.or_else(|| self.options.helpers_from.clone()),
            out_extension: Some(extension.unwrap_or_default()),
            loader: Some(self.loader()),
            source_map: self.map.is_some(),
            ..self.options.clone()
        }
    }

    /// The same, with the input already read.
    pub fn run_on(&self, job: &Job, source: std::io::Result<Vec<u8>>) -> Outcome {
        let failure = |diagnostics, files| Outcome { diagnostics, files, ..Outcome::default() };
        let source = match source {
            Ok(source) => source,
            Err(error) => {
                let diagnostic = Diagnostic::file_error("read", &job.input, &error);
                return failure(vec![diagnostic], vec![job.input.clone()]);
            }
        };
        let options = self.options_for(job);
        let purpose = if self.action == Action::Check { Purpose::Check } else { Purpose::Code };
        let mut output = match Bundle::compile_source(&source, &options, purpose) {
            Ok(output) => output,
            Err(error) => return failure(error.diagnostics, error.files),
        };
        let map = self.link_map(&mut output, job.output.as_deref());
        let mut outcome = Outcome {
            diagnostics: output.warnings,
            files: output.files,
            printed: String::new(),
            helpers: self.helpers_path(&options.format).map(|path| (path, output.helpers)),
        };
        match (&job.output, self.action) {
            (_, Action::Check) => {}
            (None, _) => outcome.printed = output.code,
            (Some(path), _) => {
                let map = map.map(|map| (map_path(path), map));
                let products = [(path.clone(), output.code)].into_iter().chain(map);
                let faults = self.deliver(products.collect(), &outcome.files);
                outcome.diagnostics.extend(faults);
            }
        }
        outcome
    }

    /// Writes or verifies files, and gives what went wrong.
    pub(super) fn deliver(
        &self,
        products: Vec<(PathBuf, String)>,
        inputs: &[PathBuf],
    ) -> Vec<Diagnostic> {
        if self.action == Action::Verify {
            return products.iter().filter_map(|(path, text)| self.verify(path, text)).collect();
        }
        self.write(&products, inputs).err().map(|diagnostic| *diagnostic).into_iter().collect()
    }

    /// Ends the code with the comment that names its map, and gives the map if it is a file.
    fn link_map(&self, output: &mut Output, path: Option<&Path>) -> Option<String> {
        let map = output.map.take()?;
        let folder = resolved(path.and_then(Path::parent).unwrap_or(Path::new("")), &*self.files);
        let name = path.and_then(Path::file_name).map(Path::new);
        let json = map.to_json_in(&folder, name, &*self.files);
        let file = path.filter(|_| self.map == Some(MapMode::File)).map(map_path);
        crate::output::append_map_comment(&mut output.code, file.as_deref(), &json);
        file.map(|_| json)
    }

    pub(crate) fn refuse_if_input(
        &self,
        path: &Path,
        inputs: &[PathBuf],
    ) -> Result<(), Box<Diagnostic>> {
        let target = resolved(path, &*self.files);
        let is_target = |input: &PathBuf| self.files.identify(input).is_ok_and(|it| it == target);
        if self.files.identify(&target).is_ok() && inputs.iter().any(is_target) {
            return Err(Box::new(catalogue::output_is_input(Span::default(), path).about(path)));
        }
        if is_source(path) || is_source(&target) || Syntax::of(&target) == Syntax::Sexpr {
            let problem = catalogue::output_is_source(Span::default(), path);
            return Err(Box::new(problem.about(path)));
        }
        Ok(())
    }

    /// Writes all of the files or none, and none that is a source or among `inputs`.
    pub(crate) fn write(
        &self,
        products: &[(PathBuf, String)],
        inputs: &[PathBuf],
    ) -> Result<(), Box<Diagnostic>> {
        products.iter().try_for_each(|(path, _)| self.refuse_if_input(path, inputs))?;
        let is_current = |path, content: &str| {
            self.action == Action::Update
                && self.files.read_output(path).is_ok_and(|old| old == content.as_bytes())
        };
        let failure = |path, error| Box::new(Diagnostic::file_error("write", path, &error));
        let mut commits = Vec::new();
        for (path, content) in products.iter().filter(|(path, content)| !is_current(path, content))
        {
            let staged = self.files.stage(path, content);
            commits.push((path, staged.map_err(|error| failure(path, error))?));
        }
        commits
            .into_iter()
            .try_for_each(|(path, commit)| commit().map_err(|error| failure(path, error)))
    }

    /// The files that a job writes.
    #[cfg(feature = "commands")]
    pub(crate) fn products(&self, job: &Job) -> impl Iterator<Item = PathBuf> {
        let map = job.output.as_deref().filter(|_| self.map == Some(MapMode::File)).map(map_path);
        job.output.clone().into_iter().chain(map)
    }

    pub(crate) fn verify(&self, path: &Path, content: &str) -> Option<Diagnostic> {
        let (old, state) = match self.files.read_output(path) {
            Ok(old) => (old, "out of date"),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => (Vec::new(), "missing"),
            Err(error) => return Some(Diagnostic::file_error("read", path, &error)),
        };
        // Git may have changed the line ends of a checked-in file, and that changes nothing else.
        let old = String::from_utf8_lossy(&old).replace("\r\n", "\n");
        (old != content).then(|| {
            let diagnostic = catalogue::out_of_date(Span::default(), path, state).about(path);
            diagnostic.with_diff(&old, content, "compiled")
        })
    }
}

fn map_path(output: &Path) -> PathBuf {
    output.with_added_extension("map")
}
