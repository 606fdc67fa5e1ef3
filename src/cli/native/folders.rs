//! Watches folders through the operating system.

use crate::cli::Changes;
use crate::lock::lock;
use notify::event::{EventKind, ModifyKind};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::HashSet;
use std::io;
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// One save is several events. They are gathered until it has been quiet this long, up to the
/// second limit.
const QUIET: Duration = Duration::from_millis(10);
const LONGEST_WAIT: Duration = Duration::from_millis(50);

pub(super) struct Folders {
    watcher: Mutex<RecommendedWatcher>,
    events: Mutex<Receiver<notify::Result<Event>>>,
}

impl Folders {
    pub fn new() -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        Ok(Self {
            watcher: Mutex::new(notify::recommended_watcher(sender)?),
            events: events.into(),
        })
    }

    pub fn watch(&self, folder: &Path) -> io::Result<()> {
        let mut watcher = lock(&self.watcher);
        // There may be a watch on an earlier folder of this name.
        let _ = watcher.unwatch(folder);
        watcher.watch(folder, RecursiveMode::NonRecursive).map_err(|error| match error.kind {
            notify::ErrorKind::Io(error) => error,
            notify::ErrorKind::PathNotFound => io::ErrorKind::NotFound.into(),
            _ => io::Error::other(error),
        })
    }

    pub fn next_changes(&self) -> Changes {
        let events = lock(&self.events);
        let mut changed = HashSet::new();
        let mut next = events.iter().find(|event| !event.as_ref().is_ok_and(is_idle));
        let start = Instant::now();
        while let Some(event) = next {
            let event = event.ok().filter(|event| !event.need_rescan())?;
            if !is_idle(&event) {
                changed.extend(event.paths);
            }
            next =
                (start.elapsed() < LONGEST_WAIT).then(|| events.recv_timeout(QUIET).ok()).flatten();
        }
        Some(changed)
    }
}

/// Some systems say that a folder is modified whenever an entry of it is.
fn is_idle(event: &Event) -> bool {
    match event.kind {
        EventKind::Access(_) => true,
        EventKind::Modify(ModifyKind::Name(_)) => false,
        EventKind::Modify(_) => event.paths.iter().all(|path| path.is_dir()),
        _ => false,
    }
}
