//! `asyncify -w`: compiles again whatever a change affects.

use super::{Failed, Invocation};
use crate::files::{Disk, FileSystem, Job, JobRunner, Loader, Outcome, in_parallel};
use crate::loader::resolved;
use crate::{Diagnostic, Options};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// One save is several events. They are gathered until it has been quiet this long, up to the
/// second limit.
const QUIET: Duration = Duration::from_millis(10);
const LONGEST_WAIT: Duration = Duration::from_millis(50);

impl Invocation {
    pub(super) fn watch(&self, runner: JobRunner) -> Result<(), Failed> {
        let (sender, events) = mpsc::channel();
        let failure = |error| {
            self.fail(&Diagnostic::file_error("watch", ".".as_ref(), &io::Error::other(error)))
        };
        let folders = Arc::new(Mutex::new(Folders {
            watcher: notify::recommended_watcher(sender).map_err(failure)?,
            seen: HashSet::new(),
            error: None,
        }));
        let mut built: HashMap<Job, (Outcome, HashSet<PathBuf>)> = HashMap::new();
        loop {
            if let Ok(jobs) = self.jobs(&Tracker::new(&folders)) {
                let stale: Vec<_> = jobs.iter().filter(|&job| !built.contains_key(job)).collect();
                let (outcomes, touched): (Vec<_>, Vec<_>) =
                    in_parallel(&stale, |job| build(job, &runner, &folders)).into_iter().unzip();
                let _ = self.report(&outcomes);
                let flags = &self.arguments.compile;
                if let Some(destination) =
                    flags.out_dir.as_ref().or(flags.output()).filter(|_| !stale.is_empty())
                {
                    self.summarize(&outcomes, destination);
                }
                built.extend(
                    stale.iter().map(|&job| job.clone()).zip(outcomes.into_iter().zip(touched)),
                );
                if !stale.is_empty() {
                    let _ =
                        self.write_depfile(jobs.iter().map(|job| (job, &built[job].0)), &runner);
                }
            }
            if let Some(error) = lock(&folders).error.take() {
                return Err(failure(error));
            }
            let changed = next_changes(&events);
            built.retain(|_, (_, touched)| {
                !touched.iter().any(|file| file.ancestors().any(|step| changed.contains(step)))
            });
            // A folder that was removed and made again has lost its watch.
            lock(&folders)
                .seen
                .retain(|folder| !folder.ancestors().any(|step| changed.contains(step)));
        }
    }
}

fn build(
    job: &Job,
    runner: &JobRunner,
    folders: &Arc<Mutex<Folders>>,
) -> (Outcome, HashSet<PathBuf>) {
    let tracker = Arc::new(Tracker::new(folders));
    let options = Options { loader: Some(tracker.clone()), ..runner.options.clone() };
    let outcome = JobRunner { options, ..runner.clone() }.run(job);
    (outcome, std::mem::take(&mut lock(&tracker.touched)))
}

fn next_changes(events: &Receiver<notify::Result<Event>>) -> HashSet<PathBuf> {
    let paths = |event: notify::Result<Event>| match event {
        Ok(event) if event.kind.is_access() => Vec::new(),
        Ok(event) if !event.need_rescan() => event.paths,
        // Events were lost, so anything may have changed.
        _ => resolved(Path::new("."), &Disk)
            .ancestors()
            .last()
            .map(Path::to_owned)
            .into_iter()
            .collect(),
    };
    let mut changed: HashSet<_> =
        events.iter().map(paths).find(|paths| !paths.is_empty()).into_iter().flatten().collect();
    let start = Instant::now();
    while let Ok(event) = events.recv_timeout(QUIET) {
        changed.extend(paths(event));
        if start.elapsed() > LONGEST_WAIT {
            break;
        }
    }
    changed
}

/// Folders are watched, not files, since many editors save by renaming a new file into place.
struct Folders {
    watcher: RecommendedWatcher,
    seen: HashSet<PathBuf>,
    error: Option<notify::Error>,
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// The disk, where each path is watched before it is used, so that no change is missed. Paths that
/// do not exist count too: making one can mend an `include`.
struct Tracker {
    folders: Arc<Mutex<Folders>>,
    touched: Mutex<HashSet<PathBuf>>,
}

impl Tracker {
    fn new(folders: &Arc<Mutex<Folders>>) -> Self {
        Self { folders: folders.clone(), touched: Mutex::default() }
    }

    fn touch(&self, path: &Path) {
        // For a symbolic link, both the link and its target can change.
        let link = resolved(path.parent().unwrap_or(path), &Disk)
            .join(path.file_name().unwrap_or_default());
        for path in [link, resolved(path, &Disk)] {
            let folders = &mut *lock(&self.folders);
            if let Some(folder) = path
                .ancestors()
                .find(|step| step.is_dir())
                .filter(|&folder| folders.seen.insert(folder.to_owned()))
            {
                let failure = folders.watcher.watch(folder, RecursiveMode::NonRecursive).err();
                folders.error = folders.error.take().or(failure.filter(|_| folder.is_dir()));
            }
            lock(&self.touched).insert(path);
        }
    }
}

impl Loader for Tracker {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.touch(path);
        Disk.read(path)
    }

    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        self.touch(path);
        Disk.identify(path)
    }
}

impl FileSystem for Tracker {
    fn write(&self, path: &Path, content: &str) -> io::Result<()> {
        Disk.write(path, content)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, bool)>> {
        self.touch(folder);
        Disk.list(folder)
    }
}
