//! `asyncify src.fs -o out.js` and `asyncify src -d dist`

use super::{Arguments, Failed, Invocation, report};
use crate::files::{Action, FileSystem, Job, JobRunner, Outcome, Sources};
use crate::parallel::in_parallel;
use crate::runtime::sharing;
use crate::{Format, Severity};
use clap::CommandFactory;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

impl Invocation {
    pub(super) fn compile(self: &Arc<Self>) -> Result<(), Failed> {
        let flags = &self.arguments.compile;
        if flags.inputs().next().is_none() && self.host.is_interactive() {
            return self.print(&Arguments::command().render_help().to_string());
        }
        if let Some(message) = flags.misuse() {
            return Err(report::misuse(message, &*self.host));
        }
        let runner = self.runner(if flags.verify { Action::Verify } else { Action::Write });
        if flags.watch {
            return self.watch_outputs(runner);
        }
        // `asyncify -o a.fs < a.fs`. A device, such as a terminal, can be both.
        if let Some(output) =
            flags.output().filter(|path| flags.reads_standard_input() && !path.starts_with("/dev"))
        {
            runner
                .refuse_if_input(output, &["/dev/stdin".into()])
                .map_err(|diagnostic| self.fail(&diagnostic))?;
        }
        let jobs = self.jobs(&*runner.files)?;
        self.check_depfile(&jobs, &runner)?;
        if flags.declaration {
            self.find_typescript(jobs.iter()).map_err(|diagnostic| self.fail(&diagnostic))?;
        }
        let done = AtomicUsize::new(0);
        let outcomes = in_parallel(&jobs, |job| {
            let outcome = if flags.reads_standard_input() {
                runner.run_on(job, self.host.read_input())
            } else {
                runner.run(job)
            };
            self.host.progress(done.fetch_add(1, Ordering::Relaxed) + 1, jobs.len());
            outcome
        });
        let result = self.report(&outcomes);
        let result = self.report(&[runner.share_helpers(&outcomes)]).and(result);
        let result = self.declare_compiled(jobs.iter().zip(&outcomes), &runner).and(result);
        if let Some(folder) = &flags.out_dir {
            self.summarize(&outcomes, folder);
        }
        result.and_then(|()| self.write_depfile(jobs.iter().zip(&outcomes), &runner))
    }

    pub(super) fn declare_compiled<'j>(
        &self,
        built: impl Iterator<Item = (&'j Job, &'j Outcome)>,
        runner: &JobRunner,
    ) -> Result<(), Failed> {
        if !self.arguments.compile.declaration {
            return Ok(());
        }
        // A stale output does not keep its declarations from being verified.
        let is_compiled = |outcome: &Outcome| {
            outcome
                .diagnostics
                .iter()
                .all(|each| each.severity == Severity::Warning || each.diff.is_some())
        };
        let jobs = built.filter(|(_, outcome)| is_compiled(outcome)).map(|(job, _)| job);
        self.report(&[self.declare(jobs, runner)])
    }

    pub(super) fn print_helpers(&self) -> Result<(), Failed> {
        self.print(&sharing::module(|_| true, self.options.format == Format::Esm))
    }

    pub(super) fn runner(&self, action: Action) -> JobRunner {
        let flags = &self.arguments.compile;
        JobRunner {
            options: self.options.clone(),
            map: flags.map(),
            helpers_folder: flags.out_dir.clone().filter(|_| flags.shared_helpers),
            action,
            infers_format: !self.arguments.options.chooses_format(),
            files: self.host.files(),
        }
    }

    pub(super) fn jobs(&self, files: &dyn FileSystem) -> Result<Vec<Job>, Failed> {
        let flags = &self.arguments.compile;
        let Some(out_dir) = &flags.out_dir else {
            let input = flags.inputs().next().filter(|_| !flags.reads_standard_input()).cloned();
            return Ok(vec![Job {
                input: input.unwrap_or_else(|| "<stdin>".into()),
                output: flags.output().cloned(),
            }]);
        };
        let sources = Sources {
            paths: flags.inputs().cloned().collect(),
            excluded: flags.exclude.clone(),
            extension: self.options.out_extension.unwrap_or_default(),
        };
        sources.jobs(Some(out_dir), files).map_err(|diagnostic| self.fail(&diagnostic))
    }

    pub(super) fn summarize(&self, outcomes: &[Outcome], destination: &Path) {
        let count = outcomes.len();
        let failed = outcomes.iter().filter(|outcome| outcome.failed()).count();
        let files = if count == 1 { "file" } else { "files" };
        let destination = destination.display();
        self.remark(&match (failed, self.arguments.compile.verify) {
            (0, false) => format!("compiled {count} {files} to {destination}"),
            (0, true) => format!("verified {count} {files} in {destination}"),
            _ => format!("{failed} of {count} {files} failed"),
        });
    }
}
