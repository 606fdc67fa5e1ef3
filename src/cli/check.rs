//! `asyncify check PATH…`

use super::{Arguments, Failed};
use asyncify::files::{Action, Disk, Job, find_sources};
use std::path::PathBuf;

pub fn run(paths: &[PathBuf], arguments: &Arguments) -> Result<(), Failed> {
    let sources = find_sources(paths, &Disk).map_err(|error| arguments.report.failure(&error))?;
    let builder = arguments.builder(Action::Check);
    let outcomes = sources.into_iter().map(|source| builder.run(&Job { input: source.path, output: None }));
    outcomes.map(|outcome| arguments.report.outcome(&outcome)).fold(Ok(()), Result::and)
}
