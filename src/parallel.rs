//! Spreads work over all cores.

use crate::limits::with_deep_stack;
use crate::lock::lock;
use std::cell::Cell;
use std::sync::Mutex;
use std::thread;

/// Less text than this is done sooner than a thread starts.
const SMALLEST_SHARE: usize = 32 << 10;

thread_local! {
    /// Whether every core has work of this thread's kind already.
    static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

fn free_cores() -> usize {
    if IS_WORKER.get() { 1 } else { thread::available_parallelism().map_or(1, usize::from) }
}

/// Into how many shares the work on a text is best split. With several for each core, none is
/// left waiting for long.
pub(crate) fn shares_for(bytes: usize) -> usize {
    let most = bytes / SMALLEST_SHARE;
    let cores = if most > 1 { free_cores() } else { 1 };
    if cores > 1 { most.min(8 * cores) } else { 1 }
}

/// `work` on each item. The results keep the order of the items.
pub(crate) fn in_parallel<I, O: Send>(
    items: impl IntoIterator<Item = I, IntoIter: ExactSizeIterator + Send>,
    work: impl Fn(I) -> O + Sync,
) -> Vec<O> {
    with_workers(items, || (), |(), item| work(item)).0
}

/// The same, where each thread has a state of its own. Also gives those.
pub(crate) fn with_workers<I, O: Send, S: Send>(
    items: impl IntoIterator<Item = I, IntoIter: ExactSizeIterator + Send>,
    new_state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, I) -> O + Sync,
) -> (Vec<O>, Vec<S>) {
    let items = items.into_iter().enumerate();
    let threads = if items.len() > 1 { free_cores().min(items.len()) } else { 1 };
    let results = Mutex::new(Vec::from_iter((0..items.len()).map(|_| None)));
    let states = Mutex::new(Vec::new());
    let items = Mutex::new(items);
    let take = || lock(&items).next();
    let take_all = || {
        let was_worker = IS_WORKER.replace(IS_WORKER.get() || threads > 1);
        let mut state = new_state();
        while let Some((index, item)) = take() {
            let result = work(&mut state, item);
            lock(&results)[index] = Some(result);
        }
        lock(&states).push(state);
        IS_WORKER.set(was_worker);
    };
    // One deep stack for each thread, so that the compiles on it need not each make their own.
    let worker = || with_deep_stack(take_all);
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no thread to spare, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, on_another_core(worker));
            thread::yield_now();
        }
        worker();
    });
    let results = std::mem::take(&mut *lock(&results));
    (results.into_iter().flatten().collect(), std::mem::take(&mut *lock(&states)))
}

/// Linux may queue a new thread behind the one that made it for some milliseconds, which is much
/// of a compile. So the thread steps off that core, and is then free to run anywhere.
#[cfg(target_os = "linux")]
fn on_another_core(work: impl FnOnce()) -> impl FnOnce() {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
    // SAFETY: it takes and changes nothing. That of rustix crashes under Valgrind.
    let taken = usize::try_from(unsafe { libc::sched_getcpu() }).unwrap_or(usize::MAX);
    move || {
        if let Some(all) = sched_getaffinity(None).ok().filter(|_| taken < CpuSet::MAX_CPU) {
            let mut others = all;
            others.unset(taken);
            let _ = sched_setaffinity(None, &others).and(sched_setaffinity(None, &all));
        }
        work();
    }
}

#[cfg(not(target_os = "linux"))]
fn on_another_core<F>(work: F) -> F {
    work
}
