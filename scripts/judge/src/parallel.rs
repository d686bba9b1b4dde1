//! Works on several items at once, and delivers the results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// `deliver` runs on this thread. Once it breaks, only work that has begun is finished.
pub(crate) fn map_in_order<T: Sync, R: Send, B>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> R + Sync,
    mut deliver: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let jobs = jobs.min(items.len());
    if jobs <= 1 {
        return items.iter().map(work).try_for_each(deliver);
    }
    let (next, work) = (&AtomicUsize::new(0), &work);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in vec![sender; jobs] {
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { break };
                    if sender.send((index, work(item))).is_err() {
                        break;
                    }
                }
            });
        }
        let (mut due, mut early) = (0, BTreeMap::new());
        for (index, result) in receiver {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                due += 1;
                deliver(result)?;
            }
        }
        ControlFlow::Continue(())
    })
}
