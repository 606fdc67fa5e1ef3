//! `--depfile`: the files that each output was made from, for Make and Ninja.

use super::{Failed, Invocation};
use crate::Diagnostic;
use crate::files::{Job, JobRunner, Outcome};
use crate::loader::resolved;
use std::collections::BTreeSet;
use std::path::Path;

impl Invocation {
    /// Before anything is written.
    pub(super) fn check_depfile(&self, jobs: &[Job], runner: &JobRunner) -> Result<(), Failed> {
        let Some(path) = &self.arguments.compile.depfile else { return Ok(()) };
        let own = resolved(path, &*runner.files);
        let mut outputs = jobs.iter().flat_map(|job| runner.products(job));
        if outputs.any(|output| resolved(&output, &*runner.files) == own) {
            let cause = std::io::Error::other("the depfile and an output have this one path");
            return Err(self.fail(&Diagnostic::file_error("write", path, &cause)));
        }
        let inputs: Vec<_> = jobs.iter().map(|job| job.input.clone()).collect();
        runner.refuse_if_input(path, &inputs).map_err(|diagnostic| self.fail(&diagnostic))
    }

    pub(super) fn write_depfile<'j>(
        &self,
        done: impl Iterator<Item = (&'j Job, &'j Outcome)>,
        runner: &JobRunner,
    ) -> Result<(), Failed> {
        let Some(path) = &self.arguments.compile.depfile else { return Ok(()) };
        let mut text = String::new();
        let mut others = BTreeSet::new();
        let mut inputs = Vec::new();
        for (job, outcome) in done {
            let files =
                &outcome.files[usize::from(self.arguments.compile.reads_standard_input())..];
            let output =
                job.output.as_deref().map(|path| listed(&[path], true)).unwrap_or_default();
            text += &format!("{output}: {}\n", listed(files, false));
            others.extend(outcome.files.iter().skip(1));
            inputs.extend_from_slice(files);
        }
        // An empty rule keeps Make going when one of them has been deleted.
        text.extend(others.into_iter().map(|file| listed(&[file], true) + ":\n"));
        runner.write(&[(path.clone(), text)], &inputs).map_err(|diagnostic| self.fail(&diagnostic))
    }
}

/// Make has no escape for `;`, nor for a `=` in the first word, and takes them only from a
/// function's result. Ninja cannot read that form, so it is used for nothing else.
fn listed(paths: &[impl AsRef<Path>], are_targets: bool) -> String {
    let mut text = String::new();
    for (index, path) in paths.iter().enumerate() {
        text.extend((index > 0).then_some(' '));
        for letter in path.as_ref().to_string_lossy().chars() {
            match letter {
                ' ' | '#' | ':' => text.extend(['\\', letter]),
                '%' if are_targets => text.push_str("\\%"),
                '$' => text.push_str("$$"),
                '=' if index == 0 => text.push_str("$(strip =)"),
                ';' => text.push_str("$(strip \\;)"),
                _ => text.push(letter),
            }
        }
    }
    text
}
