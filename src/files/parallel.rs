//! Spreads work over all cores.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// `work` on each item. The results keep the order of the items.
pub(crate) fn in_parallel<I: Sync, O: Send + Sync>(
    items: &[I],
    work: impl Fn(&I) -> O + Sync,
) -> Vec<O> {
    let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let take_items = || loop {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let Some(item) = items.get(index) else { return };
        results[index].get_or_init(|| work(item));
    };
    // One deep stack for each thread, so that the compiles on it need not each make their own.
    let worker = || crate::limits::with_deep_stack(take_items);
    let cores = if items.len() > 1 {
        std::thread::available_parallelism().map_or(1, usize::from)
    } else {
        1
    };
    std::thread::scope(|scope| {
        for _ in 1..cores.min(items.len()) {
            scope.spawn(worker);
        }
        worker();
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
