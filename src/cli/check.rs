//! `asyncify check [--fix] [--types] PATH…`

use super::arguments::CheckFlags;
use super::{Failed, Invocation};
use crate::Diagnostic;
use crate::files::{Action, Job, JobRunner, Outcome};
use crate::parallel::in_parallel;
use std::sync::OnceLock;

impl Invocation {
    pub(super) fn check(&self, flags: &CheckFlags) -> Result<(), Failed> {
        let fixes = flags.fix;
        let runner = self.runner(Action::Check);
        let jobs = self.sources(&flags.paths, &flags.exclude)?;
        let input = OnceLock::new();
        let mut outcomes = Vec::new();
        if fixes {
            // All are mended before any is checked, since one may include another.
            let files = jobs.iter().filter(|job| !is_standard_input(job));
            let failures = files.filter_map(|job| self.fix_file(job, &runner).err());
            let diagnostics = failures.map(|failure| *failure).collect();
            outcomes.push(Outcome { diagnostics, ..Outcome::default() });
        }
        outcomes.extend(in_parallel(&jobs, |job| match is_standard_input(job) {
            true => self.check_input(job, &runner, fixes, &input),
            false => runner.run(job),
        }));
        if flags.types {
            outcomes.push(self.check_types(
                &jobs,
                &runner,
                &input.into_inner().unwrap_or_default(),
            ));
        }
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

    /// Leaves the text that it has checked in `checked`.
    fn check_input(
        &self,
        job: &Job,
        runner: &JobRunner,
        fixes: bool,
        checked: &OnceLock<Vec<u8>>,
    ) -> Outcome {
        let input = self.host.read_input();
        let text =
            input.as_deref().ok().filter(|_| fixes).and_then(|bytes| str::from_utf8(bytes).ok());
        let fixed = text.map(|text| crate::fix(text, &runner.options_for(job)).text);
        let input = fixed.clone().map_or(input, |text| Ok(text.into_bytes()));
        checked.get_or_init(|| input.as_ref().cloned().unwrap_or_default());
        Outcome { printed: fixed.unwrap_or_default(), ..runner.run_on(job, input) }
    }
}

fn is_standard_input(job: &Job) -> bool {
    job.input.as_os_str() == "-"
}
