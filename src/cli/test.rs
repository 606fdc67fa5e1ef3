//! `asyncify test [PATH…]`

use super::arguments::RunFlags;
use super::engine::{self, EngineName};
use super::{Failed, Invocation};
use crate::Diagnostic;
use crate::bundle::Purpose;
use crate::files::{FileSystem, Sources};
use crate::loader::resolved;
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl Invocation {
    pub(super) fn test(
        self: &Arc<Self>,
        paths: &[PathBuf],
        excluded: &[String],
        names: &[String],
        flags: &RunFlags,
    ) -> Result<(), Failed> {
        let sources =
            Sources { paths: paths.to_vec(), excluded: excluded.to_vec(), ..Sources::default() };
        if flags.starts_watch() {
            return self
                .watch_program(move |files| test_files(&sources, files).unwrap_or_default());
        }
        let files = self.host.files();
        let tests = test_files(&sources, &*files).map_err(|diagnostic| self.fail(&diagnostic))?;
        if tests.is_empty() {
            self.host.say("error: there is no `*.test.fs` file to run\n");
            return Err(Failed(1));
        }
        let mut program = self.program();
        program.add_files(&tests, Purpose::Run);
        let mut plan = self.plan(self.scripts_of(program)?, flags);
        let location = |test: &PathBuf| resolved(test, &*files).to_string_lossy().into_owned();
        plan["tests"] = tests.iter().map(location).collect();
        plan["testNames"] = names.into();
        let launcher = engine::launcher(&plan);
        let run = || self.host.run_node(Path::new(""), Some(&launcher), &[]);
        self.end_with(engine::choose(Some(EngineName::Node), run, || Ok(1)))
    }
}

/// A file that is named itself is a test, whatever its name.
fn test_files(sources: &Sources, files: &dyn FileSystem) -> Result<Vec<PathBuf>, Box<Diagnostic>> {
    let is_test = |path: &PathBuf| {
        let stem = Path::new(path.file_stem().unwrap_or_default());
        sources.paths.contains(path) || stem.extension().is_some_and(|kind| kind == "test")
    };
    let inputs = sources.jobs(None, files)?.into_iter().map(|job| job.input);
    Ok(inputs.filter(is_test).map(|path| crate::loader::tidy(&path)).collect())
}
