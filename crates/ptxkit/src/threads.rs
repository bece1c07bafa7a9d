//! Runs tasks side by side, with the `parallel` feature.

use alloc::vec::Vec;

/// The results of `task` for each number below `count`, in order. The first runs on this thread.
#[cfg(feature = "parallel")]
pub(crate) fn map<R: Send>(count: usize, task: impl Fn(usize) -> R + Sync) -> Vec<R> {
    let task = &task;
    std::thread::scope(|scope| {
        let start = |index| std::thread::Builder::new().spawn_scoped(scope, move || task(index));
        let helpers: Vec<_> = (1..count).map(|index| start(index).map_err(|_| index)).collect();
        let mut results = alloc::vec![task(0)];
        results.extend(helpers.into_iter().map(|helper| match helper {
            Ok(helper) => helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            // The system had no thread to give.
            Err(index) => task(index),
        }));
        results
    })
}

/// The result of the first task, since there is never more than one thread.
#[cfg(not(feature = "parallel"))]
pub(crate) fn map<R>(_: usize, task: impl Fn(usize) -> R) -> Vec<R> {
    alloc::vec![task(0)]
}
