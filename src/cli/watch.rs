//! `--watch`: compiles, or runs, again whatever a change affects.

use super::program::Program;
use super::tracking::{Footprint, Tracker, Watched};
use super::{Changes, Failed, Invocation};
use crate::bundle::Purpose;
use crate::files::{FileSystem, Job, JobRunner, Outcome};
use crate::parallel::in_parallel;
use crate::{Diagnostic, Format, Options};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

/// What a watch has compiled.
struct Outputs {
    runner: JobRunner,
    jobs: Vec<Job>,
    /// Of the search for jobs.
    search: Footprint,
    built: HashMap<Job, Built>,
}

struct Built {
    outcome: Outcome,
    sources: Footprint,
    format: Format,
    /// Of the choice of that format. It holds the output's own folders, so a change there only
    /// counts if the choice changes too.
    packages: Footprint,
}

impl Built {
    fn new(job: &Job, runner: &JobRunner, watched: &Arc<Watched>) -> Self {
        let (format, packages) = watched.track(|files| runner.format_for(job, &*files));
        let (outcome, sources) = watched.track(|files| {
            let options =
                Options { loader: Some(files), format: format.clone(), ..runner.options.clone() };
            JobRunner { options, infers_format: false, ..runner.clone() }.run(job)
        });
        Self { outcome, sources, format, packages }
    }
}

impl Outputs {
    fn forget_stale(&mut self, watched: &Arc<Watched>, changes: &Changes) {
        self.built.retain(|job, built| {
            if built.sources.is_touched_by(changes) {
                return false;
            }
            if !built.packages.is_touched_by(changes) {
                return true;
            }
            let format;
            (format, built.packages) = watched.track(|files| self.runner.format_for(job, &*files));
            format == built.format
        });
    }
}

impl Invocation {
    /// Calls `update` at once, as if anything had changed, and then after each change.
    fn watch(
        self: &Arc<Self>,
        mut update: impl FnMut(&Self, &Arc<Watched>, &Changes) -> Result<(), Failed> + 'static,
    ) -> Result<(), Failed> {
        let this = self.clone();
        let watched = Watched::new(self.host.clone());
        let mut on_changes = move |changes| {
            watched.forget(&changes);
            update(&this, &watched, &changes)?;
            let Some(error) = watched.take_error() else { return Ok(()) };
            Err(this.fail(&Diagnostic::file_error("watch", ".".as_ref(), &error)))
        };
        on_changes(None)?;
        let has_stopped =
            self.host.keep_watching(Box::new(move |changes| on_changes(changes).is_ok()));
        if has_stopped { Err(Failed(1)) } else { Ok(()) }
    }

    pub(super) fn watch_outputs(self: &Arc<Self>, runner: JobRunner) -> Result<(), Failed> {
        let search = Footprint::default();
        let mut outputs = Outputs { runner, jobs: Vec::new(), search, built: HashMap::new() };
        self.watch(move |this, watched, changes| {
            if outputs.search.is_touched_by(changes) {
                let (jobs, search) = watched.track(|files| this.jobs(&*files));
                outputs.search = search;
                outputs.jobs = jobs.unwrap_or_default();
                this.check_depfile(&outputs.jobs, &outputs.runner)?;
            }
            outputs.forget_stale(watched, changes);
            this.build_stale(&mut outputs, watched);
            Ok(())
        })
    }

    fn build_stale(&self, outputs: &mut Outputs, watched: &Arc<Watched>) {
        let Outputs { runner, jobs, built, .. } = outputs;
        let stale: Vec<_> = jobs.iter().filter(|&job| !built.contains_key(job)).cloned().collect();
        if stale.is_empty() {
            return;
        }
        let fresh = in_parallel(&stale, |job| Built::new(job, runner, watched));
        let outcomes: Vec<_> = fresh.iter().map(|built| built.outcome.clone()).collect();
        let _ = self.report(&outcomes);
        let _ = self.report(&[runner.share_helpers(&outcomes)]);
        built.extend(stale.into_iter().zip(fresh));
        // A type can come from any file that is imported, however far away.
        let _ = self.declare_compiled(jobs.iter().map(|job| (job, &built[job].outcome)), runner);
        if !jobs.iter().any(|job| built[job].outcome.failed()) {
            let _ = self.write_depfile(jobs.iter().map(|job| (job, &built[job].outcome)), runner);
        }
        let flags = &self.arguments.compile;
        if let Some(destination) = flags.out_dir.as_ref().or(flags.output()) {
            self.summarize(&outcomes, destination);
        }
    }

    /// Runs this command in a process of its own, and again when the program changes. `find` gives
    /// its entry files.
    pub(super) fn watch_program(
        self: &Arc<Self>,
        find: impl Fn(&dyn FileSystem) -> Vec<PathBuf> + 'static,
    ) -> Result<(), Failed> {
        let mut words = self.arguments.words.clone();
        words.insert(1, "--watched".into());
        let mut entries = Vec::new();
        let mut search = Footprint::default();
        let mut program: Option<Footprint> = None;
        self.watch(move |this, watched, changes| {
            let mut is_stale = program.as_ref().is_none_or(|used| used.is_touched_by(changes));
            if search.is_touched_by(changes) {
                let found;
                (found, search) = watched.track(|files| find(&*files));
                is_stale |= std::mem::replace(&mut entries, found) != entries;
            }
            if !is_stale {
                return Ok(());
            }
            let ((), used) = watched.track(|files| this.survey(&entries, files));
            if program.replace(used).is_some() {
                this.remark("restarting");
            }
            this.host.restart(&words).map_err(|error| this.engine_failure(&error))
        })
    }

    /// Uses every file that these programs are known to load.
    fn survey(&self, entries: &[PathBuf], files: Arc<Tracker>) {
        let mut program = Program::new(&self.options, files.clone());
        program.add_files(entries, Purpose::Check);
        program.foreign.iter().for_each(|path| drop(files.touch(path)));
    }
}
