//! `asyncify check [--fix] PATH…`

use super::{Failed, Invocation};
use crate::Diagnostic;
use crate::files::{Action, Job, JobRunner, Outcome, in_parallel};
use std::path::PathBuf;

impl Invocation {
    pub(super) fn check(
        &self,
        paths: &[PathBuf],
        excluded: &[String],
        fixes: bool,
    ) -> Result<(), Failed> {
        let runner = self.runner(Action::Check);
        let jobs = self.sources(paths, excluded)?;
        let mut outcomes = Vec::new();
        if fixes {
            // All are mended before any is checked, since one may include another.
            let files = jobs.iter().filter(|job| !is_standard_input(job));
            let failures = files.filter_map(|job| self.fix_file(job, &runner).err());
            let diagnostics = failures.map(|failure| *failure).collect();
            outcomes.push(Outcome { diagnostics, ..Outcome::default() });
        }
        outcomes.extend(in_parallel(&jobs, |job| match is_standard_input(job) {
            true => self.check_input(job, &runner, fixes),
            false => runner.run(job),
        }));
        self.report(&outcomes)
    }

    /// A file that cannot be read as text is left for the check to report.
    fn fix_file(&self, job: &Job, runner: &JobRunner) -> Result<(), Box<Diagnostic>> {
        let source =
            runner.files.read(&job.input).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        let fixed = source.map(|text| crate::fix(&text, &runner.options_for(job)));
        let Some(fixed) = fixed.filter(|fixed| fixed.count > 0) else { return Ok(()) };
        let written = runner.files.write(&job.input, &fixed.text);
        written.map_err(|error| Diagnostic::file_error("write", &job.input, &error))?;
        let mistakes = if fixed.count == 1 { "mistake" } else { "mistakes" };
        self.remark(&format!("fixed {} {mistakes} in {}", fixed.count, job.input.display()));
        Ok(())
    }

    fn check_input(&self, job: &Job, runner: &JobRunner, fixes: bool) -> Outcome {
        let input = self.host.read_input();
        let Some(text) =
            input.as_deref().ok().filter(|_| fixes).and_then(|bytes| str::from_utf8(bytes).ok())
        else {
            return runner.run_on(job, input);
        };
        let printed = crate::fix(text, &runner.options_for(job)).text;
        Outcome { printed: printed.clone(), ..runner.run_on(job, Ok(printed.into_bytes())) }
    }
}

fn is_standard_input(job: &Job) -> bool {
    job.input.as_os_str() == "-"
}
