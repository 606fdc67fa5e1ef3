//! `--depfile`: the files that each output was made from, for Make and Ninja.

use super::{Failed, Invocation};
use crate::files::{Job, JobRunner, Outcome};
use std::collections::BTreeSet;
use std::path::Path;

impl Invocation {
    pub(super) fn write_depfile<'j>(
        &self,
        done: impl Iterator<Item = (&'j Job, &'j Outcome)>,
        runner: &JobRunner,
    ) -> Result<(), Failed> {
        let Some(path) = &self.arguments.compile.depfile else { return Ok(()) };
        let mut text = String::new();
        let mut included = BTreeSet::new();
        let mut inputs = Vec::new();
        for (job, outcome) in done {
            let files =
                &outcome.files[usize::from(self.arguments.compile.reads_standard_input())..];
            let needs: Vec<_> = files.iter().map(|file| escaped(file)).collect();
            text += &format!(
                "{}: {}\n",
                job.output.as_deref().map(escaped).unwrap_or_default(),
                needs.join(" ")
            );
            included.extend(outcome.files.iter().skip(1));
            inputs.extend_from_slice(files);
        }
        // An empty rule keeps Make going when an included file has been deleted.
        text.extend(included.into_iter().map(|file| escaped(file) + ":\n"));
        runner.write(&[(path.clone(), text)], &inputs).map_err(|diagnostic| self.fail(&diagnostic))
    }
}

fn escaped(path: &Path) -> String {
    path.to_string_lossy().replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$")
}
