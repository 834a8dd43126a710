//! Keeps rayon's threads awake for the length of a proof.

use std::sync::{
    Barrier, Mutex,
    atomic::{AtomicBool, Ordering},
};

/// Sets its flag even if the work panics, so that the other threads stop.
struct Finished<'a>(&'a AtomicBool);

impl Drop for Finished<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Release);
    }
}

/// Runs `work` on the pool's first thread, while the others look for its tasks without sleeping.
///
/// A small proof is thousands of parallel loops, each shorter than waking a thread. Every thread
/// is busy until `work` returns, so the pool should have no more threads than there are cores.
pub fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    in_pool_then(work, || ())
}

/// As [`in_pool`], and each thread calls `afterwards` when it has done its share. The stack frame of
/// `afterwards` starts where the frames of that share started, so it can overwrite them.
pub fn in_pool_then<T: Send>(work: impl FnOnce() -> T + Send, afterwards: fn()) -> T {
    let (work, is_done) = (Mutex::new(Some(work)), AtomicBool::new(false));
    let all_threads = Barrier::new(rayon::current_num_threads());
    let results = rayon::broadcast(|thread| {
        // A thread that took one of the work's tasks before it got here could arrive in the middle
        // of that task. It would then wait for the work to end, while the work waited for it.
        all_threads.wait();
        let result = take_part(thread.index(), &work, &is_done);
        afterwards();
        result
    });
    results.into_iter().flatten().next().expect("the first thread did the work")
}

/// Never inlined, so that the work leaves nothing in its caller's stack frame.
#[inline(never)]
fn take_part<T>(
    thread: usize,
    work: &Mutex<Option<impl FnOnce() -> T>>,
    is_done: &AtomicBool,
) -> Option<T> {
    if thread == 0 {
        let _finished = Finished(is_done);
        return work.lock().ok()?.take().map(|work| work());
    }
    while !is_done.load(Ordering::Acquire) {
        rayon::yield_now();
    }
    None
}
