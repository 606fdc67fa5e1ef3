//! The face for Cargo build scripts.

use super::{Action, Disk, JobRunner, MapMode, Sources};
use crate::diagnostic::catalogue;
use crate::{Diagnostic, Error, Options, Severity, Span};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Compiles files from a build script.
///
/// ```no_run
/// fn main() -> Result<(), asyncify::Error> {
///     asyncify::Build::new().file("js/app.fs").run()?; // writes $OUT_DIR/app.js
///     Ok(())
/// }
/// ```
///
/// [`verify`](Build::verify) keeps checked-in JavaScript honest from a test:
///
/// ```
/// # let folder = tempfile::tempdir().unwrap();
/// # let (js, generated) = (folder.path().join("js"), folder.path().join("generated"));
/// # std::fs::create_dir(&js).unwrap();
/// # std::fs::write(js.join("app.fs"), "console.log(1)").unwrap();
/// let build = asyncify::Build::new().folder(&js).out_dir(&generated);
/// assert!(build.verify().is_err());
/// assert_eq!(build.run()?, [generated.join("app.js")]);
/// build.verify()?;
/// # Ok::<(), asyncify::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Build {
    sources: Sources,
    out_dir: Option<PathBuf>,
    options: Options,
    map: Option<MapMode>,
}

impl Build {
    /// A build with no files, that writes to `$OUT_DIR`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file: `js/app.fs` becomes `app.js`.
    pub fn file(mut self, path: impl AsRef<Path>) -> Self {
        self.sources.paths.push(path.as_ref().to_owned());
        self
    }

    /// Adds every `.fs` and `.fls` file below a folder. The outputs mirror its tree.
    pub fn folder(self, path: impl AsRef<Path>) -> Self {
        self.file(path)
    }

    /// Leaves out what matches a glob.
    pub fn exclude(mut self, glob: impl Into<String>) -> Self {
        self.sources.excluded.push(glob.into());
        self
    }

    /// Writes here instead of to `$OUT_DIR`.
    pub fn out_dir(self, path: impl AsRef<Path>) -> Self {
        Self { out_dir: Some(path.as_ref().to_owned()), ..self }
    }

    /// Sets the compile options. Their `path` is replaced for each file.
    pub fn options(self, options: Options) -> Self {
        let extension = options.out_extension.unwrap_or_default();
        Self { options, sources: Sources { extension, ..self.sources }, ..self }
    }

    /// Also writes source maps.
    pub fn source_map(self, mode: MapMode) -> Self {
        Self { map: Some(mode), ..self }
    }

    /// Compiles, writes each output whose content changed, and gives the paths of all outputs.
    /// It tells Cargo of every file that was read, and of every warning.
    pub fn run(&self) -> Result<Vec<PathBuf>, Error> {
        self.perform(Action::Update, |key, value| {
            println!("cargo:{key}={}", value.replace('\n', " "))
        })
    }

    /// Writes nothing. It fails, with a diff, if an output on disk is not what `run` would write.
    pub fn verify(&self) -> Result<(), Error> {
        self.perform(Action::Verify, |_, _| {}).map(drop)
    }

    fn perform(
        &self,
        action: Action,
        tell_cargo: impl Fn(&str, &str),
    ) -> Result<Vec<PathBuf>, Error> {
        let watch = |path: &Path| tell_cargo("rerun-if-changed", &path.to_string_lossy());
        let alone =
            |diagnostic: Diagnostic| Error { diagnostics: vec![diagnostic], files: Vec::new() };
        // Cargo searches a folder itself, so a new file there runs the script again.
        self.sources.paths.iter().filter(|path| path.is_dir()).for_each(|folder| watch(folder));
        let out_dir =
            self.out_dir.clone().or_else(|| std::env::var_os("OUT_DIR").map(PathBuf::from));
        let out_dir = out_dir.ok_or_else(|| {
            alone(catalogue::no_out_dir(Span::default()).about("OUT_DIR".as_ref()))
        })?;
        let jobs =
            self.sources.jobs(Some(&out_dir), &Disk).map_err(|diagnostic| alone(*diagnostic))?;

        let map = self.map.or(self.options.source_map.then_some(MapMode::File));
        let runner = JobRunner {
            options: self.options.clone(),
            map,
            action,
            infers_format: false,
            helpers_folder: None,
            files: Arc::new(Disk),
        };
        let mut error = Error { diagnostics: Vec::new(), files: Vec::new() };
        for outcome in crate::parallel::in_parallel(&jobs, |job| runner.run(job)) {
            outcome.files.iter().for_each(|file| watch(file));
            error.files.extend(outcome.files);
            for diagnostic in outcome.diagnostics {
                match diagnostic.severity {
                    Severity::Warning => tell_cargo("warning", &diagnostic.short()),
                    Severity::Error => error.diagnostics.push(diagnostic),
                }
            }
        }
        if error.diagnostics.is_empty() {
            Ok(jobs.into_iter().filter_map(|job| job.output).collect())
        } else {
            Err(error)
        }
    }
}
