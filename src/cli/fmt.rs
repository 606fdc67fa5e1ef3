//! `asyncify fmt [--check] PATH…`

use super::{Failed, Invocation};
use crate::diagnostic::catalogue;
use crate::files::Outcome;
use crate::parallel::in_parallel;
use crate::{Diagnostic, Span};
use std::path::{Path, PathBuf};

impl Invocation {
    pub(super) fn fmt(
        &self,
        paths: &[PathBuf],
        excluded: &[String],
        checks: bool,
    ) -> Result<(), Failed> {
        let jobs = self.sources(paths, excluded)?;
        let outcomes = in_parallel(&jobs, |job| match self.format_file(&job.input, checks) {
            Ok(printed) => Outcome { printed, ..Outcome::default() },
            Err(diagnostics) => Outcome { diagnostics, ..Outcome::default() },
        });
        self.report(&outcomes)
    }

    /// Gives the text for standard output.
    fn format_file(&self, file: &Path, checks: bool) -> Result<String, Vec<Diagnostic>> {
        let failure = |verb, error| vec![Diagnostic::file_error(verb, file, &error)];
        let options = self.options_for(file);
        let bytes = self.try_to_read(file).map_err(|error| failure("read", error))?;
        let formatted = crate::format(&bytes, &options).map_err(|error| error.diagnostics)?;
        let is_changed = formatted.as_bytes() != bytes;
        if checks && is_changed {
            let problem = catalogue::not_formatted(Span::default(), &options.path);
            let old = String::from_utf8_lossy(&bytes);
            return Err(vec![problem.about(&options.path).with_diff(
                &old,
                &formatted,
                "formatted",
            )]);
        }
        if file == "-" && !checks {
            return Ok(formatted);
        }
        if is_changed {
            self.host.files().write(file, &formatted).map_err(|error| failure("write", error))?;
        }
        Ok(String::new())
    }
}
