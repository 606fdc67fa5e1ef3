//! Spreads work over all cores.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// `work` on each item. The results keep the order of the items.
pub(crate) fn in_parallel<I: Sync, O: Send + Sync>(items: &[I], work: impl Fn(&I) -> O + Sync) -> Vec<O> {
    let (results, next) = (Vec::from_iter(items.iter().map(|_| OnceLock::new())), AtomicUsize::new(0));
    // One deep stack for each thread, so that the compiles on it need not each make their own.
    let worker = || {
        crate::limits::with_deep_stack(|| {
            while let Some((item, result)) =
                Some(next.fetch_add(1, Ordering::Relaxed)).and_then(|at| items.get(at).zip(results.get(at)))
            {
                result.get_or_init(|| work(item));
            }
        })
    };
    let cores = if items.len() > 1 { std::thread::available_parallelism().map_or(1, usize::from) } else { 1 };
    if cores == 1 {
        worker();
    } else {
        std::thread::scope(|scope| {
            (1..cores.min(items.len())).for_each(|_| _ = scope.spawn(worker));
            worker();
        });
    }
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
