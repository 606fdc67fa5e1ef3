//! Compiles one source file to its output files.

use super::{FileSystem, tidy};
use crate::diagnostic::catalogue;
use crate::{Diagnostic, Options, Output, Severity, Span};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A source file and where its JavaScript belongs.
#[derive(Clone, Debug, PartialEq, Eq)]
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
}

/// What came of a job.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// Errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// The entry file, then each included file.
    pub files: Vec<PathBuf>,
    /// Text for standard output.
    pub printed: String,
}

impl Outcome {
    /// Whether there is an error.
    pub fn failed(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}

/// Runs jobs.
#[derive(Clone)]
pub struct Builder {
    /// Each job replaces `path`, `loader` and `source_map`.
    pub options: Options,
    /// Whether and where to put source maps.
    pub map: Option<MapMode>,
    /// What to do with the code.
    pub action: Action,
    /// Where the files are.
    pub files: Arc<dyn FileSystem>,
}

impl Builder {
    /// Reads the job's input, and does the action.
    pub fn run(&self, job: &Job) -> Outcome {
        self.run_on(job, self.files.read(&job.input))
    }

    /// The same, with the input already read.
    pub fn run_on(&self, job: &Job, source: std::io::Result<Vec<u8>>) -> Outcome {
        let failure = |diagnostics, files| Outcome { diagnostics, files, printed: String::new() };
        let source = match source {
            Ok(source) => source,
            Err(error) => {
                let diagnostic = catalogue::cannot(Span::default(), "read", &job.input, &error).about(&job.input);
                return failure(vec![diagnostic], vec![job.input.clone()]);
            }
        };
        let (path, loader, source_map) = (job.input.clone(), Some(self.files.clone() as _), self.map.is_some());
        let mut output = match crate::compile(source, &Options { path, loader, source_map, ..self.options.clone() }) {
            Ok(output) => output,
            Err(error) => return failure(error.diagnostics, error.files),
        };
        let map = self.link_map(&mut output, job.output.as_deref());
        let mut outcome = Outcome { diagnostics: output.warnings, files: output.files, printed: String::new() };
        match (&job.output, self.action) {
            (_, Action::Check) => {}
            (None, _) => outcome.printed = output.code,
            (Some(path), _) => {
                let products = map.map(|map| (map_path(path), map)).into_iter().chain([(path.clone(), output.code)]);
                let written = self.write(&products.collect::<Vec<_>>(), &outcome.files);
                outcome.diagnostics.extend(written.err().map(|diagnostic| *diagnostic));
            }
        }
        outcome
    }

    /// Ends the code with the comment that names its map, and gives the map if it is a file.
    fn link_map(&self, output: &mut Output, path: Option<&Path>) -> Option<String> {
        let map = output.map.take()?;
        let folder = self.resolved(path.and_then(Path::parent).unwrap_or(Path::new("")));
        let relative =
            |source: &Path| pathdiff::diff_paths(self.resolved(source), &folder).unwrap_or_else(|| source.into());
        let json = map.to_json(path.and_then(Path::file_name).map(Path::new), relative);
        let file = path.filter(|_| self.map == Some(MapMode::File)).map(map_path);
        crate::output::append_map_comment(&mut output.code, file.as_deref(), &json);
        file.map(|_| json)
    }

    /// The real path of something that need not exist yet.
    fn resolved(&self, path: &Path) -> PathBuf {
        let mut known = path.ancestors().filter_map(|start| {
            let identity = self.files.identify(&Path::new(".").join(start)).ok()?;
            Some(tidy(&identity.join(path.strip_prefix(start).ok()?)))
        });
        known.next().unwrap_or_else(|| path.to_owned())
    }

    fn write(&self, products: &[(PathBuf, String)], inputs: &[PathBuf]) -> Result<(), Box<Diagnostic>> {
        let inputs: Vec<_> = inputs.iter().filter_map(|input| self.files.identify(input).ok()).collect();
        if let Some((path, _)) = products.iter().find(|(path, _)| inputs.contains(&self.resolved(path))) {
            return Err(Box::new(catalogue::output_is_input(Span::default(), path).about(path)));
        }
        products.iter().try_for_each(|(path, content)| {
            let failure = |error| Box::new(catalogue::cannot(Span::default(), "write", path, &error).about(path));
            self.files.write(path, content).map_err(failure)
        })
    }
}

fn map_path(output: &Path) -> PathBuf {
    output.with_added_extension("map")
}
