//! `asyncify check PATH…`

use super::{Failed, Invocation};
use crate::files::{Action, Sources, in_parallel};
use std::path::PathBuf;

impl Invocation {
    pub(super) fn check(&self, paths: &[PathBuf], excluded: &[String]) -> Result<(), Failed> {
        let (builder, sources) =
            (self.builder(Action::Check), Sources { paths: paths.to_vec(), excluded: excluded.to_vec() });
        let jobs = sources.jobs(None, &*builder.files).map_err(|diagnostic| self.fail(&diagnostic))?;
        self.report(&in_parallel(&jobs, |job| match job.input.to_str() {
            Some("-") => builder.run_on(job, self.host.read_input()),
            _ => builder.run(job),
        }))
    }
}
